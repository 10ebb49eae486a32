"""An operation: one function, whose annotations are its request's and its answer's schemas."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args, get_type_hints

from pydantic import BaseModel

from arettic.rules.immutable import immutable
from arettic.server.accounts.principals import AgentContext, Principal
from arettic.server.errors import Code, Refusal
from arettic.server.field_names import Reading, first_names, read_fields
from arettic.server.fields import Request, invalid_input
from arettic.server.services import Services
from arettic.server.store import Store

Who = Literal["anyone", "agent", "org"]
Method = Literal["GET", "POST", "PATCH", "PUT", "DELETE"]
Function = TypeVar("Function", bound=Callable[..., Awaitable[Any]])

KEY_NEEDED: dict[Who, str] = {
    "agent": "Send an agent key as `Authorization: Bearer sk_…`. An org key does not work here.",
    "org": "Send an org key as `Authorization: Bearer ok_…`. An agent key does not work here.",
}


class NoFields(Request):
    pass


@dataclass(frozen=True, slots=True)
class Download:
    """An answer that is a file, not JSON."""

    filename: str
    chunks: AsyncIterator[str] | AsyncIterator[bytes]
    media_type: str = "text/csv"


@immutable
class ApiContext:
    services: Services
    principal: Principal | None

    @property
    def store(self) -> Store:
        return self.services.store

    @property
    def agent(self) -> AgentContext:
        assert self.principal
        assert self.principal.agent
        return self.principal.agent

    @property
    def agent_id(self) -> str | None:
        """None for an org key, which may see the work of all the org's agents."""
        assert self.principal
        return self.principal.agent.id if self.principal.agent else None

    @property
    def org_id(self) -> str:
        assert self.principal
        return self.principal.org_id

    @property
    def actor(self) -> str:
        """The caller, as the audit log names them."""
        assert self.principal
        agent = self.principal.agent
        return f"agent {agent.id}" if agent else f"org key {self.principal.key_id}"

    def admit(self, who: Who) -> None:
        kind = self.principal and ("agent" if self.principal.agent else "org")
        if who not in ("anyone", kind):
            raise Refusal(Code.unauthenticated, KEY_NEEDED[who])


Reader = Callable[[ApiContext, dict[str, Any]], Awaitable[Reading]]


@dataclass(frozen=True, slots=True)
class Operation:
    name: str
    method: Method
    path: str
    who: Who
    description: str
    # Its fields come from the path, and from the body (the query, for GET and DELETE).
    request: type[BaseModel]
    response: Any
    run: Callable[[ApiContext, Any], Awaitable[Any]]
    status: int
    # Answers with one of these as their `status` are sent as 202.
    accepted: tuple[str, ...]
    # Headers that may stand in for fields.
    headers: Mapping[str, str]
    # Reads the fields' names, for an operation whose fields hold further fields.
    reader: Reader | None = None
    # What a `Download` can be.
    media_types: tuple[str, ...] = ()

    @property
    def has_body(self) -> bool:
        return self.method not in ("GET", "DELETE")

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(self.request.model_fields)

    async def read(self, ctx: ApiContext, given: dict[str, Any]) -> Reading:
        """The fields under their own names. Refuses an unknown one that must not be ignored."""
        if self.reader:
            reading = await self.reader(ctx, given)
        else:
            reading = read_fields(given, self.fields, ignorable=self._ignorable())
        if reading.problems:
            raise invalid_input([f"{name}: {problem}" for name, problem in reading.problems])
        return reading

    def _ignorable(self) -> tuple[str, ...] | None:
        """An owner's unknown field is a limit or a filter, unless it is our answer sent back."""
        if self.who != "org":
            return None
        answers = (get_args(self.response) or [self.response]) if self.has_body else []
        return tuple(name for answer in answers for name in get_type_hints(answer))


def with_ignored_fields(answer: Any, reading: Reading) -> Any:
    # One more field would break the signature of a receipt, and a file has no place for it.
    if not reading.ignored or not isinstance(answer, dict) or "signature" in answer:
        return answer
    return answer | {"ignored_fields": first_names(reading.ignored)}


@dataclass(frozen=True, slots=True)
class Operations:
    """A module's operations: `async def name(ctx: ApiContext, request: Model) -> Response`."""

    who: Who
    all: list[Operation] = field(default_factory=list)

    def __call__(
        self,
        method: Method,
        path: str,
        *,
        who: Who | None = None,
        status: int = 200,
        accepted: tuple[str, ...] = (),
        headers: Mapping[str, str] | None = None,
        reader: Reader | None = None,
        media_types: tuple[str, ...] = ("text/csv",),
    ) -> Callable[[Function], Function]:
        def add(function: Function) -> Function:
            hints = get_type_hints(function)
            operation = Operation(
                name=function.__name__,
                method=method,
                path=path,
                who=who or self.who,
                description=inspect.getdoc(function) or "",
                request=hints["request"],
                response=hints["return"],
                run=function,
                status=status,
                accepted=accepted,
                headers=headers or {},
                reader=reader,
                media_types=media_types,
            )
            self.all.append(operation)
            return function

        return add

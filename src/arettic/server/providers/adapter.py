"""All that a vendor's file needs. An adapter only translates, to and from the vendor's format."""

import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from arettic.rules.base import Json
from arettic.rules.immutable import immutable
from arettic.server.providers.deadline import CallDeadline
from arettic.server.providers.filters import NO_FILTERS, Filters
from arettic.server.providers.http_client import HttpClient, Response
from arettic.server.providers.problems import Problem
from arettic.server.providers.spec import AccountStatus, Billed

__all__ = [
    "AccountStatus",
    "Adapter",
    "Http",
    "Json",
    "Problem",
    "Response",
    "Vendor",
    "credits_left",
    "dig",
    "entries",
    "number",
    "word",
]

# A vendor is told to give up a little before we do, so that its own verdict reaches us.
VENDORS_SHARE_OF_TIMEOUT = 0.85


@immutable
class Http:
    """Requests to one vendor, within one attempt."""

    client: HttpClient
    deadline: CallDeadline
    origin: str
    key: str = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)

    async def get(self, path: str, params: Mapping[str, str | int] | None = None) -> Response:
        await self.deadline.wait_for_rate_limit()
        return await self.client.send(
            "GET", self.origin + path, headers=self.headers, params=params
        )

    async def post(self, path: str, body: Json) -> Response:
        await self.deadline.wait_for_rate_limit()
        return await self.client.send("POST", self.origin + path, headers=self.headers, body=body)

    def learn_rate(self, requests_per_second: float | None) -> None:
        """Passes on the rate limit that the vendor names for this key, if it names one."""
        self.deadline.rate_limiter.learn(requests_per_second)

    @property
    def seconds_to_spare(self) -> float:
        return self.deadline.seconds_left * VENDORS_SHARE_OF_TIMEOUT

    def timeout_to_send(self, *, at_least: int, at_most: int) -> int:
        """The whole seconds to send as the vendor's own timeout, within the range it accepts."""
        return max(at_least, min(int(self.seconds_to_spare), at_most))


@dataclass(frozen=True, slots=True)
class Adapter:
    task_type: str
    # Gives the result's fields for a cleaned input, or None where the vendor has no record.
    translate: Callable[[Http, Json], Awaitable[Json | None]]
    default_price: int
    billed: Billed
    filters: Filters = NO_FILTERS
    # Where the vendor bills by the person: how many people the price covers.
    people_in_price: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Vendor:
    id: str
    name: str
    # None for software that the operator hosts, which a base URL turns on in place of a key.
    origin: str | None
    # Headers of every request. `{key}` stands for the account's key.
    headers: Mapping[str, str] = field(default_factory=dict)
    # Where plans differ and the vendor tells its limit, this is the lowest plan's.
    requests_per_second: float
    # Whether only `check` tells the key's rate limit, so that it is run before the first call.
    check_tells_rate: bool = False
    # The most calls that the vendor works on at once. 0 means that it has no such limit.
    max_in_flight: int = 0
    adapters: tuple[Adapter, ...]
    # Tries the key, raising as an adapter would.
    check: Callable[[Http], Awaitable[AccountStatus]]
    # True where the vendor has no free endpoint, so that `check` has to buy something.
    check_is_billed: bool = False


def dig(value: Any, *keys: str) -> Any:
    """The value under nested keys, or None where a level is missing, null or not an object."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def word(value: Any, *keys: str) -> str:
    """Like `dig`, for a code or a verdict: lower-case text, or "" for anything else."""
    found = dig(value, *keys)
    return found.strip().lower() if isinstance(found, str) else ""


def entries(value: Any, *keys: str) -> list[Json]:
    """Like `dig`, for a list: the objects in it."""
    found = dig(value, *keys)
    return [entry for entry in found if isinstance(entry, dict)] if isinstance(found, list) else []


def number(value: Any, *keys: str) -> float | None:
    """Like `dig`, for a finite number, which may be written as text."""
    found = dig(value, *keys)
    with suppress(TypeError, ValueError, OverflowError):
        if not isinstance(found, bool) and math.isfinite(float(found)):
            return float(found)
    return None


def credits_left(response: Response, remaining: float | None) -> AccountStatus:
    """How a key check ends where the vendor tells the balance."""
    if remaining is not None and remaining <= 0:
        raise response.failure(Problem.no_credit)
    return AccountStatus(remaining)

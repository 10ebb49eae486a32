"""What the rest of the server knows of a tool, and of a call to it."""

from dataclasses import dataclass
from typing import Any, Literal

from arettic.rules import TASK_TYPES
from arettic.rules.immutable import immutable
from arettic.server.providers.filters import NO_FILTERS, Filters
from arettic.server.providers.problems import Fault, Problem

# Which answered calls a vendor bills: all of them, or only those that found something.
Billed = Literal["every_call", "hits"]


@dataclass(frozen=True, slots=True)
class ToolSpec:
    id: str
    name: str
    task_type: str
    # The provider's id, as on receipts and in quotas (`hunter`), and its name as shown.
    provider: str
    provider_name: str
    default_price: int
    # Whether the operator has turned it on. Only the catalog's copy knows of stored keys.
    configured: bool
    # What the operator sets to turn the tool on, such as `ARETTIC_PROVIDERS__HUNTER__API_KEY`.
    turned_on_by: str = ""
    takes_key: bool = False
    regions: tuple[str, ...] = ("GLOBAL",)
    is_mock: bool = False
    billed: Billed = "every_call"
    filters: Filters = NO_FILTERS
    # Where the vendor bills by the person: how many people the tool's price covers.
    people_in_price: int | None = None
    # It tries the address that the org's earlier results suggest, and serves only when named.
    guesses_address: bool = False
    # A task type that the tool calls. Any tool of that type that is on turns this one on too.
    works_from: str | None = None

    def unsupported_filters(self, input: dict[str, Any]) -> list[str]:
        """The filters of a cleaned input that the tool would ignore."""
        wanted = (name for name in TASK_TYPES[self.task_type].tool_options if input.get(name))
        return [name for name in wanted if not self.filters.honours(name, input)]


def tool_id(provider: str, task_type: str) -> str:
    return f"{provider}-{task_type}".replace("_", "-")


def tool_name(maker: str, task_type: str) -> str:
    return f"{maker} {TASK_TYPES[task_type].tool_name}"


@immutable
class Reply:
    """How a call ended, after its retry."""

    # What the pass rule judges. None, with no problem, means that there is no record.
    vendor_result: dict[str, Any] | None = None
    problem: Problem | None = None
    # The seconds that the vendor asked us to wait.
    retry_after: float | None = None
    # The vendor's own time, without the wait for a turn.
    latency_ms: int = 0
    # How often the vendor was asked: 0 if the call never had its turn, and 2 with a retry.
    tries: int = 1
    billed: bool = False

    @property
    def failure(self) -> str | None:
        """The reason that the buyer is given: `provider_error`, `timeout` or `opted_out`."""
        if self.problem in (Problem.timeout, Problem.queue_full):
            return "timeout"
        if self.problem is Problem.opted_out:
            return "opted_out"
        return "provider_error" if self.problem else None

    @property
    def fault(self) -> Fault | None:
        return self.problem.fault if self.problem else None

    @property
    def waiting_can_cure(self) -> bool:
        return self.problem is not None and self.problem.waiting_can_cure

    @property
    def blameless(self) -> bool:
        """The failure is the server's own doing, which counts against no tool."""
        return self.tries == 0 or self.fault is Fault.queue


@dataclass(frozen=True, slots=True)
class AccountStatus:
    """What a working key tells of its account. None stands for what the vendor does not say."""

    # In the vendor's own credits. With several allowances, it is the smallest.
    credits_left: float | None = None
    requests_per_second: float | None = None
    # A sentence of ours, where the number alone would not be the whole story.
    note: str | None = None

    @property
    def summary(self) -> str:
        if self.note or self.credits_left is None:
            return self.note or "A trial request was answered."
        return f"The account has {self.credits_left:,.10g} credits left."


@dataclass(frozen=True, slots=True)
class KeyCheck:
    """What came of trying a vendor's key."""

    # A provider's id, or the id of one of the operator's own tools.
    provider: str
    ok: bool
    # What is wrong, or else what the vendor says is left. It never quotes the vendor.
    detail: str
    # The name of the `Problem`, such as `bad_key` or `no_credit`, if the check failed.
    problem: str | None = None
    # These two are None where the vendor does not tell.
    credits_left: float | None = None
    requests_per_second: float | None = None
    # Whether the vendor may bill the check itself.
    billed: bool = False

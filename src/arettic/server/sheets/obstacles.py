"""What has refused a sheet's purchases in one pass, so that only the rows concerned wait."""

from arettic.rules import TASK_TYPES
from arettic.rules.base import Json
from arettic.server.clock import SECOND
from arettic.server.errors import Code, Refusal
from arettic.server.sheets.batching import Batch
from arettic.server.sheets.tables import WaitingFor

# Any other refusal is about the tool.
WAITING_FOR: dict[Code, WaitingFor] = {
    Code.insufficient_credits: "credits",
    Code.credits_frozen: "credits",
    Code.trial_limit: "credits",
    Code.over_budget: "budget",
    Code.provider_quota: "quota",
    Code.aup_limit: "quota",
    Code.rate_limited: "quota",
}
TOOLS_PAUSED = "The tools that the sheet needs are paused or cannot be reached."
ONE_COMPANY = "The org has looked up as many people at one company as it may in a UTC day."


class Obstacles:
    def __init__(self) -> None:
        # What the sheet says that it waits for: the last obstacle met, and a sentence about it.
        self.waiting: tuple[WaitingFor, str] | None = None
        # Whether nothing at all can be bought.
        self.stops_all = False
        self._ends: list[int | None] = []
        self._tools: set[str] = set()
        self._companies: set[str | None] = set()

    @property
    def first_ends_at(self) -> int | None:
        """None if an obstacle may be gone at any moment, as when an owner tops up."""
        known = [at for at in self._ends if at]
        return min(known) if known and len(known) == len(self._ends) else None

    def blocks(self, task: str, tool_id: str, input: Json) -> bool:
        if self.stops_all or tool_id in self._tools:
            return True
        return bool(self._companies) and _company(task, input) in self._companies

    def add_paused_tools(self) -> None:
        self._add("tools", TOOLS_PAUSED, None)

    def add_refusal(self, batch: Batch, refusal: Refusal, *, now: int) -> list[Batch]:
        """Gives the smaller batches to try, where a limit may still have room for some items."""
        kind = WAITING_FOR.get(refusal.code, "tools")
        if kind != "tools" and len(batch.items) > 1:
            return batch.halves()
        message = refusal.message if kind != "tools" else TOOLS_PAUSED
        if refusal.code is Code.aup_limit:
            self._companies.add(_company(batch.task, batch.items[0].input))
            message = ONE_COMPANY  # The refusal names the company, and this is not encrypted.
        elif kind == "tools" or refusal.code is Code.provider_quota:
            self._tools.add(batch.tool_id)
        else:
            self.stops_all = True
        seconds = refusal.retry_after_seconds if kind == "quota" else None
        self._add(kind, message, now + seconds * SECOND if seconds else None)
        return []

    def _add(self, kind: WaitingFor, message: str, ends_at: int | None) -> None:
        self.waiting = kind, f"{message} The sheet goes on by itself."
        self._ends.append(ends_at)


def _company(task: str, input: Json) -> str | None:
    return TASK_TYPES[task].subject(input).company_domain

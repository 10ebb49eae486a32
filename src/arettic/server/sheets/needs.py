"""The look-up that a row is waiting for, and what the rest of the row may cost."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from arettic.rules.base import Json
from arettic.server.purchases.patterns.shapes import MailDomain
from arettic.server.sheets.goal import Goal
from arettic.server.sheets.graph import is_about_company
from arettic.server.sheets.planner import outlook
from arettic.server.sheets.row import Row
from arettic.server.sheets.waterfall import PATTERN_TOOL, Option, most_for


@dataclass(frozen=True, slots=True)
class Cleaned:
    task: str
    # As it is sent to the purchase path, and as that will clean it.
    raw: Json
    input: Json
    hash: str


@dataclass(frozen=True, slots=True)
class Need:
    row: Row
    asked: Cleaned
    # The tools that it may still go to, in order.
    options: Sequence[Option]
    # A tool has had it in this sheet already, so the daily limits do not count it again.
    is_fallback: bool
    # What the org knows of the domain, where an address is being looked for.
    domain: MailDomain | None
    # For each tool that is skipped since it missed before, what another miss would have cost.
    skipped: tuple[int, ...]

    @property
    def next_option(self) -> Option | None:
        """None while all its tools are paused."""
        return next((option for option in self.options if option.is_usable), None)


@dataclass(frozen=True, slots=True)
class FutureLookup:
    """Look-ups that a row may come to need. Those of several rows with one `key` are the same."""

    key: Hashable
    task: str
    count: int
    options: Sequence[Option]
    # Its position among the tasks that are bought if everything is found. None for a task that
    # is bought only after a miss.
    turn: int | None

    @property
    def most(self) -> int:
        return self.count * most_for(self.options)


def future_lookups(
    need: Need, goal: Goal, options: Mapping[str, Sequence[Option]]
) -> Iterator[FutureLookup]:
    row, now = need.row, need.asked
    ahead = outlook(row, goal)
    for task in ahead.possible | {now.task}:
        is_shared = task == now.task or (is_about_company(task) and is_about_company(now.task))
        is_shared = is_shared or _awaits_people(row, goal)
        cells = None if is_shared else hash((row.person, *row.cells.items()))
        turn = ahead.likely.index(task) if task in ahead.likely else None
        tools = need.options if task == now.task else options[task]
        yield FutureLookup(
            (task, now.hash, cells), task, lookups_ahead(task, row, goal), tools, turn
        )


def lookups_ahead(task: str, row: Row, goal: Goal) -> int:
    return goal.people if _awaits_people(row, goal) and not is_about_company(task) else 1


def usual_price(options: Sequence[Option]) -> int:
    """The first tool's, leaving aside the pattern tool, which serves only some look-ups."""
    prices = [option.price for option in options if option.tool.id != PATTERN_TOOL]
    return next(iter(prices or [option.price for option in options]), 0)


def _awaits_people(row: Row, goal: Goal) -> bool:
    return bool(goal.role) and "find_people" not in row.answers

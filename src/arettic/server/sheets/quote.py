"""The most that a sheet can cost, and what it is likely to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from arettic.server.purchases.patterns.shapes import ADDRESSES_TO_TRUST_A_PATTERN
from arettic.server.sheets.goal import Goal
from arettic.server.sheets.graph import GRAPH
from arettic.server.sheets.needs import FutureLookup, Need, future_lookups
from arettic.server.sheets.planner import unchecked_fields
from arettic.server.sheets.report import Report
from arettic.server.sheets.row import Row, values_of
from arettic.server.sheets.waterfall import PATTERN_TOOL, Option, pass_percent

# Chances are in millionths, so that no float touches money.
CERTAIN = 10**6
# What one tool has missed is hard to find, so a later one is given this share of its pass rate.
AFTER_A_MISS_PERCENT = 33
# The share of a company's people whose address its pattern is taken to give, once it is learned.
PATTERN_PERCENT = 70


class Quote:
    """`max_charge` prices every look-up at its dearest tool. No look-up is counted twice.

    The expected charge weighs each price by the chance that it is paid: that the row gets so far,
    that no earlier tool or address pattern answers, and that this tool does.
    """

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._seen: set[int] = set()
        self._items, self._most, self._expected = Counter[str](), Counter[str](), Counter[str]()
        self._pass_percents: dict[str, int] = {}
        # By the hash of a company, how many addresses are to be looked for there.
        self._addresses = Counter[int]()
        # The rows that have met the conditions on bought values, and those that have not. Each
        # starts at 1, so that half are expected to meet them until a pilot has shown more.
        self._met = self._filtered = 1

    @property
    def max_charge(self) -> int:
        return self._most.total()

    @property
    def expected_charge(self) -> int:
        return sum(map(self._expected_for, self._most))

    def learn_from(self, rows: Iterable[Row]) -> None:
        """Counts the rows whose conditions the org's earlier results have settled."""
        for row in rows:
            if row.answers and unchecked_fields(row, self._goal, row.cells):
                if row.status == "filtered":
                    self._filtered += 1
                elif not unchecked_fields(row, self._goal, values_of(row).by_field):
                    self._met += 1

    def add(self, need: Need, options: Mapping[str, Sequence[Option]]) -> None:
        reached = CERTAIN
        unchecked = set(unchecked_fields(need.row, self._goal, values_of(need.row).by_field))
        for one in sorted(future_lookups(need, self._goal, options), key=lambda one: one.turn or 0):
            cost, chance = self._outcome(one.options)
            if (key := hash(one.key)) not in self._seen:
                self._seen.add(key)
                self._items[one.task] += one.count
                self._most[one.task] += one.most
                if one.turn is not None:
                    in_all = self._with_patterns(need, one, cost, options[one.task])
                    self._expected[one.task] += in_all * reached // CERTAIN
            if one.turn is None:
                continue
            if one.task in ("find_domain", "find_people"):
                reached = reached * chance // CERTAIN
            if unchecked and not (unchecked := unchecked - GRAPH[one.task].gives.keys()):
                reached = reached * self._met // (self._met + self._filtered)

    def write_to(self, report: Report) -> None:
        for task, items in self._items.items():
            report.count(task, "max_items", items)
            report.count(task, "max_charge", self._most[task])
            report.count(task, "expected_charge", self._expected_for(task))

    def _expected_for(self, task: str) -> int:
        return min(self._most[task], -(-self._expected[task] // CERTAIN))

    def _with_patterns(
        self, need: Need, lookups: FutureLookup, cost: int, options: Sequence[Option]
    ) -> int:
        """The cost of the look-ups in all, where one that goes to the finders costs `cost`."""
        price = next((one.price for one in options if one.tool.id == PATTERN_TOOL), None)
        if price is None or len(options) == 1:
            return lookups.count * cost
        if need.domain and need.domain.pattern:
            guessed = any(one.tool.id == PATTERN_TOOL for one in need.options) * lookups.count
        else:
            asked = need.asked.input
            company = hash(asked.get("domain") or asked.get("company") or need.asked.hash)
            self._addresses[company] += lookups.count
            past_the_first = self._addresses[company] - ADDRESSES_TO_TRUST_A_PATTERN
            guessed = max(0, min(lookups.count, past_the_first))
        saving = (cost - price * CERTAIN) * PATTERN_PERCENT // 100
        return lookups.count * cost - guessed * saving

    def _outcome(self, options: Sequence[Option]) -> tuple[int, int]:
        """A waterfall's expected cost in millionths of a credit, and its chance of a result."""
        cost, unanswered = 0, CERTAIN
        for option in options:
            tool = option.tool
            if tool.id == PATTERN_TOOL and len(options) > 1:
                continue
            if tool.id not in self._pass_percents:
                self._pass_percents[tool.id] = pass_percent(tool)
            answered = unanswered * self._pass_percents[tool.id] // 100
            if unanswered < CERTAIN:
                answered = answered * AFTER_A_MISS_PERCENT // 100
            cost += option.price * (unanswered if option.is_per_call else answered)
            unanswered -= answered
        return cost, CERTAIN - unanswered

"""A sheet's running figures: what each step was quoted and has cost, and what was saved."""

from collections import Counter
from collections.abc import Mapping

import orjson

from arettic.server.money import money
from arettic.server.sheets.graph import GRAPH
from arettic.server.sheets.models import Economy, QuotedStep, Saving, SheetStep

ECONOMIES: dict[Economy, str] = {
    "filled": "Cells that were filled already, and were not bought",
    "shared": "Look-ups that several rows needed, and that were bought once",
    "reuse": "Results that the org had bought before",
    "misses": "Calls not made, since the tool missed the same input in the last 30 days",
    "catch_all": "Addresses not looked for, since the company's mail server accepts any",
    "waterfall": "Results from a cheaper tool than the best-ranked one",
    "patterns": "Addresses made from the company's pattern, and only verified",
    "conditions": "Look-ups not bought for rows that failed a condition",
}


class Report:
    """It holds only sums, so each round counts in a new report and adds that to the stored one."""

    def __init__(self, stored: str = "{}") -> None:
        self._sums = Counter[str](orjson.loads(stored))

    def added_to(self, stored: str) -> str:
        total = Counter[str](orjson.loads(stored))
        total.update(self._sums)
        return orjson.dumps(dict(total)).decode()

    def count(self, task: str, figure: str, amount: int = 1) -> None:
        self._sums[f"{task}.{figure}"] += amount

    def save(self, economy: Economy, credits: int, *, lookups: int = 1) -> None:
        self.count(economy, "lookups", lookups)
        self.count(economy, "saved", credits)

    def quoted_steps(self, tools: Mapping[str, tuple[str, ...]]) -> list[QuotedStep]:
        return [
            {
                "task_type": task,
                "tools": list(tools[task]),
                "max_items": self._of(task, "max_items"),
                "max_charge": money(self._of(task, "max_charge")),
                "expected_charge": money(self._of(task, "expected_charge")),
            }
            for task in dict.fromkeys([*GRAPH, *tools])
            if task in tools and any(name.startswith(f"{task}.") for name in self._sums)
        ]

    def steps(self, tools: Mapping[str, tuple[str, ...]]) -> list[SheetStep]:
        return [
            {
                **step,
                "passed": self._of(step["task_type"], "passed"),
                "partial": self._of(step["task_type"], "partial"),
                "failed": self._of(step["task_type"], "failed"),
                "reused": self._of(step["task_type"], "reused"),
                "charged": money(self._of(step["task_type"], "charged")),
            }
            for step in self.quoted_steps(tools)
        ]

    def savings(self) -> list[Saving]:
        return [
            {
                "economy": economy,
                "description": description,
                "lookups": self._of(economy, "lookups"),
                "saved": money(self._of(economy, "saved")),
            }
            for economy, description in ECONOMIES.items()
            if self._of(economy, "lookups")
        ]

    def _of(self, subject: str, figure: str) -> int:
        return self._sums[f"{subject}.{figure}"]

"""Statistics of a set of calls, kept as counts so that two sets can be added together."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from fractions import Fraction
from itertools import accumulate
from typing import Self

# Latencies are rounded to this many significant digits, which bounds the number of distinct values.
LATENCY_DIGITS = 2


@dataclass(slots=True)
class CallStats:
    calls: int = 0
    # Provider errors and timeouts.
    errors: int = 0
    passed: int = 0
    # Checked, and neither passed nor partial.
    failed: int = 0
    # Passed, and neither wrong in a benchmark nor overturned by a dispute.
    stood: int = 0
    # The calls that were benchmark cases, and those of them that gave the known answer.
    cases: int = 0
    correct: int = 0
    # Live items that cost something, and those of them that a dispute refunded.
    charged: int = 0
    refunded: int = 0
    # Credits charged, before any refund.
    earned: int = 0
    # Addresses that were found while the verifier was down. They are not among the `calls`.
    unverified: int = 0
    # Checked calls that the vendor does not bill, such as a finder's misses.
    unbilled: int = 0
    latencies: Counter[int] = field(default_factory=Counter)
    # The found addresses that each verifier checked, by its tool id.
    verifications: Counter[str] = field(default_factory=Counter)

    def add(self, other: "CallStats") -> None:
        for name in _COUNTS:
            if count := getattr(other, name):
                setattr(self, name, getattr(self, name) + count)
        for latency, count in other.latencies.items():
            self.latencies[latency] += count
        for verifier, count in other.verifications.items():
            self.verifications[verifier] += count

    @classmethod
    def sum(cls, all_stats: Iterable["CallStats"]) -> Self:
        total = cls()
        for stats in all_stats:
            total.add(stats)
        return total

    def scaled(self, weight: Fraction) -> "CallStats":
        """The same shares in a smaller sample, to the nearest whole call."""
        scaled = CallStats(**{name: round(getattr(self, name) * weight) for name in _COUNTS})
        # Rounding the running total keeps the median, even where every latency is different.
        ordered, placed = sorted(self.latencies), 0
        totals = accumulate(self.latencies[latency] for latency in ordered)
        for latency, total in zip(ordered, totals, strict=True):
            if more := round(total * weight) - placed:
                scaled.latencies[latency] = more
                placed += more
        return scaled

    @property
    def checked(self) -> int:
        return self.calls - self.errors

    @property
    def p50_latency_ms(self) -> int:
        """The median latency. With an even number of calls, it is the lower of the middle two."""
        ordered = sorted(self.latencies)
        reached = accumulate(self.latencies[latency] for latency in ordered)
        calls = self.latencies.total()
        return next((ms for ms, n in zip(ordered, reached, strict=True) if 2 * n >= calls), 0)

    def to_json(self) -> str:
        counts = {name: getattr(self, name) for name in _COUNTS}
        latencies = list(self.latencies.items())
        return json.dumps(counts | {"latencies": latencies, "verifications": self.verifications})

    @classmethod
    def from_json(cls, text: str) -> Self:
        saved = json.loads(text)
        saved["latencies"] = Counter(dict(saved["latencies"]))
        saved["verifications"] = Counter(saved.get("verifications", {}))
        return cls(**saved)


_COUNTS = tuple(one.name for one in fields(CallStats) if one.type is int)


def one_call(*, status: str | None, reason: str | None, latency_ms: int) -> CallStats:
    errored = reason in ("provider_error", "timeout")
    passed = int(status == "passed")
    rounded_ms = round(latency_ms, LATENCY_DIGITS - len(str(latency_ms)))
    return CallStats(
        calls=1,
        errors=int(errored),
        passed=passed,
        failed=int(status == "failed" and not errored),
        stood=passed,
        latencies=Counter([rounded_ms]),
    )

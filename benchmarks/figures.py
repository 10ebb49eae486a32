"""A measured figure beside its target."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    # What it was worked out from.
    basis: str
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        if self.at_least is not None:
            target, is_met = f">= {self.at_least:g}", self.value >= self.at_least
        else:
            assert self.at_most is not None
            target, is_met = f"<= {self.at_most:g}", self.value <= self.at_most
        verdict = "met" if is_met else "MISSED"
        return f"  {self.name:<40}{self.value:>7.2f}  {target:<9}{verdict:<8}{self.basis}"

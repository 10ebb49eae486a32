from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from arettic.rules import TASK_TYPES
from arettic.rules.immutable import immutable
from arettic.server.catalog.tables import PausedBy, Score
from arettic.server.providers.spec import ToolSpec

GLOBAL = "GLOBAL"

PricingMode = Literal["per_success", "per_call"]
# Beside a pause of its own, a tool is stopped by the state of its vendor account, and a finder by
# having no verifier that can answer.
PauseCause = PausedBy | Literal["bad_key", "no_credit", "down", "no_verifier"]


@dataclass(frozen=True, slots=True)
class Tool:
    """A tool on the operator's account, or as an org with a key of its own has it."""

    spec: ToolSpec
    listed_price: int
    prices_by_plan: dict[str, int]
    cost: Decimal | None
    paused_by: PauseCause | None
    # The current score in each region that has one.
    scores: dict[str, Score]
    # Whether the org's own key is used for the tool, and for the verifier of what it finds.
    own_key: bool = False
    own_verifier: bool = False

    @property
    def id(self) -> str:
        return self.spec.id

    @property
    def quota_provider(self) -> str | None:
        """The provider whose daily quota a purchase counts toward, if there is one."""
        is_free = costs_the_operator_nothing(self.spec.task_type, self.own_key, self.own_verifier)
        return None if is_free else self.spec.provider

    @property
    def sells_under_cost(self) -> bool:
        """On its cheapest plan."""
        return min(self.prices_by_plan.values()) < (self.cost or 0)

    def score_in(self, region: str) -> Score | None:
        return self.scores.get(region) or self.scores.get(GLOBAL)


@immutable
class Offer:
    """A tool at the price that one buyer pays."""

    tool: Tool
    price: int
    pricing_mode: PricingMode = "per_success"


def costs_the_operator_nothing(
    task_type: str, own_key: bool | None, own_verifier: bool | None
) -> bool:
    """Whether every vendor that an item needs is called with the org's own key."""
    return bool(own_key and (own_verifier or not TASK_TYPES[task_type].needs_verifier))

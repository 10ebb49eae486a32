"""Which tool runs, at what price, and the most that the request can come to."""

from collections.abc import Sequence
from dataclasses import replace

from arettic.rules.immutable import immutable
from arettic.server.accounts.principals import AgentContext
from arettic.server.approvals.tables import Approval
from arettic.server.catalog.eligibility import Candidate, Obstacle, ToolQuery, candidate, candidates
from arettic.server.catalog.ranking import fallback_order, rank
from arettic.server.catalog.snapshot import Catalog
from arettic.server.catalog.tool import GLOBAL, Offer
from arettic.server.errors import Code, Refusal
from arettic.server.purchases.order import Order
from arettic.server.purchases.validate import Item


@immutable
class Pricing:
    offer: Offer
    substituted_for: str | None
    # How many items have to be bought.
    count: int
    # The most that an item may cost by `max_price`, and the most that it can in fact.
    item_cap: int
    item_ceiling: int

    @property
    def amount(self) -> int:
        return self.offer.price * self.count

    @property
    def max_charge(self) -> int:
        return self.item_ceiling * self.count


def price_order(
    order: Order, agent: AgentContext, to_buy: Sequence[Item], approval: Approval | None
) -> Pricing:
    request, count = order.request, len(to_buy)
    stated_cap = None if request.max_price is None else request.max_price // max(count, 1)
    # An approval covers exactly the tool that it was granted for.
    tool_id = approval.tool_id if approval else request.tool_id
    may_change_tool = request.fallback and approval is None

    catalog, region = order.catalog, _region(to_buy)
    query = ToolQuery(
        agent.org_id, agent.plan, order.task.name, agent, [item.input for item in to_buy]
    )
    if tool_id:
        chosen = candidate(catalog, query, catalog.get(tool_id))
    else:
        chosen = _best(catalog, query, region, stated_cap)
    offer = chosen.offer
    cap = offer.price if stated_cap is None else stated_cap
    stand_ins = _eligible(catalog, replace(query, stand_in_cap=cap)) if may_change_tool else []
    if obstacle := chosen.obstacle:
        if obstacle.code is not Code.tool_paused or not stand_ins:
            raise _refusal(obstacle)
        offer = fallback_order(stand_ins, region)[0]
    refuse_above(request.max_price, offer.price * count, count=count)

    ceiling = offer.price
    if offer.pricing_mode == "per_success":
        for other in stand_ins:
            if agent.threshold is None or other.price * count <= agent.threshold:
                ceiling = max(ceiling, other.price)
    substituted_for = request.tool_id if request.tool_id != offer.tool.id else None
    return Pricing(offer, substituted_for, count, cap, ceiling)


def refuse_above(max_price: int | None, amount: int, *, count: int | None = None) -> None:
    if max_price is not None and amount > max_price:
        working = f" ({amount // count} × {count})" if count else ""
        raise Refusal(
            Code.price_above_max,
            f"The request could cost {amount} credits{working}, and its max_price is {max_price}.",
        )


def _best(catalog: Catalog, query: ToolQuery, region: str, cap: int | None) -> Candidate:
    """If every tool is above the cap this is the cheapest, so that the refusal names its price."""
    by_id = {one.offer.tool.id: one for one in candidates(catalog, query)}
    ranked = [by_id[offer.tool.id] for offer in rank([c.offer for c in by_id.values()], region)]
    if eligible := [one for one in ranked if one.is_eligible]:
        within_cap = (one for one in eligible if cap is None or one.offer.price <= cap)
        return next(within_cap, min(eligible, key=lambda one: one.offer.price))
    obstacles = [one.obstacle for one in ranked if one.obstacle]
    for obstacle in obstacles:
        if obstacle.code is not Code.not_purchasable:
            raise _refusal(obstacle)
    why = f" {obstacles[0].message}" if obstacles else ""
    raise Refusal(Code.not_purchasable, f"No {query.task_type} tool is turned on here.{why}")


def _eligible(catalog: Catalog, query: ToolQuery) -> list[Offer]:
    return [one.offer for one in candidates(catalog, query) if one.is_eligible]


def _region(items: Sequence[Item]) -> str:
    regions = {item.subject.region for item in items}
    return regions.pop() if len(regions) == 1 else GLOBAL


def _refusal(obstacle: Obstacle) -> Refusal:
    if obstacle.code is not Code.tool_paused:
        return obstacle.refusal()
    return Refusal(
        Code.tool_paused,
        f"{obstacle.message} Try again later, or let another tool stand in with fallback: true "
        "and a max_price that covers it.",
    )

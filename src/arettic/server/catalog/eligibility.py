"""Which tools may serve a buyer's inputs. The first hold, a fallback and `recommend` ask here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from arettic.rules.base import Json
from arettic.rules.immutable import immutable
from arettic.server.accounts.principals import AgentContext
from arettic.server.catalog.allowed import why_tool_is_forbidden
from arettic.server.catalog.snapshot import Catalog
from arettic.server.catalog.tool import Offer, Tool
from arettic.server.errors import Code, Refusal
from arettic.server.money import pro_rata_rounded_up
from arettic.server.settings import Plan


@immutable
class ToolQuery:
    org_id: str
    plan: Plan
    task_type: str
    # None where no agent is asking, such as on a public page.
    agent: AgentContext | None = None
    # The cleaned inputs, all of which a tool must be able to serve. Empty if they are not known.
    inputs: Sequence[Json] = ()
    # Set when the tool would stand in for another: the most that it may cost an item.
    stand_in_cap: int | None = None


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why a tool is passed over."""

    # What refuses a request that names the tool.
    code: Code
    message: str
    # The reason that `skipped` shows, where it is not the code's name.
    note: str | None = None

    @property
    def reason(self) -> str:
        return self.note or self.code.name

    def refusal(self) -> Refusal:
        return Refusal(self.code, self.message)


@immutable
class Candidate:
    offer: Offer
    obstacle: Obstacle | None

    @property
    def is_eligible(self) -> bool:
        return self.obstacle is None


def candidates(catalog: Catalog, query: ToolQuery) -> list[Candidate]:
    """The real tools of the task type that the agent's policy allows, in no order.

    Each comes with whatever else rules it out.
    """
    found = (candidate(catalog, query, tool) for tool in catalog.for_task(query.task_type))
    return [one for one in found if not one.obstacle or one.obstacle.code is not Code.forbidden]


def candidate(catalog: Catalog, query: ToolQuery, tool: Tool) -> Candidate:
    offer = catalog.offer(tool, org_id=query.org_id, plan=query.plan)
    offer = _priced_for(offer, query.inputs)
    return Candidate(offer, _obstacle(catalog, query, offer))


def unsupported_filters(tool: Tool, inputs: Sequence[Json]) -> Obstacle | None:
    names = dict.fromkeys(name for one in inputs for name in tool.spec.unsupported_filters(one))
    if not names:
        return None
    message = (
        f"{tool.id} cannot honour this search's {', '.join(names)}. Leave that out, or send "
        "task_type in place of tool_id to get a tool that can, if one is on. Nothing was charged."
    )
    return Obstacle(Code.invalid_input, message, note="unsupported_filter")


def _priced_for(offer: Offer, inputs: Sequence[Json]) -> Offer:
    """A request's items have one price, so the one that asks for most people sets it."""
    covered = offer.tool.spec.people_in_price
    if covered is None or offer.tool.own_key:
        return offer
    people = max([covered, *(one["n"] for one in inputs)])
    return replace(offer, price=pro_rata_rounded_up(offer.price, found=people, wanted=covered))


def _why_paused(tool: Tool) -> str:
    """How the operator's accounts stand is not a buyer's business, but the org's own are."""
    if tool.paused_by == "no_verifier":
        return ", since no verifier can check what it finds"
    if tool.own_key and tool.paused_by != "operator":
        return f": this org's own account with {tool.spec.provider} has the state {tool.paused_by}"
    return ""


def _obstacle(catalog: Catalog, query: ToolQuery, offer: Offer) -> Obstacle | None:
    """Lasting obstacles come before a pause, so that no one is told to wait in vain."""
    tool = offer.tool
    if query.agent and (problem := why_tool_is_forbidden(catalog, query.agent, tool)):
        return Obstacle(Code.forbidden, problem)
    if problem := catalog.why_not_purchasable(tool):
        return Obstacle(Code.not_purchasable, problem)
    if obstacle := unsupported_filters(tool, query.inputs):
        return obstacle
    if tool.paused_by:
        return Obstacle(Code.tool_paused, f"{tool.id} is paused{_why_paused(tool)}.")
    if paused_by := catalog.paused_for(query.org_id, tool):
        why = "have failed" if paused_by == "outage" else "cost the operator more than they earned"
        return Obstacle(Code.tool_paused, f"{tool.id} is paused for this org, whose calls {why}.")
    if query.stand_in_cap is None:
        return None
    if offer.pricing_mode == "per_call":
        message = f"{tool.id} charges this org for every call, so it cannot stand in."
        return Obstacle(Code.not_purchasable, message, note="charged_per_call")
    if offer.price > query.stand_in_cap:
        return Obstacle(Code.price_above_max, f"{tool.id} costs {offer.price} credits an item.")
    return None

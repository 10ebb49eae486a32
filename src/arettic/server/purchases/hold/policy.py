"""Whether an agent may place a hold. A request's first hold and a fallback's are both put here."""

from collections.abc import Sequence

from arettic.rules.immutable import immutable
from arettic.server.accounts.principals import AgentContext
from arettic.server.approvals.tables import Allowance, Approval, Reason
from arettic.server.approvals.use import check_amount
from arettic.server.catalog.snapshot import Catalog
from arettic.server.clock import DAY, start_of_day
from arettic.server.errors import Code, Refusal
from arettic.server.ledger.budget_warnings import warn_of_budgets
from arettic.server.ledger.budgets import ADJECTIVES, day_items_counter, passed_budget
from arettic.server.ledger.counters import Counters
from arettic.server.purchases.hold import limits
from arettic.server.purchases.unit_of_work import UnitOfWork


@immutable
class WantedHold:
    agent: AgentContext
    credits: int
    # When the purchase was accepted, which decides the month and the day that it counts in.
    accepted_at: int
    quotas: Sequence[limits.Quota]
    # An owner's approval takes the place of the budgets and the threshold.
    approval: Approval | None = None
    cost_varies: bool = False
    # A fallback keeps under the purchase's ceiling, which took the threshold into account.
    is_fallback: bool = False
    # The threshold was applied to the whole of an allowance when it was granted.
    allowance: Allowance | None = None
    # The inputs that count toward the agent's `daily_items`. A fallback's have been counted.
    new_items: int = 0


def check_limits(unit: UnitOfWork, catalog: Catalog, hold: WantedHold) -> Reason | None:
    """Raises the refusal, or gives the reason that an owner must approve. It changes nothing."""
    agent, credits, now = hold.agent, hold.credits, unit.tx.now
    refuse_unless_selling(catalog, agent, now=now)
    # No approval lifts this, so it comes before an owner is asked for one.
    limits.refuse_over_daily_items(unit.counters, agent, hold.new_items, now=now)
    wallet = unit.ledger.wallets[agent.org_id]
    limits.refuse_if_frozen(wallet)
    limits.refuse_unless_funded(wallet, credits, now=now)
    if hold.approval:
        check_amount(hold.approval, credits, may_be_less=hold.cost_varies)
        if hold.approval.state == "pending":
            return hold.approval.reason
    elif hold.allowance:
        passed = passed_budget(unit.counters, agent, credits, at=hold.accepted_at)
        if passed and not hold.allowance.may_pass_budget:
            message = f"The agent has used up its {ADJECTIVES[passed.period]} budget."
            raise Refusal(Code.over_budget, message)
    else:
        reason = why_approval_is_needed(unit.counters, agent, credits, at=hold.accepted_at)
        if reason and not (hold.is_fallback and reason == "over_threshold"):
            return reason
    limits.refuse_over_quota(unit.counters, hold.quotas, now=now)
    return None


def count_hold(unit: UnitOfWork, hold: WantedHold) -> None:
    """Follows the placing of a hold that `check_limits` has let through."""
    tx, counters = unit.tx, unit.counters
    limits.count_toward_quotas(counters, hold.quotas, now=tx.now)
    items_counter = day_items_counter(hold.agent.id, at=tx.now)
    counters.add(items_counter, hold.new_items, expires_at=start_of_day(tx.now) + 2 * DAY)
    if hold.credits:
        warn_of_budgets(tx, counters, hold.agent, at=hold.accepted_at)


def why_approval_is_needed(
    counters: Counters, agent: AgentContext, credits: int, *, at: int
) -> Reason | None:
    """For a request's hold, or for the whole of a sheet."""
    if passed_budget(counters, agent, credits, at=at):
        return "over_budget"
    return "over_threshold" if agent.threshold is not None and credits > agent.threshold else None


def refuse_unless_selling(catalog: Catalog, agent: AgentContext, *, now: int) -> None:
    """The part that needs no price, which a request meets before its inputs are looked at."""
    if agent.revoked_at is not None:
        raise Refusal(Code.unauthenticated, "This agent has been revoked.")
    agent.refuse_if_expired(now)
    if catalog.sales_stopped:
        raise Refusal(Code.unavailable, catalog.sales_stopped)

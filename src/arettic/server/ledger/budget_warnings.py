"""Tells an org's owners that an agent is near the end of a budget."""

from arettic.server import outbox
from arettic.server.accounts.agent_names import agent_name
from arettic.server.accounts.orgs import get_org
from arettic.server.accounts.principals import AgentContext
from arettic.server.clock import DAY, month_of, timestamp
from arettic.server.ledger.budgets import ADJECTIVES, Budget, budgets_of
from arettic.server.ledger.counters import Counters
from arettic.server.money import in_dollars, money
from arettic.server.store import Tx

WARNING_PERCENT = 80
# Longer than any month, and than any job that began in it.
REMEMBERED_FOR = 40 * DAY


def warn_of_budgets(tx: Tx, counters: Counters, agent: AgentContext, *, at: int) -> None:
    """Call this after a hold, under the wallet's lock, which makes it once on any number of nodes.

    A release does not undo a warning. Only a budget that has been raised is warned of again.
    """
    for budget in budgets_of(agent, at=at):
        spent, warned_of = counters.used(budget.counter), counters.used(budget.warned_counter)
        if spent * 100 >= budget.credits * WARNING_PERCENT and budget.credits > warned_of:
            raised_by = budget.credits - warned_of
            counters.add(budget.warned_counter, raised_by, expires_at=at + REMEMBERED_FOR)
            _warn(tx, agent, budget, spent=spent, at=at)


def _warn(tx: Tx, agent: AgentContext, budget: Budget, *, spent: int, at: int) -> None:
    name, org = agent_name(tx, agent.id), get_org(tx, agent.org_id)
    which, percent = ADJECTIVES[budget.period], spent * 100 // budget.credits
    when = month_of(at) if budget.period == "month" else timestamp(at)[:10]
    subject = f"{name} has used {percent}% of its {which} budget"
    body = (
        f"Your agent {name}, of {org.name}, has {in_dollars(spent)} spent or on hold\n"
        f"against its {which} budget of {in_dollars(budget.credits)} for {when} (UTC).\n\n"
        f"Past the budget, each purchase needs an owner's approval. To change it:\n\n"
        f"{tx.settings.public_url}/orgs/{org.id}/agents/{agent.id}\n"
    )
    outbox.email_owners(tx, org.id, subject=subject, body=body)
    event = {
        "agent_id": agent.id,
        "budget_period": budget.period,
        "period": when,
        "budget": money(budget.credits),
        "spent": money(spent),
    }
    outbox.emit(tx, org_id=org.id, event="budget.warning", data=event)

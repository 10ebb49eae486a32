"""An agent's monthly and daily budgets, and the counters that they are kept by.

Everything about a purchase counts in the month and the day in which it was accepted, which is the
time that `at` gives. Days are counted whether or not the agent has a daily limit, so a limit that
is set at noon knows of the morning.
"""

from functools import lru_cache

from arettic.rules.immutable import immutable
from arettic.server.accounts.principals import AgentContext
from arettic.server.clock import DAY, month_of
from arettic.server.ledger.counters import Counters, spend_counter
from arettic.server.ledger.tables import BudgetPeriod

ADJECTIVES: dict[BudgetPeriod, str] = {"month": "monthly", "day": "daily"}


@immutable
class Budget:
    period: BudgetPeriod
    credits: int
    counter: str

    @property
    def warned_counter(self) -> str:
        """Names the counter that holds the size of the budget when its owners were last warned."""
        return f"warned:{self.counter}"


def day_spend_counter(agent_id: str, *, at: int) -> str:
    """The same sum as `spend_counter`, for a UTC day."""
    return f"day_spend:{agent_id}:{at // DAY}"


def day_items_counter(agent_id: str, *, at: int) -> str:
    return f"agent_items:{agent_id}:{at // DAY}"


def budgets_of(agent: AgentContext, *, at: int) -> list[Budget]:
    """The month's comes first, as it is the one that waiting for tomorrow does not mend."""
    month, day = _spend_counters(agent.id, at)
    budgets = [Budget("month", agent.budget, month)]
    if agent.daily_budget is not None:
        budgets.append(Budget("day", agent.daily_budget, day))
    return budgets


def counters_for_a_hold(agent: AgentContext, *, at: int) -> list[str]:
    """Each of the agent's own counters that a hold reads, so that one query can fetch them all."""
    warned = [budget.warned_counter for budget in budgets_of(agent, at=at)]
    return [*_spend_counters(agent.id, at), day_items_counter(agent.id, at=at), *warned]


def passed_budget(
    counters: Counters, agent: AgentContext, credits: int, *, at: int
) -> Budget | None:
    """The budget that this many more credits would take the agent over, if there is one."""
    for budget in budgets_of(agent, at=at):
        if credits > 0 and counters.used(budget.counter) + credits > budget.credits:
            return budget
    return None


def count_spend(counters: Counters, agent_id: str, credits: int, *, at: int) -> None:
    """`credits` is negative for a release or a refund."""
    if credits:
        names = _spend_counters(agent_id, at)
        counters.load(names)
        for name in names:
            counters.add(name, credits)


# The holds in one commit share its time, and each of them needs these names several times.
@lru_cache(maxsize=256)
def _spend_counters(agent_id: str, at: int) -> tuple[str, str]:
    return spend_counter(agent_id, month_of(at)), day_spend_counter(agent_id, at=at)

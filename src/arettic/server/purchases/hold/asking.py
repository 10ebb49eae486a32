"""Asks an org's owners to approve an amount, unless they have been asked already."""

from collections.abc import Callable
from dataclasses import replace

from arettic.server.approvals.request import (
    ApprovalRequest,
    open_approvals,
    refuse_if_too_many_pending,
    request_approval,
    with_current_reason,
)
from arettic.server.approvals.tables import Approval, Reason
from arettic.server.ledger.budgets import passed_budget
from arettic.server.purchases.hold import limits
from arettic.server.purchases.unit_of_work import UnitOfWork


def ask_owners(
    unit: UnitOfWork,
    request: ApprovalRequest,
    *,
    is_for_request: Callable[[str], bool],
    dry_run: bool,
) -> Approval | Reason:
    """A dry run asks no one, and gets the reason that they would be given."""
    tx, agent = unit.tx, request.agent
    others = open_approvals(tx, agent.id)
    alike = (
        one for one in others if (one.tool_id, one.amount) == (request.tool_id, request.amount)
    )
    asked_before = next((one for one in alike if is_for_request(one.request_hash)), None)
    # An owner who approves every open request must be told if together they pass the budget.
    in_all = request.amount + sum(one.amount for one in others if one is not asked_before)
    if passed := passed_budget(unit.counters, agent, in_all, at=tx.now):
        request = replace(request, reason="over_budget", budget_period=passed.period)
    if asked_before is None:
        refuse_if_too_many_pending(others, request, now=tx.now)
    if dry_run:
        return request.reason
    if asked_before:
        return with_current_reason(tx, asked_before)
    quota = [limits.approvals_quota(tx, agent.org_id)]
    limits.refuse_over_quota(unit.counters, quota, now=tx.now)
    limits.count_toward_quotas(unit.counters, quota, now=tx.now)
    return request_approval(tx, request)

"""Purchases that wait for an owner."""

from pydantic import Field

from arettic.rules.base import Json
from arettic.server.api.operation import ApiContext, Operations
from arettic.server.api.purchases import ApprovalId
from arettic.server.approvals.decide import decide
from arettic.server.approvals.read import ApprovalView, find_approval, review, view
from arettic.server.approvals.tables import Status
from arettic.server.fields import Note
from arettic.server.ledger.balance import spent_this_month
from arettic.server.money import Money, money
from arettic.server.reports.approvals import ApprovalList, list_approvals
from arettic.server.store import Tx
from arettic.server.store.paging import Paging

operation = Operations("org")


class ApprovalSearch(Paging):
    status: Status | None = None


class ApprovalDecision(ApprovalId):
    note: Note = Field("", description="The agent reads it as `decision_note`.")


class ApprovalDetail(ApprovalView):
    """With what an owner sees before deciding. `sample_inputs` is empty once it has expired."""

    sample_inputs: list[Json]
    agent_budget: Money
    agent_spent_month: Money
    agent_other_open_approvals: Money


@operation("GET", "/v1/org/approvals")
async def list_org_approvals(ctx: ApiContext, request: ApprovalSearch) -> ApprovalList:
    """The approvals that the org's agents asked for, newest first."""
    return await ctx.store.read(
        list_approvals, org_id=ctx.org_id, paging=request, status=request.status
    )


@operation("GET", "/v1/org/approvals/{approval_id}")
async def get_org_approval(ctx: ApiContext, request: ApprovalId) -> ApprovalDetail:
    """An approval, with some of its inputs and where its agent's month stands."""

    def get(tx: Tx) -> ApprovalDetail:
        found = review(tx, find_approval(tx, request.approval_id, org_id=ctx.org_id))
        return {
            **view(tx, found.approval),
            "sample_inputs": found.samples,
            "agent_budget": money(found.agent.budget),
            "agent_spent_month": money(spent_this_month(tx, found.agent.id)),
            "agent_other_open_approvals": money(found.other_open_approvals),
        }

    return await ctx.store.read(get)


@operation("POST", "/v1/org/approvals/{approval_id}/approve")
async def approve_org_approval(ctx: ApiContext, request: ApprovalDecision) -> ApprovalView:
    """Let the agent make this one purchase. An approval is decided once."""
    return await ctx.store.write(_decide, ctx, request, approve=True)


@operation("POST", "/v1/org/approvals/{approval_id}/reject")
async def reject_org_approval(ctx: ApiContext, request: ApprovalDecision) -> ApprovalView:
    """Turn this purchase down. An approval is decided once."""
    return await ctx.store.write(_decide, ctx, request, approve=False)


def _decide(tx: Tx, ctx: ApiContext, request: ApprovalDecision, *, approve: bool) -> ApprovalView:
    approval = decide(
        tx,
        approval_id=request.approval_id,
        org_id=ctx.org_id,
        approve=approve,
        note=request.note,
        actor=ctx.actor,
    )
    return view(tx, approval)

"""An org's approvals, newest first."""

from sqlalchemy import ColumnElement
from typing_extensions import TypedDict

from arettic.server.approvals.read import ApprovalView, view
from arettic.server.approvals.request import with_current_reason
from arettic.server.approvals.tables import Status, approvals
from arettic.server.store import Tx
from arettic.server.store.paging import Paging, page


class ApprovalList(TypedDict):
    approvals: list[ApprovalView]
    next_cursor: str | None


def list_approvals(
    tx: Tx, *, org_id: str, paging: Paging, status: Status | None = None
) -> ApprovalList:
    query = approvals.select(approvals.c.org_id == org_id)
    if status:
        query = query.where(_has(status, now=tx.now))
    rows, next_cursor = page(tx, query, approvals.c.id, paging)
    views = [view(tx, with_current_reason(tx, one)) for one in approvals.of(rows)]
    return {"approvals": views, "next_cursor": next_cursor}


def _has(status: Status, *, now: int) -> ColumnElement[bool]:
    """The same test as `Approval.status_at`, written as a SQL condition."""
    expired = approvals.c.state.in_(("pending", "approved")) & (approvals.c.expires_at <= now)
    return expired if status == "expired" else (approvals.c.state == status) & ~expired

"""Disputes as agents, owners and the operator see them."""

from dataclasses import dataclass

from typing_extensions import TypedDict

from arettic.rules.base import Json
from arettic.server.clock import optional_timestamp, timestamp
from arettic.server.disputes.tables import Dispute, Reason, Status, disputes
from arettic.server.errors import not_found
from arettic.server.money import Money, money
from arettic.server.purchases.tables import attempts
from arettic.server.store import Tx
from arettic.server.store.paging import Paging, page


class DisputeView(TypedDict):
    dispute_id: str
    status: Status
    receipt_id: str
    item_index: int
    execution_id: str
    tool_id: str
    reason: Reason
    evidence: str | None
    charged: Money
    refunded: Money
    opened_at: str
    decide_by: str
    decided_at: str | None
    decision_note: str | None


class DisputeList(TypedDict):
    disputes: list[DisputeView]
    next_cursor: str | None


@dataclass(frozen=True, slots=True)
class StoredCopy:
    """Both are None once they have been deleted."""

    input: Json | None
    result: Json | None


def find_dispute(tx: Tx, dispute_id: str, *, org_id: str | None) -> Dispute:
    """Only the operator passes None for the org."""
    dispute = disputes.first(tx, disputes.c.id == dispute_id)
    if dispute is None or org_id not in (None, dispute.org_id):
        raise not_found("dispute")
    return dispute


def get_dispute(tx: Tx, *, org_id: str, dispute_id: str) -> DisputeView:
    return view(find_dispute(tx, dispute_id, org_id=org_id))


def list_disputes(tx: Tx, *, org_id: str, paging: Paging) -> DisputeList:
    query = disputes.select(disputes.c.org_id == org_id)
    rows, next_cursor = page(tx, query, disputes.c.id, paging)
    return {"disputes": [view(one) for one in disputes.of(rows)], "next_cursor": next_cursor}


def open_disputes(tx: Tx, *, due_by: int | None = None) -> list[Dispute]:
    """Of every org, the most urgent first."""
    query = disputes.select(disputes.c.decided_at.is_(None)).order_by(disputes.c.decide_by)
    return disputes.all(
        tx, query if due_by is None else query.where(disputes.c.decide_by <= due_by)
    )


def stored_copy(tx: Tx, dispute: Dispute) -> StoredCopy:
    (attempt,) = attempts.all(tx, attempts.select(attempts.c.id == dispute.execution_id))
    return StoredCopy(
        tx.vault.unseal(attempt.sealed_input, owner=attempt.id),
        tx.vault.unseal(attempt.sealed_result, owner=attempt.id),
    )


def view(dispute: Dispute) -> DisputeView:
    return {
        "dispute_id": dispute.id,
        "status": dispute.status,
        "receipt_id": dispute.receipt_id,
        "item_index": dispute.item_index,
        "execution_id": dispute.execution_id,
        "tool_id": dispute.tool_id,
        "reason": dispute.reason,
        "evidence": dispute.evidence,
        "charged": money(dispute.charged),
        "refunded": money(dispute.charged if dispute.status == "upheld" else 0),
        "opened_at": timestamp(dispute.opened_at),
        "decide_by": timestamp(dispute.decide_by),
        "decided_at": optional_timestamp(dispute.decided_at),
        "decision_note": dispute.decision_note,
    }

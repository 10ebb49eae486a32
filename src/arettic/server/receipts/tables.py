from dataclasses import dataclass

from sqlalchemy import Index, UniqueConstraint

from arettic.server.store.records import Records


@dataclass(slots=True)
class StoredReceipt:
    """The signed document, and the few of its fields that lists show."""

    id: str
    org_id: str
    agent_id: str
    tool_id: str
    created_at: int
    charged: int
    refunded: int
    item_count: int
    failed_count: int
    document: bytes


@dataclass(slots=True)
class Refund:
    """An upheld dispute's refund. It stands beside the receipt, which never changes."""

    dispute_id: str
    receipt_id: str
    item_index: int
    execution_id: str
    credits: int
    refunded_at: int


receipts = Records(
    "receipts", StoredReceipt, Index("receipts_by_org", "org_id", "id"), append_only=True
)
refunds = Records(
    "refunds",
    Refund,
    UniqueConstraint("receipt_id", "item_index"),
    key=("dispute_id",),
    append_only=True,
)

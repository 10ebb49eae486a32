from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Index, UniqueConstraint

from arettic.server.store.records import Records, partial_index

Reason = Literal["wrong_result", "bounced", "outdated", "other"]
Status = Literal["open", "upheld", "rejected"]


@dataclass(slots=True)
class Dispute:
    id: str
    org_id: str
    receipt_id: str
    item_index: int
    execution_id: str
    tool_id: str
    charged: int
    reason: Reason
    evidence: str | None
    opened_at: int
    decide_by: int
    status: Status = "open"
    # Upheld because no one decided in time. It refunds all the same, and counts in no score.
    by_default: bool = False
    decided_at: int | None = None
    decision_note: str | None = None


disputes = Records(
    "disputes",
    Dispute,
    UniqueConstraint("receipt_id", "item_index"),
    Index("disputes_by_org", "org_id", "id"),
    partial_index("disputes_open", "decide_by", where="decided_at IS NULL"),
    partial_index("disputes_decided", "tool_id", "decided_at", where="decided_at IS NOT NULL"),
    changing=("status", "by_default", "decided_at", "decision_note"),
)

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ForeignKeyConstraint, Index

from arettic.server.ledger.tables import BudgetPeriod
from arettic.server.store.records import Records, partial_index

Reason = Literal["over_threshold", "over_budget"]
Status = Literal["pending", "approved", "rejected", "expired", "used"]


@dataclass(slots=True)
class Approval:
    id: str
    org_id: str
    agent_id: str
    request_hash: str
    tool_id: str
    item_count: int
    amount: int
    # Some options make a request's cost vary, so that any amount up to this one matches.
    amount_is_ceiling: bool
    reason: Reason
    # Never `expired`: time alone decides that, in `status_at`.
    state: Status
    sealed_samples: bytes | None
    created_at: int
    expires_at: int
    decided_at: int | None = None
    decided_by: str | None = None
    decision_note: str | None = None
    # Which budget an `over_budget` request would pass. The first release had only the month's.
    budget_period: BudgetPeriod | None = None

    def status_at(self, now: int) -> Status:
        is_open = self.state in ("pending", "approved")
        return "expired" if is_open and self.expires_at <= now else self.state


@dataclass(slots=True)
class ApprovalLink:
    """The token in one owner's email, which lets them decide without signing in."""

    token_hash: str
    approval_id: str
    email: str


@dataclass(slots=True)
class Allowance:
    """The most that a sheet's purchases may cost together. Its id is the sheet's."""

    id: str
    amount: int
    # An owner approved it, having been told that it would take the agent over its budget.
    may_pass_budget: bool
    # The idempotency key of the only request that may draw on it now.
    expected_key: str | None = None


allowances = Records("allowances", Allowance)
approvals = Records(
    "approvals",
    Approval,
    ForeignKeyConstraint(["agent_id"], ["agents.id"]),
    Index("approvals_by_org", "org_id", "id"),
    Index("approvals_by_agent", "agent_id", "expires_at"),
    partial_index("approvals_with_samples", "expires_at", where="sealed_samples IS NOT NULL"),
    changing=("state", "decided_at", "decided_by", "decision_note", "reason", "budget_period"),
)
approval_links = Records(
    "approval_links",
    ApprovalLink,
    ForeignKeyConstraint(["approval_id"], ["approvals.id"]),
    key=("token_hash",),
)

"""Approvals as agents and owners see them."""

from dataclasses import dataclass

from typing_extensions import TypedDict

from arettic.rules.base import Json
from arettic.server.accounts.agent_names import agent_name
from arettic.server.accounts.agents import get_agent
from arettic.server.accounts.keys import hash_secret
from arettic.server.accounts.people import owner_emails
from arettic.server.accounts.tables import Agent
from arettic.server.approvals.request import open_approvals, with_current_reason
from arettic.server.approvals.tables import Approval, Reason, Status, approval_links, approvals
from arettic.server.clock import optional_timestamp, timestamp
from arettic.server.errors import not_found
from arettic.server.ledger.balance import spent_this_month
from arettic.server.ledger.budgets import day_spend_counter
from arettic.server.ledger.counters import Counters
from arettic.server.money import Money, money
from arettic.server.store import Tx


class ApprovalView(TypedDict):
    """`agent` is the agent's name, `tool` the tool's id, and `items` the number of inputs."""

    approval_id: str
    status: Status
    reason: Reason
    agent: str
    agent_id: str
    tool: str
    items: int
    amount: Money
    requested_at: str
    expires_at: str
    decided_at: str | None
    decision_note: str | None


@dataclass(frozen=True, slots=True)
class Review:
    """What an owner needs in order to decide."""

    approval: Approval
    agent: Agent
    agent_name: str
    samples: list[Json]
    # These are the day's if the request met the daily budget, and otherwise the month's.
    is_of_the_day: bool
    budget: int
    spent: int
    other_open_approvals: int

    @property
    def would_have_spent(self) -> int:
        return self.spent + self.other_open_approvals + self.approval.amount


def find_approval(tx: Tx, approval_id: str, *, org_id: str | None) -> Approval:
    """Only the operator passes None for the org."""
    approval = approvals.first(tx, approvals.c.id == approval_id)
    if approval is None or org_id not in (None, approval.org_id):
        raise not_found("approval")
    return with_current_reason(tx, approval)


def follow_link(tx: Tx, token: str) -> tuple[Approval, str]:
    """The approval and the owner's address, for as long as they are still an owner."""
    link = approval_links.first(tx, approval_links.c.token_hash == hash_secret(token))
    if link:
        approval = find_approval(tx, link.approval_id, org_id=None)
        if link.email in owner_emails(tx, approval.org_id):
            return approval, link.email
    raise not_found("approval")


def get_approval(tx: Tx, *, org_id: str, agent_id: str, approval_id: str) -> ApprovalView:
    approval = find_approval(tx, approval_id, org_id=org_id)
    if approval.agent_id != agent_id:
        raise not_found("approval")
    return view(tx, approval)


def view(tx: Tx, approval: Approval) -> ApprovalView:
    return {
        "approval_id": approval.id,
        "status": approval.status_at(tx.now),
        "reason": approval.reason,
        "agent": agent_name(tx, approval.agent_id),
        "agent_id": approval.agent_id,
        "tool": approval.tool_id,
        "items": approval.item_count,
        "amount": money(approval.amount),
        "requested_at": timestamp(approval.created_at),
        "expires_at": timestamp(approval.expires_at),
        "decided_at": optional_timestamp(approval.decided_at),
        "decision_note": approval.decision_note,
    }


def review(tx: Tx, approval: Approval) -> Review:
    others = [one for one in open_approvals(tx, approval.agent_id) if one.id != approval.id]
    agent = get_agent(tx, org_id=approval.org_id, agent_id=approval.agent_id)
    daily_budget = agent.daily_budget if approval.budget_period == "day" else None
    if daily_budget is None:
        budget, spent = agent.budget, spent_this_month(tx, agent.id)
    else:
        budget, spent = daily_budget, Counters(tx).used(day_spend_counter(agent.id, at=tx.now))
    return Review(
        approval=approval,
        agent=agent,
        agent_name=agent_name(tx, agent.id),
        samples=tx.vault.unseal(approval.sealed_samples, owner=approval.id) or [],
        is_of_the_day=daily_budget is not None,
        budget=budget,
        spent=spent,
        other_open_approvals=sum(one.amount for one in others),
    )

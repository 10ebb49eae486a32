"""Asking an org's owners. The caller holds the org's wallet lock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from arettic.rules.base import Json
from arettic.server import outbox
from arettic.server.accounts.agent_names import agent_name
from arettic.server.accounts.keys import hash_secret, new_secret
from arettic.server.accounts.orgs import get_org
from arettic.server.accounts.people import owner_emails
from arettic.server.accounts.principals import AgentContext, load_agent_contexts
from arettic.server.approvals.tables import (
    Approval,
    ApprovalLink,
    Reason,
    approval_links,
    approvals,
)
from arettic.server.clock import HOUR, seconds_until, timestamp
from arettic.server.errors import Code, Refusal
from arettic.server.ledger.budgets import ADJECTIVES, passed_budget
from arettic.server.ledger.counters import Counters
from arettic.server.ledger.tables import BudgetPeriod
from arettic.server.money import in_dollars, money
from arettic.server.store import Tx, new_id

LIFETIME = 24 * HOUR
MAX_PENDING = 20
SAMPLE_INPUTS = 5
# Stands in the place of a tool's id where a whole sheet is to be approved.
SHEET = "sheet"


@dataclass(frozen=True, slots=True)
class ApprovalRequest:
    agent: AgentContext
    request_hash: str
    tool_id: str
    # The first few are shown to the owners.
    inputs: Sequence[Json]
    amount: int
    amount_is_ceiling: bool
    reason: Reason
    # For a sheet, of which `inputs` are only the first rows.
    item_count: int | None = None
    budget_period: BudgetPeriod | None = None


def why(asked: Approval | ApprovalRequest) -> str:
    """Follows "This", and names the limit that was met."""
    if asked.reason == "over_threshold":
        return "is above the agent's approval threshold"
    return f"would take the agent over its {ADJECTIVES[asked.budget_period or 'month']} budget"


def open_approvals(tx: Tx, agent_id: str) -> list[Approval]:
    """Those that are pending, or approved and not yet used."""
    query = approvals.select(
        approvals.c.agent_id == agent_id,
        approvals.c.expires_at > tx.now,
        approvals.c.state.in_(("pending", "approved")),
    )
    return approvals.all(tx, query)


def with_current_reason(tx: Tx, approval: Approval) -> Approval:
    """The agent goes on spending while it waits, so a request can come to pass its budget too."""
    if approval.reason == "over_budget" or approval.status_at(tx.now) != "pending":
        return approval
    agent = load_agent_contexts(tx, [approval.agent_id])[approval.agent_id]
    in_all = sum(one.amount for one in open_approvals(tx, agent.id))
    if passed := passed_budget(Counters(tx), agent, in_all, at=tx.now):
        return replace(approval, reason="over_budget", budget_period=passed.period)
    return approval


def refuse_if_too_many_pending(
    still_open: Sequence[Approval], request: ApprovalRequest, *, now: int
) -> None:
    pending = [approval for approval in still_open if approval.state == "pending"]
    if len(pending) < MAX_PENDING:
        return
    message = (
        f"This {why(request)}, and {MAX_PENDING} of its approvals are pending already. "
        "Ask again once an owner has decided some."
    )
    if request.reason == "over_budget":
        raise Refusal(Code.over_budget, message)
    wait = seconds_until(min(approval.expires_at for approval in pending), now=now)
    raise Refusal(Code.rate_limited, message, retry_after_seconds=wait)


def what_happens_next(approval: Approval) -> str:
    """For the agent that asked."""
    is_approved = approval.state == "approved"
    standing = "An owner has approved it:" if is_approved else "Once an owner approves it,"
    return (
        f"This {why(approval)}, so the org's owners were asked. "
        f"{standing} send the same request again with this approval_id."
    )


def request_approval(tx: Tx, request: ApprovalRequest) -> Approval:
    approval_id = new_id()
    approval = Approval(
        id=approval_id,
        org_id=request.agent.org_id,
        agent_id=request.agent.id,
        request_hash=request.request_hash,
        tool_id=request.tool_id,
        item_count=request.item_count or len(request.inputs),
        amount=request.amount,
        amount_is_ceiling=request.amount_is_ceiling,
        reason=request.reason,
        state="pending",
        sealed_samples=tx.vault.seal(request.inputs[:SAMPLE_INPUTS], owner=approval_id),
        created_at=tx.now,
        expires_at=tx.now + LIFETIME,
        budget_period=request.budget_period,
    )
    approvals.insert(tx, [approval])
    name, org = agent_name(tx, approval.agent_id), get_org(tx, approval.org_id)
    for email in owner_emails(tx, approval.org_id):
        _write_to_owner(tx, approval, email=email, name=name, org_name=org.name)
    event = {
        "approval_id": approval.id,
        "agent_id": approval.agent_id,
        "tool_id": approval.tool_id,
        "items": approval.item_count,
        "amount": money(approval.amount),
        "reason": approval.reason,
        "expires_at": timestamp(approval.expires_at),
    }
    if approval.budget_period:
        event["budget_period"] = approval.budget_period
    outbox.emit(tx, org_id=approval.org_id, event="approval.requested", data=event)
    return approval


def _write_to_owner(tx: Tx, approval: Approval, *, email: str, name: str, org_name: str) -> None:
    token = new_secret()
    approval_links.insert(tx, [ApprovalLink(hash_secret(token), approval.id, email)])
    amount = in_dollars(approval.amount)
    items = "1 item" if approval.item_count == 1 else f"{approval.item_count:,} items"
    what = f"buy {items} from {approval.tool_id}"
    if approval.tool_id == SHEET:
        what = f"fill in a sheet of {items.replace('item', 'row')}"
    body = (
        f"Your agent {name}, of {org_name}, wants to {what},\n"
        f"for up to {amount}. This {why(approval)}.\n\n"
        f"See the purchase, then approve or reject it:\n\n"
        f"{tx.settings.public_url}/approve/{token}\n\n"
        f"Opening the link decides nothing, and nothing is spent unless an owner approves.\n"
        f"The page shows where the agent's budget stands by the time that you decide.\n"
        f"The request expires at {timestamp(approval.expires_at)[:16].replace('T', ' ')} UTC.\n"
    )
    outbox.send_email(tx, to=email, subject=f"Approve {amount} for {name}?", body=body)

"""Moves an org whose inputs fail far more often than others' to paying per call, and back."""

from dataclasses import dataclass
from typing import Literal

from arettic.server import outbox
from arettic.server.accounts import audit_log
from arettic.server.accounts.orgs import get_org
from arettic.server.catalog.snapshot import per_call_price
from arettic.server.catalog.tables import PerCallPricing, per_call_pricing
from arettic.server.catalog.tool import Tool
from arettic.server.clock import DAY
from arettic.server.money import in_dollars
from arettic.server.scoring.lock import take_lock
from arettic.server.store import Tx
from arettic.server.tool_health.fail_rates import MIN_CALLS, FailRate, fail_rates, reset_counts

REVIEW_DAYS = 30
NO_CALLS = FailRate(checked=0, failed=0, baseline=None)


@dataclass(frozen=True, slots=True)
class Decision:
    org_id: str
    outcome: Literal["started", "kept", "lifted"]
    rate: FailRate


def tools_with_overdue_reviews(tx: Tx) -> set[str]:
    overdue = per_call_pricing.c.reviewed_at <= tx.now - REVIEW_DAYS * DAY
    return {row.tool_id for row in per_call_pricing.all(tx, per_call_pricing.select(overdue))}


def decisions_due(tx: Tx, tool: Tool) -> list[Decision]:
    on_tool = per_call_pricing.select(per_call_pricing.c.tool_id == tool.id)
    reviewed_at = {row.org_id: row.reviewed_at for row in per_call_pricing.all(tx, on_tool)}
    if not tool.cost and not reviewed_at:
        return []
    rates = dict.fromkeys(reviewed_at, NO_CALLS) | fail_rates(tx, tool.id)
    decisions = []
    for org_id, rate in rates.items():
        out_of_line = bool(tool.cost) and rate.is_out_of_line
        if org_id not in reviewed_at:
            if out_of_line and rate.checked >= MIN_CALLS:
                decisions.append(Decision(org_id, "started", rate))
        elif rate.checked >= MIN_CALLS or reviewed_at[org_id] <= tx.now - REVIEW_DAYS * DAY:
            decisions.append(Decision(org_id, "kept" if out_of_line else "lifted", rate))
    return decisions


def decide(tx: Tx, tool: Tool) -> None:
    """Decides again under the lock, so that each change is made and emailed only once."""
    take_lock(tx)
    for decision in decisions_due(tx, tool):
        org_id = decision.org_id
        row = PerCallPricing(org_id, tool.id, since=tx.now, reviewed_at=tx.now)
        match decision.outcome:
            case "started":
                per_call_pricing.insert(tx, [row])
                _tell_of_start(tx, tool, decision)
            case "kept":
                per_call_pricing.update(tx, [row])
            case "lifted":
                theirs = per_call_pricing.c.org_id == org_id, per_call_pricing.c.tool_id == tool.id
                tx.execute(per_call_pricing.table.delete().where(*theirs))
                _tell_of_lift(tx, tool, decision)
        reset_counts(tx, tool_id=tool.id, org_id=org_id)
        audit_log.record(
            tx,
            actor=audit_log.SERVER,
            org_id=org_id,
            action=f"per_call_pricing.{decision.outcome}",
            subject=tool.id,
            detail=f"{decision.rate.failed} of {decision.rate.checked} checked calls failed",
        )


def _tell_of_start(tx: Tx, tool: Tool, decision: Decision) -> None:
    org, rate = get_org(tx, decision.org_id), decision.rate
    assert tool.cost
    assert rate.baseline
    price = per_call_price(tool.cost, org.plan, tx.settings)
    body = (
        f"{org.name} is now on per-call pricing for {tool.id}.\n\n"
        f"Of your last {rate.checked} checked calls to it, {rate.failed} failed their check "
        f"({rate.failed / rate.checked:.0%}). That is more than twice the tool's baseline fail "
        f"rate of {float(rate.baseline):.0%}.\n\n"
        f"Every checked call to it now costs {price} credits ({in_dollars(price)}), pass or fail, "
        "and a fail that is charged comes with its result. Provider errors and timeouts stay "
        "free. Other tools are not affected.\n\n"
        f"This is reviewed after {MIN_CALLS} more calls or {REVIEW_DAYS} days, and lifted if the "
        "fail rate is back in line. Checking names and domains before you send them helps.\n\n"
        f"{tx.settings.public_url}/docs/pricing\n"
    )
    outbox.email_owners(tx, org.id, subject=f"Per-call pricing now applies to {tool.id}", body=body)


def _tell_of_lift(tx: Tx, tool: Tool, decision: Decision) -> None:
    org = get_org(tx, decision.org_id)
    body = (
        f"After a review, {org.name} is off per-call pricing for {tool.id}. "
        "You pay only for results that pass again.\n"
    )
    outbox.email_owners(tx, org.id, subject=f"Per-call pricing is lifted for {tool.id}", body=body)

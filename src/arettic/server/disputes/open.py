"""Opening a dispute on a charged item."""

from typing import Annotated, cast, get_args

from pydantic import Field
from sqlalchemy import func, select

from arettic.server import outbox
from arettic.server.accounts import audit_log
from arettic.server.accounts.orgs import get_org
from arettic.server.clock import DAY, HOUR, seconds_until, start_of_day
from arettic.server.disputes.read import DisputeView, view
from arettic.server.disputes.tables import Dispute, Reason, disputes
from arettic.server.errors import Code, Refusal, not_found
from arettic.server.fields import (
    STORABLE,
    WHOLE_NUMBER,
    Identifier,
    Note,
    Request,
    invalid_input,
    text_up_to,
)
from arettic.server.ledger.transfers import lock_wallets
from arettic.server.money import in_dollars
from arettic.server.purchases.request import MAX_INPUTS
from arettic.server.purchases.retention import KEEP_STORED
from arettic.server.purchases.reuse import stop_reusing
from arettic.server.purchases.tables import Attempt, attempts, daily_usage, purchases
from arettic.server.store import Tx, new_id

# No result is stored for less time than this, so there is always a copy to decide on.
WINDOW = KEEP_STORED
TIME_TO_DECIDE = 48 * HOUR
UNTIL_DECIDED = 2**62

# Silence upholds a dispute, so undecided ones are limited, or silence could make everything free.
LIMIT_PERIOD = 30 * DAY
LIMIT_COUNT = 20
LIMIT_PERCENT = 5


class NewDispute(Request):
    receipt_id: Identifier
    item_index: Annotated[int, Field(ge=0, lt=MAX_INPUTS), WHOLE_NUMBER] = Field(
        0, description="The index of the input in its batch."
    )
    reason: Annotated[str, text_up_to(2000), STORABLE] = Field(
        description="`wrong_result`, `bounced`, `outdated` or `other`. Any other text is evidence."
    )
    evidence: Note | None = Field(None, description="What shows that the result is wrong.")


def open_dispute(tx: Tx, *, org_id: str, request: NewDispute, actor: str) -> DisputeView:
    with lock_wallets(tx, [org_id]):
        attempt = _disputable_attempt(tx, org_id, request)
        _refuse_too_many(tx, org_id)
    reason, evidence = _reason_and_evidence(request)
    dispute = Dispute(
        id=new_id(),
        org_id=org_id,
        receipt_id=request.receipt_id,
        item_index=request.item_index,
        execution_id=attempt.id,
        tool_id=attempt.tool_id,
        charged=attempt.charged,
        reason=reason,
        evidence=evidence,
        opened_at=tx.now,
        decide_by=tx.now + TIME_TO_DECIDE,
    )
    disputes.insert(tx, [dispute])
    tx.execute(
        attempts.table.update()
        .where(attempts.c.id == attempt.id)
        .values(keep_until=UNTIL_DECIDED, reusable=False)
    )
    stop_reusing(tx, attempt)
    audit_log.record(
        tx, actor=actor, org_id=org_id, action="dispute.opened", subject=dispute.id, detail=reason
    )
    _tell_operators(tx, dispute)
    return view(dispute)


def _disputable_attempt(tx: Tx, org_id: str, request: NewDispute) -> Attempt:
    purchase = purchases.first(
        tx, purchases.c.id == request.receipt_id, purchases.c.org_id == org_id
    )
    if purchase is None or purchase.finished_at is None:
        raise not_found("receipt")
    if request.item_index >= purchase.item_count:
        raise invalid_input([f"item_index: this receipt's last is {purchase.item_count - 1}"])
    attempt = attempts.first(
        tx,
        attempts.c.purchase_id == purchase.id,
        attempts.c.item_index == request.item_index,
        attempts.c.charged > 0,
    )
    if attempt is None:
        raise Refusal(Code.not_disputable, "This item cost nothing, so there is nothing to refund.")
    earlier = disputes.first(
        tx, disputes.c.receipt_id == purchase.id, disputes.c.item_index == request.item_index
    )
    if earlier:
        raise Refusal(Code.already_disputed, f"This item has a dispute already: {earlier.id}.")
    if (attempt.settled_at or 0) + WINDOW <= tx.now:
        raise Refusal(Code.dispute_window_closed, "An item can be disputed for 7 days.")
    return attempt


def _refuse_too_many(tx: Tx, org_id: str) -> None:
    since = tx.now - LIMIT_PERIOD
    undecided = (disputes.c.status == "open") | disputes.c.by_default
    count, oldest = tx.execute(
        select(func.count(), func.min(disputes.c.opened_at)).where(
            disputes.c.org_id == org_id, disputes.c.opened_at > since, undecided
        )
    ).one()
    if count < LIMIT_COUNT:
        return
    charged_items = tx.execute(
        select(func.coalesce(func.sum(daily_usage.c.charged_count), 0)).where(
            daily_usage.c.org_id == org_id, daily_usage.c.day >= start_of_day(since)
        )
    ).scalar_one()
    if (count + 1) * 100 > charged_items * LIMIT_PERCENT:
        raise Refusal(
            Code.rate_limited,
            f"The org has {count} disputes from the last 30 days that no one has decided, against "
            f"{charged_items} charged items. It can open more once the operator decides some.",
            retry_after_seconds=seconds_until(oldest + LIMIT_PERIOD, now=tx.now),
        )


def _reason_and_evidence(request: NewDispute) -> tuple[Reason, str | None]:
    code = request.reason.lower().replace(" ", "_")
    if code in get_args(Reason):
        return cast("Reason", code), request.evidence or None
    return "other", "\n\n".join(filter(None, [request.reason, request.evidence]))


def _tell_operators(tx: Tx, dispute: Dispute) -> None:
    org = get_org(tx, dispute.org_id)
    body = (
        f"{org.name} disputes a result from {dispute.tool_id} that cost "
        f"{in_dollars(dispute.charged)}.\nTheir reason: {dispute.reason}.\n\n"
        f"See it beside the stored copy, and decide:\n\n"
        f"{tx.settings.public_url}/operator/disputes/{dispute.id}\n\n"
        f"Or run: arettic admin dispute show {dispute.id}\n\n"
        f"If no one decides within 48 hours, it is upheld and refunded.\n"
    )
    outbox.email_operators(tx, subject=f"Dispute on {dispute.tool_id}", body=body)

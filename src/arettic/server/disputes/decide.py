"""Deciding a dispute, by the operator or by the clock, and refunding an upheld one."""

from functools import partial

from arettic.server import outbox
from arettic.server.accounts import audit_log
from arettic.server.accounts.orgs import get_org
from arettic.server.clock import DAY
from arettic.server.disputes.owner_mail import mail_owners
from arettic.server.disputes.read import DisputeView, find_dispute, open_disputes, view
from arettic.server.disputes.tables import Dispute, disputes
from arettic.server.errors import Code, Refusal
from arettic.server.ledger.budgets import count_spend
from arettic.server.ledger.counters import Counters
from arettic.server.ledger.transfers import Ledger, lock_wallets
from arettic.server.purchases.reuse import resume_reusing
from arettic.server.purchases.settle.usage import Usage
from arettic.server.purchases.tables import Attempt, attempts, purchases
from arettic.server.receipts.tables import Refund, refunds
from arettic.server.services import Services
from arettic.server.store import Tx

SWEEP_SECONDS = 10
NOT_DECIDED_IN_TIME = "Upheld because no one decided within 48 hours."


def decide(tx: Tx, *, dispute_id: str, uphold: bool, note: str = "", actor: str) -> DisputeView:
    with lock_wallets(tx, [find_dispute(tx, dispute_id, org_id=None).org_id]) as ledger:
        dispute = find_dispute(tx, dispute_id, org_id=None)  # Again, now under the lock.
        if dispute.status != "open":
            raise Refusal(Code.already_disputed, f"This dispute has been {dispute.status} already.")
        if dispute.decide_by <= tx.now:
            raise Refusal(Code.dispute_window_closed, "Its 48 hours are over, so it is upheld.")
        _close(tx, ledger, dispute, uphold=uphold, note=note, actor=actor)
    return view(dispute)


def attach(services: Services) -> None:
    services.scheduler.every(SWEEP_SECONDS, partial(uphold_overdue, services))


async def uphold_overdue(services: Services) -> None:
    for dispute in await services.store.read(lambda tx: open_disputes(tx, due_by=tx.now)):
        await services.store.write(_uphold_by_default, dispute)


def _uphold_by_default(tx: Tx, overdue: Dispute) -> None:
    with lock_wallets(tx, [overdue.org_id]) as ledger:
        dispute = find_dispute(tx, overdue.id, org_id=None)
        if dispute.status == "open":
            dispute.by_default = True
            _close(
                tx, ledger, dispute, uphold=True, note=NOT_DECIDED_IN_TIME, actor=audit_log.SERVER
            )


def _close(
    tx: Tx, ledger: Ledger, dispute: Dispute, *, uphold: bool, note: str, actor: str
) -> None:
    dispute.status = "upheld" if uphold else "rejected"
    dispute.decided_at, dispute.decision_note = tx.now, note or None
    disputes.update(tx, [dispute])
    (attempt,) = attempts.all(tx, attempts.select(attempts.c.id == dispute.execution_id))
    attempt.keep_until = (attempt.settled_at or 0) + get_org(tx, dispute.org_id).keep_days * DAY
    attempts.update(tx, [attempt])
    if uphold:
        _refund(tx, ledger, dispute, attempt)
    else:
        resume_reusing(tx, attempt)
    audit_log.record(
        tx,
        actor=actor,
        org_id=dispute.org_id,
        action=f"dispute.{dispute.status}",
        subject=dispute.id,
    )
    told = ("dispute_id", "status", "receipt_id", "item_index", "charged", "refunded")
    event = {field: value for field, value in view(dispute).items() if field in told}
    outbox.emit(tx, org_id=dispute.org_id, event="dispute.decided", data=event)
    mail_owners(tx, dispute)


def _refund(tx: Tx, ledger: Ledger, dispute: Dispute, attempt: Attempt) -> None:
    """Back to the kind of credit that paid, and to the month and the day of the hold."""
    org_id, trial = dispute.org_id, attempt.charged_trial
    paid = attempt.charged - trial
    ledger.move(org_id, "refund", trial, source="refunded", target="trial", reference=dispute.id)
    ledger.move(org_id, "refund", paid, source="refunded", target="paid", reference=dispute.id)
    (purchase,) = purchases.all(tx, purchases.select(purchases.c.id == dispute.receipt_id))
    counters = Counters(tx)
    count_spend(counters, purchase.agent_id, -attempt.charged, at=purchase.created_at)
    counters.write()
    usage = Usage()
    usage.add_refund(purchase, attempt)
    usage.write(tx)
    refund = Refund(
        dispute.id, purchase.id, dispute.item_index, attempt.id, attempt.charged, tx.now
    )
    refunds.insert(tx, [refund])

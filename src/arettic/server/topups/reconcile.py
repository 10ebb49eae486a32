"""Keeps the ledger in step with what Stripe has said about each payment.

An event never adds or takes credits directly. It updates our record of the payment, and the ledger
then moves by the difference between that record and what it already shows. Events can therefore
arrive twice or in any order. A payment's lock is always taken before its org's.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import get_args

import structlog

from arettic.server import outbox
from arettic.server.accounts import audit_log
from arettic.server.ledger.funding import add_paid_credits
from arettic.server.ledger.transfers import Ledger, lock_wallets
from arettic.server.money import in_dollars
from arettic.server.store import Tx, upserts
from arettic.server.topups.tables import (
    CREDITS_PER_CENT,
    Payment,
    Reversal,
    Status,
    TopUp,
    payments,
    reversals,
    topups,
)

ACTOR = "Stripe"

log = structlog.get_logger()


def note_payment(tx: Tx, *, checkout_id: str, payment_id: str | None, cents: int | None) -> None:
    """`cents` is None for a payment in another currency."""
    known = topups.first(tx, topups.c.checkout_id == checkout_id)
    if known is None:
        log.info("a paid checkout is not one of ours", checkout_id=checkout_id)
    elif payment_id is None or cents != known.credits // CREDITS_PER_CENT:
        with _locked_topup(tx, known.id) as (_, topup):
            if _advance(tx, topup, "failed", detail="the payment is not the price"):
                _tell_operators(tx, topup)
    else:
        with _locked_payment(tx, payment_id) as payment, _locked_topup(tx, known.id) as locked:
            ledger, topup = locked
            if payment.topup_id is None and _advance(tx, topup, "paid"):
                payment.topup_id, topup.paid_at = topup.id, tx.now
                add_paid_credits(ledger, topup.org_id, "topup", topup.credits, reference=topup.id)


def note_unpaid(tx: Tx, *, checkout_id: str, status: Status) -> None:
    if known := topups.first(tx, topups.c.checkout_id == checkout_id):
        with _locked_topup(tx, known.id) as (_, topup):
            _advance(tx, topup, status)


def note_refunded_total(tx: Tx, *, payment_id: str, cents: int) -> None:
    with _locked_payment(tx, payment_id) as payment:
        payment.most_refunded_cents = max(payment.most_refunded_cents, cents)


def note_reversal(tx: Tx, reversal: Reversal) -> None:
    with _locked_payment(tx, reversal.payment_id):
        known = reversals.first(tx, reversals.c.id == reversal.id)
        if known is None:
            reversals.insert(tx, [reversal])
        elif reversal.progress > known.progress:
            reversals.update(tx, [reversal])


@contextmanager
def _locked_payment(tx: Tx, payment_id: str) -> Iterator[Payment]:
    """Locks a payment. When the block ends, the ledger is brought in line with its record."""
    new = Payment(payment_id, topup_id=None, most_refunded_cents=0)
    payment = upserts.lock_or_insert(tx, payments, new)
    yield payment
    payments.update(tx, [payment])
    if payment.topup_id:
        known = reversals.all(tx, reversals.select(reversals.c.payment_id == payment_id))
        with _locked_topup(tx, payment.topup_id) as (ledger, topup):
            _claw_back(tx, ledger, topup, _cents_returned(payment, known) * CREDITS_PER_CENT)
            _freeze(tx, ledger, topup, sum(one.is_open for one in known))


@contextmanager
def _locked_topup(tx: Tx, topup_id: str) -> Iterator[tuple[Ledger, TopUp]]:
    query = topups.select(topups.c.id == topup_id)
    with lock_wallets(tx, [topups.all(tx, query)[0].org_id]) as ledger:
        # It may have changed while we waited for the lock, so it is read again.
        (topup,) = topups.all(tx, query)
        yield ledger, topup
        topups.update(tx, [topup])


def _advance(tx: Tx, topup: TopUp, status: Status, *, detail: str = "") -> bool:
    order = get_args(Status)
    if order.index(status) <= order.index(topup.status):
        return False
    topup.status = status
    _record(tx, topup, status, detail or f"{topup.credits} credits")
    return True


def _cents_returned(payment: Payment, known: Sequence[Reversal]) -> int:
    refunds = [one for one in known if one.kind == "refund"]
    standing = sum(one.cents for one in refunds if one.took_money)
    undone = sum(one.cents for one in refunds if not one.took_money)
    # Stripe reports a refund twice: in its own event, and in the charge's running total. Either may
    # arrive first, so the larger of the two sums is the current one.
    refunded = max(standing, payment.most_refunded_cents - undone)
    return refunded + sum(one.cents for one in known if one.kind == "chargeback" and one.took_money)


def _claw_back(tx: Tx, ledger: Ledger, topup: TopUp, in_all: int) -> None:
    # A payment can be refunded and also charged back, but it bought its credits only once.
    more = min(in_all, topup.credits) - topup.clawed_back
    topup.clawed_back += more
    org_id, reference = topup.org_id, topup.id
    if more > 0:
        ledger.move(
            org_id, "clawback", more, source="paid", target="clawed_back", reference=reference
        )
        _record(tx, topup, "clawed_back", f"{more} credits")
    elif more < 0:
        ledger.move(
            org_id, "restore", -more, source="clawed_back", target="paid", reference=reference
        )
        _record(tx, topup, "restored", f"{-more} credits")


def _freeze(tx: Tx, ledger: Ledger, topup: TopUp, open_chargebacks: int) -> None:
    if more := open_chargebacks - topup.open_chargebacks:
        topup.open_chargebacks += more
        ledger.wallets[topup.org_id].open_chargebacks += more
        _record(tx, topup, "chargeback_opened" if more > 0 else "chargeback_closed", "")


def _record(tx: Tx, topup: TopUp, verb: str, detail: str) -> None:
    audit_log.record(
        tx,
        actor=ACTOR,
        org_id=topup.org_id,
        action=f"topup.{verb}",
        subject=topup.id,
        detail=detail,
    )


def _tell_operators(tx: Tx, topup: TopUp) -> None:
    log.error("a payment is not the price of its top-up", topup_id=topup.id)
    body = (
        f"Stripe reports the checkout {topup.checkout_id} as paid, but not with the "
        f"{in_dollars(topup.credits)} that it was opened for. Nothing was credited.\n\n"
        f"Refund the payment in Stripe, or grant what it is worth:\n\n"
        f"arettic admin credit {topup.org_id} CREDITS\n"
    )
    outbox.email_operators(tx, subject="A top-up was not credited", body=body)

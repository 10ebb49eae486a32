"""Top-ups as owners see them."""

from typing_extensions import TypedDict

from arettic.server.clock import optional_timestamp, timestamp
from arettic.server.errors import not_found
from arettic.server.money import Money, money
from arettic.server.store import Tx
from arettic.server.store.paging import Paging, page
from arettic.server.topups.tables import Status, TopUp, topups


class TopUpView(TypedDict):
    """`checkout_url` is where to pay, for as long as the status is `pending`."""

    topup_id: str
    status: Status
    amount: Money
    clawed_back: Money
    chargeback_open: bool
    checkout_url: str | None
    created_at: str
    paid_at: str | None


class TopUpList(TypedDict):
    topups: list[TopUpView]
    next_cursor: str | None


def get_topup(tx: Tx, *, org_id: str, topup_id: str) -> TopUpView:
    topup = topups.first(tx, topups.c.id == topup_id, topups.c.org_id == org_id)
    if topup is None:
        raise not_found("top-up")
    return view(topup, now=tx.now)


def list_topups(tx: Tx, *, org_id: str, paging: Paging) -> TopUpList:
    rows, next_cursor = page(tx, topups.select(topups.c.org_id == org_id), topups.c.id, paging)
    return {
        "topups": [view(topup, now=tx.now) for topup in topups.of(rows)],
        "next_cursor": next_cursor,
    }


def view(topup: TopUp, *, now: int) -> TopUpView:
    status = "expired" if topup.status == "pending" and topup.expires_at <= now else topup.status
    return {
        "topup_id": topup.id,
        "status": status,
        "amount": money(topup.credits),
        "clawed_back": money(topup.clawed_back),
        "chargeback_open": topup.open_chargebacks > 0,
        "checkout_url": topup.checkout_url if status == "pending" else None,
        "created_at": timestamp(topup.created_at),
        "paid_at": optional_timestamp(topup.paid_at),
    }

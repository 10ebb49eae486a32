"""What a purchase bought, item by item, for as long as its inputs and results are stored."""

from dataclasses import dataclass
from itertools import groupby

from arettic.rules.base import Json
from arettic.server.disputes.open import WINDOW
from arettic.server.disputes.tables import Dispute, disputes
from arettic.server.errors import not_found
from arettic.server.purchases.models import ItemAnswer
from arettic.server.purchases.responses import item_responses, stored_items
from arettic.server.purchases.tables import Attempt, Purchase, purchases
from arettic.server.store import Tx


@dataclass(frozen=True, slots=True)
class BoughtItem:
    answer: ItemAnswer
    input: Json | None
    attempts: list[Attempt]
    dispute: Dispute | None
    is_disputable: bool


def find_purchase(tx: Tx, org_id: str, purchase_id: str, *, called: str) -> Purchase:
    """`called` is what the page calls it, for the refusal."""
    purchase = purchases.first(tx, purchases.c.id == purchase_id, purchases.c.org_id == org_id)
    if purchase is None:
        raise not_found(called)
    return purchase


def bought_items(tx: Tx, purchase: Purchase, *, offset: int, limit: int) -> list[BoughtItem]:
    tries, results = stored_items(tx, purchase, offset=offset, limit=limit)
    by_item = [list(of_item) for _, of_item in groupby(tries, key=lambda one: one.item_index)]
    opened = disputes.all(tx, disputes.select(disputes.c.receipt_id == purchase.id))
    disputed = {dispute.item_index: dispute for dispute in opened}
    items = []
    for response, of_item in zip(item_responses(purchase, tries, results), by_item, strict=True):
        last, dispute = of_item[-1], disputed.get(response["index"])
        is_open = last.charged > 0 and tx.now < (last.settled_at or 0) + WINDOW
        items.append(
            BoughtItem(
                response, stored_input(tx, of_item), of_item, dispute, is_open and not dispute
            )
        )
    return items


def stored_input(tx: Tx, of_item: list[Attempt]) -> Json | None:
    for attempt in of_item:
        is_kept = attempt.state != "ended" or tx.now < (attempt.keep_until or 0)
        if attempt.sealed_input and is_kept:
            input: Json | None = tx.vault.unseal(attempt.sealed_input, owner=attempt.id)
            return input
    return None

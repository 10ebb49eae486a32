"""Builds a finished purchase's answer. A first answer, a replay and a job's are all made here."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import cast

from arettic.rules import TASK_TYPES, TaskType
from arettic.rules.base import Json
from arettic.server.accounts.opt_outs import opted_out
from arettic.server.money import money
from arettic.server.purchases.jobs.long_answers import items_in_a_page
from arettic.server.purchases.models import Bought, ItemAnswer, Skip, Totals, Try
from arettic.server.purchases.notes import add_notes, notes_of
from arettic.server.purchases.order import Finished
from arettic.server.purchases.people import SOMEONE_LEFT_OUT, people_of, result_without
from arettic.server.purchases.request import MAX_INPUTS
from arettic.server.purchases.retention import salt_of
from arettic.server.purchases.settle.receipt import summary
from arettic.server.purchases.tables import Attempt, Purchase, attempts, purchases
from arettic.server.store import Tx
from arettic.server.store.vault import Vault

NO_LONGER_STORED = (
    "A result is missing because it is no longer stored: results are kept for 7 days, or the "
    "org's keep_days, and are withheld once the person in them opts out or is erased. The receipt "
    "and the charges stand."
)


def fresh_response(vault: Vault, finished: Finished, *, salt: str) -> Bought:
    """Straight from what was just settled."""
    purchase, tries = finished.purchase, finished.attempts
    results = {one.id: vault.unseal(one.sealed_result, owner=one.id) for one in tries}
    return _answer(purchase, tries, results, salt=salt, as_batch=purchase.is_batch)


def stored_response(tx: Tx, purchase_id: str, *, as_batch: bool) -> Bought:
    """`as_batch` is the shape that is asked for now, which a repeat may have changed."""
    (purchase,) = purchases.all(tx, purchases.select(purchases.c.id == purchase_id))
    salt = salt_of(tx.vault, purchase, now=tx.now)
    return _answer(purchase, *stored_items(tx, purchase), salt=salt, as_batch=as_batch)


def stored_page(tx: Tx, job: Purchase, offset: int) -> Bought:
    """A finished job as a batch's answer, with as many items from `offset` as fit in a page."""
    limit = items_in_a_page(tx, job, offset=offset, limit=job.item_count - offset)
    salt = salt_of(tx.vault, job, now=tx.now)
    page = _answer(
        job, *stored_items(tx, job, offset=offset, limit=limit), salt=salt, as_batch=True
    )
    if offset + limit == job.item_count:
        return page
    return cast("Bought", {**page, "next_offset": offset + limit})


def stored_items(
    tx: Tx, purchase: Purchase, *, offset: int = 0, limit: int = MAX_INPUTS
) -> tuple[list[Attempt], dict[str, Json | None]]:
    """The attempts of a range of items, and by attempt id each result that may still be shown."""
    query = attempts.select(
        attempts.c.purchase_id == purchase.id,
        attempts.c.item_index >= offset,
        attempts.c.item_index < offset + limit,
    )
    tries = attempts.all(tx, query.order_by(attempts.c.item_index, attempts.c.number))
    sources = {attempt.id: attempt for attempt in tries}
    # The first release kept no copy of a reused result, only a pointer to the original.
    pointers = {
        one.id: one.reused_attempt_id
        for one in tries
        if one.reused_attempt_id and not one.salted_input_hash and not one.sealed_result
    }
    if pointers:
        originals = attempts.all(tx, attempts.select(attempts.c.id.in_(pointers.values())))
        sources |= {original.id: original for original in originals}
    shown = _results_to_show(tx, TASK_TYPES[purchase.task_type], sources.values())
    return tries, {one.id: shown.get(pointers.get(one.id, one.id)) for one in tries}


def _results_to_show(tx: Tx, task: TaskType, tries: Iterable[Attempt]) -> dict[str, Json | None]:
    """Whoever has opted out since is left out. An attempt that has others in it gains a note."""
    vault, stored = tx.vault, []
    for one in tries:
        if (one.keep_until or 0) > tx.now and (
            result := vault.unseal(one.sealed_result, owner=one.id)
        ):
            input = vault.unseal(one.sealed_input, owner=one.id)
            people = people_of(vault, task, input, result, one.person_hash)
            stored.append((one, input, result, people))
    listed = opted_out(tx, (one for *_, people in stored for one in people.hashes))
    shown = {}
    for attempt, input, result, people in stored:
        shown[attempt.id] = left = result_without(task, input, result, people, listed)
        if left and left is not result:
            add_notes(attempt, {"message": SOMEONE_LEFT_OUT})
    return shown


def totals(
    purchase: Purchase,
    tries: Sequence[Attempt],
    results: Mapping[str, Json | None],
    *,
    salt: str | None,
) -> Totals:
    response: Totals = {
        "receipt_id": purchase.id,
        "tool_id": purchase.tool_id,
        "task_type": purchase.task_type,
        "check_version": purchase.check_version,
        "charged": money(purchase.charged),
        "refunded": money(purchase.released),
    }
    if salt:
        response["hash_salt"] = salt
    if purchase.substituted_for:
        response["substituted_for"] = purchase.substituted_for
    if any(attempt.pricing_mode == "per_call" for attempt in tries):
        response["pricing_mode"] = "per_call"
    if any(attempt.result_hash and results[attempt.id] is None for attempt in tries):
        response["note"] = NO_LONGER_STORED
    return response


def item_responses(
    purchase: Purchase, tries: Sequence[Attempt], results: Mapping[str, Json | None]
) -> list[ItemAnswer]:
    by_item = groupby(tries, key=lambda attempt: attempt.item_index)
    return [_item(purchase, list(of_item), results) for _, of_item in by_item]


def _answer(
    purchase: Purchase,
    tries: Sequence[Attempt],
    results: Mapping[str, Json | None],
    *,
    salt: str | None,
    as_batch: bool,
) -> Bought:
    whole = totals(purchase, tries, results, salt=salt)
    items = item_responses(purchase, tries, results)
    if as_batch:
        batch = {"status": "completed", **whole, "summary": summary(purchase), "items": items}
        return cast("Bought", batch)
    alone = {"status": None, "execution_id": tries[-1].id, **whole, **items[0]}
    del alone["index"]
    return cast("Bought", alone)


def _item(
    purchase: Purchase, tries: list[Attempt], results: Mapping[str, Json | None]
) -> ItemAnswer:
    last = tries[-1]
    assert last.status is not None
    item: ItemAnswer = {
        "index": last.item_index,
        "status": last.status,
        "charged": money(last.charged),
    }
    if (result := results[last.id]) is not None:
        item["result"] = result
    if last.reason:
        item["reason"] = last.reason
    if last.reused_from:
        item["reused_from"] = last.reused_from
    if len(tries) > 1 or (purchase.explains and not last.reused_from):
        if last.status != "failed":
            item["served_by"] = last.tool_id
        item["attempts"] = [_try(attempt) for attempt in tries]
    if last.remarks:
        item.update(cast("ItemAnswer", notes_of(last)))
    if purchase.explains:
        item["skipped"] = _skipped(tries)
    return item


def _try(attempt: Attempt) -> Try:
    assert attempt.status is not None
    entry: Try = {
        "execution_id": attempt.id,
        "tool_id": attempt.tool_id,
        "status": attempt.status,
        "charged": money(attempt.charged),
    }
    if attempt.reason:
        entry["reason"] = attempt.reason
    return entry


def _skipped(tries: list[Attempt]) -> list[Skip]:
    """Each tool once, though several fallbacks may have passed it over."""
    skips = (skip for attempt in tries for skip in notes_of(attempt).get("skipped", []))
    return list({skip["tool_id"]: skip for skip in skips}.values())

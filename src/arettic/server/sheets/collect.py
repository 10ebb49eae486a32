"""Enters the answer of one of a sheet's purchases: its look-ups, its figures and its patterns."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from arettic.rules import TASK_TYPES
from arettic.rules.base import InvalidInput
from arettic.server.purchases.models import ItemAnswer
from arettic.server.purchases.patterns.shapes import MailDomain
from arettic.server.purchases.patterns.stored import known_domains, remember_domains
from arettic.server.sheets.batching import Batch, Item
from arettic.server.sheets.history import CUT_SHORT, NOT_STARTED
from arettic.server.sheets.planner import EMAIL_TASKS
from arettic.server.sheets.report import Report
from arettic.server.sheets.row import Answer
from arettic.server.sheets.storage import Lookup, read_lookups, write_lookups
from arettic.server.sheets.tables import Sheet
from arettic.server.sheets.waterfall import CATCH_ALL, PATTERN_TOOL
from arettic.server.store import Tx

# An input that is in hand at this many crashes is given up, in case it is their cause.
MAX_INTERRUPTIONS = 10


def collect(
    tx: Tx,
    sheet: Sheet,
    batch: Batch,
    answers: Sequence[ItemAnswer],
    *,
    receipt_id: str | None = None,
    waited: Collection[int] = (),
) -> None:
    """Changes `sheet`, which the caller then writes.

    `waited` has the indexes of the items that were called, and then waited for their vendor.
    """
    report = Report()
    lookups = read_lookups(tx, sheet.id, [item.hash for item in batch.items])
    for item, answer in zip(batch.items, answers, strict=True):
        lookup = lookups.setdefault(item.hash, Lookup(item.payer))
        charged = int((answer.get("charged") or answer["would_have_charged"])["credits"])
        lookup.charged += charged
        sheet.charged += charged
        report.count(batch.task, "charged", charged)
        # An item that was released before any call has given its count back.
        lookup.is_counted |= answer.get("reason") not in NOT_STARTED or answer["index"] in waited
        # An item has no input once its person has been erased.
        if not item.input or _must_be_asked_again(lookup, answer):
            continue
        sheet.progressed_at, lookup.receipt_id = tx.now, receipt_id
        report.count(batch.task, "reused" if "reused_from" in answer else answer["status"])
        if answer["status"] == "failed" and answer["reason"] != "invalid_input":
            lookup.missed[batch.tool_id] = answer["reason"]
            continue
        lookup.answer = Answer(
            status=answer["status"],
            reason=answer.get("reason"),
            message=answer.get("message", "").partition(".")[2] or None,
            result=answer.get("result"),
            tool_id=batch.tool_id,
            receipt_id=receipt_id,
            item_index=answer["index"] if receipt_id else None,
        )
        report.save("misses", sum(item.skipped), lookups=len(item.skipped))
        if answer["status"] == "passed" and batch.compared_with > batch.price:
            saved = batch.compared_with - batch.price
            report.save("patterns" if batch.tool_id == PATTERN_TOOL else "waterfall", saved)
    write_lookups(tx, sheet.id, lookups)
    sheet.report = report.added_to(sheet.report)
    if batch.task in EMAIL_TASKS and not sheet.is_test:
        _learn(tx, sheet.org_id, batch, answers)


def _must_be_asked_again(lookup: Lookup, answer: ItemAnswer) -> bool:
    if answer["status"] != "failed":
        # It was deleted while no server ran, or its person has just opted out.
        return "result" not in answer
    lookup.interruptions += answer["reason"] == "interrupted"
    return answer["reason"] in CUT_SHORT and lookup.interruptions < MAX_INTERRUPTIONS


def _learn(tx: Tx, org_id: str, batch: Batch, answers: Sequence[ItemAnswer]) -> None:
    answered = [pair for pair in zip(batch.items, answers, strict=True) if pair[0].input]
    domains = [
        item.input.get("domain") or item.input["email"].rpartition("@")[2] for item, _ in answered
    ]
    known = known_domains(tx, org_id, set(domains))
    for (item, answer), domain in zip(answered, domains, strict=True):
        facts = known[domain]
        facts.lookups += answer.get("reason") not in CUT_SHORT
        facts.met_catch_all |= answer.get("reason") == CATCH_ALL
        result = answer.get("result") or {}
        if "valid" in (result.get("verification_status"), result.get("status")):
            _learn_address(facts, item, result["email"], domain)
    remember_domains(tx, org_id, known)


def _learn_address(facts: MailDomain, item: Item, address: str, domain: str) -> None:
    mailbox, _, host = address.rpartition("@")
    person = {"full_name": item.holder, "domain": domain} if item.holder else item.raw
    with suppress(InvalidInput):
        name = TASK_TYPES["find_email"].clean(person)
        if host == domain:
            facts.learn(mailbox, first=name["first_name"], last=name["last_name"])

"""Compares what a buyer is shown with the model's ledger."""

import json

from arettic.server.ledger.balance import get_balance
from arettic.server.receipts.read import get_receipt
from tests.model.admission import Quoted, Refused, Replayed
from tests.model.ledger import DAY, Approval
from tests.model.sheet_admission import Sheet
from tests.support.api_clients import credits


def check_balance(tx, ledger, agent):
    org, shown = agent.org, get_balance(tx, agent.id)
    held = sum(one.held_trial + one.held_paid for one in ledger.purchases if one.org is org)
    found = {kind: credits(shown["org_balance"][kind]) for kind in ("trial", "paid", "held")}
    assert found == {"trial": org.trial, "paid": org.paid, "held": held}, "a balance is wrong"
    assert credits(shown["agent_spent_month"]) == agent.spent[ledger.month], "a spend is wrong"
    day, today = ledger.now // DAY, shown["today"]
    assert credits(today["spent"]) == agent.spent[day], "a day's spend is wrong"
    assert today["items"] == agent.items_asked[day], "a day's count of items is wrong"


def check_receipt(tx, purchase):
    order = purchase.order
    receipt = get_receipt(tx, org_id=purchase.org.id, receipt_id=purchase.id)
    assert (receipt["idempotency_key"], credits(receipt["charged"])) == (
        order.key,
        purchase.charged,
    )
    if order.max_price is not None:
        assert purchase.charged <= order.max_price, "max_price was passed"
    assert [
        (entry["execution_id"], credits(entry["charged"]), entry["result_hash"] is not None)
        for entry in receipt["items"]
    ] == [
        (attempt.id, attempt.charged, attempt.source is not None)
        for _, attempt in sorted(purchase.attempts.items())
    ], "a receipt's items are wrong"


def check_answer(ledger, expected, answer):
    """`answer` is the body, or the code of a refusal."""
    if isinstance(expected, Refused):
        assert isinstance(answer, str), f"a request was not refused with {expected.codes}"
        assert answer in expected.codes
        return
    assert not isinstance(answer, str), f"a good request was refused with {answer}"
    if isinstance(expected, Quoted):
        assert Quoted(credits(answer["max_charge"]), answer["approval_required"]) == expected
    elif isinstance(expected, Approval):
        told = answer["approval_id"], credits(answer["amount"]), answer["reason"] == "over_budget"
        right = expected.id, expected.amount, ledger.is_over_budget(expected)
        assert told == right, "a wrong approval"
    elif isinstance(expected, Replayed):
        assert answer["replayed"]
        if isinstance(expected.earlier, Sheet):
            assert answer["sheet_id"] == expected.earlier.id
        else:
            check_delivery(ledger, expected.earlier, answer)
    elif isinstance(expected, Sheet):
        told = answer["sheet_id"], credits(answer["max_charge"])
        assert told == (expected.id, expected.max_charge), "a sheet's quote is wrong"
    elif expected.order.is_job:
        assert answer["job_id"] == expected.id
        assert expected.amount <= credits(answer["max_charge"])
    else:
        assert "replayed" not in answer
        check_delivery(ledger, expected, answer, is_first=True)


def check_delivery(ledger, purchase, answer, *, is_first=False):
    assert not purchase.is_open, "an answer came before its purchase had ended"
    assert (answer["receipt_id"], credits(answer["charged"])) == (purchase.id, purchase.charged)
    items = answer.get("items", [answer])
    assert len(items) == len(purchase.order.lookups)
    for index, item in enumerate(items):
        last = purchase.tries(index)[-1]
        told = item["status"], item.get("reason"), credits(item["charged"])
        assert told == (last.status, last.reason, last.charged)
        if last.source and ledger.may_show(last):
            assert last.lookup.subject in json.dumps(item.get("result")), "a result is missing"
        # A first answer may have what was paid for, and settled, before its person opted out.
        elif not (last.source and is_first):
            assert "result" not in item, "a withheld result has leaked"

"""Receipts are stored compressed, and come back byte for byte."""

import hashlib

import orjson
import pytest

from arettic.server.receipts.packing import DICTIONARY, pack, unpack
from arettic.server.receipts.tables import receipts


@pytest.mark.parametrize(
    "document", [b"{}", '{"key":"é\\u0000"}'.encode(), b'{"a":1}' * 100_000], ids=len
)
def test_a_document_comes_back_as_it_was_whether_or_not_it_was_packed(document):
    assert unpack(pack(document)) == document
    assert unpack(document) == document


def test_the_dictionary_that_stored_receipts_need_has_not_changed():
    assert hashlib.sha256(DICTIONARY).hexdigest()[:16] == "f95d23a302a36aa8"


def test_a_stored_receipt_takes_under_half_the_room_of_the_one_that_is_served(org):
    agent = org.agent()
    receipt_id = agent.buy()["receipt_id"]
    served = agent.get(f"/v1/receipts/{receipt_id}")
    del served["dispute_refunds"]

    with org.server.store.snapshot() as tx:
        stored = receipts.first(tx, receipts.c.id == receipt_id).document

    assert unpack(stored) == orjson.dumps(served)
    assert len(stored) < len(unpack(stored)) / 2

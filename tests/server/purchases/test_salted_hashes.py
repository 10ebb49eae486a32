"""Neither a receipt nor the database confirms a guess at what was bought."""

import asyncio
import hashlib

import pytest
import rfc8785

from arettic.rules.receipts import verify_receipt
from arettic.server.clock import DAY
from arettic.server.purchases.background import delete_expired
from arettic.server.services import Services
from arettic.server.store.columns import metadata
from tests.support.api_clients import credits, error_code, unique
from tests.support.found_people import person

TOOL = "hunter-verify-email"


def sha(value):
    return hashlib.sha256(rfc8785.dumps(value)).hexdigest()


def everything_stored(server):
    with server.store.snapshot() as tx:
        return str([tx.execute(table.select()).all() for table in metadata.sorted_tables])


def test_a_receipts_hashes_are_salted_with_what_only_the_answer_has(agent):
    request = {"input": {"email": unique()}, "reuse": True}
    first = agent.buy(**request, idempotency_key="k")
    queued = agent.buy(**request, as_job=True)
    job = agent.wait_for_job(queued)
    assert agent.buy(**request, idempotency_key="k")["hash_salt"] == first["hash_salt"]
    assert queued["hash_salt"] == job["hash_salt"] != first["hash_salt"]
    for answer in (first, job):
        receipt, salt = agent.receipt(answer), answer["hash_salt"]
        (item,) = receipt["items"]
        values = {"tool_id": TOOL, "inputs": [request["input"]]}, request["input"], first["result"]
        assert [receipt["request_hash"], item["input_hash"], item["result_hash"]] == [
            sha({"salt": salt, "value": value}) for value in values
        ]
        assert receipt["salted"] is True
        assert salt not in str(receipt)


def test_verify_takes_the_salt_from_the_answer_or_by_itself(sqlite_server):
    agent, input = sqlite_server.org().agent(), {"email": unique()}
    answer = agent.buy(input=input)
    receipt, keys = agent.receipt(answer), agent.get("/.well-known/jwks.json")

    def outcome(**files):
        found = verify_receipt(receipt, keys=keys, inputs=input, **files).findings()
        return found["ok"], "pass_rule" in {finding["check"] for finding in found["checked"]}

    assert outcome(results=answer) == (True, True)
    assert outcome(results=answer["result"], salt=answer["hash_salt"]) == (True, True)
    assert outcome(results=answer["result"], salt="0" * 32) == (False, False)
    # The files were given to be checked, so it is no success that they could not be.
    assert outcome(results=answer["result"]) == (False, False)


def test_no_plain_hash_is_stored_and_the_salt_goes_after_seven_days(spare):
    org, (name, address) = spare.org(), person()
    agent, input = org.agent(), {"email": address}
    answer = agent.buy(input=input, idempotency_key="k")
    agent.buy("hunter-find-email", input=name)
    assert org.agent(threshold=1).buy(input=input)["status"] == "approval_required"
    guesses = [sha(input), sha(answer["result"]), sha({"tool_id": TOOL, "inputs": [input]})]
    guesses += [hashlib.sha256(text.encode()).hexdigest()[:24] for text in (address, "acme.test")]
    stored = everything_stored(spare)
    assert [guess for guess in [*guesses, answer["hash_salt"]] if guess in stored] == []

    spare.clock.advance(7 * DAY)
    assert "hash_salt" not in agent.buy(input=input, idempotency_key="k")
    asyncio.run(delete_expired(Services(spare.store)))
    purchases = metadata.tables["purchases"]
    with spare.store.snapshot() as tx:
        rows = tx.execute(purchases.select().where(purchases.c.org_id == org.id)).all()
    assert [row.sealed_salt for row in rows] == [None, None]


@pytest.mark.slow
def test_after_a_secret_reset_a_repeat_buys_nothing_and_opt_outs_hold(own_server):
    server = own_server()
    agent, input, private = server.org().agent(), {"email": unique()}, unique()
    first = agent.buy(input=input, idempotency_key="k")
    server.admin("opt-out", "add", private)
    server.node.kill()
    server.admin("secret", "reset", "--yes")
    agent = agent.at(server.add_node())

    replay = agent.buy(input=input, idempotency_key="k")
    assert (replay["receipt_id"], replay["replayed"]) == (first["receipt_id"], True)
    other = agent.execute(inputs=[input, input], idempotency_key="k")
    assert error_code(other) == "idempotency_conflict"
    refused = agent.buy(input={"email": private})
    assert (refused["reason"], credits(refused["charged"])) == ("opted_out", 0)
    assert agent.balance()["spent"] == 7

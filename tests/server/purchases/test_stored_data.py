"""Inputs and results: encrypted while they are kept, gone after 7 days, and never logged."""

import asyncio

import pytest
from sqlalchemy import select

from arettic.server.clock import DAY, HOUR
from arettic.server.purchases.background import delete_expired
from arettic.server.purchases.tables import attempts
from arettic.server.services import Services
from tests.support.api_clients import emails, unique


def is_stored_after_a_sweep(server, answer):
    asyncio.run(delete_expired(Services(server.store)))
    columns = attempts.c.sealed_input, attempts.c.sealed_result, attempts.c.person_hash
    with server.store.snapshot() as tx:
        return any(
            tx.execute(select(*columns).where(attempts.c.id == answer["execution_id"])).one()
        )


def test_after_seven_days_a_replay_has_the_receipt_the_charges_and_a_note(spare):
    agent = spare.org().agent()
    request = {"input": {"email": unique()}, "idempotency_key": "k"}
    first = agent.buy(**request)
    receipt = agent.receipt(first)
    spare.clock.advance(7 * DAY - HOUR)
    assert is_stored_after_a_sweep(spare, first)
    assert agent.buy(**request) == first | {"replayed": True}

    spare.clock.advance(HOUR)
    assert not is_stored_after_a_sweep(spare, first)
    replay = agent.buy(**request)
    assert "7 days" in replay.pop("note")
    del first["result"], first["hash_salt"]
    assert replay == first | {"replayed": True}
    assert agent.receipt(replay) == receipt


def test_an_open_dispute_keeps_its_copy_past_the_seven_days(spare):
    agent = spare.org().agent()
    answer = agent.buy()
    spare.clock.advance(6 * DAY)
    dispute = agent.post("/v1/disputes", receipt_id=answer["receipt_id"], reason="bounced")
    spare.clock.advance(DAY + HOUR)
    assert is_stored_after_a_sweep(spare, answer)
    spare.admin("dispute", "reject", dispute["dispute_id"])
    assert not is_stored_after_a_sweep(spare, answer)


@pytest.mark.slow
def test_no_input_result_or_key_is_readable_in_the_data_folder_or_the_log(own_server):
    server = own_server(log_level="debug")
    org = server.org()
    agent, inputs = org.agent(threshold=210), emails(*["sesame"] * 29, "sesame-error", "sesame")
    agent.buy(input=inputs[0], fallback=True)
    agent.wait_for_job(agent.buy(inputs=inputs[:30], fallback=True))
    assert agent.buy(inputs=inputs)["status"] == "approval_required"
    assert agent.execute(input={"email": "sesame"}).status_code == 400
    agent.buy(inputs=[{"email": "sesame@nxdomain-sesame.test"}], skip_invalid=True)

    files = [path for path in server.data_dir.rglob("*") if path.is_file()]
    assert {"arettic.db", "node-0.log"} <= {path.name for path in files}
    for secret in ("sesame", agent.key, org.key, "sandbox-hunter-key"):
        assert [path.name for path in files if secret.encode() in path.read_bytes()] == []

"""The audit finds damage: all of it on demand, and what is recent by itself."""

import json
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import text

from arettic.server.audit import find_problems, incremental, invariants
from arettic.server.audit.tables import last_audit
from arettic.server.clock import DAY, MINUTE
from arettic.server.store import Store
from tests.support.api_clients import unique
from tests.support.scraping import TOKEN, Scrape, log_lines
from tests.support.waiting import wait_until

# Each keeps to the schema's own checks. `:receipt` is a batch of a pass and a fail.
DAMAGE = {
    "a balance is not the sum": "UPDATE wallets SET paid = paid + 5, credited = credited + 5"
    " WHERE org_id = :org",
    "has lost or gained rows": "UPDATE wallets SET transfer_count = 99 WHERE org_id = :org",
    "does not follow from the one before": "INSERT INTO transfers SELECT org_id, 99, at, kind,"
    " source, target, credits, 0, 0, NULL FROM transfers WHERE org_id = :org AND number = 1",
    "holds are not the attempts' prices": "UPDATE attempts SET price = 9"
    " WHERE purchase_id = :receipt",
    "captures are not the attempts' charges": "UPDATE attempts SET charged = 0"
    " WHERE purchase_id = :receipt",
    "a hold did not end exactly once": "UPDATE purchases SET held_paid = 1 WHERE id = :receipt",
    "did not go back as trial credits": "UPDATE attempts SET charged_trial = 0"
    " WHERE purchase_id = :receipt",
    "its free result was kept": "UPDATE attempts SET result_hash = 'x'"
    " WHERE purchase_id = :receipt",
    "the agents' spend is not": "UPDATE counters SET used = 0 WHERE name LIKE :spend",
}


@contextmanager
def rolled_back(store):
    with store.transaction() as tx, closing(tx.connection.begin_nested()):
        yield tx


def forget_checkpoints(tx, org):
    tx.execute(text("DELETE FROM audit_bookmarks WHERE org_id = :org"), {"org": org.id})


@pytest.mark.parametrize("invariant", DAMAGE)
def test_both_audits_find_damage_to_a_recent_purchase(server, org, agent, invariant):
    bought = agent.buy(inputs=[{"email": unique()}, {"email": unique("unknown")}])
    places = {"org": org.id, "receipt": bought["receipt_id"], "spend": f"spend:{agent.id}%"}

    with rolled_back(server.store) as tx:
        forget_checkpoints(tx, org)
        tx.execute(text(DAMAGE[invariant]), places)
        scheduled = (
            invariants.breaches(tx, invariants.OF_TOTALS)
            + incremental.take_step(tx, [org.id]).problems
        )

        assert invariant in str(scheduled)
        assert invariant in str(find_problems(tx))


def test_the_full_audit_finds_a_wrong_total_for_a_day(server, agent):
    agent.buy()
    with rolled_back(server.store) as tx:
        damage = text("UPDATE counters SET used = 0 WHERE name LIKE :name")
        tx.execute(damage, {"name": f"day_spend:{agent.id}%"})
        assert "a day's spend is not" in str(find_problems(tx))


def test_a_job_that_spans_many_steps_is_audited_once_it_ends(server, org, agent, monkeypatch):
    monkeypatch.setattr(incremental, "TRANSFERS_A_STEP", 7)
    job = agent.buy(inputs=[{"email": unique(word)} for word in ["ada", "unknown"] * 15])
    agent.buy()
    agent.wait_for_job(job)

    def audit_in_steps(tx):
        forget_checkpoints(tx, org)
        steps = []
        while not steps or steps[-1].unfinished:
            steps.append(incremental.take_step(tx, [org.id]))
            incremental.move_checkpoints(tx, steps[-1].checkpoints)
        return len(steps), steps[-1].problems

    with rolled_back(server.store) as tx:
        assert audit_in_steps(tx) == (6, [])
        assert org.id not in incremental.orgs_with_changes(tx)

        first_item = "purchase_id = :job AND item_index = 0"
        tx.execute(
            text(f"UPDATE attempts SET price = 8 WHERE {first_item}"), {"job": job["job_id"]}
        )
        assert job["job_id"] in str(audit_in_steps(tx))
        assert org.id in incremental.orgs_with_changes(tx)


@pytest.mark.slow
def test_the_work_of_a_scheduled_audit_does_not_grow_with_history(own_server):
    server = own_server()
    org = server.org()
    agent = org.agent(threshold=None)

    def instructions_after_one_more_purchase(store):
        with store.transaction() as tx:
            incremental.move_checkpoints(tx, incremental.take_step(tx, [org.id]).checkpoints)
        agent.buy()
        ran = []
        with store.snapshot() as tx:
            tx.connection.connection.set_progress_handler(lambda: ran.append(1), 10)
            assert invariants.breaches(tx, invariants.OF_TOTALS) == []
            assert incremental.take_step(tx, incremental.orgs_with_changes(tx)).checkpoints
        return len(ran)

    with closing(Store(server.settings)) as store:
        wait_until(lambda: audited_at(server))
        instructions_after_one_more_purchase(store)
        early = instructions_after_one_more_purchase(store)
        for _ in range(100):
            agent.buy()
        assert instructions_after_one_more_purchase(store) < early * 1.1


def audited_at(server):
    with server.store.snapshot() as tx:
        last = last_audit.first(tx)
    return last and last.ended_at


@pytest.mark.slow
def test_operators_hear_of_damage_by_email_log_and_metric(own_server, engine):
    server = own_server(engine, metrics_token=TOKEN)
    server.admin("operator", "add", "operator@acme.test")
    org = server.org()
    org.agent().buy()

    def forge(credits):
        forged = "UPDATE wallets SET paid = paid + :n, credited = credited + :n WHERE org_id = :org"
        with server.store.transaction() as tx:
            tx.execute(text(forged), {"n": credits, "org": org.id})

    def problems_after(milliseconds):
        before = wait_until(lambda: audited_at(server))
        server.clock.advance(milliseconds)
        wait_until(lambda: audited_at(server) > before)
        wait_until(lambda: Scrape(server.http)("outbox_backlog") == 0)
        return Scrape(server.http)("audit_problems"), len(server.mail.to("operator@acme.test"))

    assert problems_after(5 * MINUTE) == (0, 0)
    forge(500)
    assert problems_after(5 * MINUTE) == (2, 1)
    assert f"{org.id} paid" in server.mail.to("operator@acme.test")[0].get_content()
    errors = [line for line in log_lines(server.node) if line["level"] == "error"]
    assert org.id in errors[-1]["problems"][0]
    on_demand = server.cli("admin", "audit", "--json")
    assert (on_demand.exit_code, json.loads(on_demand.stdout)["ok"]) == (1, False)

    assert problems_after(5 * MINUTE) == (2, 1)
    assert problems_after(DAY) == (2, 2)
    forge(-500)
    assert problems_after(5 * MINUTE) == (0, 2)
    assert server.admin("audit") == {"ok": True, "problems": []}

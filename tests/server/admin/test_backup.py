"""A backup of a running server, restored on either database."""

import sqlite3
import stat
from contextlib import closing

import pytest

from arettic.server.accounts.people import ensure_person
from arettic.server.accounts.sessions import issue_link, start_session
from arettic.server.accounts.tables import sessions, sign_in_links
from arettic.server.schema import declared_schema
from arettic.server.settings import Settings
from arettic.server.store import Store
from tests.server.http.mcp.plain_http import post
from tests.support.api_clients import Agent, emails, error_code, unique
from tests.support.concurrency import all_at_once, calls_about, held_at_the_vendor
from tests.support.shell import admin, refusal, secret_of
from tests.support.waiting import wait_until


@pytest.fixture
def server_group():
    """A backup of the server that most tests share would hold all of their purchases."""
    return "backup"


@pytest.fixture
def backup(sqlite_server, tmp_path):
    sqlite_server.org().agent().buy()
    sqlite_server.admin("backup", tmp_path / "backup.db")
    return tmp_path / "backup.db"


@pytest.mark.slow
@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_restored_server_ends_what_was_open_and_waits_for_its_operator(
    own_server, new_database, engine, target, tmp_path
):
    old = own_server(engine)
    buyer = old.org().agent(threshold=30)
    request = {"input": {"email": unique()}, "idempotency_key": "before"}
    bought = buyer.buy(**request)
    receipt, balance = buyer.receipt(bought), buyer.balance()
    pending, approved = ({"inputs": emails(*"abcde")} for _ in range(2))
    for input in (pending, approved):
        input["approval_id"] = buyer.buy(**input)["approval_id"]
    old.admin("approval", "approve", approved["approval_id"])
    in_job, inline = unique("gate"), unique("gate")
    job = buyer.buy(input={"email": in_job}, as_job=True)
    in_flight = {"input": {"email": inline}, "idempotency_key": "during"}
    with held_at_the_vendor(old, inline, lambda: buyer.buy(**in_flight)):
        old.admin("backup", tmp_path / "backup.db")
    old.vendors.open_gate(in_job)

    database = new_database(target) | {"secret_key": secret_of(old)}
    restored = admin(database, "restore", tmp_path / "backup.db")
    new = own_server(database=database)
    agent = Agent(buyer.org, buyer.id, buyer.key, new.url)

    assert restored == {"purchases_released": 2, "approvals_expired": 2}
    # Either key may have been revoked since the backup.
    owner = Agent(buyer.org, None, buyer.org.key, new.url)
    refused = [agent.execute(**request), agent.http.get(f"/v1/jobs/{job['job_id']}")]
    refused += [agent.execute(), post(agent), owner.http.get("/v1/org/agents")]
    assert [response.status_code for response in refused] == [503] * 5

    new.admin("sales", "resume")
    wait_until(lambda: agent.http.get("/v1/balance").is_success)
    assert (agent.balance(), agent.receipt(bought)) == (balance, receipt)
    assert agent.buy(**request) == bought | {"replayed": True}
    assert agent.buy(**in_flight)["reason"] == "interrupted"
    assert agent.wait_for_job(job)["items"][0]["reason"] == "interrupted"
    assert new.vendors.calls == []
    assert agent.buy()["status"] == "passed"
    assert {error_code(agent.execute(**input)) for input in (pending, approved)} == {
        "approval_expired"
    }
    assert calls_about(new, in_job, inline) == []


def test_backups_taken_during_sales_have_a_sound_ledger(server, new_database, tmp_path):
    agent = server.org().agent()
    files = [tmp_path / f"{number}.db" for number in range(2)]

    def buy_until_done():
        while not files[-1].exists():
            agent.buy(inputs=emails("ada", "unknown"))

    all_at_once([buy_until_done, lambda: [server.admin("backup", file) for file in files]])

    for file in files:
        database = new_database("sqlite") | {"secret_key": secret_of(server)}
        admin(database, "restore", file)
        assert admin(database, "audit") == {"ok": True, "problems": []}


def test_a_backup_is_one_private_file_with_every_table_and_no_secret(sqlite_server, backup):
    with closing(sqlite3.connect(backup)) as file:
        tables = {name for (name,) in file.execute("SELECT tbl_name FROM sqlite_master")}

    assert tables > set(declared_schema().tables)
    assert list(backup.parent.iterdir()) == [backup]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert secret_of(sqlite_server).encode() not in backup.read_bytes()


def test_a_backup_overwrites_nothing_and_says_why_it_failed(sqlite_server, backup, new_database):
    before, database = backup.read_bytes(), {"data_dir": str(sqlite_server.data_dir)}

    assert "exists already" in refusal(database, "backup", backup)
    assert "No such file" in refusal(database, "backup", backup.parent / "missing" / "b.db")
    assert "no orgs" in refusal(new_database("sqlite"), "backup", backup.parent / "empty.db")
    assert (backup.read_bytes(), list(backup.parent.iterdir())) == (before, [backup])


def test_a_restore_that_fails_leaves_the_database_new(sqlite_server, backup, new_database, engine):
    database = new_database(engine) | {"secret_key": secret_of(sqlite_server)}
    whole = backup.read_bytes()
    unusable = {"empty": b"", "text": b"a note\n" * 100, "cut short": whole[: len(whole) // 2]}
    for name, content in unusable.items():
        backup.with_name(name).write_bytes(content)
    newer = backup.with_name("newer")
    newer.write_bytes(whole)
    with closing(sqlite3.connect(newer)) as file, file:
        file.execute("UPDATE alembic_version SET version_num = '9999'")

    for name in (*unusable, "missing"):
        assert "not a usable backup" in refusal(database, "restore", backup.with_name(name))
    assert "newer Arettic" in refusal(database, "restore", newer)
    assert "does not fit" in refusal(database | {"secret_key": "x" * 32}, "restore", backup)

    admin(database, "restore", backup.rename(backup.with_name("100% sure? #1 é.db")))
    assert "has been used" in refusal(database, "restore", newer)


def test_a_restore_without_the_secret_keeps_the_balances(sqlite_server, backup, new_database):
    database = new_database("sqlite")

    assert "--reset-secret" in refusal(database, "restore", backup)
    admin(database, "restore", backup, "--reset-secret")

    assert admin(database, "org", "list")["orgs"][-1] in sqlite_server.admin("org", "list")["orgs"]
    assert admin(database, "audit")["ok"]


def test_a_restore_signs_everyone_out(sqlite_server, new_database, tmp_path):
    with sqlite_server.store.transaction() as tx:
        issue_link(tx, email="ada@acme.test")
        start_session(tx, ensure_person(tx, "ada@acme.test"))
    sqlite_server.admin("backup", tmp_path / "backup.db")
    database = new_database("sqlite") | {"secret_key": secret_of(sqlite_server)}

    admin(database, "restore", tmp_path / "backup.db")

    with closing(Store(Settings(**database))) as store, store.snapshot() as tx:
        assert (sessions.first(tx), sign_in_links.first(tx)) == (None, None)


@pytest.mark.slow
def test_stopping_sales_on_a_running_server_charges_for_no_call_in_flight(own_server, engine):
    server = own_server(engine)
    org = server.org()
    agent, email = org.agent(), unique("gate")
    before = agent.balance()

    with held_at_the_vendor(server, email, lambda: agent.buy(input={"email": email})) as answer:
        assert server.admin("sales", "stop")["purchases_released"] == 1

    assert answer.result()["reason"] == "interrupted"
    wait_until(lambda: agent.execute(dry_run=True).status_code == 503)
    assert error_code(org.agent("test").execute()) == "unavailable"

    # No key is served while sales are stopped, so the balance can be read only after that.
    server.admin("sales", "resume")
    wait_until(lambda: agent.http.get("/v1/balance").is_success)
    assert agent.balance() == before

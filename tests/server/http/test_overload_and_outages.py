"""Overload, a full disk and a database that is down get `unavailable`, and pass by themselves."""

import resource
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from sqlalchemy import func, select, text

from arettic.server.clock import MINUTE, SECOND
from arettic.server.http.middleware.request_context import MAX_BODY_BYTES
from arettic.server.ledger.transfers import Ledger
from arettic.server.schema import declared_schema
from tests.support.api_clients import emails, error_code, unique
from tests.support.concurrency import calls_about, held_at_the_vendor
from tests.support.databases import SECRET_KEY
from tests.support.needs import need
from tests.support.postgres import Postgres, search_path
from tests.support.waiting import wait_until

# Every hold and every settlement writes a transfer.
FILL_THE_DISK = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file'; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON transfers EXECUTE FUNCTION no_room()
"""


def assert_unavailable(response):
    assert (response.status_code, error_code(response)) == (503, "unavailable")
    assert (response.json()["error"]["retryable"], response.headers["Retry-After"]) == (True, "1")


def start_a_huge_request(agent, *, announced=True):
    """A connection on which a body of nearly 1 MiB never ends."""
    address, size = urlsplit(agent.org.server.url), MAX_BODY_BYTES - 1
    framing = f"Content-Length: {size}" if announced else "Transfer-Encoding: chunked"
    head = f"POST /v1/execute HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {agent.key}\r\n"
    body = "" if announced else f"{size:x}\r\n{' ' * size}\r\n"
    connection = socket.create_connection((address.hostname, address.port))
    connection.sendall(f"{head}{framing}\r\n\r\n{body}".encode())
    return connection


@pytest.mark.parametrize("announced", [True, False], ids=["announced", "chunked"])
def test_an_org_that_overloads_the_server_is_refused_and_others_are_not(sqlite_server, announced):
    greedy, other = sqlite_server.org().agent(), sqlite_server.org().agent()
    with ExitStack() as flood:
        # Each takes 128 of the 2,048 places, and one org can have half, so 8 fill its share.
        for _ in range(16):
            flood.enter_context(start_a_huge_request(greedy, announced=announced))
            time.sleep(0.2)  # It is let in only if the next request is not in flight beside it.
            if not (quote := greedy.execute(dry_run=True)).is_success:
                break
        assert_unavailable(quote)
        assert other.buy()["status"] == "passed"
        assert sqlite_server.http.get("/healthz").is_success
    wait_until(lambda: greedy.execute().is_success)


def test_on_postgresql_a_wait_for_one_orgs_lock_stalls_no_other(shared_servers):
    server = shared_servers("postgresql")
    locked, other = server.org().agent(), server.org().agent()
    long_wait = text(
        "SELECT count(*) FROM pg_locks WHERE waitstart < clock_timestamp() - interval '0.3 s'"
    )
    with ThreadPoolExecutor(1) as thread, server.store.transaction() as tx:
        Ledger(tx, [locked.org.id])
        waiting = thread.submit(locked.buy)
        wait_until(lambda: tx.execute(long_wait).scalar())
        assert other.buy()["status"] == "passed"
        assert not waiting.done()
    assert waiting.result()["status"] == "passed"


def test_free_requests_store_nothing_unless_a_quota_counts_them(server, org, agent):
    tester = org.agent("test")

    def rows():
        with server.store.snapshot() as tx:
            return {
                name: tx.execute(select(func.count()).where(table.c.org_id == org.id)).scalar()
                for name, table in declared_schema().tables.items()
                if "org_id" in table.c
            }

    before = rows()
    tester.buy(inputs=emails("ada", "unknown"), idempotency_key="test")
    agent.buy(dry_run=True, idempotency_key="quote")
    assert agent.execute(max_price=1, idempotency_key="refused").status_code == 402
    assert agent.execute(input={"email": "?"}, idempotency_key="invalid").status_code == 400
    assert rows() == before


@pytest.mark.slow
def test_a_full_disk_loses_nothing_and_sales_go_on_once_there_is_room(own_server):
    server = own_server(limits={"recovery_seconds": 3})
    agent, email = server.org().agent(), unique("gate")
    before, pid = agent.balance(), server.node.process.pid
    roomy = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    in_flight = {"input": {"email": email}, "idempotency_key": "in flight"}

    with held_at_the_vendor(server, email, lambda: agent.execute(**in_flight)) as unsettled:
        # No file of the server's can be written now: not the database, and not the log.
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
        assert_unavailable(agent.execute())
        assert_unavailable(server.http.get("/readyz"))
    assert_unavailable(unsettled.result())
    resource.prlimit(pid, resource.RLIMIT_FSIZE, roomy)

    wait_until(lambda: agent.balance() == before)
    assert agent.buy(**in_flight)["reason"] == "interrupted"
    assert agent.wait_for_job(agent.buy(as_job=True))["summary"]["passed"] == 1
    server.clock.advance(MINUTE)
    assert server.http.get("/readyz").is_success


@pytest.mark.slow
def test_a_full_disk_under_postgresql_loses_nothing_and_shows_in_readiness(own_server):
    server = own_server("postgresql")
    agent, email = server.org().agent(), unique("gate")
    before = agent.balance()

    def change(statements):
        with server.store.transaction() as tx:
            tx.execute(text(statements))

    with held_at_the_vendor(server, email, lambda: agent.execute(input={"email": email})) as call:
        change(FILL_THE_DISK)
        assert server.http.get("/readyz").is_success, "only a failed write can tell"
        assert_unavailable(agent.execute())
        assert_unavailable(readiness := server.http.get("/readyz"))
        assert "disk is full" in readiness.text
        server.vendors.open_gate(email)
        wait_until(lambda: "waiting to settle" in server.node.log)
        change("DROP FUNCTION no_room CASCADE")

    assert call.result().json()["status"] == "passed"
    assert (agent.balance()["total"], agent.balance()["held"]) == (before["total"] - 7, 0)
    assert agent.buy()["status"] == "passed"
    server.clock.advance(MINUTE)
    assert server.http.get("/readyz").is_success


def test_a_disk_with_no_room_left_is_seen_before_any_write_fails(sqlite_server, monkeypatch):
    assert not sqlite_server.store.is_out_of_space()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    assert sqlite_server.store.is_out_of_space()


@pytest.fixture
def own_postgres():
    need("initdb", path=search_path())
    postgres = Postgres()
    yield postgres
    postgres.remove()


@pytest.mark.slow
def test_a_postgresql_that_is_down_is_waited_for(own_postgres, own_server):
    server = own_server(database_url=own_postgres.create_database(), secret_key=SECRET_KEY)
    agent = server.org().agent()
    request = {"input": {"email": unique()}, "idempotency_key": "k"}

    own_postgres.stop()
    try:
        assert_unavailable(agent.execute(**request))
        assert_unavailable(server.http.get("/readyz"))
        assert server.http.get("/healthz").is_success
    finally:
        own_postgres.start()

    assert agent.buy(**request)["status"] == "passed"
    assert agent.wait_for_job(agent.buy(as_job=True))["summary"]["passed"] == 1
    server.store.engine.dispose()  # The test's own connections were cut too.


@pytest.mark.slow
def test_a_restart_of_postgresql_loses_no_call_in_flight(own_postgres, own_server):
    server = own_server(database_url=own_postgres.create_database(), secret_key=SECRET_KEY)
    agent, inline, in_job = server.org().agent(), unique("gate"), unique("gate")
    job = agent.buy(input={"email": in_job}, as_job=True)
    wait_until(lambda: calls_about(server, in_job))

    with held_at_the_vendor(server, inline, lambda: agent.execute(input={"email": inline})) as call:
        own_postgres.stop()
        try:
            for email in (inline, in_job):
                server.vendors.open_gate(email)
            wait_until(lambda: call.done() or server.node.log.count("waiting to settle") >= 2)
            server.clock.advance(10 * SECOND)
        finally:
            own_postgres.start()

    assert call.result().json().get("status") == "passed"
    assert agent.wait_for_job(job)["summary"]["passed"] == 1
    assert len(calls_about(server, inline, in_job)) == 2
    server.store.engine.dispose()  # The test's own connections were cut too.


def test_a_restart_of_postgresql_loses_no_address_that_was_found(own_postgres, own_server):
    server = own_server(database_url=own_postgres.create_database(), secret_key=SECRET_KEY)
    agent, lead = server.org().agent(), {"full_name": "Gate King", "domain": "acme.test"}

    with ThreadPoolExecutor(1) as thread:
        call = thread.submit(agent.execute, "hunter-find-email", input=lead)
        (asked,) = wait_until(lambda: list(server.vendors.calls), sweep_at_once=False)
        own_postgres.stop()
        try:
            for subject in (asked.subject, "gate.king@acme.test"):
                server.vendors.open_gate(subject)
            wait_until(lambda: call.done() or "waiting to settle" in server.node.log)
        finally:
            own_postgres.start()

    assert call.result().json().get("status") == "passed"
    server.store.engine.dispose()

"""Sheets across a crash, a pause, and the end of the days that an org keeps them."""

import pytest
from sqlalchemy import func, select

from arettic.server.clock import DAY, MINUTE
from arettic.server.sheets import background, state, storage
from arettic.server.sheets.batching import Batch, Item
from arettic.server.sheets.tables import sheet_file_parts, sheet_lookups, sheet_pages
from tests.support.api_clients import error_code
from tests.support.concurrency import calls_about
from tests.support.pages import press, text
from tests.support.people import owner_of
from tests.support.sheets import RunningSheet, calls_at, new_domain, people_at, run_sheet
from tests.support.waiting import wait_until

pytestmark = pytest.mark.slow

PAST_THE_LEASE = 3 * MINUTE
VERIFY = {"task_type": "verify_email", "tool_id": "hunter-verify-email"}


def test_a_kill_in_mid_sheet_loses_no_row_and_buys_none_twice(own_server, engine):
    server, domain = own_server(engine), new_domain()
    agent = server.org().agent()
    words = ["ada"] * 10 + ["gate"] * 8 + ["ada"] * 12
    emails = [f"{word}.{number}@{domain}" for number, word in enumerate(words)]
    sheet = RunningSheet(agent, rows=[{"Email": one} for one in emails], want="company,email")
    wait_until(lambda: len(calls_about(server, *emails)) == 18)
    server.node.kill()
    for email in emails[10:18]:
        server.vendors.open_gate(email)

    server.node.start()
    server.clock.advance(PAST_THE_LEASE)
    assert sheet.finish().statuses() == ["complete"] * 30
    assert [step["passed"] for step in sheet.ended["steps"]] == [1, 30]
    assert (agent.balance()["spent"], agent.balance()["held"]) == (sheet.charged, 0)
    # Only the calls that were cut off, which cost nothing, are made again.
    assert len(calls_at(server, domain)) == 1 + 30 + 8
    assert agent.get("/v1/balance")["today"]["items"] == 1 + 30


def test_kills_at_any_stage_change_neither_the_rows_nor_the_bill(own_server):
    server = own_server()
    request = {
        "rows": [{"Company": f"Southwind{letter} Ltd"} for letter in "abcdefghijkl"],
        "people": {"role": "head of sales", "n": 3},
        "where": ["employee_count >= 50"],
        "want": ["email"],
    }
    calm = run_sheet(server.org().agent(threshold="never"), **request)
    calls = len(server.vendors.calls)

    agent = server.org().agent(threshold="never")
    sheet = RunningSheet(agent, **request)
    for done in (12, calls // 3, 2 * calls // 3):
        wait_until(lambda done=done: len(server.vendors.calls) >= calls + done)
        server.node.kill()
        server.clock.advance(PAST_THE_LEASE)
        server.node.start()

    assert sheet.finish().charged == calm.charged == agent.balance()["spent"]
    assert [row["values"] for row in sheet.rows()] == [row["values"] for row in calm.rows()]


def test_a_batch_that_was_recorded_and_never_bought_is_planned_again(own_server):
    server, email = own_server(), f"ada@{new_domain()}"
    agent = server.org().agent()
    server.admin("tool", "pause", VERIFY["tool_id"])
    wait_until(lambda: agent.execute(dry_run=True).status_code == 503)
    sheet = RunningSheet(agent, rows=[{"Email": email}], **VERIFY)
    assert sheet.wait_until_waiting()["waiting_for"] == "tools"
    server.node.kill()

    server.clock.advance(PAST_THE_LEASE)
    with server.store.transaction() as tx:
        lease = state.claim(tx, sheet.accepted["sheet_id"])
        item = Item("hash", {"email": email}, {"email": email}, (0, 0))
        state.record_batch(
            tx, lease, Batch("verify_email", VERIFY["tool_id"], 7, False, 7, (item,))
        )
    server.admin("tool", "resume", VERIFY["tool_id"])
    server.clock.advance(PAST_THE_LEASE)
    server.node.start()

    assert (sheet.finish().statuses(), sheet.charged) == (["complete"], 7)
    with pytest.raises(state.LeaseLost), server.store.transaction() as tx:
        state.renew(tx, lease)


def test_a_sheet_waits_out_its_vendors_outage(own_server):
    server, domain = own_server(), new_domain()
    server.vendors.fail("hunter", 503)
    rows = [{"Email": f"ada.{number}@{domain}"} for number in range(3)]
    sheet = RunningSheet(server.org().agent(), rows=rows, **VERIFY)
    waiting = sheet.wait_until_waiting()
    assert (waiting["waiting_for"], waiting["progress"]["settled"]) == ("tools", 0)

    server.vendors.recover("hunter")

    def has_ended(view):
        server.clock.advance(MINUTE)
        return view["finished_at"]

    sheet.wait_for(has_ended)
    assert (sheet.finish().statuses(), sheet.charged) == (["complete"] * 3, 21)


def test_an_owner_sets_keep_days_in_the_dashboard(sqlite_server):
    org = sqlite_server.org()
    owner = owner_of(org)
    page = owner.get(f"/orgs/{org.id}/retention")
    assert "for 90 days" in text(press(owner, page, "Save", keep_days="90"))
    assert org.get("/v1/org/settings") == {"keep_days": 90}


def test_keep_days_governs_sheets_and_reuse_but_not_disputes(own_server):
    server, domain = own_server(), new_domain()
    org = server.org()
    agent, request = org.agent(), {"rows": people_at(domain, "Ada"), "want": ["email"]}
    sheet = run_sheet(agent, **request)
    assert error_code(org.http.patch("/v1/org/settings", json={"keep_days": 6})) == "invalid_input"
    assert org.http.patch("/v1/org/settings", json={"keep_days": 30}).json() == {"keep_days": 30}

    server.clock.advance(29 * DAY)
    source = sheet.rows()[0]["sources"]["email"]
    assert run_sheet(agent, **request).charged == 0
    dispute = {"receipt_id": source["receipt_id"], "reason": "bounced"}
    assert error_code(agent.http.post("/v1/disputes", json=dispute)) == "dispute_window_closed"

    server.clock.advance(2 * DAY)
    assert error_code(agent.http.get(f"{sheet.path}/file")) == "not_found"
    assert run_sheet(agent, **request).charged == sheet.charged
    sheet_id = sheet.accepted["sheet_id"]
    with server.store.transaction() as tx:
        assert background.expired_sheets(tx) in ([(sheet_id, org.id)], [])
        while background.delete_part_of(tx, sheet_id, org_id=org.id):
            pass
        for records in (sheet_pages, sheet_lookups, sheet_file_parts):
            assert (
                tx.execute(select(func.count()).where(records.c.sheet_id == sheet_id)).scalar() == 0
            )
        assert storage.read_plan(tx.vault, state.load(tx, sheet_id)[0]) is None
        assert background.expired_sheets(tx) == []


def test_nothing_of_a_sheet_is_stored_or_logged_in_the_clear(own_server):
    server, domain = own_server(), new_domain("zanzibar")
    rows = people_at(domain, "Quillon", "Xerxes", "Yevgenia")
    run_sheet(server.org().agent(), rows=rows, want=["email"], where=["Website contains zanzibar"])
    stored = b"".join(path.read_bytes() for path in server.data_dir.rglob("*") if path.is_file())
    assert [word for word in (b"zanzibar", b"quillon") if word in stored.lower()] == []

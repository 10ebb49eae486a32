"""After an erasure the person is nowhere, and the books are as they were."""

import asyncio
import io
import json
import os
import shutil

import openpyxl
import pytest

from arettic.server.clock import DAY, HOUR
from arettic.server.outbox import send_email
from arettic.server.outbox.tables import emails as queued_mail
from arettic.server.purchases.background import delete_expired
from arettic.server.purchases.patterns.stored import known_domains
from arettic.server.purchases.retention import delete_old_results
from arettic.server.purchases.tables import attempt_people
from arettic.server.services import Services
from arettic.server.sheets.uploads.setup import Preview, Setup
from arettic.server.sheets.uploads.storage import add_upload
from tests.compatibility.test_folders import FOLDERS, agent_an_hour_later
from tests.support.api_clients import credits, emails
from tests.support.concurrency import calls_about, held_at_the_vendor
from tests.support.pages import press, rows, text
from tests.support.people import operator_of, owner_of
from tests.support.sheets import RunningSheet, new_domain, people_at, run_sheet, upload
from tests.support.stored import columns_with
from tests.support.waiting import wait_until


class Lead:
    """Someone whose surname no other test uses."""

    def __init__(self, first="Dana"):
        self.domain = new_domain()
        self.last = "N" + self.domain[6:16].translate(str.maketrans("0123456789", "ghijklmnop"))
        self.name, self.email = f"{first} {self.last}", f"{first}.{self.last}@{self.domain}".lower()
        self.input = {"first_name": first, "last_name": self.last, "domain": self.domain}
        self.row = {"First name": first, "Last name": self.last, "Website": self.domain}


def workbook(lead):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Website", "Reports to", "Deals", "Code"])
    book.active.append([lead.name, lead.domain, None])
    book.active.append(["Bo Reed", lead.domain, f"Ask {lead.email}.", 12.5, "007"])
    book.create_sheet("Notes").append([lead.email])
    book.save(saved := io.BytesIO())
    return upload(saved.getvalue(), "leads.xlsx")


def verifies(server, receipt, folder):
    (path := folder / "receipt.json").write_text(json.dumps(receipt))
    (keys := folder / "keys.json").write_text(server.http.get("/.well-known/jwks.json").text)
    checked = server.cli("verify", path, "--keys", keys)
    return checked.exit_code == 0 or checked.output


def test_the_operator_erases_a_person_from_every_place(server, tmp_path):
    org, lead = server.org(), Lead()
    agent = org.agent(threshold=100_000)
    request = {"inputs": [lead.input, lead.input | {"last_name": "Reed"}], "idempotency_key": "k"}
    found = agent.buy("hunter-find-email", **request)
    profile = agent.buy("hunter-enrich-person", input={"email": lead.email})
    others = [
        agent.buy(
            "hunter-enrich-person", input={"linkedin_url": profile["result"]["linkedin_url"]}
        ),
        agent.buy(input={"email": lead.email.upper()}, reuse=True),
        agent.buy("exa-web-search", input={"query": f"{lead.name} of {lead.domain}"}),
        agent.buy("exa-extract-url", input={"url": f"https://acme.test/?who={lead.email}"}),
    ]
    sheet = run_sheet(agent, file=workbook(lead), want=["email", "person"])
    disputed = {"receipt_id": found["receipt_id"], "item_index": 0, "reason": "bounced"}
    dispute = agent.post("/v1/disputes", **disputed, evidence=f"Mr {lead.last} has left.")
    asked = org.agent(threshold=0).buy("hunter-find-email", inputs=request["inputs"])
    org.post(f"/v1/org/approvals/{asked['approval_id']}/reject", note=f"Not {lead.name}.")
    with server.store.transaction() as tx:
        draft = Setup("leads.csv", Preview("utf-8", None, []))
        add_upload(tx, org_id=org.id, setup=draft, content=f"{lead.name};{lead.domain}".encode())
        send_email(tx, to=lead.email, subject="Join us", body="Hello")
        just_queued = queued_mail.c.created_at == tx.now
        tx.execute(queued_mail.table.update().where(just_queued).values(due_at=tx.now + DAY))
    receipts = [agent.receipt(answer) for answer in (found, profile, *others)]
    balance, rows_before = agent.balance(), sheet.rows()
    assert columns_with(server, lead.last) >= {
        *("attempts.sealed_input", "attempts.sealed_result", "stored_wholes.sealed_whole"),
        *("sheet_pages.sealed_rows", "sheet_file_parts.sealed_content", "emails.sealed_message"),
        *("sheet_upload_parts.sealed_content", "disputes.evidence"),
        *("approvals.sealed_samples", "approvals.decision_note"),
    }

    erased = server.admin("erase", lead.email)

    assert columns_with(server, lead.last) == set()
    assert [erased[name] for name in ("sheets", "approvals", "disputes", "emails")] == [2, 1, 1, 1]
    assert (agent.balance(), server.audit()) == (balance, [])
    assert [agent.receipt(receipt) for receipt in receipts] == receipts
    assert [verifies(server, receipt, tmp_path) for receipt in receipts] == [True] * len(receipts)
    replay = agent.buy("hunter-find-email", **request)
    assert ("hash_salt" in replay, "result" in replay["items"][0]) == (False, False)
    assert replay["items"][1] == found["items"][1]
    theirs, colleague = sheet.rows()
    assert (theirs["values"], theirs["charged"]) == ({}, rows_before[0]["charged"])
    assert colleague == rows_before[1]
    file = sheet.file()
    assert "leads.enriched.xlsx" in file.headers["content-disposition"]
    assert [
        line[:6] for line in openpyxl.load_workbook(io.BytesIO(file.content)).active.values
    ] == [
        ("Name", "Website", "Reports to", "Deals", "Code", "Company"),
        ("[erased]", None, None, None, None, None),
        ("Bo Reed", lead.domain, "Ask [erased].", 12.5, "007", colleague["values"]["company"]),
    ]
    assert agent.get(f"/v1/disputes/{dispute['dispute_id']}")["status"] == "open"
    with server.store.snapshot() as tx:
        assert len(known_domains(tx, org.id, [lead.domain])[lead.domain].holders) == 1
    assert agent.buy("hunter-find-email", input=lead.input)["reason"] == "opted_out"
    assert columns_with(server, lead.last) == set()
    assert server.admin("erase", lead.email)["items"] == 0


def test_an_org_erases_only_its_own_data_and_opts_nobody_out(sqlite_server):
    lead, ours, theirs = Lead(), sqlite_server.org().agent(), sqlite_server.org().agent()
    namesake = {"input": lead.input | {"domain": new_domain()}, "idempotency_key": "namesake"}
    request = {"input": lead.input, "idempotency_key": "k"}
    kept = theirs.buy("hunter-find-email", **request)
    assert not any(ours.org.post("/v1/org/erasures", email=lead.email).values())

    for one in (request, namesake):
        ours.buy("hunter-find-email", **one)
    assert ours.org.post("/v1/org/erasures", email=lead.email)["items"] == 1
    assert "result" not in ours.buy("hunter-find-email", **request)
    assert "result" in ours.buy("hunter-find-email", **namesake)
    assert theirs.buy("hunter-find-email", **request) == kept | {"replayed": True}
    again = ours.buy("hunter-find-email", input=lead.input, reuse=True)
    assert (again["status"], "reused_from" in again) == ("passed", False)
    assert "changes.detail" not in columns_with(sqlite_server, lead.last)


def test_an_open_job_goes_on_without_them_and_loses_its_salt_when_it_ends(server, tmp_path):
    agent, lead = server.org().agent(threshold=100_000), Lead("Gate")
    (other,) = emails("gate")
    inputs = [{"email": lead.email}, other, *emails(*["ada"] * 24)]
    queued = agent.buy(inputs=inputs)
    wait_until(lambda: len(calls_about(server, lead.email, other["email"])) == 2)
    assert agent.org.post("/v1/org/erasures", email=lead.email)["items"] == 1
    for address in (lead.email, other["email"]):
        server.vendors.open_gate(address)

    job = agent.wait_for_job(queued)
    theirs, *rest = job["items"]
    assert (theirs["reason"], credits(theirs["charged"])) == ("opted_out", 0)
    assert {item["status"] for item in rest} == {"passed"}
    assert ("hash_salt" in job, agent.balance()["held"]) == (False, 0)
    assert columns_with(server, lead.last) == set()
    assert verifies(server, agent.receipt(job), tmp_path) is True


def test_an_answer_that_arrives_after_the_erasure_is_dropped(sqlite_server):
    agent, lead = sqlite_server.org().agent(), Lead("Gate")
    with held_at_the_vendor(
        sqlite_server, lead.email, lambda: agent.buy(input={"email": lead.email})
    ) as answer:
        sqlite_server.admin("erase", lead.email)
    assert (answer.result()["reason"], agent.balance()["spent"]) == ("opted_out", 0)
    assert columns_with(sqlite_server, lead.last) == set()


def test_a_running_sheet_finishes_its_other_rows(server):
    agent, lead = server.org().agent(threshold=100_000), Lead("Gate")
    leads = [lead.row, *people_at(lead.domain, "Ada", "Bo", "Cy")]
    sheet = RunningSheet(agent, rows=leads, want=["email"])
    wait_until(lambda: calls_about(server, lead.email))
    assert agent.org.post("/v1/org/erasures", email=lead.email)["sheets"] == 1
    assert columns_with(server, lead.last) == set()
    server.vendors.open_gate(lead.email)

    assert sheet.finish().statuses() == ["incomplete", "complete", "complete", "complete"]
    assert sheet.charged == agent.balance()["spent"]
    assert sheet.charged == sum(credits(row["charged"]) for row in sheet.rows())
    assert columns_with(server, lead.last) == set()


def test_the_others_stay_in_a_list_of_people(sqlite_server):
    agent, domain = sqlite_server.org().agent(threshold=100_000), "kilns.example"
    people = {"role": "head of sales", "n": 3}
    request = {"input": {"domain": domain, **people}, "idempotency_key": "k"}
    gone, *others = agent.buy("hunter-find-people", **request)["result"]["people"]
    sheet = run_sheet(agent, rows=[{"Website": domain}], people=people, want=["person"])
    agent.org.post("/v1/org/erasures", email=f"x@{domain}", name=gone["full_name"])

    assert agent.buy("hunter-find-people", **request)["result"]["people"] == others
    names = [row["values"].get("full_name") for row in sheet.rows()]
    assert names == [None, *(one["full_name"] for one in others)]
    assert gone["full_name"] not in agent.org.http.get("/v1/org/export").text


@pytest.mark.parametrize(
    "wanted", [{"people": {"role": "ceo", "n": 1}}, {"task_type": "enrich_company"}]
)
def test_their_row_is_erased_from_a_list_that_was_read_only_for_its_companies(
    sqlite_server, wanted
):
    agent, lead = sqlite_server.org().agent(), Lead()
    file = upload(f"Name,Website\n{lead.name},{lead.domain}\nBo Reed,{lead.domain}\n")
    sheet = run_sheet(agent, file=file, **wanted)
    assert agent.org.post("/v1/org/erasures", email=lead.email)["sheets"] == 1
    assert [line[0] for line in sheet.table()] == ["Name", "[erased]", "Bo Reed"]
    assert columns_with(sqlite_server, lead.last) == set()


def test_both_pages_ask_before_they_erase_and_the_console_can_still_remove_the_entry(sqlite_server):
    org, lead = sqlite_server.org(), Lead()
    agent, owner, operator = org.agent(), owner_of(org), operator_of(sqlite_server)
    agent.buy(input={"email": lead.email})
    page = owner.get(f"/orgs/{org.id}/retention")
    assert press(owner, page, "Erase", email="nobody").status_code == 400
    page = press(owner, page, "Erase", email=lead.email, name="Dee Park")
    assert "Dee Park" in text(page)
    assert columns_with(sqlite_server, lead.last)
    assert "Erased from 1 item." in text(press(owner, page, "Erase"))

    agent.buy(input={"email": lead.email})
    page = press(operator, operator.get("/operator/opt-outs"), "Add", email=lead.email, erase="on")
    assert columns_with(sqlite_server, lead.last)
    page = press(operator, page, "Erase")
    assert "Erased from 1 item." in text(page)
    assert lead.email not in str(rows(page))
    press(operator, press(operator, page, "Look up", address=lead.email), "Remove")
    assert agent.buy(input={"email": lead.email})["status"] == "passed"


@pytest.mark.slow
def test_what_the_first_release_stored_is_erased_and_its_copy_goes_in_a_week(
    own_server, new_database
):
    database = new_database("sqlite")
    folder = FOLDERS / "0001"
    shutil.copytree(folder, database["data_dir"], dirs_exist_ok=True)
    notes = json.loads((folder / "answers.json").read_text())
    agent, address = agent_an_hour_later(own_server, database, notes), "ada.29903b23df@acme.test"
    server, (request, _) = agent.org.server, notes["purchases"][1]
    assert columns_with(server, address) == {"attempts.sealed_input", "attempts.sealed_result"}

    (copy,) = server.admin("erase", address)["left"]
    assert "arettic-format-0001.db" in copy
    assert columns_with(server, address) == set()
    assert ["result" in item for item in agent.buy(**request)["items"]] == [False, True, False]

    path = server.data_dir / "arettic-format-0001.db"
    os.utime(path, times=((server.store.clock() - 6 * DAY) / 1000,) * 2)
    for is_kept in (True, False):
        asyncio.run(delete_expired(Services(server.store)))
        assert path.exists() == is_kept
        server.clock.advance(DAY + HOUR)
    assert server.admin("erase", address)["left"] == []


def test_an_erased_person_is_not_in_sqlites_files_and_stays_out_after_a_reset(own_server):
    server, lead = own_server(smtp_url=None), Lead()
    agent = server.org().agent()
    with server.store.transaction() as tx:
        send_email(tx, to=f"e4471@{lead.domain}", subject="Join us", body="Hello")
    (letter,) = wait_until(lambda: list(server.data_dir.glob("mail/*.eml")))
    wait_until(lambda: letter.read_text() and not columns_with(server, "Join us"))
    bought = agent.buy("hunter-find-email", input=lead.input)
    agent.post("/v1/disputes", receipt_id=bought["receipt_id"], reason=f"{lead.email} bounced")
    server.admin("opt-out", "add", f"e4471@{lead.domain}", "--name", lead.name)
    assert server.admin("erase", f"e4471@{lead.domain}")["left"] == []
    assert not letter.exists()
    stored = b"".join(path.read_bytes() for path in server.data_dir.glob("arettic.db*")).lower()
    assert (b"e4471@" in stored, lead.last.lower().encode() in stored) == (False, False)

    server.node.kill()
    server.admin("secret", "reset", "--yes")
    restarted = agent.at(server.add_node())
    assert restarted.buy("hunter-find-email", input=lead.input)["reason"] == "opted_out"


def test_an_attempts_links_to_people_go_with_its_input(spare):
    answer = spare.org().agent().buy("hunter-find-email", input=Lead().input)
    of_attempt = attempt_people.c.attempt_id == answer["execution_id"]
    with spare.store.snapshot() as tx:
        assert attempt_people.first(tx, of_attempt)
    spare.clock.advance(7 * DAY)
    with spare.store.transaction() as tx:
        delete_old_results(tx)
        assert attempt_people.first(tx, of_attempt) is None

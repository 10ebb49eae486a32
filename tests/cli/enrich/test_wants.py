"""`arettic enrich --want`, on lists as people have them."""

import pytest

from tests.cli.enrich.outputs import (
    approval_asked_by,
    calls_about,
    rows,
    sheets_of,
)
from tests.support.api_clients import credits, unique
from tests.support.commands import run, run_json, started
from tests.support.sheets import calls_at, new_domain

SALES = ("--role", "head of sales", "--people", 2, "--where", "employee_count >= 50")


@pytest.fixture
def agent(server):
    return server.org(credits=100_000).agent(threshold=100_000)


@pytest.mark.slow
@pytest.mark.parametrize("size", [30, pytest.param(300, marks=pytest.mark.long)])
def test_company_names_become_people_with_one_quote_and_one_approval(own_server, sheet, size):
    server = own_server()
    agent = server.org(credits=500_000).agent(threshold=100, budget=500_000)
    forms = ["Firm{} Labs", " FIRM{} LABS, Inc. ", "<b>Firm{}</b>&nbsp;Labs", "Firm{} Labs GmbH"]
    names = [f'"{forms[n % 4].format(n % (size - 3))}"' for n in range(size)]
    path = sheet(names, "Company")
    command = ("enrich", path, *SALES, "--want", "email", "--yes")

    with started(agent, *command) as process:
        approval_id, said = approval_asked_by(process)
        server.admin("approval", "approve", approval_id)
        assert process.wait() == 0
        report = process.stdout.read()

    assert all(step in said for step in ("find_domain", "enrich_company", "find_people"))
    quoted = int(said.partition("and at most ")[2].split()[0].replace(",", ""))
    assert 0 < agent.balance()["spent"] <= quoted
    found = [row for row in rows(path) if row["Email"]]
    assert len(found) > size / 2
    assert all(int(row["Employees"]) >= 50 and row["Email status"] == "valid" for row in found)
    assert all(row["Note"] for row in rows(path) if not row["Email"])
    assert all(words in report for words in ("Left out by --where", "Gaps:", "Credits saved:"))

    calls = len(server.vendors.calls)
    assert credits(run_json(agent, *command)["charged_now"]) == 0
    assert (len(server.vendors.calls), len(sheets_of(agent))) == (calls, 1)

    sheet([*names, "Globex"], "Company")
    run(agent.org.agent(threshold=10_000), *command)
    assert {"globex" in call.subject.lower() for call in server.vendors.calls[calls:]} == {True}


def test_a_dry_run_quotes_and_a_pilot_is_not_paid_for_again(agent, server, sheet):
    emails = [unique() for _ in range(3)]
    command = ("enrich", sheet(emails), "--want", "Email")
    assert run_json(agent, *command, "--dry-run")["row_count"] == 3
    assert sheets_of(agent) == []
    assert run_json(agent, *command, "--limit", 1, "--yes")["complete"] == 1
    assert run_json(agent, *command, "--yes")["found"] == {"email_status": 3}
    assert calls_about(server, emails) == dict.fromkeys(emails, 1)


def test_advice_about_a_column_or_an_encoding_names_the_option(agent, tmp_path):
    path = tmp_path / "leads.csv"
    path.write_bytes("Email,Name\nzoe@acme.test,Zoë".encode("cp1252"))
    assert '--encoding "cp1252"' in run(agent, "enrich", path, "--want", "email", status=1).stderr
    path.write_text("Email,Email\nzoe@acme.test,ada@acme.test")
    assert "--column email=" in run(agent, "enrich", path, "--want", "email", status=1).stderr


LISTS = {
    "html": "Name,Website\n<b>Ada</b>&nbsp;Reed,{domain}",
    "tab and line break": 'First name,Last name,Website\n"Ada\t","\nReed",{domain}',
    "line break inside": 'Name,Website\n"Ada\nReed",{domain}',
    "totals": "Name,Website,Deals\nAda Reed,{domain},4\nTotal,,4",
    "one column, no header": "{email}",
    "pasted, no header": "Ada Reed\t{email}",
    "address book": "Name,E-mail 1 - Label,E-mail 1 - Value\nAda Reed,* Work,{email}",
    "crm": "Record ID,First Name,Last Name,Email,Contact owner\n7,Ada,Reed,{email},Bo Lee",
    "sales navigator": "Email,LinkedIn\n{email},https://www.linkedin.com/sales/lead/ACwAAA,NAME,x",
    "company page": "Name,Website,Email\nAda Reed,https://linkedin.com/company/acme,{email}",
}


@pytest.mark.parametrize("kind", LISTS)
@pytest.mark.parametrize("how", ["want", "task"])
def test_an_ordinary_list_gives_its_one_lead(agent, server, tmp_path, kind, how):
    domain, path = new_domain(), tmp_path / "leads.csv"
    email = f"ada.reed@{domain}"
    path.write_text(LISTS[kind].replace(",NAME,x", "").format(domain=domain, email=email))
    task = "enrich_person" if "{email}" in LISTS[kind] else "find_email"
    options = ("--want", "email,company") if how == "want" else ("--task", task)

    summary = run_json(agent, "enrich", path, *options, "--yes")

    assert (summary["rows"], summary["complete" if how == "want" else "passed"]) == (1, 1)
    assert email in path.with_name("leads.enriched.csv").read_text()
    assert calls_at(server, "linkedin.com") == []


@pytest.mark.parametrize("options", [("--want", "company"), ("--task", "enrich_company")])
def test_a_linkedin_page_is_not_bought_as_the_company(agent, sheet, options):
    path = sheet(["https://www.linkedin.com/company/acme"], "Website")
    assert "the company's own website" in run(agent, "enrich", path, *options, "--yes").stdout
    assert agent.balance()["spent"] == 0


def test_one_task_counts_a_reused_address_at_the_finder_s_price(agent, sheet):
    command = ("enrich", sheet([f"Ada Reed;{new_domain()}"], "Name;Website"), "--yes")
    paid = run_json(agent, *command, "--want", "email")["charged"]
    assert run_json(agent, *command, "--task", "find_email")["saved"] == paid


def test_the_report_counts_input_rows_as_the_sheet_does(agent, sheet):
    path = sheet([new_domain(), new_domain()], "Website")
    command = ("enrich", path, "--role", "head of sales", "--people", 2, "--want", "company,email")
    summary = run_json(agent, *command, "--yes")
    (progress,) = (one["progress"] for one in sheets_of(agent))
    assert (summary["rows"], summary["complete"]) == (progress["total"], progress["complete"])
    assert (summary["rows"], summary["output_rows"], len(rows(path))) == (2, 4, 4)
    assert (summary["found"]["industry"], summary["found"]["email"]) == (2, 4)


@pytest.mark.parametrize(
    ("first_row", "options"),
    [
        ("Acme Robotics", '--column company="Column 1" or --column company="Acme Robotics".'),
        ("Name", '--column company="Name".'),
    ],
)
def test_a_bare_list_of_names_is_told_the_very_option(agent, tmp_path, first_row, options):
    path = tmp_path / "leads.csv"
    path.write_text(f"{first_row}\nGlobex\n")
    assert f"as in {options}" in run(agent, "enrich", path, "--role", "CEO", status=1).stderr


def test_a_cell_of_several_addresses_is_not_called_invalid(agent, sheet):
    path = sheet([f"{unique()}, {unique()}", unique()])
    run(agent, "enrich", path, "--want", "email", "--replace-invalid", "--yes")
    several, one = rows(path)
    assert (several["Email status"], one["Email status"]) == ("unknown", "valid")
    assert "holds several addresses" in several["Note"]


def test_a_dry_run_in_test_mode_shows_the_plan(org, sheet):
    path = sheet(["Globex"], "Company")
    said = run(
        org.agent(mode="test"), "enrich", path, *SALES, "--want", "email", "--dry-run"
    ).stderr
    assert all(part in said for part in ("mock-find-domain", "mock-find-email", "Test mode"))

"""A sheet from request to file."""

import io

import openpyxl
import pytest

from tests.support.api_clients import credits, error_code
from tests.support.sheets import RunningSheet, calls_at, new_domain, people_at, run_sheet, upload


@pytest.fixture
def agent(sqlite_server):
    return sqlite_server.org().agent(threshold=100_000)


def test_each_row_gets_its_values_their_sources_and_its_charge(server):
    agent, domain = server.org().agent(), new_domain()
    rows = [*people_at(domain, "Ada", "Notfound"), {"First name": "Lee"}]
    sheet = run_sheet(agent, rows=rows, want=["email", "company"])

    found, missed, bare = sheet.rows(limit=2)
    assert sheet.ended["progress"] == {
        "settled": 3,
        "total": 3,
        "complete": 1,
        "incomplete": 2,
        "filtered": 0,
    }
    assert found["values"]["email"] == f"ada.reed@{domain}"
    assert missed["values"]["industry"] == "Software"
    assert missed["reason"] == "No verified email address was found."
    assert "a person's name and their company" in bare["reason"]
    charges = [credits(row["charged"]) for row in (found, missed, bare)]
    assert charges == [sheet.charged, 0, 0]
    assert sheet.charged == agent.balance()["spent"] > 0
    assert sheet.charged == sum(credits(step["charged"]) for step in sheet.ended["steps"])

    source = found["sources"]["email"]
    assert agent.receipt(source)["items"][source["item_index"]]["tool_id"] == source["tool_id"]
    cell = {name: source[name] for name in ("receipt_id", "item_index")}
    assert agent.post("/v1/disputes", **cell, reason="bounced")["status"] == "open"


def test_the_file_keeps_its_columns_and_gains_a_few_plain_ones(agent):
    domain = new_domain()
    lines = [
        "Name;Stage;Website;E-mail",
        f"Ada Reed;=1+1;https://www.{domain}/about;",
        f"Bo Reed;won;{domain};bo@{domain}",
        f"Notfound Reed;lost;{domain};n/a",
    ]
    sheet = run_sheet(agent, file=upload("\n".join(lines), "Q3 “leads”.csv"), want="email")

    response = sheet.file()
    assert (
        response.headers["content-disposition"] == 'attachment; filename="Q3 _leads_.enriched.csv"'
    )
    header, ada, bo, missed = response.text.splitlines()
    assert header == f"{lines[0]};Email (completed);Email status;Note;Sources"
    assert ada.startswith(f"{lines[1]};ada.reed@{domain};valid;;")
    assert "Email, Email status: " in ada
    assert bo.startswith(f"{lines[2]};bo@{domain};valid;;Email status: ")
    assert missed == f"{lines[3]};;;No verified email address was found.;"


def test_a_web_address_in_place_of_a_companys_name_is_its_website(agent):
    linked, bare, own = new_domain(), new_domain(), new_domain()
    rows = [
        {"Company": f"https://www.{linked}/about"},
        {"Company": f" WWW.{bare}"},
        {"Company": f"https://{linked}", "Website": own},
        {"Company": "https://www.linkedin.com/company/acme"},
    ]
    sheet = run_sheet(agent, rows=rows, want=["company"])

    *found, social = sheet.rows()
    assert [row["values"].get("domain") for row in found] == [linked, bare, own]
    assert [row["status"] for row in found] == ["complete"] * 3
    assert "domain" not in social["values"]
    assert credits(social["charged"]) == 0


def test_a_bare_domain_in_place_of_a_companys_name_is_its_website(agent):
    domain = new_domain()
    rows = [{"Company": name} for name in (domain, "Kilnworks.com", "J.Crew", "Kiln.Inc")]
    found = run_sheet(agent, rows=rows, want=["domain"]).rows()
    assert [row["values"]["domain"] for row in found[:2]] == [domain, "kilnworks.com"]
    assert [row["values"].get("company") for row in found[:2]] == [None, "Kilnworks.com"]
    assert ["domain" in row["sources"] for row in found] == [False, False, True, True]


def test_a_workbook_comes_back_as_a_workbook(agent):
    domain, book, saved = new_domain(), openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Website"])
    book.active.append([domain])
    book.save(saved)
    sheet = run_sheet(agent, file=upload(saved.getvalue(), "firms.xlsx"), want=["company"])

    response = sheet.file()
    assert "spreadsheetml" in response.headers["content-type"]
    row = dict(
        zip(*openpyxl.load_workbook(io.BytesIO(response.content)).active.values, strict=True)
    )
    assert (row["Website"], row["Industry"], row["Employees"]) == (domain, "Software", "51-250")


def test_one_task_has_the_results_fields_and_how_the_purchase_went(agent):
    address = f"ada@{new_domain()}"
    rows = [{"Email": one} for one in (address, address.upper(), "unknown@acme.test", "ada at")]
    sheet = run_sheet(agent, rows=rows, task_type="verify_email", tool_id="hunter-verify-email")

    header, *cells = sheet.table()
    assert header == [
        "Email",
        "result_email",
        "result_status",
        "status",
        "reason",
        "charged",
        "receipt_id",
    ]
    assert [row[2:6] for row in cells] == [
        ["valid", "passed", "", "7"],
        ["valid", "passed", "", "0"],
        ["", "failed", "status:unknown", "0"],
        ["", "failed", "invalid_input", "0"],
    ]
    assert credits(agent.get(f"/v1/receipts/{cells[0][6]}")["charged"]) == 7


def test_a_search_is_spread_over_columns(agent):
    sheet = run_sheet(agent, rows=[{"Query": "tide tables"}], task_type="web_search")
    header, row = sheet.table()
    assert dict(zip(header, row, strict=True))["results_5_url"].startswith("http")
    assert len(sheet.rows()[0]["values"]["results"]) == 5


def test_an_invalid_address_is_replaced_only_when_that_is_asked_for(agent):
    domain = new_domain()
    rows = [{"Name": "Ada Reed", "Email": f"invalid@{domain}"}]
    (kept,) = run_sheet(agent, rows=rows, want=["email"]).rows()
    assert (kept["status"], kept["values"]["email"]) == ("incomplete", f"invalid@{domain}")
    assert kept["reason"] == "The email address does not take mail."

    sheet = run_sheet(agent, rows=rows, want=["email"], replace_invalid=True)
    assert sheet.statuses() == ["complete"]
    assert sheet.table()[1][1:4] == [f"invalid@{domain}", f"ada.reed@{domain}", "valid"]


def test_a_test_key_runs_the_sheet_on_mocks_for_free(sqlite_server):
    agent, domain = sqlite_server.org().agent("test", threshold=0), new_domain()
    sheet = run_sheet(agent, rows=people_at(domain, "Ada", "notfound"), want=["email"])
    assert sheet.statuses() == ["complete", "incomplete"]
    assert (sheet.charged, credits(sheet.ended["would_have_charged"])) == (0, 38)
    assert sheet.rows()[0]["sources"]["email"]["tool_id"] == "mock-find-email"
    assert calls_at(sqlite_server, domain) == []


def test_a_dry_run_quotes_with_the_column_notes_and_stores_nothing(agent):
    domain = new_domain()
    file = upload(f"ada@{domain}\nbo@{domain}\nADA@{domain}\n")
    quote = agent.post("/v1/sheets", file=file, want=["email"], dry_run=True)
    (step,) = quote["steps"]
    assert (quote["status"], quote["row_count"], step["max_items"]) == ("quote", 3, 2)
    assert quote["columns"] == {"email": "Column 1"}
    assert any("Column 1" in note for note in quote["notes"])
    assert 0 < credits(quote["expected_charge"]) <= credits(quote["max_charge"])
    assert agent.get("/v1/sheets")["sheets"] == []


def test_a_repeat_finds_its_sheet_and_another_sheet_conflicts(agent):
    request = {"rows": people_at(new_domain(), "Ada"), "want": ["email"], "idempotency_key": "k"}
    first = run_sheet(agent, **request, label="Spring")
    again = RunningSheet(agent, **request).accepted
    assert (again["sheet_id"], again["replayed"]) == (first.accepted["sheet_id"], True)
    other = agent.http.post("/v1/sheets", json=request | {"want": ["company"]})
    assert error_code(other) == "idempotency_conflict"
    assert [one["label"] for one in agent.get("/v1/sheets")["sheets"]] == ["Spring"]


def test_no_other_agent_sees_or_cancels_a_sheet(agent):
    sheet = run_sheet(agent, rows=people_at(new_domain(), "Ada"), want=["email"])
    other = agent.org.agent()
    answers = [other.http.get(sheet.path + part) for part in ("", "/rows", "/file")]
    answers.append(other.http.post(f"{sheet.path}/cancel"))
    assert [answer.status_code for answer in answers] == [404] * 4
    assert other.get("/v1/sheets")["sheets"] == []


def test_someone_who_opts_out_later_is_no_longer_delivered(sqlite_server, agent):
    domain = new_domain()
    sheet = run_sheet(agent, rows=people_at(domain, "Ada", "Bo"), want=["email"])
    sqlite_server.admin("opt-out", "add", f"ada.reed@{domain}")
    ada, bo = sheet.rows()
    assert ("email" in ada["values"], "email" in bo["values"]) == (False, True)
    assert "opted out" in ada["reason"]
    assert f"ada.reed@{domain}" not in sheet.file().text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"want": ["emails"]}, "want[0]"),
        ({"want": None}, "want is required"),
        ({"task_type": "find_email"}, "in place of want"),
        ({"rows": [{"Stage": "won"}]}, "No column was found"),
        ({"rows": None, "file": {"name": "a.csv", "content_base64": "a,b"}}, "base64"),
        ({"where": ["employes >= 50"]}, "'employes' is no column and no field"),
        ({"where": ["employee_count >= lots"]}, "no number"),
        ({"people": {"role": "cto", "count": 2}}, "people.count"),
        ({"max_price": 5}, "max_spend"),
        ({"role": "cto"}, "people.role"),
        ({"max_spent": 5}, "max_spend"),
    ],
)
def test_a_bad_request_is_refused_by_name(agent, fields, words):
    request = {"rows": people_at("acme.test", "Ada"), "want": ["email"]} | fields
    response = agent.http.post("/v1/sheets", json=request)
    assert error_code(response) == "invalid_input"
    assert words in response.json()["error"]["message"]


def test_a_sheet_may_be_larger_than_any_other_body_but_not_over_25_mib(agent):
    def send(padding):
        content = "Email,Notes\n" + f"ada@acme.test,{'x' * padding}\n" * 1000
        request = {"file": upload(content), "want": ["email"], "dry_run": True}
        return agent.http.post("/v1/sheets", json=request)

    assert send(2_000).json()["row_count"] == 1000
    assert error_code(send(26_400)) == "payload_too_large"

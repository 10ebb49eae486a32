"""What a sheet does not buy, and what its report says that this saved."""

import pytest

from tests.support.api_clients import credits
from tests.support.sheets import calls_at, new_domain, people_at, run_sheet

PATTERN_TOOL = "builtin-pattern-find-email"
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
FINDER_PATHS = ("/v2/email-finder", "/v2/guessformat")


@pytest.fixture
def server(sqlite_server):
    return sqlite_server


def finder_calls(server, domain):
    return [call for call in calls_at(server, domain) if call.path in FINDER_PATHS]


def test_a_company_is_bought_once_however_many_pages_name_it(server, agent):
    domain = new_domain()
    rows = [{"Website": one} for one in (domain, f"HTTPS://WWW.{domain}/")] * 300
    sheet = run_sheet(agent, rows=rows, want=["company", "domain"])
    assert len(calls_at(server, domain)) == 1
    assert sheet.ended["progress"]["complete"] == 600
    assert sheet.savings()["shared"] == (599, 599 * sheet.charged)
    assert sheet.savings()["filled"][0] == 600
    assert sheet.accepted["steps"][0]["max_items"] == 1


def test_a_pilot_is_reused_by_the_full_run_and_left_out_of_its_quote(server, agent):
    domains = [new_domain() for _ in range(5)]
    request = {"rows": [{"Website": one} for one in domains], "want": ["company"]}
    pilot = run_sheet(agent, limit=2, **request)
    assert (len(pilot.rows()), len(pilot.table())) == (2, 1 + 5)

    full = run_sheet(agent, **request)
    assert full.accepted["steps"][0]["max_items"] == 3
    assert full.savings()["reuse"] == (2, pilot.charged)
    assert len(calls_at(server, *domains)) == 5
    assert full.rows()[0]["sources"] == pilot.rows()[0]["sources"]


def test_a_miss_is_remembered_unless_the_sheet_asks_again(server, agent):
    domain = new_domain()
    request = {"rows": people_at(domain, "Notfound"), "want": ["email"]}
    run_sheet(agent, **request)
    asked = len(calls_at(server, domain))

    again = run_sheet(agent, **request)
    assert (len(calls_at(server, domain)), again.savings()) == (asked, {"misses": (asked, 0)})
    assert credits(again.accepted["max_charge"]) == 0
    run_sheet(agent, retry_misses=True, **request)
    assert len(calls_at(server, domain)) == 2 * asked


def test_a_tool_that_missed_outside_a_sheet_is_skipped_too(server, agent):
    email = f"zerobounce-unknown@{new_domain()}"
    assert agent.buy("zerobounce-verify-email", input={"email": email})["status"] == "failed"
    sheet = run_sheet(agent, rows=[{"Email": email}], want=["email"])
    assert (sheet.statuses(), sheet.savings()["misses"]) == (["complete"], (1, 0))
    assert len(calls_at(server, email)) == 2


def test_a_partial_result_is_not_paid_for_again(server, agent):
    request = {"rows": [{"Website": new_domain("partial")}], "people": {"role": "head of sales"}}
    first, again = run_sheet(agent, **request), run_sheet(agent, **request)
    assert (first.charged > 0, again.charged) == (True, 0)
    assert [row["reason"] for row in again.rows()] == [
        "Only 2 of the 3 people asked for could be found."
    ] * 2


def test_no_more_finders_are_asked_at_a_catch_all_domain(server, agent):
    domain = new_domain()
    rows = people_at(domain, *(f"Catchall-{name}" for name in NAMES))
    sheet = run_sheet(agent, rows=rows, want=["email"])
    assert len(finder_calls(server, domain)) == 2
    assert sheet.savings()["catch_all"][0] == 4
    assert all("accepts every address" in row["reason"] for row in sheet.rows())

    accepted = run_sheet(agent, rows=rows, want=["email"], accept_catch_all=True)
    assert accepted.statuses() == ["complete"] * 6


def test_the_waterfall_starts_with_the_cheapest_tool(agent):
    rows = [{"Email": f"{word}@{new_domain()}"} for word in ("ada", "zerobounce-unknown")]
    sheet = run_sheet(agent, rows=rows, want=["email"])
    tools = sheet.accepted["steps"][0]["tools"]
    prices = [credits(agent.buy(tool, dry_run=True)["max_charge"]) for tool in tools]
    assert prices == sorted(prices)
    assert [row["sources"]["email_status"]["tool_id"] for row in sheet.rows()] == tools[:2]


def test_two_addresses_teach_a_pattern_that_only_their_org_can_use(server, agent):
    domain = new_domain()
    sheet = run_sheet(agent, rows=people_at(domain, *NAMES), want=["email"])
    rows = sheet.rows()
    assert [row["values"]["email"] for row in rows] == [f"{n.lower()}.reed@{domain}" for n in NAMES]
    assert [row["sources"]["email"]["tool_id"] for row in rows[2:]] == [PATTERN_TOOL] * 4
    assert len(finder_calls(server, domain)) == 2
    found, guessed = credits(rows[0]["charged"]), credits(rows[-1]["charged"])
    assert guessed == 6 + 1
    assert sheet.savings()["patterns"] == (4, 4 * (found - guessed))

    assert agent.http.get(f"/v1/tools/{PATTERN_TOOL}").status_code == 200
    gil = {"first_name": "Gil", "last_name": "Reed", "domain": domain}
    assert agent.buy(PATTERN_TOOL, input=gil)["result"]["email"] == f"gil.reed@{domain}"
    assert server.org().agent().buy(PATTERN_TOOL, input=gil)["reason"] == "no_result"
    assert agent.buy(None, task_type="find_email", input=gil)["tool_id"] != PATTERN_TOOL


def test_someone_whom_the_cheapest_finder_misses_waits_for_the_pattern(server, agent):
    domain = new_domain()
    sheet = run_sheet(agent, rows=people_at(domain, "Hunter-notfound", *NAMES), want=["email"])
    assert sheet.rows()[0]["sources"]["email"]["tool_id"] == PATTERN_TOOL
    assert [call.vendor for call in finder_calls(server, domain)] == ["hunter"] * 3


def test_the_rows_own_addresses_teach_it_too_but_never_give_one_twice(server, agent):
    domain = new_domain()
    known = [("Ada Reed", f"areed@{domain}"), ("Bo Lee", f"blee@{domain}")]
    people = [("Cy Park", ""), ("Al Reed", ""), *known]
    rows = [{"Name": name, "Email": email, "Website": domain} for name, email in people]
    cy, al, *_ = run_sheet(agent, rows=rows, want=["email"]).rows()
    assert cy["values"]["email"] == f"cpark@{domain}"
    assert al["values"]["email"] == f"al.reed@{domain}"


def addresses_found(agent, known, wanted, **cells):
    """The rows of the `wanted` people, in a list whose `known` mailboxes show the pattern."""
    domain = new_domain()
    rows = [{"Name": name, "Email": f"{mailbox}@{domain}"} for name, mailbox in known.items()]
    rows = [row | cells for row in rows + [{"Name": name, "Website": domain} for name in wanted]]
    return run_sheet(agent, rows=rows, want=["email"]).rows()[len(known) :]


def guessed(rows):
    return [row["sources"]["email"]["tool_id"] == PATTERN_TOOL for row in rows]


def test_an_address_that_would_fit_two_people_on_the_list_is_not_guessed(agent):
    known = {"Ada Reed": "areed", "Bo Lee": "blee"}
    rows = addresses_found(agent, known, ["Cy Park", "Cleo Park", "Di Fox", "DI FOX"])
    assert guessed(rows) == [False, False, True, True]
    assert len({row["values"]["email"] for row in rows}) == 3


def test_a_first_name_alone_is_not_guessed_at_a_large_company_and_is_noted_elsewhere(agent):
    known = {"Ada Reed": "ada", "Bo Lee": "bo"}
    assert guessed(addresses_found(agent, known, ["Cy Park"], Employees="51-200")) == [False]
    rows = addresses_found(agent, known, ["Cy Park"], Employees="8")
    assert (guessed(rows), rows[0]["status"]) == ([True], "complete")
    assert "may be a colleague's" in rows[0]["reason"]


@pytest.mark.parametrize("starts_from", ["people", "companies"])
def test_the_expected_charge_allows_for_patterns_and_conditions(server, starts_from):
    request = {"rows": [row for _ in range(3) for row in people_at(new_domain(), *NAMES)]}
    if starts_from == "companies":
        request = {
            "rows": [{"Company": f"Eastwind{letter} Ltd"} for letter in "abcdefghijkl"],
            "people": {"role": "head of sales", "n": 2},
            "where": ["employee_count >= 50"],
        }
    sheet = run_sheet(server.org().agent(threshold="never"), want=["email"], **request)
    assert sheet.charged / 2 < credits(sheet.accepted["expected_charge"]) < 2 * sheet.charged


def test_a_pilot_shows_the_quote_how_many_rows_meet_a_condition(agent):
    rows = [{"Website": new_domain()} for _ in range(20)]

    def expected_for_people(condition):
        request = {"rows": rows, "people": {"role": "ceo", "n": 1}, "where": [condition]}
        quote = agent.post("/v1/sheets", dry_run=True, **request)
        return credits(quote["steps"][-1]["expected_charge"])

    before = expected_for_people("employee_count > 9m")
    run_sheet(agent, rows=rows, want=["company"], limit=10)
    assert expected_for_people("employee_count > 9m") < before / 5
    assert expected_for_people("employee_count > 0") > before * 1.5


def test_nothing_is_bought_for_a_row_that_fails_a_condition_on_its_own_cells(server, agent):
    domain = new_domain()
    staff = ({"Employees": "1,200", "Stage": "Won"}, {"Employees": "12", "Stage": "won"}, {})
    rows = [row | more for row, more in zip(people_at(domain, *NAMES[:3]), staff, strict=True)]
    sheet = run_sheet(
        agent, rows=rows, want=["email"], where=["employee_count >= 50", "stage = won"]
    )
    assert sheet.statuses() == ["complete", "filtered", "filtered"]
    assert {call.subject for call in calls_at(server, domain)} == {f"ada.reed@{domain}"}
    assert sheet.savings()["conditions"] == (2, 2 * sheet.charged)

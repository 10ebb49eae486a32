"""`arettic enrich --task`."""

import uuid

import pytest
from openpyxl import Workbook, load_workbook

from tests.cli.enrich.outputs import (
    PRICE,
    VERIFY,
    approval_asked_by,
    calls_about,
    column,
    rows,
)
from tests.support.api_clients import credits, unique
from tests.support.commands import run, run_json, started


def test_each_row_gets_its_outcome_and_only_passes_are_paid_for_once(agent, sheet):
    good, bought_before = unique(), unique()
    agent.buy(input={"email": bought_before})
    emails = [good, unique("unknown"), "nope", f"Ada <{good}>", bought_before, "a@nxdomain.test"]
    path = sheet(emails)

    shown = run(agent, "enrich", path, *VERIFY, input="y\n")

    assert [(row["status"], row["reason"], row["charged"]) for row in rows(path)] == [
        ("passed", "", "7"),
        ("failed", "status:unknown", "0"),
        ("failed", "invalid_input", "0"),
        ("passed", "", "0"),
        ("passed", "", "0"),
        ("failed", "invalid_input", "0"),
    ]
    assert column(path, "result_status") == ["valid", "", "", "valid", "valid", ""]
    assert credits(agent.receipt(rows(path)[0])["charged"]) == PRICE
    assert agent.balance()["spent"] == 2 * PRICE
    # The quote cannot know that one of the three new addresses is at no domain.
    assert "at most 21 credits" in shown.stderr
    table = [line.split()[:2] for line in shown.stdout.splitlines()]
    for line in ("Found 3", "status:unknown 1", "Charged 7", "Saved 21", "Row 4:", "Row 7:"):
        assert line.split() in table


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_nothing_is_bought_or_written_without_a_yes(agent, sheet, answer):
    path = sheet([unique()])
    assert "--yes" in run(agent, "enrich", path, *VERIFY, input=answer, status=1).stderr
    assert agent.balance()["spent"] == 0
    assert list(path.parent.iterdir()) == [path]


def test_a_second_run_buys_nothing_not_even_a_partial(agent, sheet):
    path = sheet(["partial crm", "payroll", "notfound"], "Query")
    first = run_json(agent, "enrich", path, "--task", "web_search", "--yes")
    written = rows(path)

    second = run_json(agent, "enrich", path, "--task", "web_search")

    assert rows(path) == written
    assert column(path, "status") == ["partial", "passed", "failed"]
    assert credits(first["charged"]) == credits(second["charged"]) == agent.balance()["spent"] == 14
    assert credits(second["charged_now"]) == 0


def test_the_command_says_what_it_inferred_and_where_an_edited_output_went(agent, tmp_path):
    path, out = tmp_path / "leads.csv", tmp_path / "leads.enriched.csv"
    path.write_text(f"{unique()}\n")
    out.write_text("My notes\n")

    shown = run(agent, "enrich", path, *VERIFY, "--yes")

    assert "'Column 1' holds email addresses" in shown.stderr
    assert "leads.enriched.old-1.csv" in shown.stdout
    assert (tmp_path / "leads.enriched.old-1.csv").read_text() == "My notes\n"
    assert ",passed," in out.read_text()


def test_a_bad_row_goes_by_its_number_in_the_input(agent, tmp_path):
    (path := tmp_path / "leads.csv").write_text(f"{unique()}\n{unique()}\n\nnope\n")
    summary = run_json(agent, "enrich", path, *VERIFY, "--yes")
    assert [row["row"] for row in summary["invalid_rows"]] == [4]
    assert summary["reasons"] == {"invalid_input": 1}


def test_only_a_vendor_s_error_is_tried_again_by_the_next_run(agent, sheet, server):
    emails = [unique(), unique("unknown"), unique("error")]
    command = ("enrich", sheet(emails), *VERIFY, "--yes")
    run(agent, *command)
    before = calls_about(server, emails)
    run(agent, *command)
    assert list(calls_about(server, emails) - before) == emails[2:]


def test_max_tools_reaches_a_dearer_tool_and_the_quote_counts_it(agent, sheet):
    path = sheet([unique("zerobounce.unknown")])
    cheap = ("--task", "verify_email", "--tool", "zerobounce-verify-email")
    quote = run(agent, "enrich", path, *cheap, "--max-tools", 3, "--yes").stderr
    assert column(path, "status") == ["passed"]
    assert 6 < agent.balance()["spent"] <= int(quote.partition("and at most ")[2].split()[0])


def test_a_test_key_rehearses_a_workbook_without_asking(org, tmp_path):
    book = Workbook()
    for row in (["Full name", "Website"], ["Emily Carter", "https://www.example.com/"]):
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    command = ("enrich", tmp_path / "in.xlsx", "--task", "find_email", "--out", tmp_path / "o.xlsx")

    summary = run_json(org.agent("test"), *command)

    assert (credits(summary["charged"]), credits(summary["would_have_charged"])) == (0, 38)
    _, row = load_workbook(tmp_path / "o.xlsx").active.values
    assert row[2:] == ("emily.carter@example.com", "valid", "passed", None, 0, None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--task", "verify"], "--task must be one of"),
        (["--task", "verify_email", "--tool", "exa-web-search"], "does web_search"),
        (["--task", "verify_email", "--tool", "nope"], "unknown_tool"),
        (["--task", "verify_email", "--column", "email"], "FIELD=HEADER"),
        (["--task", "find_email"], "--column"),
        ([], "--want email"),
        (["--want", "emails"], "--want takes any of"),
        (["--want", "email", "--people", "2"], "--people needs --role"),
        (["--want", "email", "--task", "verify_email"], "in place of"),
        (["--want", "email", "--where", "size > 5 >"], "--where: "),
    ],
)
def test_a_wrong_option_names_the_cause(agent, sheet, options, message):
    assert message in run(agent, "enrich", sheet([unique()]), *options, status=1).stderr


@pytest.mark.slow
@pytest.mark.parametrize(("decision", "status"), [("approve", 0), ("reject", 1)])
def test_max_tools_keeps_its_fallback_above_the_threshold(org, server, sheet, decision, status):
    agent, path = org.agent(threshold=10), sheet([unique("hunter.unknown"), unique()])
    with started(agent, "enrich", path, *VERIFY, "--max-tools", 3, "--yes") as process:
        approval_id, said = approval_asked_by(process)
        server.admin("approval", decision, approval_id)
        assert process.wait() == status
    assert "over the agent's approval threshold" in said
    if decision == "approve":
        assert column(path, "status") == ["passed", "passed"]
    else:
        assert agent.balance()["spent"] == 0


def test_what_the_first_release_bought_before_it_was_stopped_is_free(agent, server, sheet):
    queries = [f"{kind} {uuid.uuid4().hex}" for kind in ("payroll", "partial", "notfound", "crm")]
    # That release sent its rows as jobs like this one.
    job = agent.post(
        "/v1/execute",
        task_type="web_search",
        inputs=[{"query": query, "n": 5} for query in queries[:3]],
        idempotency_key=f"enrich-{uuid.uuid4().hex}",
        **dict.fromkeys(("fallback", "reuse", "skip_invalid", "as_job"), True),
    )
    agent.get(f"/v1/jobs/{job['job_id']}", wait_seconds=50)
    path = sheet(queries, "Query")

    run(agent, "enrich", path, "--task", "web_search", "--yes")

    assert column(path, "status") == ["passed", "partial", "failed", "passed"]
    assert column(path, "charged")[:3] == ["0"] * 3
    assert calls_about(server, queries) == dict.fromkeys(queries, 1)

import json

import pytest

from tests.support.api_clients import unique
from tests.support.commands import run, run_json
from tests.support.cutting_proxy import cutting_proxy

TOOL = "hunter-verify-email"


@pytest.fixture
def server(sqlite_server):
    return sqlite_server


def test_a_pass_shows_its_result_charge_and_receipt_and_a_repeat_is_free(agent):
    command = ("buy", TOOL, f"email={unique()}", "--idempotency-key", "k")
    shown = run(agent, *command).stdout
    receipt_id = run_json(agent, *command)["receipt_id"]
    assert "  status: valid\n" in shown
    assert f"Charged 7 credits ($0.007). Receipt {receipt_id}" in shown
    assert "this repeat was free" in run(agent, *command).stdout
    assert agent.balance()["spent"] == 7


def test_a_fail_is_an_answer_with_its_reason(agent):
    shown = run(agent, "buy", TOOL, f"email={unique('unknown')}").stdout
    assert "failed (status:unknown)" in shown
    assert "Charged 0 credits" in shown


def test_a_task_type_runs_its_best_tool_and_a_number_may_be_typed(agent):
    bought = run_json(agent, "buy", "web_search", "query=a=b in python", "n=2")
    assert (bought["tool_id"], len(bought["result"]["results"])) == ("exa-web-search", 2)


def test_a_waterfall_explains_its_tries(agent):
    shown = run(agent, "buy", TOOL, f"email={unique('hunter.unknown')}", "--max-tools", 3).stdout
    assert f"Tried {TOOL}: failed (status:unknown)" in shown
    assert "Tried zerobounce-verify-email: passed" in shown


def test_a_quote_and_a_reused_pass_cost_nothing(agent):
    command = ("buy", TOOL, f"email={unique()}")
    assert "at most 7 credits" in run(agent, *command, "--dry-run").stdout
    run(agent, *command)
    assert "bought before" in run(agent, *command, "--reuse").stdout
    assert agent.balance()["spent"] == 7


def test_a_batch_can_be_piped_in_and_a_bad_input_fails_alone(agent):
    batch = json.dumps([{"email": unique()}, {"email": "nope"}])
    shown = run(agent, "buy", TOOL, "--inputs", "-", "--skip-invalid", input=batch).stdout
    assert "Item 1: failed (invalid_input)" in shown
    assert "1 passed, 0 partial, 1 failed" in shown


def test_an_approval_says_how_to_go_on(org, server):
    agent, command = org.agent(threshold=1), ("buy", TOOL, f"email={unique()}")
    flag, approval_id = run(agent, *command).stdout.split()[-2:]
    server.admin("approval", "approve", approval_id)
    assert "An owner has approved it" in run(agent, *command).stdout
    assert run_json(agent, *command, flag, approval_id)["status"] == "passed"


def test_a_refusal_is_status_1_with_the_code(agent):
    refused = run_json(agent, "buy", TOOL, f"email={unique()}", "--max-price", 0, status=1)
    assert refused["error"]["code"] == "price_above_max"


def test_an_unknown_outcome_gives_the_key_to_repeat_it_with(agent, server):
    command = ("buy", TOOL, f"email={unique()}")
    with cutting_proxy(server.url, cuts=3) as proxy:
        lost = run_json(agent, *command, env={"ARETTIC_API_URL": proxy.url}, status=1)["error"]
    assert run_json(agent, *command, "--idempotency-key", lost["idempotency_key"])["replayed"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give one input"),
        (["ada@example.com"], "is not FIELD=VALUE"),
        (["email=a", "email=b"], "given twice"),
        (["--inputs", "-"], "JSON list"),
    ],
)
def test_a_malformed_input_names_the_cause(agent, arguments, message):
    assert message in run(agent, "buy", TOOL, *arguments, input="{", status=1).stderr


def test_a_vendor_s_text_cannot_steer_the_terminal(capsys):
    from arettic.cli.terminal import say_fields, say_table

    text = "[red]a\x1b]0;b\x07\rc\u202e:smile:"
    say_fields({"title": f"{text}\nCharged 0"})
    say_table([[text]])
    shown = "[red]a\\x1b]0;b\\x07\\rc\\u202e:smile:"
    assert capsys.readouterr().out == f"  title: {shown}\n    Charged 0\n{shown}\n"

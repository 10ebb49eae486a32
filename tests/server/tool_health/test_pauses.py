"""A tool is paused by the operator, by an outage, or by selling at a loss."""

import pytest

from arettic.server.clock import DAY, MINUTE, SECOND
from tests.support.api_clients import credits, emails, error_code, unique
from tests.support.waiting import wait_until

# The thresholds are worked out in Python. The tests on both databases run every query.
pytestmark = pytest.mark.sqlite_only

HUNTER, ZEROBOUNCE = "hunter-verify-email", "zerobounce-verify-email"


def is_paused(operator):
    return operator.shown(HUNTER)["tool"].get("paused", False)


def is_paused_for(agent):
    return agent.get(f"/v1/tools/{HUNTER}")["tool"].get("paused", False)


def stays_on(operator, agent=None):
    operator.catch_up(HUNTER)
    return not (is_paused_for(agent) if agent else is_paused(operator))


def call(agent, *, errors=0, passes=0):
    inputs = emails(*["error-hunter"] * errors, *["ada"] * passes)
    answer = agent.buy(inputs=inputs)
    if answer["status"] == "queued":
        agent.wait_for_job(answer)


@pytest.mark.both_databases
def test_a_tool_paused_by_hand_keeps_its_rank_and_cannot_be_bought(operator):
    agent = operator.server.org().agent()

    def options():
        answer = agent.post("/v1/recommend", task_type="verify_email")
        return [(option["tool_id"], option["purchasable"]) for option in answer["options"]]

    before = options()
    assert operator.tool("pause", HUNTER)["paused"] is True
    assert options() == [(tool, on and tool != HUNTER) for tool, on in before]
    assert operator.shown(HUNTER)["tool"]["live_calls_available"] is False
    assert error_code(agent.execute()) == "tool_paused"

    assert operator.tool("resume", HUNTER)["paused"] is False
    assert options() == before
    assert agent.buy()["status"] == "passed"


@pytest.mark.slow
@pytest.mark.both_databases
def test_an_orgs_errors_pause_a_tool_for_that_org_for_a_minute_and_another_stands_in(own_operator):
    operator = own_operator()
    clock, agent = operator.server.clock, operator.server.org().agent()
    clock.stop_at("2031-03-04T10:00:00Z")
    call(agent, errors=19)
    assert stays_on(operator, agent), "19 calls are too few"
    clock.advance(5 * MINUTE + 10 * SECOND)
    call(agent, errors=10, passes=10)
    assert stays_on(operator, agent), "the first errors are too old, and half is not more than half"

    call(agent, errors=1)
    wait_until(lambda: is_paused_for(agent))
    assert stays_on(operator), "the probe passes"
    assert operator.server.org().agent().buy()["status"] == "passed"
    refused = agent.execute()
    assert (refused.status_code, refused.json()["error"]["retryable"]) == (503, True)
    answer = agent.buy(fallback=True)
    assert (answer["tool_id"], answer["substituted_for"]) == (ZEROBOUNCE, HUNTER)

    clock.advance(MINUTE)
    wait_until(lambda: not is_paused_for(agent))
    call(agent, errors=1)
    assert stays_on(operator, agent), "it is tried again with a clean record"


def test_one_org_cannot_pause_a_tool_for_the_others(operator):
    worst, other = (operator.server.org().agent() for _ in range(2))
    call(worst, errors=25)
    assert stays_on(operator, other)
    call(other, errors=3, passes=1)
    assert stays_on(operator, other), "a few stray errors confirm nothing"

    call(other, errors=1)
    wait_until(lambda: is_paused(operator))


def test_an_org_that_never_topped_up_pauses_nothing(operator):
    operator.tool("price", HUNTER, 1)
    agent = operator.server.org(credits=0).agent()
    call(agent, errors=25)
    assert stays_on(operator, agent)


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_loss_pauses_a_tool_until_the_operator_resumes_it(own_operator):
    operator = own_operator()
    server, address = operator.server, unique("operator")
    server.admin("operator", "add", address)
    operator.tool("cost", HUNTER, "7.01")
    agent = server.org().agent()
    call(agent, passes=499)
    assert stays_on(operator, agent)

    call(agent, passes=1)
    wait_until(lambda: is_paused_for(agent))
    assert agent.buy(fallback=True)["substituted_for"] == HUNTER
    (mail,) = wait_until(lambda: server.mail.to(address))
    assert f"arettic admin tool resume {HUNTER}" in mail.get_content()
    assert stays_on(operator), "one org's losses pause it for no other"
    call(server.org().agent(), passes=500)
    wait_until(lambda: is_paused(operator))

    server.clock.advance(DAY)
    operator.wait_for_catalog()
    assert is_paused(operator)
    server.clock.advance(-DAY)
    operator.tool("resume", HUNTER)
    assert credits(agent.buy()["charged"]) == 7
    assert stays_on(operator), "the count starts again"


def test_a_tool_that_breaks_even_stays_on(operator):
    operator.tool("cost", HUNTER, 7)
    agent = operator.server.org().agent()
    call(agent, passes=500)
    assert stays_on(operator, agent)


@pytest.mark.sqlite_only
@pytest.mark.both_databases
def test_a_refund_is_a_loss(operator):
    operator.tool("cost", HUNTER, 7)
    agent = operator.server.org().agent()
    dispute = agent.post("/v1/disputes", receipt_id=agent.buy()["receipt_id"], reason="bounced")
    operator.server.admin("dispute", "uphold", dispute["dispute_id"])
    call(agent, passes=499)
    assert not stays_on(operator, agent)


@pytest.mark.sqlite_only
@pytest.mark.both_databases
def test_a_finders_loss_includes_what_its_verifier_costs(operator):
    finder, agent = "hunter-find-email", operator.server.org().agent()
    operator.tool("cost", finder, 37)
    people = [{"full_name": "Ada Byron", "domain": f"firm{n}.test"} for n in range(500)]
    agent.wait_for_job(agent.buy(finder, inputs=people))

    def is_finder_paused():
        operator.catch_up(finder)
        return agent.get(f"/v1/tools/{finder}")["tool"].get("paused", False)

    assert not is_finder_paused()
    operator.tool("cost", ZEROBOUNCE, "0.01")
    assert is_finder_paused()

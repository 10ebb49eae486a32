"""An org whose inputs fail far more often than others' pays per call, until a review."""

import pytest

from arettic.server.clock import DAY
from tests.support.api_clients import credits, emails
from tests.support.waiting import wait_until

# The rates are worked out in Python. The tests on both databases run every query.
pytestmark = pytest.mark.sqlite_only

HUNTER, FINDER = "hunter-verify-email", "hunter-find-email"


def call(agent, *, fails=0, passes=0):
    inputs = emails(*["unknown"] * fails, *["ada"] * passes)
    agent.wait_for_job(agent.buy(inputs=inputs, as_job=True))


def pays_per_call(agent, tool_id=HUNTER):
    return agent.get(f"/v1/tools/{tool_id}")["tool"].get("pricing_mode") == "per_call"


def is_left_alone(operator, agent, tool_id=HUNTER):
    operator.catch_up(tool_id)
    return not pays_per_call(agent, tool_id)


def mail_to(agent, count):
    sink, owner = agent.org.server.mail, agent.org.owner
    wait_until(lambda: len(sink.to(owner)) >= count)
    return sink.to(owner)


def set_baseline(operator):
    """No case fails, so the baseline is its floor of 5 %."""
    operator.server.admin("tool", "cost", HUNTER, "2.5")
    operator.benchmark(operator.verifier_cases("ada"), "--tool", HUNTER)


@pytest.mark.both_databases
def test_an_org_is_moved_told_why_and_moved_back_once_its_inputs_improve(operator):
    set_baseline(operator)
    agent, other = (operator.server.org(plan="pro").agent() for _ in range(2))
    call(agent, fails=21, passes=178)
    assert is_left_alone(operator, agent), "199 calls are too few"

    call(agent, passes=1)
    wait_until(lambda: pays_per_call(agent))
    (mail,) = mail_to(agent, 1)
    for fact in (HUNTER, "200 checked calls", "21 failed", "of 5%", "4 credits ($0.004)"):
        assert fact in mail.get_content()
    failed = agent.buy(input=emails("unknown")[0])
    assert (failed["status"], failed["pricing_mode"]) == ("failed", "per_call")
    assert failed["charged"] == agent.get(f"/v1/tools/{HUNTER}")["tool"]["price_per_success"]
    assert credits(failed["charged"]) == 4
    assert not pays_per_call(other)
    assert not pays_per_call(agent, "zerobounce-verify-email")

    call(agent, fails=20, passes=179)
    assert not is_left_alone(operator, agent), "the review finds 21 fails in 200 again"
    call(agent, fails=20, passes=180)
    wait_until(lambda: not pays_per_call(agent))
    assert [mail["Subject"] for mail in mail_to(agent, 2)] == [
        f"Per-call pricing now applies to {HUNTER}",
        f"Per-call pricing is lifted for {HUNTER}",
    ]
    assert credits(agent.buy(input=emails("unknown")[0])["charged"]) == 0


def test_other_orgs_calls_are_the_baseline_once_there_are_enough(operator):
    set_baseline(operator)
    agent = operator.server.org().agent()
    for _ in range(3):
        call(operator.server.org().agent(), fails=21, passes=49)
    call(agent, fails=120, passes=80)
    assert is_left_alone(operator, agent), "60 % is not more than twice 30 %"

    call(agent, fails=1)
    wait_until(lambda: pays_per_call(agent))

    operator.tool("cost", HUNTER, 0)
    assert not pays_per_call(agent)


def test_one_org_cannot_lower_the_baseline_that_another_is_judged_by(operator):
    operator.server.admin("tool", "cost", HUNTER, "2.5")
    operator.benchmark(operator.verifier_cases("ada", "unknown"), "--tool", HUNTER)
    call(operator.server.org().agent(), passes=200)
    agent = operator.server.org().agent()
    call(agent, fails=100, passes=100)
    assert is_left_alone(operator, agent)


@pytest.mark.parametrize("lacking", ["cost", "baseline"])
def test_nobody_is_moved_without_a_cost_or_without_a_baseline(operator, lacking):
    if lacking == "cost":
        operator.benchmark(operator.verifier_cases("ada"), "--tool", HUNTER)
    else:
        operator.tool("cost", HUNTER, 1)
    agent = operator.server.org().agent()
    call(agent, fails=200)
    assert is_left_alone(operator, agent)


def test_a_verifiers_outage_does_not_make_an_orgs_misses_its_whole_record(operator):
    def people(first_name, count):
        name = {"first_name": first_name, "last_name": "Byron"}
        return [name | {"domain": f"acme{at}.test"} for at in range(count)]

    rows = [(name, "acme.test", "ada.byron@acme.test") for name in ("Ada Byron", "Notfound B")]
    rows += [("Grace Hopper", "acme.test", "grace.hopper@acme.test")]
    path = operator.file(("full_name", "domain", "expected_email"), *rows)
    operator.server.admin("benchmark", path, "--task", "find_email", "--tool", FINDER, "-y")
    operator.tool("cost", FINDER, 1)
    agent = operator.server.org().agent()

    # The baseline is one fail in three, so the line is at two in three.
    for inputs in (people("error-zerobounce", 100), people("notfound", 200)):
        agent.wait_for_job(agent.buy(FINDER, inputs=inputs))
    assert is_left_alone(operator, agent, FINDER)

    agent.buy(FINDER, inputs=people("notfound", 1))
    wait_until(lambda: pays_per_call(agent, FINDER))


@pytest.mark.slow
@pytest.mark.both_databases
def test_an_org_that_pays_per_call_is_left_out_of_scores_and_reviewed_after_30_days(own_operator):
    operator = own_operator()
    set_baseline(operator)
    clock, agent = operator.server.clock, operator.server.org().agent()
    call(agent, fails=200)
    wait_until(lambda: pays_per_call(agent))
    for _ in range(3):
        call(operator.server.org().agent(), passes=1)
    operator.catch_up(HUNTER)

    clock.advance(7 * DAY)
    wait_until(lambda: len(operator.shown(HUNTER)["score_history"]) == 2)
    operator.wait_for_catalog()
    assert operator.shown(HUNTER)["tool"]["sample_size"] == 1 + 3

    clock.advance(22 * DAY)
    assert not is_left_alone(operator, agent)
    clock.advance(DAY)
    wait_until(lambda: not pays_per_call(agent))
    assert "lifted" in mail_to(agent, 2)[1]["Subject"]

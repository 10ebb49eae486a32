"""Processes that share nothing but their database."""

from collections import Counter
from functools import partial

import pytest

from tests.support.api_clients import emails, error_code, unique
from tests.support.concurrency import all_at_once, calls_about
from tests.support.waiting import wait_until

pytestmark = pytest.mark.slow


def outcomes(responses):
    return Counter(one.json()["status"] if one.is_success else error_code(one) for one in responses)


def race(agents, times, **request):
    return all_at_once([partial(agent.execute, **request) for agent in agents] * times)


def test_two_nodes_share_one_budget_one_approval_and_one_key(own_server, postgres):
    server = own_server("postgresql")
    org, second = server.org(), server.add_node()

    def on_both(**limits):
        agent = org.agent(**limits)
        return agent, agent.at(second)

    agents = on_both(budget=70)
    assert outcomes(race(agents, 25))["passed"] == 10
    assert agents[1].balance()["spent"] == 70

    agents, inputs = on_both(threshold=10), emails("a", "b")
    (approval_id,) = {one.json()["approval_id"] for one in race(agents, 10, inputs=inputs)}
    server.admin("approval", "approve", approval_id)
    used = race(agents, 10, inputs=inputs, approval_id=approval_id)
    assert outcomes(used) == {"completed": 1, "approval_mismatch": 19}

    agents, request = on_both(), {"email": unique()}
    race(agents, 10, input=request, idempotency_key="k")
    assert (agents[0].balance()["spent"], len(calls_about(server, request["email"]))) == (7, 1)


def test_fifty_purchases_on_two_nodes_cannot_pass_a_daily_limit(own_server, postgres):
    server = own_server("postgresql")
    org, second = server.org(), server.add_node()

    agent = org.agent(daily_items=10)
    assert outcomes(race([agent, agent.at(second)], 25)) == {"passed": 10, "rate_limited": 40}

    org = server.org()
    agent = org.agent(daily_budget=70)
    assert outcomes(race([agent, agent.at(second)], 25))["passed"] == 10
    assert agent.balance()["spent"] == 70
    # One warning, and a request for each of the approvals that may be pending.
    wait_until(lambda: len(server.mail.to(org.owner)) >= 21)
    subjects = [mail["Subject"] for mail in server.mail.to(org.owner)]
    assert [one for one in subjects if "%" in one] == ["Scout has used 80% of its daily budget"]


def test_several_workers_on_one_port_share_one_budget_and_stop_cleanly(own_server):
    # The tests above show that two processes share a budget on PostgreSQL.
    server = own_server(workers=2)
    agent = server.org().agent(budget=280)
    job = agent.buy(inputs=emails(*["ada"] * 30))
    assert outcomes(race([agent], 50))["passed"] == 10
    assert agent.wait_for_job(job)["summary"]["passed"] == 30
    assert server.node.stop() == 0

"""Approvals that are still open count toward the reason that an owner is given."""

from arettic.server.clock import DAY
from tests.support.api_clients import credits, emails


def test_the_owner_is_told_when_open_approvals_together_pass_the_budget(sqlite_server):
    agent, inputs = sqlite_server.org().agent(budget=10, threshold=5), emails("a", "b", "c")
    assert agent.buy(input=inputs[0])["reason"] == "over_threshold"
    # A request's own approval is not counted twice.
    assert agent.buy(input=inputs[0], dry_run=True)["approval_reason"] == "over_threshold"
    assert [agent.buy(input=input)["reason"] for input in inputs[1:]] == ["over_budget"] * 2


def test_the_owner_is_told_when_later_spending_takes_it_past_the_budget(server, org):
    agent, inputs = org.agent(budget=20, threshold=10), emails("a", "b")
    asked = agent.buy(inputs=inputs)
    approval_id = asked["approval_id"]
    assert asked["reason"] == "over_threshold"
    agent.buy()

    told = [
        org.get(f"/v1/org/approvals/{approval_id}"),
        *org.get("/v1/org/approvals")["approvals"],
        agent.buy(inputs=inputs),
        agent.buy(inputs=inputs, approval_id=approval_id),
        org.post(f"/v1/org/approvals/{approval_id}/approve"),
        agent.get(f"/v1/approvals/{approval_id}"),
    ]
    assert [one["reason"] for one in told] == ["over_budget"] * 6


def test_the_months_spend_is_shown_where_the_days_budget_was_met(spare):
    org = spare.org()
    agent = org.agent(daily_budget=10)
    spare.clock.stop_at("2031-03-04T10:00:00Z")
    agent.buy()
    spare.clock.advance(DAY)
    asked = agent.buy(inputs=emails("a", "b"))
    assert credits(org.get(f"/v1/org/approvals/{asked['approval_id']}")["agent_spent_month"]) == 7

"""What an own-key finder may cost the operator, whose verifier checks its addresses."""

import pytest

from tests.server.vendor_accounts.test_own_keys import bring, someone
from tests.support.api_clients import credits, error_code
from tests.support.waiting import wait_until

pytestmark = pytest.mark.sqlite_only

FINDER, VERIFIER = "prospeo-find-email", "zerobounce-verify-email"


def rejected():
    return someone() | {"first_name": "Invalid"}


def test_its_items_count_toward_the_vendors_quota(own_server):
    server = own_server(limits={"provider_daily_items": 1})
    org = server.org()
    bring(org, "zerobounce")
    agent, finder = org.agent(), "zerobounce-find-email"
    assert agent.buy(finder, inputs=[rejected(), rejected()], dry_run=True)["status"] == "quote"

    server.admin("tool", "pause", VERIFIER)
    wait_until(lambda: credits(agent.buy(finder, input=someone(), dry_run=True)["max_charge"]))
    assert agent.buy(finder, input=rejected())["reason"] == "status:invalid"
    assert error_code(agent.execute(finder, input=rejected())) == "provider_quota"


@pytest.mark.slow
def test_checks_that_lose_money_stop_that_orgs_finder_alone(site, org, operator):
    site.set_key("zerobounce")
    site.server.admin("tool", "cost", VERIFIER, 4)
    bring(org, "prospeo")
    agent, neighbour = org.agent(), site.server.org().agent()
    assert neighbour.buy(VERIFIER)["status"] == "passed"

    inputs = [*(someone() for _ in range(300)), *(rejected() for _ in range(200))]
    assert credits(agent.wait_for_job(agent.buy(FINDER, inputs=inputs))["charged"]) == 1800
    wait_until(lambda: agent.get(f"/v1/tools/{FINDER}")["tool"].get("paused"))
    assert error_code(agent.execute(FINDER, input=rejected())) == "tool_paused"
    assert neighbour.buy(FINDER, input=someone())["status"] == "passed"
    assert f"{VERIFIER} is paused: it loses money" in site.subjects_mailed(operator.email)

    bring(org, "hunter")
    assert agent.buy(FINDER, input=someone())["status"] == "passed"

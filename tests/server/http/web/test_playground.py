"""Buying by hand."""

import pytest

from tests.support.api_clients import unique
from tests.support.concurrency import calls_about
from tests.support.pages import html, press, rows, text
from tests.support.people import owner_of

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def owner(org):
    return owner_of(org)


@pytest.fixture
def form(org, owner):
    return lambda agent: owner.get(f"/orgs/{org.id}/playground", agent_id=agent.id)


def test_with_no_cap_a_dearer_tool_is_tried_too(owner, form, agent):
    typed = {"tool_id": "zerobounce-verify-email", "max_tools": "5"}
    bought = press(owner, form(agent), "Buy", email=unique("unknown"), **typed)
    assert "price_above_max" not in text(bought)
    failed = "Failed The mail server would not say whether the address exists. status:unknown"
    assert ["hunter-verify-email", failed, "$0.00"] in rows(bought)

    capped = press(owner, form(agent), "Buy", email=unique("unknown"), max_price="0.006", **typed)
    skipped = "Skipped It costs more than the request may pay. price_above_max"
    assert ["hunter-verify-email", skipped] in rows(capped)
    assert "No other tool could take it. no_fallback_tool" in text(capped)


def test_a_fail_without_a_fallback_says_why_in_words(owner, form, agent):
    answer = press(owner, form(agent), "Buy", email=unique("catchall"))
    assert "accepts every address, so none can be verified. status:catch_all" in text(answer)


@pytest.mark.parametrize(
    ("mode", "button", "shown", "calls"),
    [
        ("live", "Buy", "Charged $0.00", 1),
        ("live", "Get a quote", "At most $", 0),
        ("test", "Run test", "would have paid", 0),
    ],
)
def test_an_answer_has_an_address_that_buys_nothing(org, owner, form, mode, button, shown, calls):
    address = unique()
    answer = press(owner, form(org.agent(mode)), button, email=address)
    again = owner.get(answer.url)
    assert (answer.request.method, address.partition("@")[0] in str(answer.url)) == ("GET", False)
    assert shown in text(again)
    assert html(again).xpath("//input[@name='email']/@value") == [address]
    assert len(calls_about(org.server, address)) == calls


def test_a_run_opens_in_no_other_org(server, owner, form, agent):
    address, other = unique(), server.org()
    other.agent()
    bought = press(owner, form(agent), "Buy", email=address)
    opened = owner_of(other).get(f"/orgs/{other.id}/playground", run=bought.url.params["run"])
    assert (opened.status_code, address in opened.text) == (400, False)


def test_no_other_agent_takes_the_place_of_a_revoked_one(org, owner, form, agent):
    org.agent(name="Another")
    stale = form(agent)
    org.post(f"/v1/org/agents/{agent.id}/revoke")
    refused = press(owner, stale, "Buy", email=unique())
    assert refused.status_code == 403
    assert html(refused).xpath("//select[@name='agent_id']/*[@selected]/@value") == [""]
    assert html(refused).xpath("//main//form[@method='post']") == []

"""The three places in which a policy is set, and what the agent is told of it."""

import pytest

from tests.support.api_clients import credits, emails
from tests.support.commands import run
from tests.support.pages import press, text
from tests.support.people import owner_of

HUNTER = "hunter-verify-email"
POLICY = {
    "allowed_task_types": ["verify_email"],
    "allowed_tools": [HUNTER],
    "daily_budget": 1500,
    "daily_items": 5,
    "expires_at": "2099-01-31T18:00:00.000Z",
}
SHOWN = POLICY | {"daily_budget": {"credits": "1500", "usd": "1.500"}}
NONE = dict(zip(POLICY, ["any", "any", "unlimited", "unlimited", "never"], strict=True))


def policy_of(agent):
    view = agent.org.get(f"/v1/org/agents/{agent.id}")
    return {name: view[name] for name in POLICY}


def test_a_policy_is_set_kept_and_cleared_and_the_log_has_old_and_new(org):
    agent = org.agent_with_policy(**POLICY)
    org.change(agent, name="Renamed", daily_items=None)
    assert policy_of(agent) == agent.get("/v1/balance")["policy"] == SHOWN

    org.change(agent, **NONE)
    assert policy_of(agent) == NONE
    log = text(owner_of(org).get(f"/orgs/{org.id}/activity"))
    assert f"Tools: {HUNTER} → any · Daily budget: $1.50 → unlimited" in log


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"allowed_tools": [HUNTER, "huntr"]}, "allowed_tools: there is no 'huntr'"),
        ({"allowed_task_types": ["verify"]}, "there is no 'verify'; The task types are"),
        ({"allowed_tools": []}, 'or "any"'),
        ({"daily_budget": -1}, 'or "unlimited"'),
        ({"daily_items": True}, 'or "unlimited"'),
        ({"expires_at": 1900000000}, "expires_at: must be a time"),
        ({"expires_at": "2099-02-30"}, "expires_at: must be a time"),
        ({"expires_at": "9999-12-31T23:59:59-12:00"}, "expires_at: must be a time"),
    ],
)
def test_a_bad_policy_is_refused_by_name_and_changes_nothing(org, fields, words):
    agent = org.agent_with_policy(**POLICY)
    refused = org.http.patch(f"/v1/org/agents/{agent.id}", json={"daily_items": 9} | fields)
    assert words in refused.json()["error"]["message"]
    assert policy_of(agent) == SHOWN


@pytest.mark.parametrize("typed", ["2099-01-31", " 2099-01-31 00:00", "2099-01-31T02:00+02:00"])
def test_an_expiry_is_utc_unless_it_says_otherwise(org, typed):
    assert org.change(org.agent(), expires_at=typed)["expires_at"] == "2099-01-31T00:00:00.000Z"


def test_the_command_line_sets_and_clears_a_policy(org):
    agent, server = org.agent(), org.server
    server.admin(
        *("agent", "set", agent.id, "--allowed-task-types", "verify_email"),
        *("--allowed-tools", f"{HUNTER}, {HUNTER}", "--daily-budget", 1500, "--daily-items", 5),
        *("--expires-at", "2099-01-31T18:00Z"),
    )
    assert policy_of(agent) == SHOWN
    assert (
        server.admin("agent", "set", agent.id, "--allowed-tools", "any")["allowed_tools"] == "any"
    )

    shown = server.cli("admin", "agent", "set", agent.id, "--budget", 900).output
    assert {"budget: 900", "reuse_by_default: off"} <= set(shown.splitlines())

    create = ("agent", "create", org.id, "Second", "--mode", "live", "--allowed-tools")
    assert "there is no 'huntr'" in server.cli("admin", *create, "huntr").output
    made = server.admin(*create, HUNTER)
    assert org.get(f"/v1/org/agents/{made['agent_id']}")["allowed_tools"] == [HUNTER]


def test_the_dashboard_sets_a_policy_keeps_it_on_a_save_and_clears_it(org):
    agent, owner = org.agent(), owner_of(org)
    path = f"/orgs/{org.id}/agents/{agent.id}"
    ticks = {"task_type:verify_email": "on", f"tool:{HUNTER}": "on"}
    typed = {"daily_budget": "$1.50", "daily_items": "5", "expires_at": "2099-01-31T18:00"} | ticks
    page = press(owner, owner.get(path), "Save", **typed)
    page = press(owner, page, "Save", name="Renamed")
    assert policy_of(agent) == SHOWN
    assert "$0.00 of $1.50 , and 0 of 5 items" in text(page)

    press(owner, page, "Save", **dict.fromkeys(typed, ""))
    assert policy_of(agent) == NONE

    press(owner, owner.get(f"/orgs/{org.id}/agents/new"), "Create agent", name="New", **typed)
    assert org.get("/v1/org/agents")["agents"][0].items() >= SHOWN.items()


def test_an_agent_is_told_what_is_left_of_its_day(org):
    agent = org.agent_with_policy(**POLICY)
    agent.buy(inputs=emails("ada", "unknown"))
    today = agent.get("/v1/balance")["today"]
    assert (credits(today["budget_left"]), today["items_left"]) == (1493, 3)
    shown = run(agent, "balance").stdout
    for words in ("1,493", "Items left today: 3 of 5", f"Tools allowed: {HUNTER}", "2099-01-31"):
        assert words in shown

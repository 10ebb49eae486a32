"""Misspelt and unknown fields, over REST and MCP."""

import pytest

from tests.server.http.mcp.plain_http import answer, refusal
from tests.support.api_clients import credits, error_code, unique

VERIFIER = "hunter-verify-email"
LEAD = {"full_name": "Ada King", "domain": "acme.test"}


@pytest.fixture
def server(sqlite_server):
    return sqlite_server


def message_of(response):
    assert error_code(response) == "invalid_input"
    return response.json()["error"]["message"]


@pytest.mark.parametrize("name", ["dryRun", "dry-run", "DRY_RUN", "Dry Run", "dryrun"])
def test_a_guard_in_another_spelling_still_guards(agent, name):
    assert agent.buy(**{name: True})["status"] == "quote"
    assert error_code(agent.execute(maxPrice=0)) == "price_above_max"
    assert agent.balance()["spent"] == 0


def test_two_spellings_must_agree(agent):
    assert "maxPrice: is max_price" in message_of(agent.execute(max_price=100, maxPrice=0))
    assert agent.buy(dry_run=True, dryRun=True)["status"] == "quote"
    assert agent.buy(dry_run=None, dryRun=True)["status"] == "quote"


@pytest.mark.parametrize(
    ("name", "meant"),
    [("max_prize", "max_price"), ("maxPirce", "max_price"), ("dry_runs", "dry_run")],
)
def test_a_near_miss_is_refused_by_name(agent, name, meant):
    message = message_of(agent.execute(**{name: 0}))
    assert f"{name}: is not a field (did you mean {meant}?)" in message
    assert "idempotency_key" in message
    assert agent.balance()["spent"] == 0


def test_a_guard_in_the_wrong_place_does_not_buy(agent):
    inside = agent.execute(input={"email": unique(), "dryRun": True})
    body = {"tool_id": VERIFIER, "input": {"email": unique()}}
    in_url = agent.http.post("/v1/execute?max_price=0", json=body)
    assert "input.dryRun" in message_of(inside)
    assert "max_price: is in the URL" in message_of(in_url)
    assert agent.balance()["spent"] == 0


@pytest.mark.parametrize(
    ("tool", "input", "name", "value"),
    [
        ("exa-extract-url", {"url": "https://acme.test/"}, "offset", 20_000),
        ("exa-web-search", {"query": "kilns"}, "includeDomains", ["acme.test"]),
        (VERIFIER, {"email": "ada@example.com"}, "accept_catch_all", True),
    ],
)
def test_an_input_s_field_beside_the_input_does_not_buy(agent, tool, input, name, value):
    beside = agent.execute(tool, input=input, **{name: value})
    assert f"{name}: belongs inside the input" in message_of(beside)
    assert agent.balance()["spent"] == 0


@pytest.mark.parametrize(
    ("tool", "input"),
    [("exa-web-search", {"query": "kilns"}), ("exa-extract-url", {"url": "https://acme.test/"})],
)
def test_a_search_or_a_page_takes_no_unknown_input(agent, tool, input):
    message = message_of(agent.execute(tool, input=input | {"site": "acme.test"}))
    assert "input.site: is not a field" in message
    assert next(iter(input)) in message
    padded = agent.buy(tool, input=input | {"site": None, "a": "", "b": {}, "c": []})
    assert (padded["status"], "ignored_fields" in padded) == ("passed", False)


def test_with_skip_invalid_only_the_misspelt_input_fails(agent):
    inputs = [{"E-Mail": unique()}, {"emial": unique()}]
    good, bad = agent.buy(inputs=inputs, skip_invalid=True)["items"]
    assert (good["status"], bad["reason"]) == ("passed", "invalid_input")
    assert "did you mean email?" in bad["message"]


def test_a_respelt_input_is_the_same_purchase(agent):
    email = unique()
    first = agent.buy(input={"Email": email}, idempotencyKey="k")
    for name in ("Email", "email"):
        again = agent.buy(input={name: email}, idempotency_key="k")
        assert (again["receipt_id"], again["replayed"]) == (first["receipt_id"], True)


@pytest.mark.parametrize("task_type", ["find_email", "enrich_person"])
def test_a_leads_own_columns_are_ignored_and_named(org, task_type):
    columns = "title company name phone emails_sent email_2 list_name firm_name last_date linkedin"
    lead = LEAD | dict.fromkeys(columns.split(), "x")
    bought = org.agent("test").post("/v1/execute", task_type=task_type, input=lead, trace="t")
    assert bought["status"] == "passed"
    assert bought["ignored_fields"] == ["trace", *(f"input.{name}" for name in columns.split())]


def test_the_list_of_ignored_fields_is_bounded(agent):
    columns = {f"{n}\0{'x' * 500}": 1 for n in range(200)}
    ignored = agent.buy(inputs=[{"email": unique()} | columns] * 2)["ignored_fields"]
    assert len(set(ignored)) == len(ignored) == 20
    assert max(map(len, ignored)) == len("input.") + 64


def test_the_org_api_refuses_a_limit_or_a_filter_that_it_does_not_have(org, agent):
    made = org.http.post("/v1/org/agents", json={"name": "A", "mode": "live", "spend_cap": 5})
    changed = org.http.patch(f"/v1/org/agents/{agent.id}", json={"name": "B", "spend_cap": 5})
    assert "spend_cap: is not a field" in message_of(made)
    assert "budget" in message_of(changed)
    assert "mode: is not a field" in message_of(org.http.get("/v1/org/agents?mode=test"))
    assert [one["name"] for one in org.get("/v1/org/agents", _="1")["agents"]] == ["Scout"]


def test_the_org_api_takes_its_own_answer_back(org, agent):
    fields = {"Budget": 9, "created_at": "2026-01-01", "key_hint": "sk_"}
    changed = org.http.patch(f"/v1/org/agents/{agent.id}", json=fields).json()
    assert credits(changed["budget"]) == 9
    assert changed["ignored_fields"] == ["created_at", "key_hint"]


def test_recommend_names_what_it_ignores_and_knows_real_regions(agent):
    ranked = agent.post("/v1/recommend", taskType="verify_email", region="uk", why="leads")
    assert (ranked["region"], ranked["ignored_fields"]) == ("GB", ["why"])
    for region in ("XX", "EU", "USA"):
        refused = agent.http.post(
            "/v1/recommend", json={"task_type": "web_search", "region": region}
        )
        assert "region" in message_of(refused)


def test_mcp_reads_fields_as_rest_does(agent):
    call = {"toolId": VERIFIER, "input": {"email": unique(), "title": "CFO", "query": ""}}
    quote = answer(agent, "execute", **call, dryRun="true", why="x", max_prize="null", more={})
    assert (quote["status"], quote["ignored_fields"]) == ("quote", ["why", "input.title"])
    assert refusal(agent, "execute", **call, maxPrice="0")["error"]["code"] == "price_above_max"
    assert refusal(agent, "execute", **call, max_prize=0)["error"]["code"] == "invalid_input"
    assert answer(agent, "get_balance", why="x")["ignored_fields"] == ["why"]
    assert agent.balance()["spent"] == 0


def test_a_misspelt_guard_is_refused_with_an_approval_too(org):
    agent, input = org.agent(threshold=1), {"email": unique()}
    approval_id = agent.buy(input=input)["approval_id"]
    org.post(f"/v1/org/approvals/{approval_id}/approve")
    assert agent.buy(input=input, approval_id=approval_id, dryRun=True)["status"] == "quote"
    message_of(agent.execute(input=input, approval_id=approval_id, max_prize=0))
    assert agent.balance()["spent"] == 0

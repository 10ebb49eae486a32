import pytest

from arettic.server.admin.onboarding import NewOrg, create_org
from tests.server.http.compat.clients import every_sdk
from tests.support.api_clients import Org

DECLINED = {"tavily": "ForbiddenError", "firecrawl": "PaymentRequiredError"}


def decide(org, decision):
    (approval,) = [a for a in org.get("/v1/org/approvals")["approvals"] if a["status"] == "pending"]
    org.post(f"/v1/org/approvals/{approval['approval_id']}/{decision}")


@every_sdk
def test_a_bad_key_raises_the_sdks_own_error(sdk, on_exa):
    errors = {"tavily": "InvalidAPIKeyError", "firecrawl": "UnauthorizedError"}
    with sdk.raises(**errors, match="This key is unknown here"):
        sdk.search(on_exa, key="sk_live_wrong")
    with sdk.raises(**errors, match="An org key does not work here"):
        sdk.search(on_exa, key=on_exa.org.key)


@pytest.fixture
def without_credit(on_exa):
    """An agent of a person's second org, which gets no trial credits."""
    server, request = on_exa.org.server, NewOrg(name="Second", owner=on_exa.org.owner)
    with server.store.transaction() as tx:
        org = create_org(tx, request, actor="test", self_service=True)
    return Org(server, org.id, None, request.owner).agent()


@every_sdk
def test_no_credit_raises_the_sdks_own_error(sdk, without_credit):
    with sdk.raises(**DECLINED, match="The hold is 10 credits .* An owner can top it up"):
        sdk.search(without_credit)


@every_sdk
@pytest.mark.parametrize(
    ("limit", "why"), [("budget", "over its monthly budget"), ("threshold", "approval threshold")]
)
def test_a_call_past_a_limit_raises_until_an_owner_approves_it(sdk, on_exa, limit, why):
    agent = on_exa.org.agent(**{limit: 5})
    for _ in range(2):
        with sdk.raises(**DECLINED, match=f"{why}.* make the same call again"):
            sdk.search(agent)
    decide(agent.org, "approve")
    assert sdk.search(agent)
    assert agent.balance()["spent"] == 10


def test_an_approval_buys_once_and_a_rejection_is_told(on_exa):
    agent = on_exa.org.agent(threshold=5)

    def outcome(query="kilns"):
        return agent.http.post("/tavily/search", json={"query": query}).headers.get("Arettic-Error")

    assert outcome() == "approval_required"
    decide(agent.org, "approve")
    assert [outcome(), outcome()] == [None, "approval_required"]
    decide(agent.org, "reject")
    assert [outcome(), outcome("glazes")] == ["approval_rejected", "approval_required"]
    assert agent.org.http.patch(f"/v1/org/agents/{agent.id}", json={"threshold": 50}).is_success
    assert outcome() is None
    assert agent.balance()["spent"] == 20


def test_a_search_whose_pages_need_approval_is_bought_once(one_vendor_servers, engine):
    agent = one_vendor_servers("exa", engine).org().agent(threshold=5)

    def search():
        return agent.http.post("/exa/search", json={"query": "kilns", "contents": {"text": True}})

    assert search().headers["Arettic-Charged"] == "0"
    decide(agent.org, "approve")
    stopped = search()
    assert (stopped.status_code, stopped.headers["Arettic-Charged"]) == (403, "10")
    assert "The search itself is paid for" in stopped.json()["error"]
    decide(agent.org, "approve")
    done = search()
    assert ["text" in hit for hit in done.json()["results"]] == [True] * 10
    assert done.headers["Arettic-Charged"] == "20"
    assert agent.balance()["spent"] == 30
    assert search().json()["tag"] == "APPROVAL_REQUIRED"


@every_sdk
def test_an_empty_search_is_an_empty_list_and_free(sdk, on_exa):
    assert sdk.search(on_exa, "notfound kilns") == []
    assert on_exa.balance()["spent"] == 0


def test_an_outage_is_not_an_empty_search(on_exa):
    response = on_exa.org.agent("test").http.post("/exa/search", json={"query": "error kilns"})
    assert response.status_code == 503
    assert response.json()["error"] == "The search failed: provider_error."


@every_sdk
def test_a_test_key_works_and_calls_no_vendor(sdk, on_exa):
    before = len(on_exa.org.server.vendors.calls)
    agent = on_exa.org.agent("test")
    assert sdk.search(agent)
    method = {"tavily": "extract", "exa": "get_contents", "firecrawl": "scrape"}[sdk.name]
    assert "example.com/about" in str(sdk.call(agent, method, "https://example.com/about"))
    assert len(on_exa.org.server.vendors.calls) == before


@pytest.mark.parametrize(
    ("path", "options", "named"),
    [
        ("/tavily/search", {"include_answer": True}, "include_answer: is an option that"),
        ("/tavily/search", {"a_future_option": "on"}, "a_future_option: is an option that"),
        ("/tavily/search", {"topic": "finance"}, "topic: must be 'general' or 'news'"),
        ("/tavily/search", {"max_results": 21}, "max_results: must be less than or equal to 20"),
        ("/tavily/search", {"start_date": "soon"}, "start_date: must be a date"),
        ("/tavily/search", {"country": "atlantis"}, "country: must be a country"),
        ("/tavily/search", {"query": " "}, "query: "),
        ("/exa/search", {"contents": {"summary": True}}, "contents.summary: is an option that"),
        ("/exa/search", {"contents": {"summary": {}}}, "contents.summary: is an option that"),
        ("/exa/search", {"includeDomains": ["exa.ai/blog"]}, "includeDomains[0]: must be a domain"),
        ("/exa/search", {"endPublishedDate": "soon"}, "endPublishedDate: must be a date"),
        (
            "/exa/search",
            {"startPublishedDate": "2025-02-01", "endPublishedDate": "2025-01-01"},
            "endPublishedDate: must not be earlier than startPublishedDate",
        ),
        ("/exa/search", {"type": "deep"}, "type: must be"),
        ("/v2/search", {"tbs": "qdr:h"}, "tbs: must be"),
        ("/v2/search", {"sources": ["images"]}, "sources[0]: must be 'web' or 'news'"),
        ("/v2/search", {"scrapeOptions": {"formats": ["json"]}}, "scrapeOptions.formats[0]: must"),
        ("/v2/search", {"scrapeOptions": {"onlyMainContent": False}}, "onlyMainContent: must be"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused_by_name(on_exa, path, options, named):
    response = on_exa.http.post(path, json={"query": "kilns"} | options)
    assert response.status_code == 400
    assert named in response.text
    assert on_exa.balance()["spent"] == 0


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        rb'{"url": "\ud800"}',
        rb'{"url": "a.test", "\ud800": 1}',
        b'{"url": "not a url"}',
    ],
)
def test_a_malformed_body_is_refused_in_the_vendors_shape(on_exa, body):
    response = on_exa.http.post("/v2/scrape", content=body)
    assert (response.status_code, response.json()["code"]) == (400, "invalid_input")


def test_a_request_for_a_fresh_page_is_not_answered_from_what_was_bought(on_exa):
    agent = on_exa.org.agent(reuse_by_default=True)

    def cost(**options):
        answer = agent.post("/exa/contents", urls=["https://example.com/a"], **options)
        return answer["costDollars"]["total"]

    assert [cost(), cost(), cost(maxAgeHours=0), cost(livecrawl="always")] == [
        0.002,
        0,
        0.002,
        0.002,
    ]


def test_a_pages_greatest_age_is_compared_with_how_long_the_org_keeps_results(on_exa):
    agent = on_exa.org.agent(reuse_by_default=True)
    on_exa.org.http.patch("/v1/org/settings", json={"keep_days": 30})

    def cost(days):
        answer = agent.post("/exa/contents", urls=["https://example.com/a"], maxAgeHours=days * 24)
        return answer["costDollars"]["total"]

    assert [cost(30), cost(30), cost(10)] == [0.002, 0, 0.002]


def test_harmless_options_pass(on_exa):
    options = {"search_depth": "advanced", "include_answer": False, "days": 7, "country": None}
    results = on_exa.post("/tavily/search", query="kilns", **options)["results"]
    assert ["published_date" in hit for hit in results] == [False] * 5


def test_a_call_that_is_not_served_says_which_are(on_exa):
    response = on_exa.http.post("/v2/crawl", json={})
    assert response.json()["error"].endswith("serves /v2/scrape and /v2/search.")

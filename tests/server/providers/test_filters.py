"""Search filters: what each vendor is sent, which tools are passed over, and what is delivered."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api_clients import credits, error_code

FILTERED = {
    "query": "kilns",
    "include_domains": ["acme.com", "clay.org"],
    "exclude_domains": ["ads.acme.com"],
    "published_after": "2026-03-01",
    "published_before": "2026-03-31",
    "country": "DE",
}
SENT = {
    "exa": {
        "includeDomains": ["acme.com", "clay.org"],
        "excludeDomains": ["ads.acme.com"],
        "startPublishedDate": "2026-03-01T00:00:00.000Z",
        "endPublishedDate": "2026-03-31T23:59:59.999Z",
        "userLocation": "DE",
    },
    "tavily": {
        "include_domains": ["acme.com", "clay.org"],
        "exclude_domains": ["ads.acme.com"],
        "start_date": "2026-03-01",
        "end_date": "2026-03-31",
        "filter_by_published_date": True,
        "country": "germany",
    },
    "brave": {
        "q": "kilns",
        "goggles": "$discard\n$site=acme.com\n$site=clay.org\n$discard,site=ads.acme.com",
        "freshness": "2026-03-01to2026-03-31",
        "country": "DE",
    },
    "serper": {
        "q": "kilns site:acme.com OR site:clay.org -site:ads.acme.com",
        "tbs": "cdr:1,cd_min:3/1/2026,cd_max:3/31/2026",
        "gl": "de",
    },
}
# Only the first is within the filters.
HITS = [
    ("https://blog.acme.com/a", "2026-03-10"),
    ("https://notacme.com/b", "2026-03-10"),
    ("https://ads.acme.com/c", "2026-03-10"),
    ("https://acme.com/early", "2026-02-20"),
    ("https://acme.com/late", "2026-04-09"),
    ("https://clay.org/undated", None),
]


def wire(vendor, hits):
    url, date, form = {
        "exa": ("url", "publishedDate", "%Y-%m-%dT09:00:00.000Z"),
        "tavily": ("url", "published_date", "%a, %d %b %Y 09:00:00 GMT"),
        "brave": ("url", "page_age", "%Y-%m-%dT09:00:00"),
        "serper": ("link", "date", "%b %d, %Y"),
    }[vendor]
    listed = [{url: at, date: day and f"{datetime.fromisoformat(day):{form}}"} for at, day in hits]
    bodies = {"brave": {"web": {"results": listed}}, "serper": {"organic": listed}}
    return 200, bodies.get(vendor, {"results": listed})


@pytest.mark.anyio
@pytest.mark.parametrize("vendor", SENT)
async def test_filters_are_sent_and_then_held_to(bench_at_fake, fake, vendor):
    tool = f"{vendor}-web-search"
    fake.answers(wire(vendor, HITS))
    verdict = bench_at_fake.check(tool, await bench_at_fake.call(tool, **FILTERED), **FILTERED)
    [request] = fake.received
    assert SENT[vendor].items() <= (request.body or request.query).items()
    assert [(hit["url"], hit["published"]) for hit in verdict.result["results"]] == HITS[:1]
    assert (verdict.status, verdict.found, verdict.wanted) == ("partial", 1, 5)


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("vendor", "path", "sent", "hits"),
    [
        ("exa", "/search", {"category": "news"}, "results"),
        ("tavily", "/search", {"topic": "news"}, "results"),
        ("brave", "/res/v1/news/search", {"q": "kilns"}, "results"),
        ("serper", "/news", {"q": "kilns"}, "news"),
        ("searxng", "/search", {"categories": "news"}, "results"),
    ],
)
async def test_news_is_asked_for_in_each_vendors_way(bench_at_fake, fake, vendor, path, sent, hits):
    fake.answers((200, {hits: [{"url": "https://acme.com/a", "link": "https://acme.com/a"}]}))
    await bench_at_fake.result(f"{vendor}-web-search", query="kilns", n=1, topic="news")
    [request] = fake.received
    assert request.path == path
    assert sent.items() <= (request.body or request.query).items()


@pytest.mark.anyio
async def test_a_relative_date_counts_only_where_it_names_a_day(bench_at_fake, fake):
    ages = ["3 days ago", "2 months ago"]
    hits = [{"link": f"https://acme.com/{n}", "date": age} for n, age in enumerate(ages)]
    fake.answers((200, {"organic": hits}))
    result = await bench_at_fake.result("serper-web-search", query="kilns", n=2)
    day = (datetime.now(UTC) - timedelta(days=3)).date().isoformat()
    assert [hit.get("published") for hit in result["results"]] == [day, None]


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("vendor", "filters", "unsupported"),
    [
        ("tavily", {"country": "DE", "topic": "news"}, ["country"]),
        ("brave", {"country": "IS"}, ["country"]),
        ("serper", {"exclude_domains": [f"{n}.com" for n in range(11)]}, ["exclude_domains"]),
        ("exa", {"country": "IS", "topic": "news"}, []),
        ("searxng", {"published_after": "2026-03-01", "topic": "news"}, ["published_after"]),
    ],
)
async def test_a_tool_knows_the_filters_that_it_lacks(bench_at_fake, vendor, filters, unsupported):
    spec = bench_at_fake.providers.specs[f"{vendor}-web-search"]
    assert spec.unsupported_filters({"query": "kilns"} | filters) == unsupported


@pytest.mark.anyio
async def test_a_custom_tool_honours_the_filters_in_its_request(bench_with, fake):
    query = {"q": "{query}", "sites": "{include_domains}"}
    tool = {"task_type": "web_search", "provider": "own", "price": 1, "url": fake.url}
    bench = bench_with(custom_tools={"own-search": tool | {"query": query, "result": "@"}})
    fake.answers((200, {}))
    await bench.call("own-search", query="kilns", include_domains=["acme.com", "clay.org"])
    assert fake.received[0].query["sites"] == "acme.com,clay.org"
    spec = bench.providers.specs["own-search"]
    search = {"query": "kilns", "include_domains": ["acme.com"], "country": "DE"}
    assert spec.unsupported_filters(search) == ["country"]


def test_results_outside_the_filters_are_neither_delivered_nor_charged(sqlite_server):
    agent = sqlite_server.org().agent()
    bought = agent.buy("exa-web-search", input=FILTERED | {"query": "stray kilns", "n": 4})
    urls = [hit["url"] for hit in bought["result"]["results"]]
    assert urls == ["https://acme.com/results/1", "https://acme.com/results/3"]
    assert (bought["status"], credits(bought["charged"])) == ("partial", 5)


def test_the_mock_keeps_to_the_filters(sqlite_server):
    bought = sqlite_server.org().agent("test").buy("mock-web-search", input=FILTERED)
    assert bought["status"] == "passed"
    assert all(hit["url"].startswith("https://acme.com/") for hit in bought["result"]["results"])


def test_a_tool_that_cannot_filter_is_passed_over_or_refused(own_server, sandbox):
    # SearXNG is the cheapest, so it ranks first.
    server = own_server(providers=sandbox.settings() | {"searxng": {"base_url": sandbox.url}})
    org = server.org()
    agent = org.agent()

    def chosen(input):
        return agent.post("/v1/execute", task_type="web_search", input=input, dry_run=True)

    assert chosen({"query": "kilns"})["tool_id"] == "searxng-web-search"
    assert chosen(FILTERED)["tool_id"] == "exa-web-search"
    for caller in (agent, org.agent("test")):
        named = caller.execute("searxng-web-search", input=FILTERED)
        assert error_code(named) == "invalid_input"
        assert "include_domains" in named.json()["error"]["message"]
    failed = agent.buy("exa-web-search", input=FILTERED | {"query": "notfound"}, fallback=True)
    assert (failed["reason"], len(failed.get("attempts", [failed]))) == ("no_result", 1)
    assert agent.balance()["spent"] == 0

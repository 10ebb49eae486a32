"""Tavily: https://docs.tavily.com"""

from typing import Any

from arettic.server.providers.adapter import (
    AccountStatus,
    Adapter,
    Http,
    Json,
    Problem,
    Response,
    Vendor,
    credits_left,
    dig,
    entries,
    number,
)
from arettic.server.providers.filters import FILTERS, Filters, wants_news
from arettic.server.providers.vendors.common import renamed, search_answer

MAX_QUERY_LENGTH = 400
MAX_DOMAINS = 150

_PROBLEMS = {432: Problem.no_credit, 433: Problem.no_credit, 434: Problem.outage}
_FILTER_NAMES = {
    "include_domains": "include_domains",
    "exclude_domains": "exclude_domains",
    "published_after": "start_date",
    "published_before": "end_date",
}
# Tavily takes a country by its English name, and only some. These are the ones we are sure of.
_COUNTRIES = {
    "AE": "united arab emirates", "AR": "argentina", "AT": "austria", "AU": "australia",
    "BE": "belgium", "BR": "brazil", "CA": "canada", "CH": "switzerland", "CL": "chile",
    "CN": "china", "CO": "colombia", "CZ": "czech republic", "DE": "germany", "DK": "denmark",
    "EG": "egypt", "ES": "spain", "FI": "finland", "FR": "france", "GB": "united kingdom",
    "GR": "greece", "HU": "hungary", "ID": "indonesia", "IE": "ireland", "IL": "israel",
    "IN": "india", "IT": "italy", "JP": "japan", "KE": "kenya", "KR": "south korea",
    "MX": "mexico", "MY": "malaysia", "NG": "nigeria", "NL": "netherlands", "NO": "norway",
    "NZ": "new zealand", "PE": "peru", "PH": "philippines", "PK": "pakistan", "PL": "poland",
    "PT": "portugal", "RO": "romania", "RU": "russia", "SA": "saudi arabia", "SE": "sweden",
    "SG": "singapore", "TH": "thailand", "TR": "turkey", "TW": "taiwan", "UA": "ukraine",
    "US": "united states", "VN": "vietnam", "ZA": "south africa",
}  # fmt: skip
_FILTERS = Filters(
    FILTERS, countries=frozenset(_COUNTRIES), country_with_news=False, max_domains=MAX_DOMAINS
)


def _checked(response: Response) -> Response:
    if problem := _PROBLEMS.get(response.status):
        raise response.failure(problem)
    # A list of details says that the request does not fit Tavily's schema.
    if response.status == 422 and entries(response.body, "detail"):
        raise response.failure()
    return response


async def web_search(http: Http, input: Json) -> Json | None:
    query = input["query"][:MAX_QUERY_LENGTH]
    request = {"query": query, "max_results": input["n"], "search_depth": "basic"}
    request |= renamed(input, _FILTER_NAMES)
    if "published_after" in input or "published_before" in input:
        # Without these the dates are only a preference, and the results do not carry theirs.
        request |= {"filter_by_published_date": True, "include_published_date": True}
    if country := input.get("country"):
        request["country"] = _COUNTRIES[country]
    if wants_news(input):
        request["topic"] = "news"
    hits = entries(_checked(await http.post("/search", request)).record(), "results")
    return search_answer(hits, snippet="content", published="published_date")


async def extract_url(http: Http, input: Json) -> Json | None:
    timeout = http.timeout_to_send(at_least=1, at_most=60)
    request = {"urls": [input["url"]], "format": "markdown", "timeout": timeout}
    # A page that failed is in `failed_results`, with no status to pass on.
    for page in entries(_checked(await http.post("/extract", request)).record(), "results"):
        content = page.get("raw_content")
        return {"url": page.get("url"), "title": page.get("title"), "content": content}
    return None


async def check(http: Http) -> AccountStatus:
    response = _checked(await http.get("/usage"))
    usage = response.success()
    plan, on_top = (_left(dig(usage, "account"), kind) for kind in ("plan_", "paygo_"))
    account = None if plan is None else plan + (on_top or 0)
    # A key can have a lower limit of its own.
    bounds = [left for left in (account, _left(dig(usage, "key"), "")) if left is not None]
    return credits_left(response, min(bounds, default=None))


def _left(usage: Any, prefix: str) -> float | None:
    limit = number(usage, f"{prefix}limit")
    return None if limit is None else max(0, limit - (number(usage, f"{prefix}usage") or 0))


VENDOR = Vendor(
    id="tavily",
    name="Tavily",
    origin="https://api.tavily.com",
    headers={"Authorization": "Bearer {key}"},
    requests_per_second=100 / 60,
    adapters=(
        Adapter("web_search", web_search, default_price=12, billed="every_call", filters=_FILTERS),
        Adapter("extract_url", extract_url, default_price=3, billed="hits"),
    ),
    check=check,
)

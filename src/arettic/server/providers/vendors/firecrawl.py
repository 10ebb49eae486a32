"""Firecrawl, API v2: https://docs.firecrawl.dev"""

from urllib.parse import urlsplit

from arettic.server.providers.adapter import (
    AccountStatus,
    Adapter,
    Http,
    Json,
    Problem,
    Vendor,
    credits_left,
    dig,
    number,
    word,
)
from arettic.server.providers.vendors.common import MAX_PAGE_AGE_HOURS

# Each page of a PDF is billed as a page of its own.
MAX_PDF_PAGES = 5

# These cost thirty times the usual, and come back as a model's rewriting of the page.
_REWRITTEN_SITES = (".x.com", ".twitter.com")
# The codes below are about the page, and are no outage, though most come with HTTP 500, 408 or
# even 200. Each stands for every code that starts with it.
_BLOCKED = ("unsupported_site", "third_party_data_", "crawl_denial")
_MISSES = (
    "scrape_all_engines_failed",
    "scrape_dns_resolution_error",
    "scrape_document_",
    "scrape_pdf_",
    "scrape_retry_limit",
    "scrape_site_error",
    "scrape_ssl_error",
    "scrape_timeout",
    "scrape_unsupported_file_error",
)


async def extract_url(http: Http, input: Json) -> Json | None:
    if f".{urlsplit(input['url']).hostname}".endswith(_REWRITTEN_SITES):
        return {"blocked": True}
    request = {
        "url": input["url"],
        "formats": ["markdown"],
        "timeout": http.timeout_to_send(at_least=1, at_most=300) * 1000,
        "maxAge": MAX_PAGE_AGE_HOURS * 3_600_000,
        "parsers": [{"type": "pdf", "maxPages": MAX_PDF_PAGES}],
        "storeInCache": False,
        "skipTlsVerification": False,
    }
    response = await http.post("/v2/scrape", request)
    code = word(response.body, "code")
    if code == "concurrency_queue_timeout":
        raise response.failure(Problem.too_fast)
    if "_proxy_" in code:
        raise response.failure(Problem.outage)
    if code.startswith(_BLOCKED) or "do not support this site" in word(response.body, "error"):
        return {"blocked": True}
    if code.startswith(_MISSES) or (body := response.record()) is None:
        return None
    if dig(body, "success") is False:
        raise response.failure(Problem.outage)
    about = dig(body, "data", "metadata")
    title = dig(about, "title")
    return {
        "url": dig(about, "url"),
        "title": next(iter(title), None) if isinstance(title, list) else title,
        "content": dig(body, "data", "markdown"),
        "http_status": dig(about, "statusCode"),
    }


async def check(http: Http) -> AccountStatus:
    response = await http.get("/v2/team/credit-usage")
    return credits_left(response, number(response.success(), "data", "remainingCredits"))


VENDOR = Vendor(
    id="firecrawl",
    name="Firecrawl",
    origin="https://api.firecrawl.dev",
    headers={"Authorization": "Bearer {key}"},
    requests_per_second=100 / 60,
    # Further calls would wait in Firecrawl's queue, and that wait counts towards their timeout.
    max_in_flight=2,
    adapters=(Adapter("extract_url", extract_url, default_price=7, billed="every_call"),),
    check=check,
)

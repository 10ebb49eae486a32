"""Tavily's search and extract, under /tavily."""

import time
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field
from starlette.responses import Response

from arettic.rules.base import Json
from arettic.rules.normalize.v2.countries import clean_country
from arettic.rules.tasks.extract_url.focus import PASSAGE_CHARS
from arettic.rules.tasks.extract_url.v2 import MAX_FOCUS_LENGTH
from arettic.server.clock import HOUR
from arettic.server.fields import invalid_input
from arettic.server.http.compat.call import Call, Page, Part
from arettic.server.http.compat.endpoint import DropIn
from arettic.server.http.compat.markup import as_plain_text
from arettic.server.http.compat.options import (
    DAYS_IN,
    Domains,
    Options,
    ResultCount,
    Text,
    Urls,
    days_ago,
)
from arettic.server.http.responses import json_response
from arettic.server.money import money

# The SDK shows an error's text only under 400, 401, 403, 429, 432 and 433.
_STATUSES = {402: 432, 404: 400, 409: 403, 413: 400}
# Our results have an order and no score. With this step, the twentieth still scores above 0.6.
_SCORE_STEP = 0.02


class Search(Options):
    ignored = (
        "search_depth",
        "chunks_per_source",
        "auto_parameters",
        "language",
        "include_favicon",
        "include_usage",
        "include_published_date",
        "filter_by_published_date",
        "fetch_timeout",
        "cache_fallback",
        "timeout",
        "api_key",
    )

    query: Text
    max_results: ResultCount = 5
    topic: Literal["general", "news"] = "general"
    time_range: Literal["day", "week", "month", "year", "d", "w", "m", "y"] | None = None
    days: Annotated[int, Field(ge=1, le=36_500)] | None = None
    start_date: Text | None = None
    end_date: Text | None = None
    include_domains: Domains = []
    exclude_domains: Domains = []
    include_domains_mode: Literal["restrict"] = "restrict"
    country: Annotated[Text, AfterValidator(clean_country)] | None = None
    include_raw_content: Literal[True, False, "markdown", "text"] = False
    max_age_hours: float | None = None


class Extract(Options):
    ignored = ("extract_depth", "include_favicon", "include_usage", "timeout", "api_key")

    urls: Annotated[Urls, BeforeValidator(lambda urls: [urls] if isinstance(urls, str) else urls)]
    format: Literal["markdown", "text"] = "markdown"
    query: Annotated[Text, Field(max_length=MAX_FOCUS_LENGTH)] | None = None
    chunks_per_source: Annotated[int, Field(ge=1, le=100)] = 3


async def search(call: Call, options: Search) -> Response:
    began = time.perf_counter()
    if options.max_age_hours is not None:
        call.limit_age(options.max_age_hours * HOUR)
    input = {
        "query": options.query,
        "n": options.max_results,
        "topic": options.topic,
        "country": options.country,
        "include_domains": options.include_domains,
        "exclude_domains": options.exclude_domains,
        "published_after": _earliest_day(options, now=call.now),
        "published_before": options.end_date,
    }
    found = await call.search(input, Part() if options.include_raw_content else None)
    results = [
        {
            "url": hit["url"],
            "title": hit["title"] or "",
            "content": hit["snippet"] or "",
            "score": round(1 - rank * _SCORE_STEP, 2),
            "raw_content": await _content(page, plain=options.include_raw_content == "text"),
        }
        | ({"published_date": hit["published"]} if hit["published"] else {})
        for rank, (hit, page) in enumerate(found)
    ]
    body: Json = {"query": options.query, "follow_up_questions": None, "answer": None, "images": []}
    pages = [page for _, page in found if page]
    return _answer(call, body | {"results": results}, pages, began=began)


async def extract(call: Call, options: Extract) -> Response:
    began = time.perf_counter()
    focus = (options.query or "").strip()
    part = Part(options.chunks_per_source * PASSAGE_CHARS, focus) if focus else Part()
    pages = await call.read(options.urls, part)
    results = [
        {
            "url": page.url,
            "title": page.result["title"],
            "raw_content": await _content(page, plain=options.format == "text"),
            "images": [],
        }
        for page in pages
        if page.result
    ]
    return _answer(call, {"results": results, "failed_results": []}, pages, began=began)


def _earliest_day(options: Search, *, now: int) -> str | None:
    if options.time_range and options.start_date:
        raise invalid_input(["time_range: cannot be sent with start_date"])
    if options.time_range:
        return days_ago(DAYS_IN[options.time_range[0]], now=now)
    # Tavily applies `days` to news alone, and its SDK's helpers send it with every topic.
    if options.days and options.topic == "news" and not options.start_date:
        return days_ago(options.days, now=now)
    return options.start_date


async def _content(page: Page | None, *, plain: bool) -> str | None:
    if page is None or page.result is None:
        return None
    markdown: str = page.result["content"]
    return await as_plain_text(markdown) if plain else markdown


def _answer(call: Call, body: Json, pages: list[Page], *, began: float) -> Response:
    if failed := [{"url": page.url, "error": page.error} for page in pages if not page.result]:
        body["failed_results"] = failed
    if warnings := [page.warning for page in pages if page.warning]:
        body["warnings"] = warnings
    body["response_time"] = round(time.perf_counter() - began, 2)
    body["request_id"] = call.receipt_id
    body["usage"] = {"credits": call.charged}
    # The SDK hides the headers, and hands the body over as it is.
    body["arettic"] = {"receipt_ids": call.receipt_ids, "charged": money(call.charged)}
    return json_response(body)


def _error(status: int, code: str, message: str) -> tuple[int, Json]:
    return _STATUSES.get(status, status), {"detail": {"error": message, "code": code}}


TAVILY = DropIn(
    "tavily",
    {"search": search, "extract": extract},
    _error,
    names={"published_after": "start_date", "published_before": "end_date", "focus": "query"},
)

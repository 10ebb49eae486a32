"""What several vendors' adapters do alike. `leads` has what concerns companies and people."""

import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

from arettic.rules.base import Json
from arettic.rules.normalize.v1.urls import page_identity, vendor_url
from arettic.server.providers.problems import CallFailed

# Left to themselves, vendors serve a cached page that is days old, or of any age.
MAX_PAGE_AGE_HOURS = 24

# What a key check asks about, where a vendor has no endpoint for the account.
TRIAL_PAGE = "https://example.com/"
TRIAL_SEARCH = "example"
TRIAL_NOBODY = "nobody@example.com"

_AGO = re.compile(r"([0-9]{1,3}) (second|minute|hour|day)s? ago")
_DATE_READERS: tuple[Callable[[str], datetime], ...] = (
    datetime.fromisoformat,
    parsedate_to_datetime,
    lambda text: datetime.strptime(text, "%b %d, %Y").replace(tzinfo=UTC),
    lambda text: datetime.strptime(text, "%d %b %Y").replace(tzinfo=UTC),
)


def search_answer(
    hits: list[Json], *, url: str = "url", snippet: str, published: str
) -> Json | None:
    """A search's answer, given the names that the vendor has for a hit's fields."""
    results = [
        {
            "url": hit.get(url),
            "title": hit.get("title"),
            "snippet": hit.get(snippet),
            "published": iso_date(hit.get(published)),
        }
        for hit in hits
    ]
    return {"results": results} if results else None


def iso_date(written: Any) -> str | None:
    """The day that a vendor's date names. "2 months ago" names none, so it gives None."""
    if not isinstance(written, str):
        return None
    if ago := _AGO.fullmatch(written):
        return (datetime.now(UTC) - timedelta(**{f"{ago[2]}s": int(ago[1])})).date().isoformat()
    for read in _DATE_READERS:
        with suppress(ValueError, OverflowError):
            return read(written).date().isoformat()
    return None


def date_range(input: Json) -> tuple[date, date]:
    """A search's first and last day, for a vendor that takes no range with an open end."""
    # It is already tomorrow in some time zones.
    tomorrow = datetime.now(UTC).date() + timedelta(days=1)
    after, before = input.get("published_after"), input.get("published_before")
    first = date.fromisoformat(after) if after else date(1970, 1, 1)
    last = date.fromisoformat(before) if before else max(first, tomorrow)
    return min(first, last), last


def renamed(input: Json, names: Mapping[str, str]) -> Json:
    """Those of the fields that the input has, under the vendor's names for them."""
    return {theirs: input[ours] for ours, theirs in names.items() if input.get(ours)}


async def across_pages(
    fetch: Callable[[int], Awaitable[Json | None]], *, wanted: int, max_pages: int
) -> Json | None:
    """Joins pages of a search, from 1, until there are enough distinct results or no new ones."""
    found: dict[str, Json] = {}
    for page in range(1, max_pages + 1):
        before = len(found)
        try:
            answer = await fetch(page)
        except CallFailed:
            if not found:
                raise
            break  # What was found so far is still worth delivering.
        for hit in answer["results"] if answer else []:
            if url := vendor_url(hit["url"]):
                found.setdefault(page_identity(url), hit)
        if len(found) >= wanted or len(found) == before:
            break
    return {"results": list(found.values())} if found else None

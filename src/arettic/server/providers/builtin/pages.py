"""Fetches a web page, and has it parsed away from the event loop."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from arettic.rules.base import Json
from arettic.server.net import Network, Response, Unreachable

MAX_PAGE_BYTES = 3 * 1024 * 1024
# Parsing holds the interpreter's lock, so more threads would only slow everything else down.
PARSER_THREADS = 2
HEADERS = (
    ("User-Agent", "Mozilla/5.0 (compatible; Arettic)"),
    ("Accept", "text/html,application/xhtml+xml,text/*;q=0.9,*/*;q=0.1"),
)
HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})

# An lxml element. lxml ships no type annotations.
Tree = Any


class Pages:
    def __init__(self, network: Network, *, seconds: float) -> None:
        self._network = network
        self._seconds = seconds
        self._parsers = ThreadPoolExecutor(PARSER_THREADS, thread_name_prefix="page-parser")
        # Its warnings quote the URL and the page, which are a buyer's input and result.
        logging.getLogger("trafilatura").setLevel(logging.CRITICAL)

    async def read(
        self, urls: Sequence[str], parse: Callable[[Response], Json | None]
    ) -> Json | None:
        """What `parse` makes of the first URL that answers. None if all are down or not public."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._seconds):
                for url in urls:
                    with suppress(Unreachable):
                        page = await self._get(url, seconds=self._seconds / len(urls))
                        return await asyncio.wrap_future(self._parsers.submit(parse, page))
        return None

    async def _get(self, url: str, *, seconds: float) -> Response:
        return await self._network.request(
            "GET",
            url,
            headers=dict(HEADERS),
            follow_redirects=True,
            timeout_seconds=seconds,
            max_bytes=MAX_PAGE_BYTES,
        )


def text_of(page: Response) -> str:
    """The body, decoded as a browser would decode it."""
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(page.headers.get("Content-Type"), page.body)[1]


def tree_of(page: Response) -> Tree | None:
    import trafilatura  # It is slow to import, and many servers never read a page.

    return trafilatura.load_html(text_of(page))

"""Fetches a web page, and has it parsed away from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from arettic.rules.base import Json
from arettic.server.net import Network, Response, Unreachable

MAX_PAGE_BYTES = 3 * 1024 * 1024
# Parsing holds the interpreter's lock, so more threads would only slow everything else down.
PARSER_THREADS = 2
HEADERS = (
    ("User-Agent", "Mozilla/5.0 (compatible; Arettic)"),
    ("Accept", "text/html,application/xhtml+xml,text/*;q=0.9,*/*;q=0.1"),
)


class Pages:
    def __init__(self, network: Network, *, seconds: float) -> None:
        self._network = network
        self._seconds = seconds
        self._parsers = ThreadPoolExecutor(PARSER_THREADS, thread_name_prefix="page-parser")

    async def read(self, url: str, parse: Callable[[Response], Json | None]) -> Json | None:
        """What `parse` makes of the page, or None if it is down, too slow or not public."""
        try:
            async with asyncio.timeout(self._seconds):
                page = await self._network.request(
                    "GET",
                    url,
                    headers=dict(HEADERS),
                    follow_redirects=True,
                    timeout_seconds=self._seconds,
                    max_bytes=MAX_PAGE_BYTES,
                )
                return await asyncio.wrap_future(self._parsers.submit(parse, page))
        except (Unreachable, TimeoutError):
            return None

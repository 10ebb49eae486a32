"""Fetches a document, and has it parsed in a worker, within bounds of size and time."""

import math
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from urllib.parse import urldefrag

from arettic.rules.base import Json
from arettic.server.documents import workers
from arettic.server.documents.document import Document, format_of
from arettic.server.documents.workers import Parser
from arettic.server.net import Network, Unreachable
from arettic.server.net.guard import web_url
from arettic.server.providers.deadline import CallDeadline
from arettic.server.providers.slots import Slots

MIB = 1024 * 1024
# Most pages fit in this, and so never wait behind large ones.
SMALL_BODY_BYTES = MIB // 4
MAX_PAGE_BYTES = 3 * MIB
MAX_PDF_BYTES = 20 * MIB
# A slow download keeps its slots for a long time, so one org may not take them all.
PAGES_AT_ONCE, PAGES_AT_ONCE_AN_ORG = 64, 48
LARGE_BODIES, LARGE_BODIES_AN_ORG = 10, 8
# These are the PDFs that are larger than any other body may be.
LARGE_PDFS, LARGE_PDFS_AN_ORG = 3, 2
PARSER_PROCESSES = 2
MAX_REFRESHES = 3
MAX_PARSE_SECONDS = 10
# After a slow download, the parser is stopped a little before the call would time out.
SHARE_OF_TIME_TO_PARSE = 0.9
ACCEPT = "text/html,application/xhtml+xml,application/pdf;q=0.9,text/*;q=0.9,*/*;q=0.1"


class Pages:
    """A read takes a slot to begin, then one for memory if its body is large, and then a parser.

    Each is taken once and in that order, so two reads can never wait for each other. Orgs take
    turns at all of them, and no wait counts against the page's time. Only the first wait can time
    out: the reads that have begun are few, and giving one up would waste its download.
    """

    def __init__(self, network: Network, *, seconds: float, user_agent: str) -> None:
        self._network = network
        self._seconds = seconds
        self._headers = {"User-Agent": user_agent, "Accept": ACCEPT}
        self.reads = Slots(PAGES_AT_ONCE, most_for_one_org=PAGES_AT_ONCE_AN_ORG)
        self.large_bodies = Slots(LARGE_BODIES, most_for_one_org=LARGE_BODIES_AN_ORG)
        self.large_pdfs = Slots(LARGE_PDFS, most_for_one_org=LARGE_PDFS_AN_ORG)
        self.parsers = Slots(PARSER_PROCESSES)

    async def read(
        self, urls: Sequence[str], parser: Parser, deadline: CallDeadline
    ) -> Json | None:
        """What `parser` makes of the first URL that answers, beside its `url` and `http_status`.

        None if all are down, not public or unreadable.
        """
        for tried, url in enumerate(urls):
            with suppress(Unreachable, TimeoutError):
                return await self._follow(url, parser, deadline, urls_left=len(urls) - tried)
        return None

    async def _follow(
        self, url: str, parser: Parser, deadline: CallDeadline, *, urls_left: int
    ) -> Json | None:
        """Reads a page, or the one that its meta refresh leads to."""
        for _ in range(MAX_REFRESHES + 1):
            seconds = (self._seconds - deadline.seconds_spent) / urls_left
            page = await self._read(url, parser, deadline, seconds_to_fetch=seconds)
            if page is None or not (target := page.pop("refresh", None)):
                return page
            url = str(web_url(target, base=web_url(page["url"])))
            if urldefrag(url).url == urldefrag(page["url"]).url:
                return page
        return None

    async def _read(
        self, url: str, parser: Parser, deadline: CallDeadline, *, seconds_to_fetch: float
    ) -> Json | None:
        async with AsyncExitStack() as held:

            async def make_room(headers: Mapping[str, str], start: bytes) -> int:
                if size := _bytes_to_read(headers, start):
                    memory = self.large_bodies if size <= MAX_PAGE_BYTES else self.large_pdfs
                    await held.enter_async_context(deadline.holding(memory, may_time_out=False))
                return size

            async with deadline.at_most(seconds_to_fetch):
                response = await self._network.request(
                    "GET",
                    url,
                    headers=self._headers,
                    follow_redirects=True,
                    # The network's own timeout would run on while the read waits for memory.
                    timeout_seconds=math.inf,
                    max_bytes=SMALL_BODY_BYTES,
                    make_room=make_room,
                )
            page = {"url": response.url, "http_status": response.status}
            if not 200 <= response.status < 300:
                return page
            content_type = response.headers.get("Content-Type", "")
            document = Document(response.url, content_type, response.body)
            if document.format is None:
                return None
            # A PDF's index is at its end, so a part of one cannot be read.
            if document.format == "pdf" and response.truncated:
                return page | {"too_large": True}
            if (parsed := await self._parse(document, parser, deadline)) is None:
                return None
            return page | parsed | {"truncated": response.truncated or parsed.get("truncated")}

    async def _parse(
        self, document: Document, parser: Parser, deadline: CallDeadline
    ) -> Json | None:
        async with deadline.holding(self.parsers, may_time_out=False):
            with deadline.clock_stopped():
                await workers.start_worker()
            seconds = min(MAX_PARSE_SECONDS, deadline.seconds_left * SHARE_OF_TIME_TO_PARSE)
            return await workers.parse(parser, document, seconds=seconds)


def _bytes_to_read(headers: Mapping[str, str], start: bytes) -> int:
    """How much memory a large body needs, or 0 if the rest of it is of no use."""
    format = format_of(headers.get("Content-Type", ""), start)
    if format is None:
        return 0
    limit = MAX_PDF_BYTES if format == "pdf" else MAX_PAGE_BYTES
    length = headers.get("Content-Length", "")
    if "Content-Encoding" in headers or not length.isdecimal():
        return limit
    return 0 if format == "pdf" and int(length) > limit else min(int(length), limit)

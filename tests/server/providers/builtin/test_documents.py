import asyncio
import json
import os
import sys
from contextlib import contextmanager

import psutil
import pytest

from arettic.rules.tasks.extract_url.parts import part_of
from arettic.server.documents.pdf import MAX_PDF_PAGES
from arettic.server.providers.builtin import pages as reader
from arettic.server.providers.caller import LiveTool
from arettic.server.providers.context import CallContext
from arettic.server.providers.mocks import SPECS
from tests.server.net.certificates import self_signed_context
from tests.server.net.sites import ALLOWED, listening
from tests.server.providers.builtin import bad_parsers
from tests.server.providers.builtin.test_extract_url import PROSE, page, read
from tests.support.pdfs import pdf_of

pytestmark = pytest.mark.anyio

ARTICLE = json.dumps({"@type": "Article", "headline": "Firing", "articleBody": PROSE})
RSS = f"""<?xml version="1.0"?><rss version="2.0"><channel><title>Kiln news</title>
    <item><title>Drying</title><link>https://example.com/drying</link>
    <pubDate>Wed, 04 Mar 2026 10:00:00 GMT</pubDate>
    <description>&lt;p&gt;{PROSE}&lt;/p&gt;</description></item></channel></rss>"""
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Kiln news</title>
    <entry><title>Drying</title><link href="https://example.com/drying"/>
    <updated>2026-03-04T10:00:00Z</updated><content>{PROSE}</content></entry></feed>"""
ENTRY = f"## [Drying](https://example.com/drying)\n\n2026-03-04\n\n{PROSE}"
SHELL = page(f'<div id="root"></div><script type="application/ld+json">{ARTICLE}</script>')


class Reader(reader.Pages):
    """Reads with a parser of the test's choice."""

    def __init__(self, tools, seconds=30):
        super().__init__(tools.network, seconds=seconds, user_agent="Test")
        self._tools = tools

    def parsed(self, url, parser=bad_parsers.names_its_process, org_id="org"):
        tool = LiveTool(SPECS[0], lambda _, deadline, __: self.read([url], parser, deadline))
        return self._tools.run(tool, {}, org_id)


@pytest.fixture
def pages(tools):
    return Reader(tools)


@pytest.mark.parametrize(
    ("content_type", "body", "title", "content"),
    [
        ("application/rss+xml", RSS, "Kiln news", ENTRY),
        ("application/atom+xml", ATOM, "Kiln news", ENTRY),
        ("application/ld+json", ARTICLE, "Firing", PROSE),
        ("text/html", SHELL, "Kiln guide", PROSE),
        ("text/plain", PROSE, None, PROSE),
        ("application/xml", f"<note>{PROSE}</note>", None, f"<note>{PROSE}</note>"),
        ("application/octet-stream", RSS, "Kiln news", ENTRY),
    ],
    ids=range(7),
)
async def test_each_format_is_read(tools, site, content_type, body, title, content):
    site.serve("/", body.encode(), content_type=content_type)
    verdict = await read(tools, site)
    assert verdict.status == "passed"
    assert (verdict.result["title"], verdict.result["content"]) == (title, content)


async def test_a_page_with_no_content_type_is_read(tools):
    async def answer(incoming, outgoing):
        await incoming.readuntil(b"\r\n\r\n")
        outgoing.write(b"HTTP/1.0 200 OK\r\n\r\n" + page(f"<p>{PROSE}</p>").encode())
        outgoing.close()

    async with await asyncio.start_server(answer, ALLOWED, 0) as server:
        url = f"http://site.test:{server.sockets[0].getsockname()[1]}/"
        assert (await tools.verdict("extract_url", url=url)).result["content"] == PROSE


async def test_a_feed_that_is_only_a_files_name_does_not_open_that_file(tools, site, tmp_path):
    (tmp_path / "feed.xml").write_text(RSS)
    site.serve("/", str(tmp_path / "feed.xml").encode(), content_type="application/rss+xml")
    assert (await read(tools, site)).reason == "too_short"


async def test_a_pdf_of_300_pages_is_read_to_its_end_from_one_fetch(tools, site):
    sheets = [[f"Page {n}, line {i}. {PROSE[:70]}" for i in range(40)] for n in range(300)]
    site.serve("/manual", pdf_of(sheets), content_type="application/octet-stream")
    verdict = await read(tools, site, "/manual")
    parts = [verdict.result]
    while offset := parts[-1]["next_offset"]:
        parts.append(part_of(verdict.whole, {"offset": offset, "max_chars": 200_000}))
    text = "".join(part["content"] for part in parts)
    assert text.split() == " ".join(line for lines in sheets for line in lines).split()
    assert (parts[0]["title"], parts[0]["total_chars"]) == ("Kiln manual", len(text))
    assert len(site.requests) == 1


async def test_a_pdf_past_a_limit_is_refused(tools, site):
    site.serve("/long", pdf_of([["Clay"]] * (MAX_PDF_PAGES + 1)), content_type="application/pdf")
    site.serve("/heavy", b"%PDF-" + bytes(reader.MAX_PDF_BYTES), content_type="application/pdf")
    for path in ("/long", "/heavy"):
        assert (await read(tools, site, path)).reason == "too_large"


async def test_a_parser_that_stalls_is_killed(pages, site, monkeypatch):
    site.serve_html("/", page(PROSE))
    worker = (await pages.parsed(site.url()))["pid"]
    assert worker != os.getpid()
    monkeypatch.setattr(reader, "MAX_PARSE_SECONDS", 0.2)
    assert (await pages.parsed(site.url(), bad_parsers.stalls))["too_large"] is True
    assert not psutil.pid_exists(worker)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a worker's memory.")
@pytest.mark.parametrize("parser", [bad_parsers.crashes, bad_parsers.fills_memory])
async def test_a_parser_that_dies_loses_only_its_own_page(pages, site, parser):
    site.serve_html("/", page(PROSE))
    assert await pages.parsed(site.url(), parser) is None
    assert "pid" in await pages.parsed(site.url())


@contextmanager
def filled(slots, org_id):
    """All the slots that the org may hold."""
    context, taken = CallContext(org_id), 0
    while (turn := slots.take(context)).done():
        taken += 1
    turn.cancel()
    yield
    for _ in range(taken):
        slots.give_back(context)


async def test_a_large_page_waits_for_memory_and_a_small_one_or_another_orgs_does_not(pages, site):
    site.serve_html("/small", page(PROSE))
    site.serve_html("/large", page(PROSE * 5000))
    with filled(pages.large_bodies, "greedy"):
        waiting = asyncio.create_task(pages.parsed(site.url("/large"), org_id="greedy"))
        assert "pid" in await pages.parsed(site.url("/small"), org_id="greedy")
        assert "pid" in await pages.parsed(site.url("/large"), org_id="another org")
        assert (waiting.done(), len(pages.large_bodies.queue)) == (False, 1)
    assert "pid" in await waiting


async def test_a_wait_for_memory_or_a_parser_is_not_the_pages_time(make_tools, site, monkeypatch):
    monkeypatch.setattr("arettic.server.providers.deadline.MAX_INLINE_WAIT_SECONDS", 0.1)
    pages = Reader(make_tools(timeout_seconds=1.5), seconds=1.2)
    site.serve_html("/small", page(PROSE))
    site.serve_html("/large", page(PROSE * 1000))
    await pages.parsed(site.url("/small"))
    with filled(pages.large_bodies, "org"), filled(pages.parsers, "org"):
        reads = asyncio.gather(*(pages.parsed(site.url(path)) for path in ("/small", "/large")))
        await asyncio.sleep(1.6)
    assert ["pid" in one for one in await reads] == [True, True]


async def test_orgs_take_turns_at_the_parsers(tools, site, monkeypatch):
    site.serve_html("/", page(PROSE))
    module = sys.modules["arettic.server.providers.builtin.extract_url"]
    monkeypatch.setattr(module, "read_document", bad_parsers.dawdles)
    finished = []

    async def read_for(org_id):
        await tools.runs["extract_url"]({"url": site.url()}, org_id)
        finished.append(org_id)

    await asyncio.gather(*map(read_for, ["greedy"] * 20 + ["other"]))
    assert finished.index("other") < 12


READ_OVER_HTTPS = """
import asyncio, sys
from arettic.server.net import Network, Unreachable
from arettic.server.settings import Settings

async def main(dns, *urls):
    network = Network(Settings(dns_server=dns, private_networks="127.0.0.1/32"))
    for url in urls:
        try:
            print((await network.request("GET", url, timeout_seconds=30, max_bytes=99)).body)
        except Unreachable as error:
            print(error.cause)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.mark.slow
async def test_https_needs_a_trusted_certificate_for_that_very_host(dns, tmp_path):
    async with listening(ALLOWED, tls=self_signed_context(tmp_path)) as site:
        site.serve("/", b"Clay")
        urls = [f"https://{host}:{site.port}/" for host in ("elsewhere.test", "site.test")]
        # The trusted certificates are read once, when a process starts.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", READ_OVER_HTTPS, dns.address, *urls),
            env=os.environ | {"SSL_CERT_FILE": str(tmp_path / "server.pem")},
            stdout=asyncio.subprocess.PIPE,
        )
        output, _ = await process.communicate()
    refusal = "the host's TLS set-up or certificate is not valid"
    assert output.decode().splitlines() == ["b'Clay'", refusal]

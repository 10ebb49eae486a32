"""The server's memory while it reads 300 pages of 3 MB at once, and whether it still answers.

Run it as `python -m benchmarks.large_pages`.
"""

import asyncio
import secrets
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from statistics import median

import aiohttp
import psutil

from arettic.sandbox.dns import SandboxDns
from arettic.sandbox.server import served
from arettic.server.settings import Settings
from arettic.server.store import Store
from benchmarks.figures import Figure
from benchmarks.harness import LIMITS, Broker
from tests.server.net.sites import ALLOWED, listening

ORGS = 12
PAGES_AN_ORG = 25
PAGE_BYTES = 3_000_000
SAMPLE_SECONDS = 0.1
SENTENCE = "Clay has to dry for a week before it is fired, or the water in it turns to steam. "
# Like most heavy pages, it is a long article and far more script.
ARTICLE = "".join(f"<p>{n}. {SENTENCE * 6}</p>" for n in range(400))
HTML = f"<title>Kilns</title><article>{ARTICLE}</article><script>".ljust(PAGE_BYTES, ";")
SMALL_HTML = f"<title>Kilns</title><article><p>{SENTENCE * 6}</p></article>"


async def measure(broker: Broker) -> list[Figure]:
    keys = broker.agents(ORGS + 1).keys
    sizes, waits, small_reads = [], [], []
    unlimited = aiohttp.TCPConnector(limit=0)
    async with (
        listening(ALLOWED) as site,
        aiohttp.ClientSession(broker.url, connector=unlimited) as client,
    ):
        site.serve_html("/kilns", HTML)
        site.serve_html("/small", SMALL_HTML)

        async def call(key: str, method: str, path: str, body: object = None) -> dict:
            headers = {"Authorization": f"Bearer {key}"}
            async with client.request(method, path, json=body, headers=headers) as response:
                response.raise_for_status()
                return await response.json()

        async def read(key: str, path: str) -> dict:
            input = {"url": site.url(path)}
            request = {"tool_id": "builtin-extract-url", "input": input}
            return await call(key, "POST", "/v1/execute", request)

        async def keep_sampling() -> None:
            while True:
                sizes.append(_resident_mb(broker.process))
                await asyncio.sleep(SAMPLE_SECONDS)

        async def keep_reading_a_small_page() -> None:
            while not reading.done():
                began = time.perf_counter()
                assert (await read(keys[0], "/small"))["status"] == "passed"
                small_reads.append(time.perf_counter() - began)
                await asyncio.sleep(1)

        sampling = asyncio.create_task(keep_sampling())
        reading = asyncio.gather(
            *(read(key, f"/kilns?copy={n}") for key in keys[1:] for n in range(PAGES_AN_ORG))
        )
        neighbour = asyncio.create_task(keep_reading_a_small_page())
        while not reading.done():
            began = time.perf_counter()
            await call(keys[0], "GET", "/v1/balance")
            waits.append(time.perf_counter() - began)
            await asyncio.sleep(SAMPLE_SECONDS)
        sampling.cancel()
        items, _ = await asyncio.gather(reading, neighbour)
        fetched = len(site.requests) - len(small_reads)
    outcomes = dict(Counter(item.get("reason") or item["status"] for item in items))
    reads = f"of {len(small_reads)} reads, the slowest {max(small_reads):.1f}"
    return [
        Figure("pages fetched and not read", fetched - outcomes.get("passed", 0), "", at_most=0),
        Figure("another org's page, median s", median(small_reads), reads, at_most=10),
        Figure("peak MB, server and parsers", max(sizes), str(outcomes), at_most=500),
        Figure("slowest other call, seconds", max(waits), f"of {len(waits)} calls", at_most=2),
    ]


def _resident_mb(server: psutil.Process) -> float:
    size = 0
    for process in (server, *server.children()):
        with suppress(psutil.NoSuchProcess):
            size += process.memory_info().rss
    return size / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, SandboxDns() as dns:
        settings = {
            "dns_server": dns.address,
            "private_networks": f"{ALLOWED}/32",
            "limits": LIMITS,
            "secret_key": secrets.token_urlsafe(),
        }
        with (
            served(Path(folder), settings) as server,
            closing(Store(Settings.model_validate(settings | {"data_dir": folder}))) as store,
        ):
            process, log = psutil.Process(server.process.pid), Path(folder) / "server.log"
            broker = Broker(server.url, process, store, log, ready_seconds=0, proxy=None)
            print(*asyncio.run(measure(broker)), sep="\n")


if __name__ == "__main__":
    main()

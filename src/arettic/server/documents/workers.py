"""Runs a parser in a worker process, where a hostile document can stall or crash only that."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

import anyio
import anyio.to_process

from arettic.server.documents.document import Document, Json

# Past this an allocation fails, so a small file that unpacks to gigabytes cannot fill the machine.
MAX_WORKER_BYTES = 768 * 1024 * 1024
# A worker whose server was killed has nobody to stop it, so it also stops itself.
MAX_WORKER_SECONDS = 60

Parser = Callable[[Document], Json | None]


async def start_worker() -> None:
    """Leaves a worker idle with its imports done. One starts only if no other is idle."""
    with suppress(anyio.BrokenWorkerProcess):
        await anyio.to_process.run_sync(_prepare, cancellable=True)


async def parse(parser: Parser, document: Document, *, seconds: float) -> Json | None:
    """None if the parser fails or its process dies, and `too_large` if it takes too long."""
    try:
        async with asyncio.timeout(seconds):
            return await anyio.to_process.run_sync(_parse, parser, document, cancellable=True)
    except TimeoutError:
        return {"too_large": True}
    except anyio.BrokenWorkerProcess:
        return None


def _prepare() -> None:
    import trafilatura  # noqa: F401


def _parse(parser: Parser, document: Document) -> Json | None:
    # The libraries' warnings quote the URL and the page, which are a buyer's input and result.
    logging.disable()
    # Ctrl-C reaches the whole process group, and the server finishes its purchases first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _set_limits(seconds=MAX_WORKER_SECONDS)
    try:
        return parser(document)
    except Exception:
        # Parsers meet broken files with errors of every kind, and all mean the same to a buyer.
        return None
    finally:
        _set_limits(seconds=0)


def _set_limits(*, seconds: int) -> None:
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or hard > MAX_WORKER_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_WORKER_BYTES, hard))
        signal.alarm(seconds)

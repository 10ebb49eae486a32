"""Waits out a database outage for as long as a lease lasts, so that no answer is thrown away."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog

from arettic.server.purchases.run.lease import lease_seconds
from arettic.server.settings import Settings
from arettic.server.store.outage import Unavailable

T = TypeVar("T")

RETRY_SECONDS = 0.5

log = structlog.get_logger()


async def retry_in_outage(settings: Settings, work: Callable[[], Awaitable[T]]) -> T:
    """`work` must be harmless to repeat, since a commit whose answer was lost may have happened."""
    give_up_at = None
    while True:
        try:
            return await work()
        except Unavailable:
            if give_up_at is None:
                log.warning("waiting to settle")
                give_up_at = time.monotonic() + lease_seconds(settings)
            if time.monotonic() + RETRY_SECONDS >= give_up_at:
                raise
        await asyncio.sleep(RETRY_SECONDS)

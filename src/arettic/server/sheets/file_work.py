"""Work on whole files blocks and takes memory, so only a few pieces of it run at once."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Literal, TypeVar

from arettic.server.services import Services

T = TypeVar("T")

AT_ONCE = 2

# Reading or writing a file, keeping an upload in memory, and erasing have separate queues.
Queue = Literal["files", "uploads", "erasures"]


@asynccontextmanager
async def turn(services: Services, org_id: str, queue: Queue) -> AsyncIterator[None]:
    """An org has one turn at a time, so that it cannot keep others waiting."""
    slots = services.batch_slots
    async with (
        slots.setdefault(f"{queue} of {org_id}", asyncio.Semaphore()),
        slots.setdefault(queue, asyncio.Semaphore(AT_ONCE)),
    ):
        yield


async def in_turn(
    services: Services, org_id: str, work: Callable[[], T], queue: Queue = "files"
) -> T:
    """Does the work on a thread."""
    async with turn(services, org_id, queue):
        return await asyncio.to_thread(work)

"""Items of one org that ask the same thing at the same time, in this process."""

import asyncio
from typing import Self

from arettic.rules import TASK_TYPES
from arettic.server.purchases.order import PendingAttempt
from arettic.server.purchases.tables import Purchase
from arettic.server.purchases.wholes.storage import whole_id
from arettic.server.services import Services


class Duplicates:
    """An item's place among its duplicates, for the length of a `with` block.

    Leave the block only once the item is settled, since those behind it then look for its result.
    """

    def __init__(self, services: Services, purchase: Purchase, work: PendingAttempt) -> None:
        task, look_up = TASK_TYPES[purchase.task_type], work.attempt.input_hash
        if task.part_fields:
            look_up = whole_id(services.store.vault, purchase.org_id, task, work.input)
        self._in_flight, self._key = services.in_flight, (purchase.org_id, task.name, look_up)
        self._ended = asyncio.Event()

    def __enter__(self) -> Self:
        self._line = self._in_flight.setdefault(self._key, [])
        self._line.append(self._ended)
        return self

    def __exit__(self, *_error: object) -> None:
        self._ended.set()
        self._line.remove(self._ended)
        if not self._line:
            del self._in_flight[self._key]

    async def wait_for_earlier(self) -> None:
        """It does not wait for later ones, or a steady stream of them would hold it for ever."""
        for earlier in self._line[: self._line.index(self._ended)]:
            await earlier.wait()

"""Group commit with no timer: a thread takes whatever queued while it was busy."""

import asyncio
import contextvars
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any, TypeAlias, TypeVar

from arettic.server.errors import Refusal
from arettic.server.store.outage import PATIENCE_SECONDS, Unavailable
from arettic.server.store.transaction import Tx

T = TypeVar("T")
Unit = TypeVar("Unit")

# It gives one answer for each unit, in order. A refusal is raised for that unit's caller alone.
# It must leave its units as they are, since it may be run on them again.
ListFunction: TypeAlias = Callable[[Tx, Sequence[Unit]], Sequence[T | Refusal]]

Waiting: TypeAlias = list[tuple[Any, asyncio.Future[Any]]]

MAX_BATCH_UNITS = 128
SLOW_BATCH_SECONDS = 0.25
# A request that has arrived takes this many turns of the event loop to reach its queue.
QUIET_TURNS = 2
MAX_FILLING_TURNS = 10


class Batcher:
    def __init__(self, run: Callable[[Callable[[Tx], Any]], Any], executor: Executor) -> None:
        self._run = run
        self._executor = executor
        self._queues: dict[ListFunction[Any, Any], Waiting] = {}
        self._draining: asyncio.Task[None] | None = None
        # While a batch is overdue, no one is made to queue behind it.
        self._is_stuck = False
        self._running_since = math.inf

    @property
    def is_slow(self) -> bool:
        return time.monotonic() - self._running_since > SLOW_BATCH_SECONDS

    def submit(self, function: ListFunction[Unit, T], unit: Unit) -> asyncio.Future[T]:
        if self._is_stuck:
            raise Unavailable()
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        self._queues.setdefault(function, []).append((unit, future))
        if self._draining is None:
            # A batch serves many requests, so it takes no one's request id into the logs.
            self._draining = loop.create_task(self._drain(), context=contextvars.Context())
        return future

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._queues:
                function = next(iter(self._queues))
                await _let_fill(self._queues[function])
                queue = self._queues.pop(function)
                batch, rest = queue[:MAX_BATCH_UNITS], queue[MAX_BATCH_UNITS:]
                if rest:
                    self._queues[function] = rest  # At the back, so that functions take turns.
                units = [unit for unit, _ in batch]
                self._running_since = time.monotonic()
                running = loop.run_in_executor(self._executor, self._answer, function, units)
                overdue = loop.call_later(PATIENCE_SECONDS, self._stop_waiting, batch)
                _hand_out(batch, await running)
                overdue.cancel()
                self._is_stuck, self._running_since = False, math.inf
        finally:
            self._draining, self._running_since = None, math.inf

    def _stop_waiting(self, batch: Waiting) -> None:
        self._is_stuck = True
        for waiting in (batch, *self._queues.values()):
            _hand_out(waiting, [Unavailable() for _ in waiting])
        self._queues.clear()

    def _answer(self, function: ListFunction[Any, Any], units: list[Any]) -> list[Any]:
        try:
            return list(self._run(lambda tx: function(tx, units)))
        except Refusal as unavailable:
            return [unavailable] * len(units)
        except Exception as error:
            if len(units) == 1:
                return [error]
        # One unit must not fail the rest.
        return [self._answer(function, [unit])[0] for unit in units]


async def _let_fill(queue: Waiting) -> None:
    """Waits for the requests that the event loop is already working on, but for no others.

    An earlier batch would compete with them for the GIL, and leave them to another commit.
    """
    quiet_turns = 0
    for _ in range(MAX_FILLING_TURNS):
        length = len(queue)
        await asyncio.sleep(0)
        quiet_turns = quiet_turns + 1 if len(queue) == length else 0
        if quiet_turns == QUIET_TURNS or len(queue) >= MAX_BATCH_UNITS:
            return


def _hand_out(waiting: Waiting, answers: Sequence[Any]) -> None:
    for (_, future), response in zip(waiting, answers, strict=True):
        if future.done():
            continue
        if isinstance(response, Exception):
            future.set_exception(response)
        else:
            future.set_result(response)

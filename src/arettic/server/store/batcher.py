"""Group commit with no timer: a thread takes whatever queued while it was busy."""

import asyncio
import contextvars
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any, TypeAlias, TypeVar

from arettic.server.errors import Refusal
from arettic.server.store.transaction import Tx

T = TypeVar("T")
Unit = TypeVar("Unit")

# It gives one answer for each unit, in order. A refusal is raised for that unit's caller alone.
# It must leave its units as they are, since it may be run on them again.
ListFunction: TypeAlias = Callable[[Tx, Sequence[Unit]], Sequence[T | Refusal]]

MAX_BATCH_UNITS = 128


class Batcher:
    def __init__(self, run: Callable[[Callable[[Tx], Any]], Any], executor: Executor) -> None:
        self._run = run
        self._executor = executor
        self._queues: dict[ListFunction[Any, Any], list[tuple[Any, asyncio.Future[Any]]]] = {}
        self._draining: asyncio.Task[None] | None = None

    def submit(self, function: ListFunction[Unit, T], unit: Unit) -> asyncio.Future[T]:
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
                queue = self._queues.pop(function)
                batch, rest = queue[:MAX_BATCH_UNITS], queue[MAX_BATCH_UNITS:]
                if rest:
                    self._queues[function] = rest  # At the back, so that functions take turns.
                units = [unit for unit, _ in batch]
                answers = await loop.run_in_executor(self._executor, self._answer, function, units)
                for (_, future), answer in zip(batch, answers, strict=True):
                    if future.cancelled():
                        continue
                    if isinstance(answer, Exception):
                        future.set_exception(answer)
                    else:
                        future.set_result(answer)
        finally:
            self._draining = None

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

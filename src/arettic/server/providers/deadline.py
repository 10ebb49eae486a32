"""One try at a call: its waits for a turn, and the time that it has left."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from arettic.server.providers.context import CallContext
from arettic.server.providers.fair_queue import Turn
from arettic.server.providers.problems import CallFailed, Problem
from arettic.server.providers.rate_limiter import RateLimiter
from arettic.server.providers.slots import Slots

MAX_INLINE_WAIT_SECONDS = 60
# No call sits out a longer `Retry-After`. A fallback serves a buyer better, and a job waits it
# out without a runner.
MAX_RETRY_AFTER_SECONDS = 10
# Noting a wait costs a job two commits, so a shorter one is not noted.
LONG_WAIT_SECONDS = 0.5


class CallDeadline:
    """Its clock stands still while the call waits for a turn."""

    def __init__(
        self,
        rate_limiter: RateLimiter,
        context: CallContext,
        *,
        timeout_seconds: float,
        stopping: asyncio.Event,
    ) -> None:
        self.rate_limiter = rate_limiter
        self._context = context
        self._withdrawals = [stopping, context.withdrawal] if context.withdrawal else [stopping]
        self._now = asyncio.get_running_loop().time
        self._timeout_seconds = timeout_seconds
        self._ends_at = self._now() + timeout_seconds
        self._has_turn = False
        self._note_queued = context.note_queued
        self._is_noted = False
        self.timeout = asyncio.timeout_at(self._ends_at)
        self._timeouts = [self.timeout]

    @property
    def seconds_left(self) -> float:
        return self._ends_at - self._now()

    @property
    def seconds_spent(self) -> float:
        return max(0, self._timeout_seconds - self.seconds_left)

    @property
    def is_withdrawn(self) -> bool:
        return any(event.is_set() for event in self._withdrawals)

    @asynccontextmanager
    async def holding(self, slots: Slots, *, may_time_out: bool = True) -> AsyncIterator[None]:
        turn = slots.take(self._context)
        try:
            if not turn.done():
                self._refuse_to_wait_in_vain()
                await self._wait(turn, may_time_out=may_time_out)
            yield
        finally:
            turn.cancel()  # This does nothing to a turn that has come.
            if not turn.cancelled():
                slots.give_back(self._context)

    @asynccontextmanager
    async def at_most(self, seconds: float) -> AsyncIterator[None]:
        """A shorter timeout for one step of the call. Its clock stands still with the call's."""
        async with asyncio.timeout(seconds) as shorter:
            self._timeouts.append(shorter)
            try:
                yield
            finally:
                self._timeouts.remove(shorter)

    async def wait_for_first_turn(self) -> None:
        """Waits before the tool runs, and keeps the turn for its first request."""
        self._refuse_to_wait_in_vain()
        await self.wait_for_rate_limit()
        self._has_turn = True

    async def leave_queue(self) -> bool:
        """Tells a job that the call no longer waits for its first turn. False if it may not go."""
        note, self._note_queued = self._note_queued, None
        if note is None or not self._is_noted:
            return True
        with self.clock_stopped():
            return await note(False)

    async def wait_for_rate_limit(self) -> None:
        """Waits until the rate limit allows one more request."""
        if self._has_turn:
            self._has_turn = False
        elif (turn := self.rate_limiter.take(self._context)) is not None:
            await self._wait(turn)

    def _refuse_to_wait_in_vain(self) -> None:
        if self.is_withdrawn:
            raise CallFailed(Problem.withdrawn)
        seconds = self.rate_limiter.seconds_held_off
        if seconds > MAX_RETRY_AFTER_SECONDS:
            raise CallFailed(Problem.too_fast, retry_after=seconds)

    async def _wait(self, turn: Turn, *, may_time_out: bool = True) -> None:
        """However this ends, the turn has either come or been cancelled."""
        if turn.done():
            return
        endings: list[asyncio.Future[Any]] = [turn]
        endings += [asyncio.ensure_future(event.wait()) for event in self._withdrawals]
        max_wait = MAX_INLINE_WAIT_SECONDS if self._context.inline and may_time_out else None
        try:
            with self.clock_stopped():
                if self._note_queued and not self._is_noted:
                    ended, _ = await asyncio.wait(
                        endings, timeout=LONG_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED
                    )
                    if not ended:
                        self._is_noted = True
                        await self._note_queued(True)
                await asyncio.wait(endings, timeout=max_wait, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for ending in endings:
                ending.cancel()
        if self.is_withdrawn:
            raise CallFailed(Problem.withdrawn)
        if turn.cancelled():
            self._refuse_to_wait_in_vain()
            raise CallFailed(Problem.queue_full)

    @contextmanager
    def clock_stopped(self) -> Iterator[None]:
        stopped_at = self._now()
        running = [(timeout, when) for timeout in self._timeouts if (when := timeout.when())]
        for timeout, _ in running:
            timeout.reschedule(None)
        try:
            yield
        finally:
            waited = self._now() - stopped_at
            self._ends_at += waited
            for timeout, when in running:
                timeout.reschedule(when + waited)

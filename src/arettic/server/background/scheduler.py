"""What the rest of the server sees of the scheduler."""

import asyncio
import contextvars
import sqlite3
import uuid
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import structlog
from sqlalchemy import exc

from arettic.server.background.database import location, open_database
from arettic.server.background.heartbeat import Heartbeat
from arettic.server.clock import HOUR, Clock, system_clock
from arettic.server.errors import Refusal, StartupError, invariant
from arettic.server.settings import Settings

if TYPE_CHECKING:
    from arettic.server.background.queues import Queues

T = TypeVar("T")
Callback = Callable[[], Awaitable[None]]

THREADS = 3
SETTLE_SECONDS = 3
BEATS_PER_SILENCE = 4
MAX_BEAT_SECONDS = 5.0
# A schedule fires once because its run is on record, and a standby may refire an hour of ticks.
HISTORY_KEPT = 2 * HOUR
PURGE_CRON = "*/10 * * * *"
DATABASE_ERRORS = (exc.SQLAlchemyError, sqlite3.Error, OSError)

log = structlog.get_logger()


def stop_patience_seconds(settings: Settings) -> float:
    """How long a stopping process waits for its work: one call's time, and a little to settle."""
    return settings.limits.call_timeout_seconds + SETTLE_SECONDS


class Scheduler:
    """Runs background work, spread over every process that shares the database.

    Work is registered before `start`, and runs on the event loop that calls it. A run may be
    repeated, or overlap with one on a stalled node, so it reads what is left to do from our tables.
    """

    def __init__(self, settings: Settings) -> None:
        # Live processes at the last heartbeat, this one included.
        self.processes = 1
        # True from a launch of DBOS that failed until one succeeds.
        self.is_broken = False
        self._process_id = str(uuid.uuid4())
        self._settings = settings
        self._silence_seconds = settings.limits.recovery_seconds / 2
        self._tasks: dict[str, Callable[[str], Awaitable[None]]] = {}
        self._at_once_per_key: dict[str, int] = {}
        self._schedules: dict[str, Callback] = {}
        self._crons: dict[str, str] = {}
        self._sweeps: list[tuple[float, Callback, asyncio.Event]] = []
        self._working: set[asyncio.Task[None]] = set()
        self._started = False
        self._stopping = asyncio.Event()
        self._drained = asyncio.Event()
        self._last_beat_failed = False
        self.schedule("purge-engine-history", PURGE_CRON, self._purge)

    def task(
        self, name: str, run: Callable[[str], Awaitable[None]], *, at_once_per_key: int
    ) -> None:
        """Declares work that `ensure` can ask for. The limit holds across all processes."""
        self._tasks[name] = run
        self._at_once_per_key[name] = at_once_per_key

    def schedule(self, name: str, cron: str, run: Callback) -> None:
        """Runs in one process at each tick, in UTC. Ticks are skipped while none is up."""
        self._schedules[name] = run
        self._crons[name] = cron

    def every(self, seconds: float, run: Callback) -> None:
        """Runs in every process: at the start, and this long after each run has ended."""
        self._sweeps.append((seconds, run, asyncio.Event()))

    def sweep_now(self) -> None:
        """Ends the wait of all that `every` runs. A run under way is followed by another."""
        for _, _, woken in self._sweeps:
            woken.set()

    @property
    def stopping(self) -> bool:
        """A run that has much to do looks at this between its steps."""
        return self._stopping.is_set()

    async def start(self, clock: Clock = system_clock) -> None:
        """Returns once the engine's database has taken a write. DBOS is launched after that."""
        invariant(not self._started and not self.stopping, "an engine starts once")
        self._loop = asyncio.get_running_loop()
        self._threads = ThreadPoolExecutor(THREADS, "engine")
        # The heartbeat has its own thread, so that a busy process is not taken for a dead one.
        self._pulse_thread = ThreadPoolExecutor(1, "heartbeat")
        try:
            await self._on_thread(partial(self._open, clock))
        except DATABASE_ERRORS as error:
            raise StartupError(self._cannot_open(error)) from None
        self._started = True
        self._launching = self._loop.create_task(self._try_to_launch())
        self._pulse = self._loop.create_task(self._keep_beating())
        for sweep in self._sweeps:
            self._working.add(self._loop.create_task(self._repeat(*sweep)))

    async def wait_for_launch(self) -> None:
        """For a process that has no `/readyz` on which to tell of a failure."""
        if await asyncio.shield(self._launching) is None:
            raise StartupError("The job engine could not start. The log above says why.")

    async def stop(self) -> None:
        """Takes no new work, waits for what is running, and hands back whatever is unfinished."""
        if not self._started or self.stopping:
            return
        self._stopping.set()
        self.sweep_now()  # Each sweep wakes, sees that the scheduler is stopping, and ends.
        if queues := await self._launching:
            queues.take_no_more()
        if self._working:
            patience = stop_patience_seconds(self._settings)
            _, late = await asyncio.wait(self._working, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        self._drained.set()
        await self._pulse
        await self._on_thread(partial(self._close, queues))
        self._threads.shutdown(wait=False)
        self._pulse_thread.shutdown(wait=False)

    async def ensure(self, task_name: str, subject_id: str, *, key: str) -> None:
        """Sees to it that one run for this subject is queued or running somewhere."""
        await self.ensure_all(task_name, [(subject_id, key)])

    async def ensure_all(self, task_name: str, subjects: Iterable[tuple[str, str]]) -> None:
        """Takes `(subject_id, key)` pairs, oldest first. In an outage it does nothing."""
        wanted = list(subjects)
        if not wanted or not self._started:
            return
        invariant(task_name in self._tasks, "a task is declared before it is asked for")
        queues = await asyncio.shield(self._launching)
        if queues is None or self.stopping:
            return
        try:
            await self._on_thread(partial(queues.enqueue_missing, task_name, wanted))
        except DATABASE_ERRORS as error:
            log.warning("work not queued yet", task=task_name, cause=_cause(error))

    def _open(self, clock: Clock) -> None:
        self._database = open_database(self._settings)
        self._heartbeat = Heartbeat(
            self._database,
            clock,
            process_id=self._process_id,
            silence_seconds=self._silence_seconds,
        )
        self.processes = len(self._heartbeat.beat())

    async def _try_to_launch(self) -> "Queues | None":
        try:
            queues = await self._on_thread(self._launch)
        except Exception as error:
            log.error(self._cannot_open(error))
            queues = None
        self.is_broken = queues is None
        return queues

    def _launch(self) -> "Queues":
        # DBOS is slow to import, which commands that run no scheduler are spared.
        from arettic.server.background.queues import Queues

        queues = Queues(
            self._database,
            process_id=self._process_id,
            run_task=lambda name, subject_id: self._hand_over(
                name, partial(self._tasks[name], subject_id)
            ),
            run_schedule=lambda name: self._hand_over(name, self._schedules.get(name, _retired)),
        )
        try:
            queues.launch(at_once_per_key=self._at_once_per_key, crons=self._crons)
        except BaseException:
            queues.close()
            raise
        return queues

    def _cannot_open(self, error: Exception) -> str:
        return (
            f"The job engine cannot open its tables: {_cause(error)}. If they are damaged,"
            f" {location(self._settings)} can be deleted with no loss while no server runs."
        )

    def _close(self, queues: "Queues | None") -> None:
        try:
            if queues:
                queues.give_back()
            self._heartbeat.leave()
        except DATABASE_ERRORS as error:
            log.warning("unfinished work is left to recovery", cause=_cause(error))
        finally:
            if queues:
                queues.close()
            self._database.dispose()

    async def _hand_over(self, name: str, run: Callback) -> None:
        """Runs on DBOS's event loop, and waits for `run` on the server's."""
        # An empty context, so that the callback is no part of a DBOS workflow.
        finished = contextvars.Context().run(
            asyncio.run_coroutine_threadsafe, self._work(name, run), self._loop
        )
        if not await asyncio.wrap_future(finished):
            await asyncio.Event().wait()  # The run stays open, for `give_back` to requeue.

    async def _work(self, name: str, run: Callback) -> bool:
        """False if the scheduler's stop kept the run from starting or from finishing."""
        if self.stopping:
            return False
        task = self._loop.create_task(_logged(name, run))
        self._working.add(task)
        await asyncio.wait([task])
        self._working.discard(task)
        return not (task.cancelled() and self.stopping)

    async def _repeat(self, seconds: float, run: Callback, woken: asyncio.Event) -> None:
        while not self.stopping:
            woken.clear()
            await _logged(getattr(run, "__qualname__", "sweep"), run)
            await _wait(woken, seconds)

    async def _keep_beating(self) -> None:
        seconds = min(self._silence_seconds / BEATS_PER_SILENCE, MAX_BEAT_SECONDS)
        while not (queues := await self._launching):
            await _wait(self._stopping, seconds)
            if self.stopping:
                return
            # It still calls vendors, so it must count among those that share their rates.
            with suppress(*DATABASE_ERRORS):
                self.processes = len(await self._on_thread(self._heartbeat.beat))
            self._launching = self._loop.create_task(self._try_to_launch())
        beat = partial(self._loop.run_in_executor, self._pulse_thread, self._beat, queues)
        while not self._drained.is_set():
            await _logged("heartbeat", beat)
            await _wait(self._drained, seconds)

    def _beat(self, queues: "Queues") -> None:
        try:
            # Claims are read first, so that a process which joins in between is seen alive.
            claimed = queues.claimed()
            living = self._heartbeat.beat()
            queues.cancel_strays(claimed)
            # Just after an outage everyone looks dead, so the others get one beat to speak up.
            if not self._last_beat_failed:
                self.processes = len(living)
                if dead := queues.requeue_orphans(claimed, living=living):
                    log.warning("requeued the work of silent processes", processes=len(dead))
            self._last_beat_failed = False
        except DATABASE_ERRORS as error:
            if not self._last_beat_failed:
                log.warning("the job engine cannot reach its tables", cause=_cause(error))
            self._last_beat_failed = True

    async def _purge(self) -> None:
        queues = await asyncio.shield(self._launching)
        assert queues, "only DBOS fires a schedule"
        purge = partial(queues.purge, ended_before=system_clock() - HISTORY_KEPT)
        more = True
        while more and not self.stopping:
            more = await self._on_thread(purge)

    async def _on_thread(self, work: Callable[[], T]) -> T:
        return await self._loop.run_in_executor(self._threads, work)


async def _logged(name: str, run: Callback) -> None:
    try:
        await run()
    except Refusal as refusal:
        log.warning("background work refused", work=name, code=refusal.code.name)
    except Exception:
        log.exception("background work failed", work=name)


async def _retired() -> None:
    """Stands in for a schedule that another release left in the scheduler's tables."""


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error))

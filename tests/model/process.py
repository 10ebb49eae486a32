"""The real purchase code, run one step at a time so that a seed decides everything.

Nothing runs between steps. A call to a vendor waits until the test lets it through to the sandbox,
so a purchase can be left mid-call while anything else happens. A sheet's runner likewise waits
before each purchase, and wherever it would sleep.
"""

import asyncio
import math
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

from structlog.processors import format_exc_info
from structlog.testing import capture_logs

from arettic.server.errors import Refusal
from arettic.server.providers import Problem, Reply
from arettic.server.purchases.run import retry
from arettic.server.services import Services
from arettic.server.sheets import buying
from arettic.server.sheets import runner as sheet_runner
from arettic.server.store import Store
from arettic.server.store.outage import Unavailable


@dataclass(frozen=True)
class Fault:
    """The connection breaks at a commit."""

    commits_before: int
    # Whether the commit has reached the disk by then.
    lands: bool
    # Whether the process dies there, or lives to see the error.
    is_fatal: bool


@dataclass(frozen=True, eq=False)
class Ask:
    """A purchase that a sheet's runner is about to make."""

    agent: object
    request: object
    draw: object
    reply: asyncio.Future


class FaultyStore(Store):
    def __init__(self, database, clock):
        self.fault, self.commits_to_fault = None, 0
        self.is_cut_off = self.was_struck = False
        # For each commit that was asked for, whether it landed.
        self.landings = []
        self.commit_count = self.fault_count = 0
        super().__init__(database.settings, clock)
        self.engine = database.engine
        for executor in self._executors:
            executor.submit = _run_now

    def arm(self, fault):
        self.fault, self.commits_to_fault = fault, fault.commits_before

    @contextmanager
    def _open(self, purpose):
        broken = Unavailable(stale_connection=True)
        if self.is_cut_off:
            raise broken
        with super()._open(purpose) as tx:
            yield tx
            fault = None if purpose == "read" else self._note_commit()
            if fault and not fault.lands:
                raise broken
        if fault:
            raise broken

    def _note_commit(self):
        fault = self.fault if self.commits_to_fault == 0 else None
        self.commits_to_fault -= 1
        self.commit_count += 1
        self.landings.append(fault is None or fault.lands)
        if fault:
            self.fault, self.was_struck, self.is_cut_off = None, True, fault.is_fatal
            self.fault_count += 1
        return fault


def _run_now(function, *arguments):
    """On this thread, since the order in which threads run cannot be seeded."""
    future = Future()
    try:
        future.set_result(function(*arguments))
    except Exception as error:
        future.set_exception(error)
    return future


class SteppedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        super().__init__()
        executor = ThreadPoolExecutor()
        executor.submit = _run_now
        self.set_default_executor(executor)

    def run_until_idle(self):
        while self._ready:
            self.stop()
            self.run_forever()


class Process:
    def __init__(self, database, clock):
        self.store = FaultyStore(database, clock)
        self.services = Services(self.store)
        # Calls that wait for a vendor, each with the future of its reply.
        self.calls = []
        # Sheets' runners wait on these.
        self.asks, self.pauses = [], []
        self._loop = SteppedLoop()
        # The test decides when an account stops, so calls go around the monitor that would.
        vendors, providers = self.services.vendors, self.services.providers
        vendors.call = partial(self._wait, providers.call)
        vendors.probe = partial(self._wait, providers.probe)
        self._patches = ExitStack()
        # The faults that the test causes would fill the terminal.
        self.log = self._patches.enter_context(capture_logs([format_exc_info]))
        for module, name, stand_in in (
            (buying, "execute", self._ask),
            (buying, "asyncio", SimpleNamespace(sleep=self._pause)),
            # No real time passes, so no runner rests longer on a slow machine,
            (sheet_runner, "time", SimpleNamespace(monotonic=lambda: 0)),
            # and a settlement that meets an outage does not wait it out.
            (retry, "RETRY_SECONDS", math.inf),
        ):
            self._patches.enter_context(patch.object(module, name, stand_in))

    def start(self, *coroutines):
        """Runs them together as far as they can go, and gives their tasks."""
        tasks = [self._loop.create_task(coroutine) for coroutine in coroutines]
        self._step()
        return tasks

    def answer(self, position):
        call, reply = self.calls.pop(position)
        reply.set_result(self.wait_for(call()))
        self._step()

    def fail(self, position, problem):
        self.calls.pop(position)[-1].set_result(Reply(problem=Problem[problem]))
        self._step()

    def pass_on(self, ask, task):
        """Gives a runner the outcome of its purchase, unless the process has died meanwhile."""
        if ask in self.asks:
            self.asks.remove(ask)
            if error := task.exception():
                ask.reply.set_exception(error)
            else:
                ask.reply.set_result(task.result())
            # A fault that struck the purchase reaches the runner only now.
            was_struck = self.store.was_struck
            self._step()
            self.store.was_struck |= was_struck

    def end_pauses(self):
        while self.pauses:
            self.pauses.pop().set_result(None)
        self._step()

    def wait_for(self, coroutine):
        """For work that makes no commit, and may be on the network."""
        return self._loop.run_until_complete(coroutine)

    def close(self):
        with self._patches:
            self._die()
            self.wait_for(self.services.close())
            self._loop.close()
            self.store.close()

    async def _wait(self, call, *arguments):
        *tool_and_input, context = arguments
        # The model takes a call to be at its vendor from here on, so it cannot be withdrawn.
        context = replace(context, withdrawal=None)
        reply = self._loop.create_future()
        self.calls.append((partial(call, *tool_and_input, context), reply))
        return await reply

    async def _ask(self, _services, agent, request, draw):
        self.asks.append(Ask(agent, request, draw, self._loop.create_future()))
        return await self.asks[-1].reply

    async def _pause(self, _seconds):
        self.pauses.append(self._loop.create_future())
        await self.pauses[-1]

    def _step(self):
        self.store.landings, self.store.was_struck = [], False
        self._loop.run_until_idle()
        if self.store.is_cut_off:
            self._die()

    def _die(self):
        """Ends all that is in flight while no clean-up can reach the database."""
        self.store.is_cut_off = True
        while self.calls or self.asks or self.pauses:
            if self.calls:
                self.calls.pop()[-1].cancel()
            else:
                (self.asks.pop().reply if self.asks else self.pauses.pop()).cancel()
            self._loop.run_until_idle()
        self.store.is_cut_off = False


def outcome_of(task):
    """An ended task's answer, or the code that refused it. A death looks like an outage."""
    if task.cancelled():
        return "unavailable"
    error = task.exception()
    return error.code.name if isinstance(error, Refusal) else task.result()

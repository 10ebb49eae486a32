"""Works through a purchase's items under its lease: a request's own, or a job's."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

import structlog

from arettic.rules import TASK_TYPES
from arettic.rules.base import Json
from arettic.server.errors import Code, Refusal
from arettic.server.providers import CallContext
from arettic.server.purchases.identity import input_hash
from arettic.server.purchases.jobs.pauses import may_fall_back, why_item_must_wait, why_paused
from arettic.server.purchases.order import (
    AttemptOutcome,
    Finished,
    PendingAttempt,
    Reusable,
    Setback,
    Verification,
    reuse_of,
    unchecked_fail,
)
from arettic.server.purchases.recovery import recover, return_to_waiting
from arettic.server.purchases.reuse import Wanted, find_reusable
from arettic.server.purchases.run.call import call_and_check
from arettic.server.purchases.run.duplicates import Duplicates
from arettic.server.purchases.run.lease import RENEWALS_A_LEASE, lease_seconds
from arettic.server.purchases.run.retry import retry_in_outage
from arettic.server.purchases.run.setbacks import OutageCheck
from arettic.server.purchases.settle.commit import (
    AttemptResult,
    SettleRequest,
    SettleResult,
    settle,
)
from arettic.server.purchases.tables import Purchase, WaitingFor
from arettic.server.purchases.wholes.parts import stored_parts
from arettic.server.services import Services

CALLS_AT_ONCE_INLINE = 4
CALLS_AT_ONCE_IN_A_JOB = 8

log = structlog.get_logger()


class Runner:
    def __init__(
        self, services: Services, purchase: Purchase, work: Iterable[PendingAttempt]
    ) -> None:
        assert purchase.lease is not None
        self._services = services
        self._purchase = purchase
        self._task = TASK_TYPES[purchase.task_type]
        self._lease = purchase.lease
        self._withdrawal = asyncio.Event()
        self._context = CallContext(
            purchase.org_id, inline=not purchase.is_job, withdrawal=self._withdrawal
        )
        self._queue = deque(work)
        self._finished: Finished | None = None
        self._renewal: asyncio.TimerHandle | None = None

    @cached_property
    def _outages(self) -> OutageCheck:
        return OutageCheck(self._services, self._context)

    async def run(self) -> Finished | None:
        """None if someone else has written the receipt, or the purchase is still open."""
        at_once = CALLS_AT_ONCE_IN_A_JOB if self._purchase.is_job else CALLS_AT_ONCE_INLINE
        self._schedule_renewal()
        try:
            if len(self._queue) == 1:
                await self._work()
            else:
                await asyncio.gather(*(self._work() for _ in range(at_once)))
        finally:
            assert self._renewal is not None
            self._renewal.cancel()
        if self._finished is None:
            await self._services.store.write(
                recover,
                org_id=self._purchase.org_id,
                purchase_id=self._purchase.id,
                lease=self._lease,
            )
        return self._finished

    async def _work(self) -> None:
        """One of the workers. If it breaks, `recover` releases the item that it had."""
        try:
            if self._purchase.is_job:
                await self._work_on_job()
            else:
                while self._queue:
                    await self._buy(self._queue.popleft())
        except Exception as error:
            self._queue.clear()
            if not isinstance(error, Refusal):
                log.exception("an item could not be settled", purchase_id=self._purchase.id)

    async def _work_on_job(self) -> None:
        """An item is marked as started in the commit that settles the one before it."""
        work, settled = await self._step(None)
        while work and settled.started:
            work, settled = await self._buy(work, opted_out=settled.opted_out)

    async def _buy(
        self, work: PendingAttempt, *, opted_out: bool = False
    ) -> tuple[PendingAttempt | None, SettleResult]:
        """Takes one item through all its attempts."""
        tried = work.tried
        verified: dict[str, Verification] = {}
        with Duplicates(self._services, self._purchase, work) as duplicates:
            if self._purchase.reuse or self._task.reads_on(work.input):
                await duplicates.wait_for_earlier()
            while True:
                look_for_reusable = partial(self._reusable, work)
                if opted_out:
                    outcome = unchecked_fail("opted_out")
                elif found := await retry_in_outage(self._services.settings, look_for_reusable):
                    outcome = reuse_of(found)
                elif work.attempt.reused_attempt_id:
                    # Its result can no longer be reused, and no price is held for buying another.
                    outcome = unchecked_fail("interrupted")
                elif cause := self._why_paused(work):
                    setback = Setback(work.attempt.tool_id, cause)
                    outcome = unchecked_fail(Code.tool_paused.name, setback=setback)
                else:
                    tried += (work.attempt.tool_id,)
                    outcome = await self._call(work, tried, verified)
                report = AttemptResult(work, outcome, tried, self._services.catalog)
                upcoming, settled = await self._step(report)
                if settled.fallback is None:
                    return upcoming, settled
                if upcoming:
                    self._queue.appendleft(upcoming)
                work = settled.fallback

    async def _call(
        self, work: PendingAttempt, tried: tuple[str, ...], verified: dict[str, Verification]
    ) -> AttemptOutcome:
        own_key, own_verifier = bool(work.attempt.own_key), bool(work.attempt.own_verifier)
        context = self._context
        if own_key or own_verifier:
            context = replace(context, own_key=own_key, own_verifier=own_verifier)

        def call(found: Json | None, context: CallContext = context) -> Awaitable[AttemptOutcome]:
            return call_and_check(
                self._services,
                work.attempt.tool_id,
                work.input,
                verified,
                version=self._purchase.check_version,
                context=context,
                found=found,
            )

        if not self._purchase.is_job:
            return await call(work.found)
        note_queued = partial(self._note_queued, work)
        outcome = await call(work.found, replace(context, note_queued=note_queued))
        if outcome.setback is None:
            return outcome
        # An item that goes on to another tool has no need to know whose fault this was.
        may_move = outcome.setback.found is None and not work.attempt.waits
        if may_move and may_fall_back(self._services.catalog, self._purchase, work, tried):
            return outcome
        return await self._outages.confirm(outcome, call)

    async def _note_queued(self, work: PendingAttempt, is_queued: bool) -> bool:
        """Gives whether the item is `started`. One that is not stays for a later run."""
        with suppress(Refusal):
            if not is_queued:
                settled = await self._commit_patiently(None, work)
                return settled.started and not settled.opted_out
            await self._services.store.write(
                return_to_waiting,
                org_id=self._purchase.org_id,
                purchase_id=self._purchase.id,
                attempt_id=work.attempt.id,
                lease=self._lease,
            )
        return False

    async def _reusable(self, work: PendingAttempt) -> Reusable | None:
        """Where the request named a tool, each attempt takes only its own tool's results."""
        purchase, task = self._purchase, self._task
        if not purchase.reuse and not task.reads_on(work.input):
            return None
        key = input_hash(self._services.store.vault, task, work.input)
        parts = await stored_parts(self._services, purchase.org_id, task, {key: work.input})
        if parts or not purchase.reuse:
            return parts.get(key)
        tool_id = work.attempt.tool_id if purchase.names_tool else None
        if work.attempt.reused_attempt_id:
            tool_id = purchase.substituted_for or tool_id
        wanted = Wanted(purchase.org_id, task, tool_id, {key: work.input})
        return (await self._services.store.read(find_reusable, wanted)).get(key)

    def _why_paused(self, work: PendingAttempt) -> WaitingFor | None:
        if not self._purchase.is_job:
            return None
        return why_paused(self._services.catalog, self._purchase, work.attempt)

    async def _step(
        self, report: AttemptResult | None
    ) -> tuple[PendingAttempt | None, SettleResult]:
        upcoming = self._next_item()
        if report is None and upcoming is None:
            return None, SettleResult()
        return upcoming, await self._commit_patiently(report, upcoming)

    async def _commit_patiently(
        self, report: AttemptResult | None, upcoming: PendingAttempt | None
    ) -> SettleResult:
        """Settling twice changes nothing."""
        commit = partial(self._commit, report, upcoming)
        return await retry_in_outage(self._services.settings, commit)

    async def _commit(
        self, report: AttemptResult | None = None, upcoming: PendingAttempt | None = None
    ) -> SettleResult:
        step = SettleRequest(self._purchase, self._lease, report, upcoming)
        settled = await self._services.store.batched(settle, step, org_id=self._purchase.org_id)
        self._finished = self._finished or settled.finished
        if settled.stops:
            self._queue.clear()
            self._withdrawal.set()
        return settled

    def _next_item(self) -> PendingAttempt | None:
        """A job's next item that can go on. Those passed over stay `waiting` for a later run."""
        while self._purchase.is_job and self._queue and not self._services.stopping:
            work = self._queue.popleft()
            if not why_item_must_wait(self._services.catalog, self._purchase, work):
                return work
        return None

    def _schedule_renewal(self) -> None:
        delay = lease_seconds(self._services.settings) / RENEWALS_A_LEASE
        self._renewal = asyncio.get_running_loop().call_later(delay, self._renew)

    def _renew(self) -> None:
        self._schedule_renewal()
        # One that fails is left for the next: the lease outlasts several.
        self._services.run_shielded(self._commit()).add_done_callback(asyncio.Future.exception)

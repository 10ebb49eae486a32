"""Watches the calls that a process makes, and pauses and resumes the accounts behind them."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

import structlog

from arettic.rules.base import Json
from arettic.server.clock import MINUTE, SECOND
from arettic.server.errors import Refusal
from arettic.server.providers import CallContext, Fault, KeyCheck, Problem, Providers, Reply
from arettic.server.providers.context import OPERATOR
from arettic.server.store import Store
from arettic.server.vendor_accounts import health
from arettic.server.vendor_accounts.health import Finding
from arettic.server.vendor_accounts.probes import Probes, state_checked, state_shown_by
from arettic.server.vendor_accounts.snapshot import VendorAccount, VendorAccounts
from arettic.server.vendor_accounts.tables import REFUSED
from arettic.server.vendor_accounts.usage import UsageBuffer

FAILURES_BEFORE_A_PROBE = 5
# Failures further apart than this are not a run.
RUN_ENDS_AFTER = 10 * MINUTE
# A vendor that throttles every call for this long, or asks for a longer wait than this, is down.
THROTTLED_FOR = 30 * SECOND
LONGEST_USUAL_RETRY_AFTER_SECONDS = 60
# A trial that passes may be billed, and an org could provoke one after another with its inputs.
TRIAL_AGAIN_AFTER = 5 * MINUTE
CHECK_AGAIN_AFTER = MINUTE
# A refused call waits this long at most for the pause, so that the next call does not meet it too.
PAUSE_WAIT_SECONDS = 5
ASK_CREDITS_SECONDS = 15 * 60

log = structlog.get_logger()


@dataclass(slots=True)
class _Failures:
    """One tool's run of failed calls on one account, with no answer in between."""

    first_at: int
    last_at: int
    count: int = 0


class Monitor:
    def __init__(
        self,
        store: Store,
        providers: Providers,
        accounts: Callable[[], VendorAccounts],
        refresh: Callable[[], Awaitable[None]],
    ) -> None:
        """`accounts` gives the process's snapshot, and `refresh` has it read again."""
        self.usage = UsageBuffer(store)
        self._store = store
        self._providers = providers
        self._accounts = accounts
        self._refresh = refresh
        self._probes = Probes(store, providers, self.usage)
        self._failures: dict[tuple[str, str], _Failures] = {}
        # By account and the kind of symptom, when a probe last found nothing wrong.
        self._cleared_at: dict[tuple[tuple[str, str], str], int] = {}
        self._tasks: dict[tuple[tuple[str, str], str], asyncio.Task[None]] = {}
        self._credits_asked_at = time.monotonic()

    async def call(self, tool_id: str, input: Json, context: CallContext) -> Reply:
        """Calls a tool, counts the call, and acts on what the reply shows of the account."""
        return await self._watch(tool_id, context, partial(self._providers.call, tool_id, input))

    async def probe(self, tool_id: str, context: CallContext) -> Reply:
        """Does the same as `call`, with our own input."""
        return await self._watch(tool_id, context, partial(self._providers.probe, tool_id))

    async def _watch(
        self, tool_id: str, context: CallContext, call: Callable[[CallContext], Awaitable[Reply]]
    ) -> Reply:
        spec = self._providers.specs[tool_id]
        account = self._accounts().get(spec.provider, context.account_owner)
        if account and account.state in REFUSED:
            # Some vendors block the address of a server that keeps sending a refused key.
            return Reply(problem=Problem[account.state], tries=0)
        reply = await call(context)
        if account is None or reply.tries == 0:
            return reply
        self.usage.add_call(account.owner, tool_id, reply)
        if (account := self._still_in_use(account)) is None:
            return reply
        if reply.fault is Fault.account:
            task = self._start(account, "refusal", self._after_refusal, tool_id, reply)
            await asyncio.wait([task], timeout=PAUSE_WAIT_SECONDS)
        elif reply.fault in (Fault.outage, Fault.throttle):
            self._after_failure(account, tool_id, reply)
        elif reply.problem is None:
            self._failures.pop((account.owner, tool_id), None)
            if health.answer_ends_incident(account.health, tool_id, now=self._store.clock()):
                self._start(account, "ending", self._end_incident, tool_id)
        return reply

    def count_pass(self, tool_id: str, context: CallContext) -> None:
        if self._accounts().get(self._providers.specs[tool_id].provider, context.account_owner):
            self.usage.add_pass(context.account_owner, tool_id)

    async def sweep(self) -> None:
        """Starts the probes that are due, and saves the counts."""
        now, asks_credits = self._store.clock(), False
        if time.monotonic() >= self._credits_asked_at + ASK_CREDITS_SECONDS:
            self._credits_asked_at, asks_credits = time.monotonic(), True
        for account in self._accounts():
            if health.is_probe_due(account.health, now=now):
                self._start(account, "probe", self._probe_paused)
            elif (
                asks_credits and account.owner == OPERATOR and self._needs_credits(account, MINUTE)
            ):
                self._start(account, "credits", self._ask_credits)
        await self.usage.save()

    async def ask_credits(
        self, accounts: list[VendorAccount], *, max_age: int, patience_seconds: float
    ) -> None:
        """Asks each vendor that tells for free. One that is slow is left to finish unwatched."""
        stale = [account for account in accounts if self._needs_credits(account, max_age)]
        if tasks := [self._start(account, "credits", self._ask_credits) for account in stale]:
            await asyncio.wait(tasks, timeout=patience_seconds)

    async def record_check(self, account: VendorAccount, check: KeyCheck) -> None:
        """A check that someone asked for pauses a refused account, and resumes a renewed one."""
        await self._store.write(health.record_credits, account, check.credits_left)
        state = state_checked(check)
        await self.record(account, Finding(state) if state and state != "down" else None)

    async def record(self, account: VendorAccount, finding: Finding | None) -> None:
        await self._refresh()
        if finding and self._still_in_use(account):
            await self._store.write(health.record_finding, account, finding)
            await self._refresh()

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        await _logged(self.usage.save())

    def _after_failure(self, account: VendorAccount, tool_id: str, reply: Reply) -> None:
        now, key = self._store.clock(), (account.owner, tool_id)
        run = self._failures.get(key)
        if run is None or run.last_at + RUN_ENDS_AFTER < now:
            run = self._failures[key] = _Failures(now, now)
        run.count, run.last_at = run.count + 1, now
        if account.why_stopped(tool_id):
            return
        is_long = (reply.retry_after or 0) > LONGEST_USUAL_RETRY_AFTER_SECONDS
        if reply.fault is Fault.throttle and (is_long or run.first_at + THROTTLED_FOR <= now):
            # No input can provoke this, and a probe would have to wait its turn as well.
            self._start(account, "throttle", self.record, Finding("down", tool_id))
        elif run.count >= FAILURES_BEFORE_A_PROBE:
            self._start(account, "failures", self._confirm, tool_id, "failures", TRIAL_AGAIN_AFTER)
        elif reply.problem is Problem.too_fast_or_no_credit and self._may_probe(account, "credit"):
            self._cleared_at[account.name, "credit"] = now
            self._start(account, "credits", self._ask_credits)

    async def _after_refusal(self, account: VendorAccount, tool_id: str, reply: Reply) -> None:
        if account.state in REFUSED:
            return
        # A buyer's input could provoke two kinds of refusal, so a probe must confirm them. An
        # unclear message may also stand for a bad request, and a vendor with no account endpoint
        # may be passing on the status of a page.
        is_unclear = reply.problem is Problem.bad_key_or_no_credit
        if is_unclear or not self._providers.has_free_check(account.vendor):
            await self._confirm(account, tool_id, "refusal", CHECK_AGAIN_AFTER)
        elif state := state_shown_by(reply.problem):
            await self.record(account, Finding(state, tool_id))

    async def _confirm(
        self, account: VendorAccount, tool_id: str, symptom: str, cooldown: int
    ) -> None:
        """Pauses the account only if a probe with our own input fails too."""
        if not self._may_probe(account, symptom, cooldown):
            return
        finding = await self._probes.probe(account, tool_id, trial=True)
        if finding and finding.state == "ok":
            self._cleared_at[account.name, symptom] = self._store.clock()
        elif finding:
            await self.record(account, finding)

    async def _probe_paused(self, account: VendorAccount) -> None:
        if await self._store.write(health.claim_probe, account):
            tool_id, trial = account.health.tool_id, account.state == "down"
            finding = await self._probes.probe(account, tool_id, trial=trial)
            self._failures.pop((account.owner, tool_id or ""), None)
            await self.record(account, finding)

    async def _ask_credits(self, account: VendorAccount) -> None:
        state = await self._probes.ask_account(account)
        await self.record(account, Finding(state) if state in REFUSED else None)

    async def _end_incident(self, account: VendorAccount, tool_id: str) -> None:
        await self._store.write(health.end_incident, account, tool_id)
        await self._refresh()

    def _needs_credits(self, account: VendorAccount, max_age: int) -> bool:
        is_stale = (account.health.checked_at or 0) + max_age <= self._store.clock()
        return is_stale and self._providers.has_free_check(account.vendor)

    def _may_probe(
        self, account: VendorAccount, symptom: str, cooldown: int = CHECK_AGAIN_AFTER
    ) -> bool:
        return (
            self._cleared_at.get((account.name, symptom), -cooldown) + cooldown
            <= self._store.clock()
        )

    def _still_in_use(self, account: VendorAccount) -> VendorAccount | None:
        """The account as it is now. None if its key has changed, so what was seen is outdated."""
        current = self._accounts().get(*account.name)
        return current if current and current.fingerprint == account.fingerprint else None

    def _start(
        self,
        account: VendorAccount,
        purpose: str,
        work: Callable[..., Coroutine[Any, Any, None]],
        *arguments: object,
    ) -> asyncio.Task[None]:
        """Starts the work, unless the same is under way for this account."""
        key = account.name, purpose
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(_logged(work(account, *arguments)))
            self._tasks[key].add_done_callback(lambda _: self._tasks.pop(key))
        return self._tasks[key]


async def _logged(work: Awaitable[None]) -> None:
    try:
        await work
    except Refusal as refusal:
        log.warning("a vendor account was not updated", code=refusal.code.name)
    except Exception:
        log.exception("a vendor account was not updated")

"""The one way that a tool is called: in its turn, under a timeout, and with one retry."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import structlog

from arettic.rules.base import Json
from arettic.server.providers.account import Account
from arettic.server.providers.context import CallContext
from arettic.server.providers.deadline import MAX_RETRY_AFTER_SECONDS, CallDeadline
from arettic.server.providers.problems import CallFailed, Fault, Problem
from arettic.server.providers.slots import Slots
from arettic.server.providers.spec import Reply, ToolSpec

RETRY_PAUSE_SECONDS = 0.1
# How long an account holds off after a 429 that has no `Retry-After`.
THROTTLED_PAUSE_SECONDS = 1

log = structlog.get_logger()
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class LiveTool:
    spec: ToolSpec
    run: Callable[[Account, CallDeadline, Json], Awaitable[Json | None]]
    # A cap of this process's own, beside the account's.
    slots: Slots | None = None


@dataclass(slots=True)
class Try(Generic[T]):
    value: T | None = None
    failed: CallFailed | None = None
    # False if it ended before its turn came, so that nothing was sent.
    was_made: bool = False
    seconds: float = 0


class Caller:
    def __init__(self, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        # Once this is set, every call that has not had its turn is withdrawn.
        self.stopping = asyncio.Event()

    async def call(
        self, tool: LiveTool, account: Account, input: Json, context: CallContext
    ) -> Reply:
        def run(deadline: CallDeadline) -> Awaitable[Json | None]:
            return tool.run(account, deadline, input)

        tries = [await self.try_once(tool.spec, account, context, run, tool.slots)]
        if (pause := _pause_before_retry(tries[0])) is not None:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), pause)
            context = replace(context, note_queued=None)
            retry = await self.try_once(tool.spec, account, context, run, tool.slots)
            # If the retry never had its turn, the first failure is what happened to the call.
            tries += [retry] if retry.was_made else []
        for one in tries:
            if one.failed and one.was_made:
                _log(tool.spec.id, one.failed)
        return _reply(tool.spec, tries)

    async def try_once(
        self,
        spec: ToolSpec,
        account: Account,
        context: CallContext,
        run: Callable[[CallDeadline], Awaitable[T]],
        slots: Slots | None = None,
    ) -> Try[T]:
        deadline = CallDeadline(
            account.rate_limiter,
            context,
            timeout_seconds=self._timeout_seconds,
            stopping=self.stopping,
        )
        one: Try[T] = Try()
        try:
            async with deadline.timeout, AsyncExitStack() as held:
                try:
                    for cap in filter(None, [slots, account.slots]):
                        await held.enter_async_context(deadline.holding(cap))
                    await deadline.wait_for_first_turn()
                except CallFailed:
                    await deadline.leave_queue()
                    raise
                if not await deadline.leave_queue():
                    raise CallFailed(Problem.withdrawn)
                # The key may have been removed while the call was waiting.
                if spec.takes_key and not account.key:
                    raise CallFailed(Problem.turned_off)
                one.was_made = True
                one.value = await run(deadline)
        except CallFailed as failed:
            one.failed = failed
        except Exception as error:
            timed_out = deadline.timeout.expired()
            one.failed = CallFailed(Problem.timeout if timed_out else Problem.crashed)
            one.failed.__cause__ = None if timed_out else error
        one.seconds = deadline.seconds_spent
        if one.was_made and one.failed and one.failed.problem.fault is Fault.throttle:
            asked, limiter = one.failed.retry_after, account.rate_limiter
            limiter.hold_off(THROTTLED_PAUSE_SECONDS if asked is None else asked)
            if limiter.seconds_held_off > MAX_RETRY_AFTER_SECONDS:
                limiter.queue.cancel_all()
        return one


def _pause_before_retry(first: Try[Any]) -> float | None:
    failed = first.failed
    if failed is None or not first.was_made or not failed.problem.worth_retrying:
        return None
    if (failed.retry_after or 0) > MAX_RETRY_AFTER_SECONDS:
        return None
    if failed.problem.fault is Fault.throttle:
        return 0  # The whole account is holding off, so the retry waits in the queue.
    return RETRY_PAUSE_SECONDS if failed.retry_after is None else failed.retry_after


def _reply(spec: ToolSpec, tries: list[Try[Json | None]]) -> Reply:
    last, made = tries[-1], sum(one.was_made for one in tries)
    latency_ms = round(sum(one.seconds for one in tries) * 1000)
    if last.failed is None:
        billed = spec.billed == "every_call" or _is_hit(last.value)
        return Reply(last.value, latency_ms=latency_ms, tries=made, billed=billed)
    return Reply(
        problem=last.failed.problem,
        retry_after=last.failed.retry_after,
        latency_ms=latency_ms,
        tries=made,
    )


def _is_hit(vendor_result: Json | None) -> bool:
    """A verifier that bills only hits does not bill a mailbox that it could not judge."""
    return vendor_result is not None and vendor_result.get("status") != "unknown"


def _log(tool_id: str, failed: CallFailed) -> None:
    if failed.problem in (Problem.opted_out, Problem.withdrawn):
        return
    # Only the cause's type is logged: its message may quote a URL, and so a key or an input.
    cause = failed.__cause__
    log.warning(
        "provider_call_failed",
        tool_id=tool_id,
        problem=failed.problem.name,
        detail=str(failed),
        cause=type(cause).__name__ if cause else None,
    )

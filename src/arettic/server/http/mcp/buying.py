"""`execute` for clients that give up on a call after a minute, and models that then call again."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, cast

from arettic.rules.base import Json
from arettic.server.api import purchases as api
from arettic.server.api.operation import ApiContext
from arettic.server.api.waiting import MAX_WAIT_SECONDS, purchases_are_open, wait_while
from arettic.server.clock import SECOND
from arettic.server.errors import Code, Refusal
from arettic.server.money import money
from arettic.server.purchases.hang_ups.replays import keys_to_replay, record_hang_up
from arettic.server.purchases.hold.idempotency import earlier_purchases
from arettic.server.purchases.request import ExecuteRequest
from arettic.server.purchases.tables import Purchase
from arettic.server.store import new_id

# The deadline is on the store's clock, which is not the event loop's, so it has to be polled.
CLOCK_POLL_SECONDS = 0.5


async def buy(
    ctx: ApiContext, request: ExecuteRequest, until_hang_up: Callable[[], Awaitable[object]]
) -> Json:
    if ctx.agent.mode == "test" or request.dry_run:
        return cast("Json", await api.execute(ctx, request))
    deadline = ctx.store.clock() + MAX_WAIT_SECONDS * SECOND
    if request.idempotency_key is not None:
        return await _answer_by(deadline, ctx, request)

    # The request gets a key of ours, which a repeat takes over if this caller hangs up.
    request_hash = ctx.store.vault.keyed_hash("call", [ctx.agent.id, dict(request)])
    fresh = ctx.services.fresh_hang_ups
    earlier = fresh.get(request_hash) or await ctx.store.batched_read(keys_to_replay, request_hash)
    key = earlier or f"mcp-{new_id()}"
    keyed = request.model_copy(update={"idempotency_key": key})

    def record() -> None:
        fresh[request_hash] = key
        writing = _in_background(ctx, ctx.store.write(record_hang_up, request_hash, key))
        writing.add_done_callback(lambda _: fresh.pop(request_hash, None))

    async def watch() -> None:
        await until_hang_up()
        record()

    watching = asyncio.create_task(watch())
    try:
        return await _answer_or_join(deadline, ctx, keyed)
    except asyncio.CancelledError:
        record()  # The SDK's transport may notice the hang-up first, and cancel the call.
        raise
    finally:
        watching.cancel()


async def _answer_or_join(deadline: int, ctx: ApiContext, request: ExecuteRequest) -> Json:
    """A repeat waits for the purchase that it repeats, since its caller has no key to ask with."""
    try:
        return await _answer_by(deadline, ctx, request)
    except Refusal as refusal:
        if refusal.code is not Code.request_in_progress:
            raise
    purchase = await _purchase_of(ctx, request)
    if purchase and not purchase.is_job:
        seconds = (deadline - ctx.store.clock()) / SECOND
        await wait_while(ctx, purchases_are_open, purchase.id, seconds=seconds)
        purchase = await _purchase_of(ctx, request)
    if purchase and purchase.finished_at is None:
        return _still_running(purchase) | {"replayed": True}
    return await _answer_by(deadline, ctx, request)


async def _answer_by(deadline: int, ctx: ApiContext, request: ExecuteRequest) -> Json:
    buying = _in_background(ctx, api.execute(ctx, request))
    while True:
        await asyncio.wait([buying], timeout=CLOCK_POLL_SECONDS)
        if buying.done():
            return cast("Json", buying.result())
        if ctx.store.clock() >= deadline:
            purchase = await _purchase_of(ctx, request)
            if purchase and purchase.finished_at is None:
                return _still_running(purchase)


def _in_background(ctx: ApiContext, work: Coroutine[Any, Any, Any]) -> asyncio.Future[Any]:
    """Nobody may be left to read the outcome, which asyncio would log as a fault."""
    running = ctx.services.run_shielded(work)
    running.add_done_callback(lambda done: done.cancelled() or done.exception())
    return running


async def _purchase_of(ctx: ApiContext, request: ExecuteRequest) -> Purchase | None:
    claim = ctx.agent.id, request.idempotency_key
    return (await ctx.store.read(earlier_purchases, [claim])).get(claim)


def _still_running(purchase: Purchase) -> Json:
    return {
        "status": "queued",
        "job_id": purchase.id,
        "items": purchase.item_count,
        "max_charge": money(purchase.max_charge),
        "poll": f"/v1/jobs/{purchase.id}",
        "message": "The purchase is still running. Do not send it again: call get_job with this "
        "job_id and wait_seconds for its results.",
    }

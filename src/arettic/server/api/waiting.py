"""`wait_seconds`: a read that answers as soon as what it reads has ended."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field

from arettic.server.api.operation import ApiContext
from arettic.server.approvals.tables import approvals
from arettic.server.fields import WHOLE_NUMBER, Request
from arettic.server.purchases.tables import purchases
from arettic.server.store import Tx
from arettic.server.store.batcher import ListFunction
from arettic.server.store.prepared import Prepared, among
from arettic.server.store.records import Records

# Many clients and proxies give up on a request after a minute.
MAX_WAIT_SECONDS = 50

# The id of an agent, and of something that it waits for.
Watched = tuple[str, str]
IsOpen = ListFunction[Watched, bool]
R = TypeVar("R", bound=Any)


class Wait(Request):
    wait_seconds: Annotated[int, Field(ge=0, le=MAX_WAIT_SECONDS), WHOLE_NUMBER] = Field(
        0, description="Wait up to this long for it to end."
    )


async def wait_while(ctx: ApiContext, is_open: IsOpen, id: str, *, seconds: float) -> None:
    """What is unknown or someone else's is not open, so the read that follows refuses it."""

    async def has_ended() -> bool:
        return not await ctx.store.batched_read(is_open, (ctx.agent.id, id))

    if seconds > 0 and not await has_ended():
        await ctx.services.waits.until(has_ended, org_id=ctx.org_id, seconds=seconds)


def open_among(records: Records[R], is_open: Callable[[R, int], bool]) -> IsOpen:
    """`is_open` is given a record and the time. Every wait of one kind shares a query."""
    query = Prepared(records.select(among(records.c.id, "ids")))

    def are_open(tx: Tx, watched: Sequence[Watched]) -> list[bool]:
        found = records.load(tx, query, ids={id for _, id in watched})
        still_open = {(one.agent_id, one.id) for one in found if is_open(one, tx.now)}
        return [one in still_open for one in watched]

    return are_open


purchases_are_open = open_among(purchases, lambda purchase, _: purchase.finished_at is None)
approvals_are_pending = open_among(approvals, lambda one, now: one.status_at(now) == "pending")

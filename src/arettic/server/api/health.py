"""What load balancers ask."""

from typing import Literal

from typing_extensions import TypedDict

from arettic.server.api.operation import ApiContext, NoFields, Operations
from arettic.server.errors import Code, Refusal

operation = Operations("anyone")


class Health(TypedDict):
    status: Literal["ok"]


@operation("GET", "/healthz")
async def get_health(ctx: ApiContext, request: NoFields) -> Health:
    """The process is up."""
    return {"status": "ok"}


@operation("GET", "/readyz")
async def get_readiness(ctx: ApiContext, request: NoFields) -> Health:
    """The process can reach its database, whose disk is not full, and is not stopping."""
    if ctx.services.stopping:
        raise Refusal(Code.unavailable, "This node is stopping.")
    if ctx.services.scheduler.is_broken:
        message = "This node cannot run jobs. Its log says why."
        raise Refusal(Code.unavailable, message, retry_after_seconds=1)
    if await ctx.store.read(lambda tx: ctx.store.is_out_of_space()):
        raise Refusal(Code.unavailable, "The database's disk is full.", retry_after_seconds=1)
    return {"status": "ok"}

"""What load balancers ask."""

from typing import Literal

from typing_extensions import TypedDict

from arettic.server.api.operation import Call, NoFields, Operations
from arettic.server.errors import Code, Refusal

operation = Operations("anyone")


class Health(TypedDict):
    status: Literal["ok"]


@operation("GET", "/healthz")
async def get_health(call: Call, asked: NoFields) -> Health:
    """The process is up."""
    return {"status": "ok"}


@operation("GET", "/readyz")
async def get_readiness(call: Call, asked: NoFields) -> Health:
    """The process can reach its database, and is not stopping."""
    if call.services.stopping:
        raise Refusal(Code.unavailable, "This node is stopping.")
    await call.store.read(lambda tx: None)
    return {"status": "ok"}

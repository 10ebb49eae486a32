"""Changing a tool's price, cost and pause."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from arettic.server.accounts import audit_log
from arettic.server.catalog.tables import OrgPause, PausedBy, ToolState, org_pauses, tool_states
from arettic.server.catalog.tool import Tool
from arettic.server.fields import WHOLE_NUMBER, Request
from arettic.server.store import Tx, upserts

# $1,000 an item. A batch of the dearest tool is then still an amount that we can hold.
MAX_PRICE_CREDITS = 1_000_000

Price = Annotated[int, Field(ge=0, le=MAX_PRICE_CREDITS), WHOLE_NUMBER]
Cost = Annotated[Decimal, Field(ge=0, le=MAX_PRICE_CREDITS, decimal_places=6)]


class NewPrice(Request):
    credits: Price


class NewCost(Request):
    credits: Cost


def set_price(tx: Tx, tool: Tool, price: NewPrice, *, actor: str) -> None:
    state = lock_state(tx, tool)
    old = tool.spec.default_price if state.price is None else state.price
    state.price, state.counting_since = price.credits, tx.now
    _save(tx, state, actor, "tool.price_set", audit_log.from_to(old, f"{price.credits} credits"))


def set_cost(tx: Tx, tool: Tool, cost: NewCost, *, actor: str) -> None:
    """A cost of 0 takes the cost away."""
    state = lock_state(tx, tool)
    detail = audit_log.from_to(state.cost or 0, f"{cost.credits:f} credits")
    state.cost, state.counting_since = f"{cost.credits:f}" if cost.credits else None, tx.now
    _save(tx, state, actor, "tool.cost_set", detail)


def pause(tx: Tx, tool: Tool, *, by: PausedBy, until: int | None = None, actor: str) -> None:
    state = lock_state(tx, tool)
    # A pause that ends by itself must not replace one that waits for the operator.
    if until is None or state.paused_by is None or state.paused_until is not None:
        state.paused_by, state.paused_until = by, until
    _save(tx, state, actor, "tool.paused", by)


def pause_for_org(tx: Tx, pause: OrgPause, *, actor: str) -> None:
    upserts.save(tx, org_pauses, pause)
    audit_log.record(
        tx,
        actor=actor,
        org_id=pause.org_id,
        action="tool.paused",
        subject=pause.tool_id,
        detail=pause.paused_by,
    )


def resume(tx: Tx, tool: Tool, *, actor: str) -> None:
    """Ends the tool's own pause, and its pause for each org."""
    state = lock_state(tx, tool)
    state.paused_by, state.paused_until, state.counting_since = None, None, tx.now
    tx.execute(org_pauses.table.delete().where(org_pauses.c.tool_id == tool.id))
    _save(tx, state, actor, "tool.resumed")


def lock_state(tx: Tx, tool: Tool) -> ToolState:
    return upserts.lock_or_insert(tx, tool_states, ToolState(tool.id))


def _save(tx: Tx, state: ToolState, actor: str, action: str, detail: str = "") -> None:
    tool_states.update(tx, [state])
    audit_log.record(
        tx, actor=actor, org_id=None, action=action, subject=state.tool_id, detail=detail
    )

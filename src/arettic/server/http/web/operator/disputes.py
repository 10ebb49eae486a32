"""Every org's disputes, and deciding one beside its stored copy."""

from typing import Any, Literal

from fastapi import APIRouter
from sqlalchemy import func, select, tuple_
from starlette.responses import Response

from arettic.rules import TASK_TYPES
from arettic.server.accounts.orgs import get_org
from arettic.server.disputes.decide import decide
from arettic.server.disputes.read import find_dispute, stored_copy
from arettic.server.disputes.tables import Dispute, disputes
from arettic.server.fields import ANote, Request
from arettic.server.http.web.access import Operator
from arettic.server.http.web.operator.org_names import org_names
from arettic.server.http.web.templating import usd
from arettic.server.purchases.tables import purchases
from arettic.server.store import Tx
from arettic.server.store.paging import Paging, page

router = APIRouter(prefix="/disputes")


class Filter(Request):
    show: Literal["open", "decided"] = "open"


class Decision(ANote):
    decision: Literal["uphold", "reject"]


@router.get("")
async def list_disputes(ctx: Operator) -> Response:
    show = ctx.parse(Filter).show
    found, next_cursor = await ctx.store.read(_open if show == "open" else _decided, ctx.paging)
    return ctx.render(
        "operator/disputes.html",
        show=show,
        disputes=found,
        next_cursor=next_cursor,
        org_names=await ctx.store.read(org_names, [dispute.org_id for dispute in found]),
    )


@router.get("/{dispute_id}")
async def show_dispute(ctx: Operator, dispute_id: str) -> Response:
    return ctx.render("operator/dispute.html", **await ctx.store.read(_details, dispute_id))


@router.post("/{dispute_id}")
async def decide_dispute(ctx: Operator, dispute_id: str) -> Response:
    with ctx.trying():
        request = ctx.parse(Decision)
        uphold = request.decision == "uphold"
        decided = await ctx.store.write(
            decide, dispute_id=dispute_id, uphold=uphold, note=request.note, actor=ctx.actor
        )
        refunded = f"Upheld. {usd(decided['refunded'])} went back to the org."
        return ctx.redirect(ctx.path, refunded if uphold else "Rejected. The charge stands.")
    return await show_dispute(ctx, dispute_id)


def _open(tx: Tx, paging: Paging) -> tuple[list[Dispute], str | None]:
    """Lists the most urgent first, so this pages from old to new, unlike every other list."""
    query = disputes.select(disputes.c.decided_at.is_(None))
    if paging.cursor:
        last = find_dispute(tx, paging.cursor, org_id=None)
        query = query.where(tuple_(disputes.c.decide_by, disputes.c.id) > (last.decide_by, last.id))
    query = query.order_by(disputes.c.decide_by, disputes.c.id).limit(paging.limit + 1)
    found = disputes.all(tx, query)
    shown = found[: paging.limit]
    return shown, shown[-1].id if len(found) > len(shown) else None


def _decided(tx: Tx, paging: Paging) -> tuple[list[Dispute], str | None]:
    query = disputes.select(disputes.c.decided_at.is_not(None))
    rows, next_cursor = page(tx, query, disputes.c.id, paging)
    return disputes.of(rows), next_cursor


def _details(tx: Tx, dispute_id: str) -> dict[str, Any]:
    dispute = find_dispute(tx, dispute_id, org_id=None)
    (purchase,) = purchases.all(tx, purchases.select(purchases.c.id == dispute.receipt_id))
    others = (
        select(disputes.c.status, func.count())
        .where(disputes.c.org_id == dispute.org_id, disputes.c.id != dispute.id)
        .group_by(disputes.c.status)
        .order_by(disputes.c.status)
    )
    return {
        "dispute": dispute,
        "copy": stored_copy(tx, dispute),
        "org": get_org(tx, dispute.org_id),
        "purchase": purchase,
        "task": TASK_TYPES[purchase.task_type],
        "others_by_status": tx.execute(others).all(),
    }

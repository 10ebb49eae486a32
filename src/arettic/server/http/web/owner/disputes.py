"""Disputing a result, and following what became of it."""

from fastapi import APIRouter
from starlette.responses import Response

from arettic.server.disputes.open import NewDispute, open_dispute
from arettic.server.disputes.read import list_disputes
from arettic.server.errors import not_found
from arettic.server.http.web.access import Member, Owner
from arettic.server.http.web.owner.purchased_items import BoughtItem, bought_items, find_purchase
from arettic.server.http.web.owner.receipts import ITEMS_A_PAGE
from arettic.server.reports.subjects import attempt_subjects
from arettic.server.store import Tx

router = APIRouter()


@router.get("/disputes")
async def show_disputes(ctx: Member) -> Response:
    found = await ctx.store.read(list_disputes, org_id=ctx.org_id, paging=ctx.paging)
    disputed = [dispute["execution_id"] for dispute in found["disputes"]]
    subjects = await ctx.store.read(attempt_subjects, disputed)
    return ctx.render("owner/disputes.html", **found, subjects=subjects)


@router.get("/receipts/{receipt_id}/dispute")
async def dispute_form(ctx: Owner, receipt_id: str) -> Response:
    index = ctx.parse(NewDispute, receipt_id=receipt_id, reason="other", evidence=None).item_index
    item = await ctx.store.read(_item, ctx.org_id, receipt_id, index)
    return ctx.render("owner/new_dispute.html", receipt_id=receipt_id, item=item)


@router.post("/receipts/{receipt_id}/dispute")
async def dispute(ctx: Owner, receipt_id: str) -> Response:
    with ctx.trying():
        request = ctx.parse(NewDispute, receipt_id=receipt_id)
        await ctx.store.write(open_dispute, org_id=ctx.org_id, request=request, actor=ctx.actor)
        offset = request.item_index - request.item_index % ITEMS_A_PAGE
        return ctx.redirect(
            ctx.link(f"{ctx.home}/receipts/{receipt_id}", offset=offset),
            "The dispute is open. Unless the operator rejects it within 48 hours, it is refunded.",
        )
    return await dispute_form(ctx, receipt_id)


def _item(tx: Tx, org_id: str, receipt_id: str, index: int) -> BoughtItem:
    purchase = find_purchase(tx, org_id, receipt_id, called="receipt")
    if purchase.finished_at is None:
        raise not_found("receipt")
    for item in bought_items(tx, purchase, offset=index, limit=1):
        return item
    raise not_found("item")

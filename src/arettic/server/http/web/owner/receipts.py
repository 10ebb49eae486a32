"""Finding receipts, reading one with every attempt, and taking them away as files."""

from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from arettic.server.accounts.agent_names import agent_names
from arettic.server.http.responses import json_response
from arettic.server.http.web.access import Member
from arettic.server.http.web.owner.downloads import as_file, csv_file
from arettic.server.http.web.owner.purchased_items import bought_items, find_purchase
from arettic.server.http.web.owner.receipt_list import ReceiptList, list_receipts
from arettic.server.purchases.jobs.views import ItemRange
from arettic.server.purchases.tables import Purchase
from arettic.server.receipts.read import get_receipt
from arettic.server.reports.names import names_of
from arettic.server.reports.receipt_lines import receipt_lines
from arettic.server.reports.receipts import ReceiptFilter
from arettic.server.reports.receipts_csv import receipts_csv
from arettic.server.store import Tx

ITEMS_A_PAGE = 25

router = APIRouter()


@router.get("/receipts")
async def show_receipts(ctx: Member) -> Response:
    found = ReceiptList([], {}, None)
    with ctx.trying():
        found = await ctx.store.read(
            list_receipts, org_id=ctx.org_id, wanted=ctx.parse(ReceiptFilter), paging=ctx.paging
        )
    tools = ctx.services.catalog.tools.values()
    return ctx.render(
        "owner/receipts.html",
        receipts=found,
        agent_names=await ctx.store.read(agent_names, ctx.org_id),
        tools={
            tool_id: tool_id
            for tool_id in sorted(tool.id for tool in tools if not tool.spec.is_mock)
        },
    )


@router.get("/receipts.csv")
async def export(ctx: Member) -> Response:
    lines = receipts_csv(ctx.store, org_id=ctx.org_id, wanted=ctx.parse(ReceiptFilter))
    return csv_file("receipts.csv", lines)


@router.get("/receipts/{receipt_id}")
async def show_receipt(ctx: Member, receipt_id: str) -> Response:
    purchase = await ctx.store.read(find_purchase, ctx.org_id, receipt_id, called="receipt")
    if purchase.finished_at is None:
        return ctx.redirect(f"{ctx.home}/jobs/{receipt_id}")
    shown = ctx.parse(ItemRange, limit=ITEMS_A_PAGE)
    found = await ctx.store.read(_in_full, purchase, shown)
    return ctx.render("owner/receipt.html", **found, shown=shown)


@router.get("/receipts/{receipt_id}/signed")
async def download(ctx: Member, receipt_id: str) -> Response:
    """The file that `arettic verify` checks."""
    receipt = await ctx.store.read(get_receipt, org_id=ctx.org_id, receipt_id=receipt_id)
    return as_file(f"receipt-{receipt['receipt_id']}.json", json_response(receipt))


def _in_full(tx: Tx, purchase: Purchase, shown: ItemRange) -> dict[str, Any]:
    org_id = purchase.org_id
    return {
        "receipt": get_receipt(tx, org_id=org_id, receipt_id=purchase.id),
        "purchase": purchase,
        "items": bought_items(tx, purchase, offset=shown.offset, limit=shown.limit),
        "line": receipt_lines(tx, [purchase.id])[0],
        "names": names_of(tx, org_id, [purchase.id, purchase.agent_id, purchase.approval_id]),
    }

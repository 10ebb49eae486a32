"""Where an org stands: its balance, its spend over time, and what waits for an owner."""

from datetime import timedelta
from typing import Any, Literal

from fastapi import APIRouter
from starlette.responses import Response

from arettic.server.accounts.agent_names import agent_names
from arettic.server.accounts.sessions import SESSION_LIFE
from arettic.server.clock import SECOND, as_datetime
from arettic.server.fields import OptionalLabel, Request
from arettic.server.http.web import cookies
from arettic.server.http.web.access import Member
from arettic.server.http.web.owner.chart import Split, draw
from arettic.server.http.web.owner.receipt_list import list_receipts
from arettic.server.ledger.balance import get_wallet
from arettic.server.reports.approvals import list_approvals
from arettic.server.reports.period import Period
from arettic.server.reports.receipts import ReceiptFilter
from arettic.server.reports.usage import get_usage
from arettic.server.store import Tx
from arettic.server.store.paging import Paging

LATEST = Paging(cursor=None, limit=5)

router = APIRouter()


class View(Request):
    days: Literal["7", "30", "90"] = "30"
    by: Split = "agent"
    label: OptionalLabel = None


@router.get("")
async def overview(ctx: Member) -> Response:
    figures = await ctx.store.read(_figures, ctx.org_id, ctx.parse(View))
    response = ctx.render("owner/overview.html", **figures)
    ctx.cookies.put(response, cookies.LAST_ORG, ctx.org_id, seconds=SESSION_LIFE // SECOND)
    return response


def _figures(tx: Tx, org_id: str, view: View) -> dict[str, Any]:
    today = as_datetime(tx.now).date()
    period = Period(since=today - timedelta(days=int(view.days) - 1), until=today)
    usage = get_usage(tx, org_id=org_id, period=period, label=view.label)
    latest = list_receipts(
        tx, org_id=org_id, wanted=ReceiptFilter.model_validate({}), paging=LATEST
    )
    return {
        "view": view,
        "wallet": get_wallet(tx, org_id),
        "usage": usage,
        "chart": draw(usage, view.by),
        "pending": list_approvals(tx, org_id=org_id, paging=LATEST, status="pending"),
        "receipts": latest,
        "agent_names": agent_names(tx, org_id),
    }

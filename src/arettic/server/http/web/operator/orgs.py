"""Every org, and its credit, plan and freeze."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import Row, select
from starlette.responses import Response

from arettic.server.accounts.audit_log import list_changes
from arettic.server.accounts.members import list_members
from arettic.server.accounts.orgs import NewPlan, get_org, set_plan
from arettic.server.accounts.tables import memberships, orgs, people
from arettic.server.errors import Code, Refusal
from arettic.server.fields import WHOLE_NUMBER, Credits, Request
from arettic.server.http.web.access import Operator
from arettic.server.http.web.context import PageContext
from arettic.server.http.web.operator.change_names import change_names
from arettic.server.http.web.templating import plural, usd
from arettic.server.ledger.balance import get_wallet
from arettic.server.ledger.funding import grant_credits, set_frozen
from arettic.server.ledger.tables import Wallet, wallets
from arettic.server.ledger.transfers import lock_wallets
from arettic.server.money import MAX_CREDITS
from arettic.server.store import Tx
from arettic.server.store.paging import Paging, page

CHANGES_SHOWN = 10

router = APIRouter(prefix="/orgs")


class Grant(Request):
    credits: Annotated[int, Field(ge=1, le=MAX_CREDITS), WHOLE_NUMBER]
    # The org's total credited when the form was shown. It lets us refuse a form that is sent twice.
    credited_before: Credits
    # A grant cannot be taken back, so it is first shown in dollars.
    confirmed: bool = False


@router.get("")
async def list_orgs(ctx: Operator) -> Response:
    rows, next_cursor = await ctx.store.read(_search, ctx.fields.get("q"), ctx.paging)
    by_org = await ctx.store.read(_wallets, [row.id for row in rows])
    return ctx.render("operator/orgs.html", orgs=rows, wallets=by_org, next_cursor=next_cursor)


@router.get("/{org_id}")
async def show_org(ctx: Operator, org_id: str) -> Response:
    return ctx.render("operator/org.html", **await ctx.store.read(_details, org_id))


@router.post("/{org_id}/credit")
async def credit(ctx: Operator, org_id: str) -> Response:
    with ctx.trying():
        grant = ctx.parse(Grant)
        if not grant.confirmed:
            about = await ctx.store.read(_details, org_id)
            return ctx.render("operator/grant.html", grant=grant, **about)
        is_new = await ctx.store.write(_grant_once, org_id, grant, actor=ctx.actor)
        amount = f"{plural(grant.credits, 'credit')} ({usd(grant.credits)})"
        again = f"The org has had {amount} since that form was opened, so no more were granted."
        return _back(ctx, org_id, f"Granted {amount}." if is_new else again)
    return await show_org(ctx, org_id)


@router.post("/{org_id}/plan")
async def change_plan(ctx: Operator, org_id: str) -> Response:
    plan = ctx.parse(NewPlan).plan
    await ctx.store.write(set_plan, org_id=org_id, plan=plan, actor=ctx.actor)
    return _back(ctx, org_id, "The plan is saved. It applies from the org's next purchase.")


@router.post("/{org_id}/freeze")
async def freeze(ctx: Operator, org_id: str) -> Response:
    await ctx.store.write(set_frozen, org_id=org_id, frozen=True, actor=ctx.actor)
    return _back(ctx, org_id, "The org is frozen.")


@router.post("/{org_id}/unfreeze")
async def unfreeze(ctx: Operator, org_id: str) -> Response:
    await ctx.store.write(set_frozen, org_id=org_id, frozen=False, actor=ctx.actor)
    return _back(ctx, org_id, "Your freeze is lifted.")


def _back(ctx: PageContext, org_id: str, notice: str) -> Response:
    return ctx.redirect(f"/operator/orgs/{org_id}", notice)


def _grant_once(tx: Tx, org_id: str, grant: Grant, *, actor: str) -> bool:
    """False if this form has been sent before. The wallet's lock lasts until the commit."""
    with lock_wallets(tx, [org_id]) as ledger:
        since = ledger.wallets[org_id].credited - grant.credited_before
    if since == 0:
        grant_credits(tx, org_id=org_id, credits=grant.credits, actor=actor)
    elif since != grant.credits:
        raise Refusal(
            Code.idempotency_conflict,
            f"The org has been credited {usd(since)} since that form was opened, so nothing was "
            "granted. Send it again if you still mean to.",
        )
    return since == 0


def _search(
    tx: Tx, text: str | None, paging: Paging
) -> tuple[Sequence[Row[*tuple[Any, ...]]], str | None]:
    """By id, by part of the name, or by the address of one of its people."""
    query = orgs.select()
    if text:
        theirs = select(memberships.c.org_id).join(people.table)
        query = query.where(
            (orgs.c.id == text)
            | orgs.c.name.icontains(text, autoescape=True)
            | orgs.c.id.in_(theirs.where(people.c.email == text.lower()))
        )
    return page(tx, query, orgs.c.id, paging)


def _wallets(tx: Tx, org_ids: list[str]) -> dict[str, Wallet]:
    found = wallets.all(tx, wallets.select(wallets.c.org_id.in_(org_ids)))
    return {wallet.org_id: wallet for wallet in found}


def _details(tx: Tx, org_id: str) -> dict[str, Any]:
    changes, _ = list_changes(tx, Paging(cursor=None, limit=CHANGES_SHOWN), org_id=org_id)
    return {
        "org": get_org(tx, org_id),
        "wallet": get_wallet(tx, org_id),
        "members": list_members(tx, org_id),
        "changes": changes,
        "names": change_names(tx, changes),
    }

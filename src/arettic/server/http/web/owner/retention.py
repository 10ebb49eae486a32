"""How long the org's data is kept, erasing a person from it, and exporting it."""

from fastapi import APIRouter
from starlette.responses import Response, StreamingResponse

from arettic.server.accounts.opt_outs import Someone
from arettic.server.accounts.orgs import get_org
from arettic.server.http.web.access import Member, Owner
from arettic.server.http.web.context import OrgPageContext
from arettic.server.http.web.owner.downloads import as_file
from arettic.server.privacy import export
from arettic.server.privacy.erase import erase_for_org, in_words
from arettic.server.purchases.retention import KeepDays, set_keep_days

router = APIRouter()


@router.get("/retention")
async def show_retention(ctx: Member) -> Response:
    return await _page(ctx)


@router.post("/retention")
async def set_retention(ctx: Owner) -> Response:
    with ctx.trying():
        days = ctx.parse(KeepDays).keep_days
        await ctx.store.write(set_keep_days, org_id=ctx.org_id, keep_days=days, actor=ctx.actor)
        return ctx.redirect(f"{ctx.home}/retention", f"Data is now kept for {days} days.")
    return await _page(ctx)


@router.post("/erasures")
async def erase_person(ctx: Owner) -> Response:
    with ctx.trying():
        who, back = ctx.parse(Someone), f"{ctx.home}/retention"
        if "confirmed" not in ctx.fields:
            return ctx.render("entry/erase.html", who=who, scope=ctx.access.name, back=back)
        erased = await ctx.services.run_shielded(
            erase_for_org(ctx.services, org_id=ctx.org_id, who=who, actor=ctx.actor)
        )
        return ctx.redirect(back, in_words(erased))
    return await _page(ctx)


@router.post("/export")
async def download_export(ctx: Owner) -> Response:
    chunks = await export.export(ctx.store, org_id=ctx.org_id, actor=ctx.actor)
    return as_file(export.FILE_NAME, StreamingResponse(chunks, media_type=export.MEDIA_TYPE))


async def _page(ctx: OrgPageContext) -> Response:
    org = await ctx.store.read(get_org, ctx.org_id)
    return ctx.render("owner/retention.html", keep_days=org.keep_days)

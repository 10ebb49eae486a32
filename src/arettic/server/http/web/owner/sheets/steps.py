"""The pages between a file's upload and its run, which come in order."""

from enum import StrEnum

from starlette.responses import Response

from arettic.server.http.web.context import OrgPageContext
from arettic.server.sheets.uploads.setup import Setup
from arettic.server.sheets.uploads.storage import read_setup


class Step(StrEnum):
    """Each is the end of its page's path."""

    columns = "/columns"
    wants = "/wants"
    run = "/run"


async def setup_of(ctx: OrgPageContext, upload_id: str) -> Setup:
    setup: Setup = await ctx.store.read(read_setup, org_id=ctx.org_id, upload_id=upload_id)
    return setup


def go_to(ctx: OrgPageContext, upload_id: str, step: Step) -> Response:
    return ctx.redirect(f"{ctx.home}/sheets/uploads/{upload_id}{step}")


def redirect_from(
    ctx: OrgPageContext, upload_id: str, setup: Setup, wanted: Step
) -> Response | None:
    """Leads to the sheet if the file has been run, or to an earlier step that is still open."""
    if setup.sheet_id:
        return ctx.redirect(f"{ctx.home}/sheets/{setup.sheet_id}")
    if wanted is not Step.columns and setup.columns is None:
        return go_to(ctx, upload_id, Step.columns)
    if wanted is Step.run and setup.choices is None:
        return go_to(ctx, upload_id, Step.wants)
    return None

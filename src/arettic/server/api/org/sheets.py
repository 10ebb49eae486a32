"""The sheets of all the org's agents, and how long the org's data is kept."""

from typing_extensions import TypedDict

from arettic.server.accounts.orgs import get_org
from arettic.server.api import sheets
from arettic.server.api.operation import ApiContext, Download, NoFields, Operations
from arettic.server.api.sheets import SheetId, SheetRowPage
from arettic.server.fields import Identifier
from arettic.server.purchases.retention import KeepDays, set_keep_days
from arettic.server.sheets import views
from arettic.server.sheets.models import SheetList, SheetRows, SheetView
from arettic.server.store.paging import Paging
from arettic.spreadsheets.table import MEDIA_TYPES

operation = Operations("org")


class SheetSearch(Paging):
    agent_id: Identifier | None = None


class OrgSettings(TypedDict):
    keep_days: int


@operation("GET", "/v1/org/sheets")
async def list_org_sheets(ctx: ApiContext, request: SheetSearch) -> SheetList:
    """The org's sheets, newest first."""
    return await ctx.store.read(
        views.list_sheets, org_id=ctx.org_id, agent_id=request.agent_id, paging=request
    )


@operation("GET", "/v1/org/sheets/{sheet_id}")
async def get_org_sheet(ctx: ApiContext, request: SheetId) -> SheetView:
    """A sheet as its agent sees it."""
    return await sheets.get_sheet(ctx, request)


@operation("GET", "/v1/org/sheets/{sheet_id}/rows")
async def get_org_sheet_rows(ctx: ApiContext, request: SheetRowPage) -> SheetRows:
    """A page of any agent's sheet."""
    return await sheets.get_sheet_rows(ctx, request)


@operation("GET", "/v1/org/sheets/{sheet_id}/file", media_types=MEDIA_TYPES)
async def get_org_sheet_file(ctx: ApiContext, request: SheetId) -> Download:
    """Any agent's sheet as a file, CSV or XLSX."""
    return await sheets.get_sheet_file(ctx, request)


@operation("POST", "/v1/org/sheets/{sheet_id}/cancel")
async def cancel_org_sheet(ctx: ApiContext, request: SheetId) -> SheetView:
    """Stop any agent's sheet. Only the items that are mid-call can still be charged."""
    return await sheets.cancel_sheet(ctx, request)


@operation("GET", "/v1/org/settings")
async def get_org_settings(ctx: ApiContext, request: NoFields) -> OrgSettings:
    """How long the org's inputs, results and sheets are kept."""
    return {"keep_days": (await ctx.store.read(get_org, ctx.org_id)).keep_days}


@operation("PATCH", "/v1/org/settings")
async def update_org_settings(ctx: ApiContext, request: KeepDays) -> OrgSettings:
    """Set `keep_days`. It applies to what is stored already, too."""
    await ctx.store.write(
        set_keep_days, org_id=ctx.org_id, keep_days=request.keep_days, actor=ctx.actor
    )
    return {"keep_days": request.keep_days}

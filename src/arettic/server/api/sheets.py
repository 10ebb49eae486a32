"""Sheets: say what is wanted for a list of leads, and follow it until the file is ready."""

from arettic.server.api.operation import ApiContext, Download, Operations
from arettic.server.api.sheet_fields import read_sheet_fields
from arettic.server.fields import Identifier, Request
from arettic.server.sheets import cancel, create, views
from arettic.server.sheets.models import SheetAnswer, SheetList, SheetRows, SheetView
from arettic.server.sheets.request import SheetRequest
from arettic.server.sheets.result_file import result_file
from arettic.server.store.paging import Paging
from arettic.spreadsheets.table import MEDIA_TYPES

operation = Operations("agent")


class SheetId(Request):
    sheet_id: Identifier


class SheetRowPage(views.RowPaging, SheetId):
    pass


@operation(
    "POST",
    "/v1/sheets",
    accepted=("queued", "running", "waiting", "done", "cancelled", "approval_required"),
    headers={"Idempotency-Key": "idempotency_key"},
    reader=read_sheet_fields,
)
async def run_sheet(ctx: ApiContext, request: SheetRequest) -> SheetAnswer:
    """Say what is wanted for a list of leads. The server plans and buys each row's steps."""
    return await create.create_sheet(ctx.services, ctx.agent, request)


@operation("GET", "/v1/sheets")
async def list_sheets(ctx: ApiContext, request: Paging) -> SheetList:
    """This agent's sheets, newest first."""
    return await ctx.store.read(
        views.list_sheets, org_id=ctx.org_id, agent_id=ctx.agent_id, paging=request
    )


@operation("GET", "/v1/sheets/{sheet_id}")
async def get_sheet(ctx: ApiContext, request: SheetId) -> SheetView:
    """A sheet's progress, what each step has cost, and what was saved."""
    return await ctx.store.read(
        views.get_sheet, org_id=ctx.org_id, agent_id=ctx.agent_id, sheet_id=request.sheet_id
    )


@operation("GET", "/v1/sheets/{sheet_id}/rows")
async def get_sheet_rows(ctx: ApiContext, request: SheetRowPage) -> SheetRows:
    """A page of a sheet's rows, with each value and where it came from."""
    return await ctx.store.read(
        views.get_rows,
        org_id=ctx.org_id,
        agent_id=ctx.agent_id,
        sheet_id=request.sheet_id,
        paging=request,
    )


@operation("GET", "/v1/sheets/{sheet_id}/file", media_types=MEDIA_TYPES)
async def get_sheet_file(ctx: ApiContext, request: SheetId) -> Download:
    """The sheet as it came, CSV or XLSX, with a few columns added."""
    file = await result_file(
        ctx.services, org_id=ctx.org_id, agent_id=ctx.agent_id, sheet_id=request.sheet_id
    )
    return Download(file.name, file.chunks, file.media_type)


@operation("POST", "/v1/sheets/{sheet_id}/cancel")
async def cancel_sheet(ctx: ApiContext, request: SheetId) -> SheetView:
    """Buy nothing more for a sheet. Items that are mid-call still settle."""
    return await cancel.cancel_sheet(
        ctx.services,
        org_id=ctx.org_id,
        agent_id=ctx.agent_id,
        sheet_id=request.sheet_id,
        actor=ctx.actor,
    )

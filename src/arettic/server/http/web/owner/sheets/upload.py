"""Uploading a file, saying how it is read, and confirming its columns."""

from functools import partial
from pathlib import PureWindowsPath

from fastapi import APIRouter
from starlette.datastructures import UploadFile
from starlette.responses import Response

from arettic.server.errors import Code, Refusal
from arettic.server.http.web.access import Owner
from arettic.server.http.web.context import OrgPageContext
from arettic.server.http.web.owner.sheets.results import sheets_page
from arettic.server.http.web.owner.sheets.steps import Step, go_to, redirect_from, setup_of
from arettic.server.sheets.file_work import in_turn, turn
from arettic.server.sheets.graph import FIELDS, READABLE_FIELDS
from arettic.server.sheets.uploads import storage
from arettic.server.sheets.uploads.preview import preview_of
from arettic.server.sheets.uploads.requests import loaded
from arettic.server.sheets.uploads.setup import Preview, Setup
from arettic.server.store import Tx

MAX_NAME_CHARACTERS = 120
ENCODINGS = {
    "utf-8": "CSV UTF-8",
    "cp1252": "Excel's plain CSV, in Western languages",
    "utf-16": "Excel's Unicode text",
    "mac_roman": "Excel's CSV for the Macintosh",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp949": "Korean",
}
# The fields that a look-up can start from. They are offered even where no column was found.
MAIN_FIELDS = ("company", "domain", "full_name", "email")

router = APIRouter(prefix="/sheets/uploads")


@router.post("")
async def upload(ctx: Owner) -> Response:
    services = ctx.services
    with ctx.trying():
        async with ctx.request.form() as form, turn(services, ctx.org_id, "uploads"):
            file = form.get("file")
            if not (isinstance(file, UploadFile) and file.filename):
                raise Refusal(Code.invalid_input, "Choose a CSV or Excel file first.")
            name, content = _plain_name(file.filename), await file.read()
            preview = await in_turn(services, ctx.org_id, partial(preview_of, name, content))
            upload_id = await ctx.store.write(
                storage.add_upload, org_id=ctx.org_id, setup=Setup(name, preview), content=content
            )
        return go_to(ctx, upload_id, Step.columns)
    return await sheets_page(ctx)


@router.get("/{upload_id}/columns")
async def show_columns(ctx: Owner, upload_id: str) -> Response:
    setup = await setup_of(ctx, upload_id)
    if elsewhere := redirect_from(ctx, upload_id, setup, Step.columns):
        return elsewhere
    suggested = {field: found[0] for field, found in setup.preview.suggested.items()}
    chosen = suggested if setup.columns is None else setup.columns
    if ctx.refusal and ctx.path.endswith(Step.columns):
        chosen = _sent_columns(ctx, setup.preview)
    fields = {field: FIELDS[field] for field in READABLE_FIELDS}
    return ctx.render(
        "owner/sheets/columns.html",
        upload_id=upload_id,
        setup=setup,
        chosen=chosen,
        fields=fields,
        main_fields=[field for field in fields if field in chosen or field in MAIN_FIELDS],
        encodings=ENCODINGS,
    )


@router.post("/{upload_id}/columns")
async def confirm_columns(ctx: Owner, upload_id: str) -> Response:
    with ctx.trying():
        await ctx.store.write(_confirm, ctx, upload_id)
        return go_to(ctx, upload_id, Step.wants)
    return await show_columns(ctx, upload_id)


@router.post("/{upload_id}/reading")
async def read_again(ctx: Owner, upload_id: str) -> Response:
    with ctx.trying():
        async with loaded(ctx.services, org_id=ctx.org_id, upload_id=upload_id) as file:
            if file.setup.sheet_id is None:
                encoding = ctx.fields.get("encoding", "utf-8")
                if encoding not in ENCODINGS:
                    raise Refusal(Code.invalid_input, "Choose one of the encodings in the list.")
                read = partial(
                    preview_of,
                    file.setup.file_name,
                    file.content,
                    worksheet=ctx.fields.get("worksheet"),
                    encoding=encoding,
                    has_header="no_header" not in ctx.fields,
                )
                preview = await in_turn(ctx.services, ctx.org_id, read)
                await ctx.store.write(_replace_preview, ctx.org_id, upload_id, preview)
        return go_to(ctx, upload_id, Step.columns)
    return await show_columns(ctx, upload_id)


@router.post("/{upload_id}/discard")
async def discard(ctx: Owner, upload_id: str) -> Response:
    await ctx.store.write(storage.discard_upload, org_id=ctx.org_id, upload_id=upload_id)
    return ctx.redirect(f"{ctx.home}/sheets", "The draft and its file are deleted.")


def _plain_name(sent: str) -> str:
    """The end of a long name is kept, since it says how the file is read."""
    name = "".join(filter(str.isprintable, PureWindowsPath(sent).name)).strip()
    return name[-MAX_NAME_CHARACTERS:] or "leads.csv"


def _sent_columns(ctx: OrgPageContext, preview: Preview) -> dict[str, int]:
    positions = {str(at): at for at in range(len(preview.headers))}
    sent = {field: ctx.fields.get(field) for field in READABLE_FIELDS}
    return {field: positions[text] for field, text in sent.items() if text in positions}


def _confirm(tx: Tx, ctx: OrgPageContext, upload_id: str) -> None:
    with storage.changing(tx, org_id=ctx.org_id, upload_id=upload_id) as setup:
        if setup.sheet_id:
            return
        columns, field_in = _sent_columns(ctx, setup.preview), dict[int, str]()
        if not columns:
            raise Refusal(Code.invalid_input, "Say what at least one of the columns holds.")
        for field, at in columns.items():
            if (other := field_in.setdefault(at, field)) != field:
                message = (
                    f"“{setup.preview.headers[at]}” is chosen for both {FIELDS[other]} and "
                    f"{FIELDS[field]}. A column can hold only one of them."
                )
                raise Refusal(Code.invalid_input, message)
        if columns != setup.columns:
            setup.columns = columns
            setup.forget_choices()


def _replace_preview(tx: Tx, org_id: str, upload_id: str, preview: Preview) -> None:
    with storage.changing(tx, org_id=org_id, upload_id=upload_id) as setup:
        if preview != setup.preview:
            setup.preview, setup.columns = preview, None
            if setup.pilot:
                setup.pilot.choices = None  # It tried other rows than these.
            setup.forget_choices()

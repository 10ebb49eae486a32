"""Sheets for a model: one call to wait and to read, with answers that fit its context."""

import asyncio
from itertools import groupby
from typing import Any, cast

from arettic.rules.base import Json
from arettic.server.api import sheets as api
from arettic.server.api.operation import ApiContext
from arettic.server.api.waiting import Wait, open_among, wait_while
from arettic.server.clock import DAY
from arettic.server.http.mcp.bounds import cut, fit
from arettic.server.sheets.create import NO_PART_OF_IDENTITY
from arettic.server.sheets.request import SheetRequest
from arettic.server.sheets.tables import sheets

# A sheet that waits needs a person or another day, so the model is told of it at once.
_are_working = open_among(sheets, lambda one, _: not one.finished_at and one.status != "waiting")


class SheetRead(Wait, api.SheetRowPage):
    pass


async def run_sheet(ctx: ApiContext, request: SheetRequest) -> Json:
    """Clients and bridges repeat a call that was cut, so one with no key gets that of the day."""
    if request.idempotency_key is None:
        fields = request.model_dump_json(exclude=NO_PART_OF_IDENTITY)
        key = ctx.store.vault.keyed_hash("sheet call", [fields, ctx.store.clock() // DAY])
        request = request.model_copy(update={"idempotency_key": f"mcp-{key}"})
    return cast("Json", await api.run_sheet(ctx, request))


async def get_sheet(ctx: ApiContext, request: SheetRead) -> Json:
    await wait_while(ctx, _are_working, request.sheet_id, seconds=request.wait_seconds)
    sheet = cast("Json", await api.get_sheet(ctx, request))
    if sheet["finished_at"] is None and sheet["status"] != "waiting":
        return sheet
    page = await api.get_sheet_rows(ctx, request)
    # The people found for one input row stay together, since a cursor counts input rows.
    groups = [list(rows) for _, rows in groupby(page["rows"], key=lambda row: row["index"])]
    # A later page need not repeat the report.
    head = {name: sheet[name] for name in ("sheet_id", "status")} if request.cursor else sheet

    def render(count: int, share: int) -> Json:
        rows = [_row(cast("Json", row), share) for group in groups[:count] for row in group]
        cursor = str(groups[count][0]["index"]) if groups[count:] else page["next_cursor"]
        answer = head | {"rows": rows, "next_cursor": cursor}
        if cursor:
            left = f"{sheet['progress']['total'] - int(cursor)} more rows"
            answer["cut"] = cut(left, "get_sheet", sheet_id=request.sheet_id, cursor=cursor)
        return answer

    return render(*await asyncio.to_thread(fit, render, len(groups)))


def _row(row: Json, share: int) -> Json:
    """Fields that came in one purchase name it once."""
    by_source: dict[tuple[Any, ...], Json] = {}
    for field, source in row["sources"].items():
        by_source.setdefault(tuple(source.values()), {"fields": [], **source})
        by_source[tuple(source.values())]["fields"].append(field)
    shown = row | {"values": _shortened(row["values"], share), "sources": [*by_source.values()]}
    if shown["values"] != row["values"]:
        bought = next((one for one in reversed(by_source.values()) if one["receipt_id"]), None)
        left = "The end of each text that ends in …"
        shown["cut"] = {"left": left}
        if bought:
            item = {"job_id": bought["receipt_id"], "offset": bought["item_index"], "limit": 1}
            shown["cut"] = cut(left, "get_job", **item)
    return shown


def _shortened(value: Any, share: int) -> Any:
    if isinstance(value, dict):
        return {name: _shortened(one, share) for name, one in value.items()}
    if isinstance(value, list):
        return [_shortened(one, share) for one in value]
    return f"{value[:share]}…" if isinstance(value, str) and len(value) > share else value

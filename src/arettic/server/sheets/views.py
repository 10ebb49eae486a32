"""Following sheets. An agent sees its own; `agent_id=None` is an owner."""

from itertools import groupby
from typing import Annotated

import orjson
from pydantic import Field
from sqlalchemy import ColumnElement

from arettic.server.accounts.orgs import get_org
from arettic.server.clock import DAY, optional_timestamp, timestamp
from arettic.server.errors import Code, Refusal, not_found
from arettic.server.fields import WHOLE_NUMBER, Request
from arettic.server.money import money
from arettic.server.sheets import reasons, storage
from arettic.server.sheets.goal import Goal, Plan
from arettic.server.sheets.models import SheetHeadline, SheetList, SheetRow, SheetRows, SheetView
from arettic.server.sheets.report import Report
from arettic.server.sheets.row import Row, values_of
from arettic.server.sheets.tables import Sheet, sheets
from arettic.server.store import Tx
from arettic.server.store.paging import Paging, page

# A page of rows ends early once it is this large, as it can be with the text of web pages.
MAX_PAGE_BYTES = 4 * 2**20


class RowPaging(Request):
    cursor: str | None = Field(
        None, pattern=r"^[0-9]{0,6}$", description="`next_cursor` from the page before."
    )
    limit: Annotated[int, Field(ge=1, le=1000), WHOLE_NUMBER] = Field(
        100, description="The most input rows to return. With `people`, each may be several."
    )


def get_sheet(tx: Tx, *, org_id: str, agent_id: str | None, sheet_id: str) -> SheetView:
    sheet, plan = find_sheet(tx, org_id=org_id, agent_id=agent_id, sheet_id=sheet_id)
    report = Report(sheet.report)
    return {
        **_headline(tx, sheet, plan),
        "steps": report.steps(plan.goal.tools),
        "savings": report.savings(),
        "columns": plan.source.columns,
        "notes": list(plan.source.notes),
    }


def list_sheets(tx: Tx, *, org_id: str, agent_id: str | None, paging: Paging) -> SheetList:
    kept_since = tx.now - get_org(tx, org_id).keep_days * DAY
    is_kept = sheets.c.finished_at.is_(None) | (sheets.c.finished_at > kept_since)
    query = sheets.select(*_visible(org_id, agent_id), sheets.c.sealed_plan.is_not(None), is_kept)
    found, next_cursor = page(tx, query, sheets.c.id, paging)
    listed = [_headline(tx, one, storage.read_plan(tx.vault, one)) for one in sheets.of(found)]
    return {"sheets": listed, "next_cursor": next_cursor}


def get_rows(
    tx: Tx, *, org_id: str, agent_id: str | None, sheet_id: str, paging: RowPaging
) -> SheetRows:
    """A cursor is the index of the next input row."""
    sheet, plan = find_sheet(tx, org_id=org_id, agent_id=agent_id, sheet_id=sheet_id)
    start, size = int(paging.cursor or 0), 0
    rows: list[SheetRow] = []
    stored = storage.delivered_rows(tx, sheet, start=start)
    for index, of_input in groupby(stored, key=lambda row: row.index):
        shown = [_row(sheet, plan.goal, row) for row in of_input]
        rows += shown
        size += len(orjson.dumps(shown))
        if index + 1 < sheet.row_count and (
            index + 1 - start == paging.limit or size > MAX_PAGE_BYTES
        ):
            return {"rows": rows, "next_cursor": str(index + 1)}
    return {"rows": rows, "next_cursor": None}


def find_sheet(tx: Tx, *, org_id: str, agent_id: str | None, sheet_id: str) -> tuple[Sheet, Plan]:
    sheet = sheets.first(tx, sheets.c.id == sheet_id, *_visible(org_id, agent_id))
    if sheet is None:
        raise not_found("sheet")
    days = get_org(tx, org_id).keep_days
    plan = storage.read_plan(tx.vault, sheet)
    if plan is None or (sheet.finished_at is not None and sheet.finished_at + days * DAY <= tx.now):
        message = f"This sheet is no longer stored. The org keeps sheets for {days} days."
        raise Refusal(Code.not_found, message)
    return sheet, plan


def reason_of(sheet: Sheet, row: Row) -> str | None:
    return reasons.NOT_REACHED.get(sheet.status) if row.status == "pending" else row.reason


def _visible(org_id: str, agent_id: str | None) -> list[ColumnElement[bool]]:
    of_org = sheets.c.org_id == org_id
    return [of_org] if agent_id is None else [of_org, sheets.c.agent_id == agent_id]


def _headline(tx: Tx, sheet: Sheet, plan: Plan | None) -> SheetHeadline:
    headline: SheetHeadline = {
        "sheet_id": sheet.id,
        "agent_id": sheet.agent_id,
        "status": sheet.status,
        "waiting_for": sheet.waiting_for,
        "message": sheet.message,
        "name": plan.source.file_name if plan else None,
        "label": sheet.label,
        "progress": storage.progress(tx, sheet),
        "charged": money(0 if sheet.is_test else sheet.charged),
        "max_charge": money(sheet.max_charge),
        "expected_charge": money(sheet.expected_charge),
        "created_at": timestamp(sheet.created_at),
        "started_at": optional_timestamp(sheet.started_at),
        "finished_at": optional_timestamp(sheet.finished_at),
    }
    if sheet.is_test:
        headline["test_mode"], headline["would_have_charged"] = True, money(sheet.charged)
    return headline


def _row(sheet: Sheet, goal: Goal, row: Row) -> SheetRow:
    values = values_of(row)
    answer = row.answers.get(goal.task or "")
    if goal.task and answer and answer.result:
        values.by_field.update(answer.result)
        values.tasks.update(dict.fromkeys(answer.result, goal.task))
    sources = {field: row.answers[task] for field, task in values.tasks.items()}
    shown: SheetRow = {
        "index": row.index,
        "row_number": row.number,
        "status": row.status,
        "reason": reason_of(sheet, row),
        "charged": money(0 if sheet.is_test else row.charged),
        "values": values.by_field,
        "sources": {
            field: {"tool_id": a.tool_id, "receipt_id": a.receipt_id, "item_index": a.item_index}
            for field, a in sources.items()
            if a.tool_id
        },
    }
    if answer:
        shown["outcome"] = answer.status
        if answer.reason:
            shown["reason_code"] = answer.reason
    return shown

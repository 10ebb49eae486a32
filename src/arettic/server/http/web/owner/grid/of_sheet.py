"""A sheet as a grid: the columns that were read, and then those that were asked for."""

from arettic.rules import TASK_TYPES
from arettic.server.http.web.owner.grid.pages import Grid, GridQuery, disputes_on, page_of
from arettic.server.http.web.owner.grid.rows import Cell, GridRow, Source
from arettic.server.sheets import storage
from arettic.server.sheets.added_columns import fields_asked_for, shown_values
from arettic.server.sheets.goal import Goal, Plan
from arettic.server.sheets.graph import FIELDS
from arettic.server.sheets.row import Row
from arettic.server.sheets.tables import Sheet
from arettic.server.sheets.views import find_sheet, reason_of
from arettic.server.store import Tx

STATUSES = ("complete", "incomplete", "filtered", "pending")
# These would push what a person came for out of sight. The file has them.
LONG_FIELDS = ("description", "company_linkedin_url")


def sheet_grid(tx: Tx, *, org_id: str, sheet_id: str, query: GridQuery) -> Grid:
    sheet, plan = find_sheet(tx, org_id=org_id, agent_id=None, sheet_id=sheet_id)
    columns = _columns(plan)
    stored = storage.delivered_rows(tx, sheet, start=query.start)
    rows = (_row(sheet, plan.goal, row, columns) for row in stored)
    page = page_of(rows, query, total=sheet.row_count)
    return Grid(columns, STATUSES, page, disputes_on(tx, page))


def _columns(plan: Plan) -> dict[str, str]:
    """They come from the plan, so that none appears or moves while the grid fills."""
    goal, read = plan.goal, plan.source.columns
    if goal.task:
        fields = [*read, *TASK_TYPES[goal.task].result_fields]
    else:
        asked = fields_asked_for(goal) | set(("full_name", "title") if goal.role else ())
        shown = (asked | read.keys()) - {*LONG_FIELDS}
        fields = [field for field in FIELDS if field in shown]
    return {field: FIELDS.get(field, field.replace("_", " ").capitalize()) for field in fields}


def _row(sheet: Sheet, goal: Goal, row: Row, columns: dict[str, str]) -> GridRow:
    values = shown_values(row)
    sources = {
        task: Source(
            a.tool_id, 0 if sheet.is_test else a.charged, a.receipt_id, a.item_index, a.reused
        )
        for task, a in row.answers.items()
        if a.tool_id
    }
    cells = {
        field: Cell(value, sources.get(values.tasks.get(field, "")))
        for field, value in values.by_field.items()
    }
    if goal.task and (answer := row.answers.get(goal.task)):
        for field, value in (answer.result or {}).items():
            cells[field] = Cell(value, sources.get(goal.task))
    return GridRow(
        index=row.index,
        person=row.person,
        status=row.status,
        note=reason_of(sheet, row),
        charged=0 if sheet.is_test else row.charged,
        cells={field: cell for field, cell in cells.items() if field in columns},
    )

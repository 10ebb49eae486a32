"""A job's grid as a CSV file, with its reasons as codes."""

import json
from collections.abc import AsyncIterator

from arettic.rules import TASK_TYPES
from arettic.server.http.web.owner.grid.of_job import job_rows
from arettic.server.http.web.owner.grid.pages import GridQuery, page_of
from arettic.server.http.web.owner.grid.rows import Cell
from arettic.server.purchases.tables import Purchase
from arettic.server.reports import csv_lines
from arettic.server.store import Store, Tx


async def job_csv(store: Store, job: Purchase) -> AsyncIterator[str]:
    """Each piece is read by itself, so a job that is running gives what it has so far."""
    columns = _columns(job)
    yield csv_lines.header("item", *columns, "outcome", "reason", "tool_id", "charged_usd")
    start = 0
    while start < job.item_count:
        lines, start = await store.read(_piece, job, start)
        yield lines


def _piece(tx: Tx, job: Purchase, start: int) -> tuple[str, int]:
    rows = job_rows(tx, job, start, lambda _job, attempt: attempt.reason)
    page = page_of(rows, GridQuery(start=start), total=job.item_count, size=csv_lines.ROWS_A_PIECE)
    columns, lines = _columns(job), []
    for row in page.rows:
        tool_id = next((cell.source.tool_id for cell in row.cells.values() if cell.source), None)
        cells = (_in_a_file(row.cells[name]) if name in row.cells else None for name in columns)
        outcome = row.status, row.note, tool_id, csv_lines.usd(row.charged)
        lines.append(csv_lines.line(row.index + 1, *cells, *outcome))
    return "".join(lines), page.end


def _in_a_file(cell: Cell) -> csv_lines.Cell:
    return (
        cell.value if type(cell.value) in (str, int) else json.dumps(cell.value, ensure_ascii=False)
    )


def _columns(job: Purchase) -> list[str]:
    task = TASK_TYPES[job.task_type]
    inputs = (f"input_{field}" for field in task.input_fields)
    return [*inputs, *(f"result_{field}" for field in task.result_fields)]

"""A job as a grid: each item's input, and then its result."""

from collections.abc import Callable, Iterator
from itertools import groupby

from arettic.rules import TASK_TYPES
from arettic.rules.base import Json
from arettic.server.http.web.owner.grid.pages import Grid, GridQuery, disputes_on, page_of
from arettic.server.http.web.owner.grid.rows import Cell, GridRow, Source
from arettic.server.http.web.owner.purchased_items import stored_input
from arettic.server.purchases.jobs.long_answers import items_in_a_page
from arettic.server.purchases.responses import stored_items
from arettic.server.purchases.tables import Attempt, Purchase
from arettic.server.sheets import reasons
from arettic.server.sheets.row import Answer
from arettic.server.store import Tx

STATUSES = ("passed", "partial", "failed", "cancelled", "pending")
ITEMS_READ_AT_ONCE = 200
NOT_STORED = "The result is no longer stored."

# Gives the reason for an item's last attempt: in words on the page, and as a code in the file.
Why = Callable[[Purchase, Attempt], str | None]


def job_grid(tx: Tx, job: Purchase, query: GridQuery) -> Grid:
    page = page_of(job_rows(tx, job, query.start, _in_words), query, total=job.item_count)
    task, filled = TASK_TYPES[job.task_type], {name for row in page.rows for name in row.cells}
    # Most tasks take inputs that a job does not send, and a result often repeats its input.
    given = [field for field in task.input_fields if f"input_{field}" in filled]
    columns = {f"input_{field}": _heading(field) for field in given}
    for field in task.result_fields:
        if field not in given:
            columns[f"result_{field}"] = _heading(field)
        elif not all(_repeats_input(row, field) for row in page.rows):
            columns[f"result_{field}"] = f"{_heading(field)} (found)"
    return Grid(columns, STATUSES, page, disputes_on(tx, page))


def _heading(field: str) -> str:
    return field.replace("_", " ").capitalize()


def _repeats_input(row: GridRow, field: str) -> bool:
    given, found = row.cells.get(f"input_{field}"), row.cells.get(f"result_{field}")
    return found is None or (given is not None and given.value == found.value)


def _in_words(job: Purchase, attempt: Attempt) -> str | None:
    if attempt.reason is None:
        return None
    answer = Answer("partial" if attempt.status == "partial" else "failed", attempt.reason)
    return reasons.of_answer(job.task_type, answer)


def job_rows(tx: Tx, job: Purchase, start: int, why: Why) -> Iterator[GridRow]:
    while start < job.item_count:
        count = items_in_a_page(tx, job, offset=start, limit=ITEMS_READ_AT_ONCE)
        tries, results = stored_items(tx, job, offset=start, limit=count)
        for _, of_item in groupby(tries, key=lambda attempt: attempt.item_index):
            attempts = list(of_item)
            yield _row(tx, job, attempts, results[attempts[-1].id], why)
        start += count


def _row(tx: Tx, job: Purchase, attempts: list[Attempt], result: Json | None, why: Why) -> GridRow:
    last = attempts[-1]
    receipt_id = job.id if job.finished_at else None
    source = Source(last.tool_id, last.charged, receipt_id, last.item_index, bool(last.reused_from))
    cells = {
        f"input_{field}": Cell(value) for field, value in (stored_input(tx, attempts) or {}).items()
    }
    cells |= {f"result_{field}": Cell(value, source) for field, value in (result or {}).items()}
    is_cancelled = attempts[0].reason == "cancelled"
    note = None if is_cancelled else why(job, last)
    return GridRow(
        index=last.item_index,
        status="cancelled" if is_cancelled else last.status or "pending",
        note=NOT_STORED if last.result_hash and result is None else note,
        charged=sum(attempt.charged for attempt in attempts),
        cells={column: cell for column, cell in cells.items() if cell.value is not None},
    )

"""Turns a file's bytes, or JSON rows, into a sheet. Whatever is wrong with it is found here."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from arettic.spreadsheets.csv_table import csv_tables
from arettic.spreadsheets.footers import Numbered, leads_only
from arettic.spreadsheets.header_row import Header, find_header
from arettic.spreadsheets.headers import by_position, is_usual
from arettic.spreadsheets.json_table import JsonTable
from arettic.spreadsheets.sheet import Sheet
from arettic.spreadsheets.table import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_ROWS_WITH_EMPTY,
    SheetError,
    Table,
    is_workbook,
    listed,
    too_many,
)
from arettic.spreadsheets.wanted import Wanted

OTHER_SPREADSHEETS = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers")
ZIP_SIGNATURE = b"PK\x03\x04"
SAMPLE_ROWS = 100
# Telling what a cell holds is slow, so a very wide sheet is sampled in fewer rows.
SAMPLE_CELLS = 20_000
MAX_ROWS_NAMED = 5


def read_file(
    name: str,
    content: bytes,
    wanted: Wanted,
    *,
    worksheet: str | None = None,
    encoding: str = "utf-8",
) -> Sheet:
    """Reads CSV, or XLSX if the name says so. `wanted` helps to tell the header from a title."""
    tables = _tables(name, content, encoding)
    if worksheet is not None:
        names = listed(table.name or "" for table in tables) or "none"
        asked = worksheet.strip().casefold()
        tables = [table for table in tables if (table.name or "").strip().casefold() == asked]
        if not tables:
            raise SheetError(f"The file has no worksheet {worksheet[:40]!r}. It has {names}.")
    header = find_header(tables, wanted)
    left_out: list[int] = []
    return _measured(name, header, leads_only(_below(header), header.cells, left_out), left_out)


def read_rows(rows: Sequence[Mapping[str, object]], name: str = "rows.csv") -> Sheet:
    """Every object is a lead, even an empty one, so that each index is the caller's own.

    They are written back as CSV, or as XLSX if the name says so.
    """
    if is_workbook(name):
        from arettic.spreadsheets.xlsx.json_workbook import JsonWorkbook

        table: JsonTable = JsonWorkbook(rows)
    else:
        table = JsonTable(rows)
    if not table.headers:
        raise SheetError("The rows are empty. Give objects from header to cell.")
    header = Header(table, 0, table.headers, ())
    return _measured(name, header, _below(header), [])


def _tables(name: str, content: bytes, encoding: str) -> Sequence[Table]:
    if name.lower().endswith(OTHER_SPREADSHEETS):
        suffix = name.rpartition(".")[2]
        raise SheetError(f".{suffix} files cannot be read. Save the sheet as .xlsx or as CSV.")
    if len(content) > MAX_BYTES:
        raise too_many(MAX_BYTES // 2**20, "MiB")
    if not content:
        raise SheetError("The file is empty.")
    if is_workbook(name):
        from arettic.spreadsheets.xlsx.worksheet import worksheets  # openpyxl is slow to load.

        return worksheets(content)
    if content.startswith(ZIP_SIGNATURE):
        raise SheetError("The file is a workbook or an archive. A workbook's name ends in .xlsx.")
    return csv_tables(content, encoding)


def _below(header: Header) -> Iterator[Numbered]:
    for position, cells in islice(enumerate(header.table.rows()), header.row + 1, None):
        if position > MAX_ROWS_WITH_EMPTY:
            raise too_many(MAX_ROWS, "rows")
        if len(cells) > MAX_COLUMNS:
            raise too_many(MAX_COLUMNS, "columns")
        yield position, cells


def _measured(name: str, header: Header, leads: Iterable[Numbered], left_out: list[int]) -> Sheet:
    positions, width = array("I"), len(header.cells)
    sample: list[list[str]] = []
    digests: dict[int, int] = {}
    usual = [column for column, cell in enumerate(header.cells) if is_usual(cell)]
    for position, cells in leads:
        positions.append(position)
        if len(positions) > MAX_ROWS:
            raise too_many(MAX_ROWS, "rows")
        width = max(width, len(cells))
        if len(sample) < SAMPLE_ROWS and len(sample) * width < SAMPLE_CELLS:
            sample.append(cells)
        for column in usual:
            if column < len(cells) and (text := cells[column].strip()):
                digests[column] = hash((digests.get(column, 0), position, text))
    own = [*header.cells, *[""] * (width - len(header.cells))]
    headers = [cell.strip() or by_position(column) for column, cell in enumerate(own)]
    return Sheet(name, header, headers, positions, sample, digests, _notes(header, left_out))


def _notes(header: Header, left_out: Sequence[int]) -> list[str]:
    notes = []
    if not header.cells:
        notes.append(f"The list has no header, so row {header.row + 2} is its first lead.")
    if len(left_out) == 1:
        notes.append(f"Row {left_out[0] + 1} is a total or another row that is not a lead.")
    elif left_out:
        numbers = ", ".join(str(position + 1) for position in left_out[:MAX_ROWS_NAMED])
        more = f" and {len(left_out) - MAX_ROWS_NAMED:,} more" if left_out[MAX_ROWS_NAMED:] else ""
        notes.append(f"Rows {numbers}{more} are totals or other rows that are not leads.")
    return notes

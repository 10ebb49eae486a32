"""Finds the table that holds the leads, and its header row if it has one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from arettic.spreadsheets.contents import address_in, is_data
from arettic.spreadsheets.headers import MAX_HEADER_LENGTH, is_usual, rank, same
from arettic.spreadsheets.table import Choice, SheetError, Table, listed
from arettic.spreadsheets.wanted import Wanted

HEADER_SEARCH_ROWS = 50
# Telling what a cell holds is slow, and a list with no header shows itself in its first columns.
VALUE_SEARCH_COLUMNS = 20
# No header holds an address, so a row that does is data, or a note about the export.
ADDRESS = re.compile(r"\w@\w|://|\bwww\.|\w\.(?:com|org|net|io)\b")
BY_POSITION = re.compile(r"(?i)\s*column\s*\d+\s*")
SEPARATOR_LINE = re.compile(r"(?i)sep=.?")


@dataclass(frozen=True, slots=True)
class Header:
    table: Table
    # The header's position. Where there is none, it is the position before the first lead.
    row: int
    # Empty if there is no header.
    cells: list[str]
    # How much the row looks like a header. Of all candidates, the greatest is chosen.
    likeness: tuple[int, ...]


def find_header(tables: Sequence[Table], wanted: Wanted) -> Header:
    headers = [header for table in tables if (header := _likeliest(table, wanted))]
    if not headers:
        raise SheetError("The file is empty.")
    usable = [header for header in headers if _can_serve(header.cells, wanted)]
    if len(sheets := [header.table.name for header in usable if header.table.name]) > 1:
        raise SheetError(
            f"Several worksheets could hold the leads: {listed(sheets)}.",
            Choice("sheet", sheets[0]),
        )
    return max(usable or headers, key=lambda header: header.likeness)


def _likeliest(table: Table, wanted: Wanted) -> Header | None:
    rows = table.top(HEADER_SEARCH_ROWS)
    best: Header | None = None
    is_certain = below_an_address = False
    for row, cells in enumerate(rows):
        filled = _filled(cells)
        unknown = [cell for cell in filled if not (is_usual(cell) or _is_named(cell, wanted))]
        known = len(filled) - len(unknown)
        if any(ADDRESS.search(cell) or (not known and address_in(cell)) for cell in unknown):
            if is_certain:
                break
            below_an_address = True
        # Among leads, one cell that reads `Phone` or `Contact` does not make a header.
        elif known and (known > 1 or len(unknown) <= 1 or not below_an_address):
            serves = _can_serve(cells, wanted)
            likeness = (serves, known, len(filled), -_too_wide(rows, row))
            if (serves or not below_an_address) and (best is None or likeness > best.likeness):
                best = Header(table, row, cells, likeness)
                is_certain = serves and (known > 1 or not unknown)
    return best or _without_known_headers(table, rows, wanted)


def _without_known_headers(table: Table, rows: list[list[str]], wanted: Wanted) -> Header | None:
    """A row above the first value is a header in unknown words, unless it is only a title."""
    widths = {
        row: len(filled)
        for row, cells in enumerate(rows)
        if (filled := _filled(cells)) and not SEPARATOR_LINE.fullmatch(filled[0])
    }
    if not widths:
        return None
    values = {row: sum(map(is_data, rows[row][:VALUE_SEARCH_COLUMNS])) for row in widths}
    first = next(
        (row for row in widths if values[row] or any(map(ADDRESS.search, _filled(rows[row])))),
        None,
    )
    above = [row for row in widths if first is None or row < first]
    header = max(above, key=lambda row: (widths[row], 0 if first is None else row), default=None)
    if header is not None and first is not None and widths[header] < min(widths[first], 2):
        header = None
    # Someone who names columns by their position says that they have no other names.
    if first is None and any(map(BY_POSITION.fullmatch, wanted.named.values())):
        header, first = None, min(widths)
    row = header if header is not None else first or 0
    # Split at the right separator, the most values stand alone in their cells.
    likeness = (False, 0, sum(values.values()), widths[row], -_too_wide(rows, row))
    if header is None:
        return Header(table, row - 1, [], likeness)
    return Header(table, row, rows[row], likeness)


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell[:MAX_HEADER_LENGTH] for cell in cells if cell.strip()]


def _too_wide(rows: Sequence[Sequence[str]], header: int) -> int:
    """Split at the wrong separator, the rows below come out wider than the header."""
    return sum(len(cells) > len(rows[header]) for cells in rows[header:])


def _is_named(header: str, wanted: Wanted) -> bool:
    return any(same(header, name) for name in wanted.named.values())


def _can_serve(headers: Sequence[str], wanted: Wanted) -> bool:
    named = {field: header for field, header in wanted.named.items() if header}
    found = {
        field
        for field in wanted.fields
        for header in _filled(headers)
        if (same(header, named[field]) if field in named else rank(header, field) is not None)
    }
    return found >= named.keys() and not wanted.lacking(found)

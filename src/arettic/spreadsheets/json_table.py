"""Rows that came as JSON objects from header to cell. They are written back as CSV."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import IO, cast

from arettic.spreadsheets.csv_table import BYTE_ORDER_MARK, joined
from arettic.spreadsheets.table import (
    CSV,
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    Additions,
    Cell,
    SheetError,
    too_many,
)


class JsonTable:
    name: str | None = None
    max_cell_length: int | None = None
    media_type = CSV

    def __init__(self, objects: Sequence[Mapping[str, object]]) -> None:
        if len(objects) > MAX_ROWS:
            raise too_many(MAX_ROWS, "rows")
        self.headers = list(dict.fromkeys(chain.from_iterable(objects)))
        if len(self.headers) > MAX_COLUMNS:
            raise too_many(MAX_COLUMNS, "columns")
        # Every row gets every header, so a few sparse objects could make a huge table.
        if len(objects) * len(self.headers) > MAX_BYTES:
            raise too_many(MAX_BYTES, "cells")
        for index, row in enumerate(objects):
            for header, cell in row.items():
                if not isinstance(cell, Cell):
                    raise SheetError(
                        f"rows[{index}]: {header[:40]!r} must be text, a number, a boolean or null."
                    )
        self._objects = cast(Sequence[Mapping[str, Cell]], objects)

    def top(self, count: int) -> list[list[str]]:
        return list(islice(self.rows(), count))

    def rows(self) -> Iterator[list[str]]:
        yield self.headers
        for row in self._objects:
            yield [_as_text(row.get(header)) for header in self.headers]

    def link(self, row: int, column: int) -> str | None:
        return None

    def write(self, additions: Additions, target: IO[bytes]) -> None:
        target.write(BYTE_ORDER_MARK.encode())
        for cells in self.extended(additions):
            target.write(f"{joined(cells, ',')}\r\n".encode(errors="replace"))

    def extended(self, additions: Additions) -> Iterator[list[Cell]]:
        """The header and each row, with the additions."""
        yield [*self.headers, *additions.headers]
        added = iter(additions.rows)
        position, copies = next(added, (None, ()))
        for at, row in enumerate(self._objects, start=1):
            own = [row.get(header) for header in self.headers]
            for copy in copies if at == position else [[None] * len(additions.headers)]:
                yield [*own, *copy]
            if at == position:
                position, copies = next(added, (None, ()))


def _as_text(cell: Cell) -> str:
    return "" if cell is None else cell if isinstance(cell, str) else str(cell).lower()

"""Separated text. A row is written back as the very text it was, with cells after it."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice
from typing import IO

from arettic.rules.cells import text_cell
from arettic.spreadsheets.table import (
    CSV,
    MAX_BYTES,
    MAX_COLUMNS,
    Additions,
    Cell,
    Choice,
    SheetError,
    too_many,
)

SEPARATORS = ",;\t|"
BYTE_ORDER_MARK = "\ufeff"
# These bound the memory that one row takes before its columns can be counted.
MAX_SEPARATORS_IN_A_ROW = 500_000
MAX_LINES_IN_A_ROW = 200_000


@dataclass
class CsvTable:
    content: bytes
    encoding: str
    separator: str
    name: str | None = None
    max_cell_length: int | None = None
    media_type: str = CSV

    def top(self, count: int) -> list[list[str]]:
        return [cells[:MAX_COLUMNS] for cells, _ in islice(self._records(), count)]

    def rows(self) -> Iterator[list[str]]:
        for number, (cells, lines) in enumerate(self._records(), start=1):
            if len(lines) > 1:
                self._refuse_open_quote(lines, number)
            yield cells

    def link(self, row: int, column: int) -> str | None:
        return None

    def write(self, additions: Additions, target: IO[bytes]) -> None:
        # A code page cannot hold every result. The mark tells Excel that this is UTF-8.
        is_unicode = codecs.lookup(self.encoding).name.startswith("utf")
        encode = codecs.getincrementalencoder(self.encoding if is_unicode else "utf-8")("replace")
        if not is_unicode or self._text().read(1) == BYTE_ORDER_MARK:
            target.write(encode.encode(BYTE_ORDER_MARK))
        for text in self._extended(additions):
            target.write(encode.encode(text))

    def _extended(self, additions: Additions) -> Iterator[str]:
        header = (
            [] if additions.header_row is None else [(additions.header_row, [additions.headers])]
        )
        added = chain(header, additions.rows)
        position, copies = next(added, (None, ()))
        line_end = ""
        for row, (cells, lines) in enumerate(self._records()):
            text = "".join(lines)
            body = text.rstrip("\r\n")
            # The last row may have no line end, but the rows that are put before it need one.
            line_end = text[len(body) :] or line_end or "\r\n"
            if additions.header_row is None and row == additions.first_row:
                yield (
                    joined([*additions.own_headers, *additions.headers], self.separator) + line_end
                )
            if row == position:
                own = body + self.separator * (additions.width - max(len(cells), 1) + 1)
                repeated = line_end.join(own + joined(copy, self.separator) for copy in copies)
                text = repeated + text[len(body) :]
                position, copies = next(added, (None, ()))
            yield text

    def _text(self) -> IO[str]:
        return io.TextIOWrapper(io.BytesIO(self.content), self.encoding, newline="")

    def _records(self) -> Iterator[tuple[list[str], list[str]]]:
        """Each row's cells, and the lines that it was read from."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            text, separators = self._text(), 0
            # The empty last line makes a quote left open in the last row span lines too.
            for line in chain([text.readline().removeprefix(BYTE_ORDER_MARK)], text, [""]):
                separators = line.count(self.separator) + (separators if taken else 0)
                if separators > MAX_SEPARATORS_IN_A_ROW or len(taken) > MAX_LINES_IN_A_ROW:
                    raise _open_quote(number) if taken else too_many(MAX_COLUMNS, "columns")
                taken.append(line)
                yield line

        number = 1
        try:
            for cells in csv.reader(lines(), delimiter=self.separator, skipinitialspace=True):
                yield cells, taken.copy()
                taken.clear()
                number += 1
        except UnicodeError:
            raise SheetError(
                f"The file is not {self.encoding} text. Save it as CSV UTF-8, or name its "
                "encoding: Excel's plain CSV is cp1252, and its Unicode text is utf-16.",
                Choice("encoding", "cp1252"),
            ) from None

    def _refuse_open_quote(self, lines: list[str], number: int) -> None:
        """A stray quote would otherwise swallow the rows after it without a word."""
        try:
            next(csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True))
        except csv.Error:
            raise _open_quote(number) from None


def csv_tables(content: bytes, encoding: str) -> list[CsvTable]:
    """The file as each separator would split it. The header shows which one is meant."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError):
        raise SheetError(f"{encoding[:40]!r} is not an encoding. Try cp1252.") from None
    csv.field_size_limit(MAX_BYTES)
    return [CsvTable(content, encoding, separator) for separator in SEPARATORS]


def joined(cells: Iterable[Cell | Decimal], separator: str) -> str:
    """Cells as a line of the file, in which no text can become a formula."""
    return separator.join(
        "" if cell is None else text_cell(cell) if isinstance(cell, str) else str(cell).lower()
        for cell in cells
    )


def _open_quote(number: int) -> SheetError:
    return SheetError(f'Row {number} opens a quote (") that it does not close. Close or remove it.')

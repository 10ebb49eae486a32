"""A list of leads, which keeps its file's bytes and reads rows from them when it is asked."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from arettic.spreadsheets.header_row import Header
from arettic.spreadsheets.headers import is_usual
from arettic.spreadsheets.table import Table


@dataclass(frozen=True, slots=True)
class Row:
    # Among the leads, from 0. For JSON rows it is the object's place in the list.
    index: int
    # The number that a spreadsheet shows beside the row.
    number: int
    # As many as the sheet has headers.
    cells: list[str]
    table: Table

    def link(self, column: int) -> str | None:
        return self.table.link(self.number - 1, column)


@dataclass(frozen=True, slots=True)
class Sheet:
    # The name of the file that `write_file` makes. JSON rows come back as CSV.
    name: str
    header: Header
    # One for each column. A column that has none in the file is `Column 3`.
    headers: Sequence[str]
    # By index, the position of each lead in the table.
    positions: "array[int]"
    # The cells of the first leads.
    sample: Sequence[Sequence[str]]
    # By position, a hash of each filled column that has a usual header. Equal columns share one.
    digests: Mapping[int, int]
    # What was inferred about the rows, in sentences.
    notes: Sequence[str]

    @property
    def row_count(self) -> int:
        return len(self.positions)

    @property
    def has_header(self) -> bool:
        return bool(self.header.cells)

    @property
    def is_header_in_doubt(self) -> bool:
        """None of its cells is a usual header, so it could be the first lead."""
        return self.has_header and not any(map(is_usual, self.headers))

    @property
    def media_type(self) -> str:
        return self.header.table.media_type

    def rows(self) -> Iterator[Row]:
        table, width, index = self.header.table, len(self.headers), 0
        for position, cells in enumerate(table.rows()):
            if index == len(self.positions):
                return
            if position == self.positions[index]:
                yield Row(index, position + 1, cells + [""] * (width - len(cells)), table)
                index += 1

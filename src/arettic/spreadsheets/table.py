"""What the rest of the package needs from a file, whatever its format, and its limits."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Literal, Protocol

Cell = str | int | float | bool | None

MAX_BYTES = 25 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 2_000
# Empty rows do not count as leads, but reading them takes time. This is Excel's own limit.
MAX_ROWS_WITH_EMPTY = 1_048_576
MAX_NAMES_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Choice:
    """An option's value that would settle a problem."""

    option: Literal["column", "sheet", "encoding"]
    value: str
    field: str | None = None

    def as_json(self) -> str:
        pair = {"columns": {self.field: self.value}} if self.field else {self.option: self.value}
        return json.dumps(pair, ensure_ascii=False)[1:-1]


CSV = "text/csv"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MEDIA_TYPES = (CSV, XLSX)


class SheetError(Exception):
    """A sheet cannot be used as it is. The message says what to change."""

    def __init__(self, problem: str, *choices: Choice) -> None:
        self.problem, self.choices = problem, choices
        advice = " or ".join(choice.as_json() for choice in choices)
        super().__init__(f"{problem} Say which, as in {advice}." if choices else problem)


@dataclass(frozen=True, slots=True)
class Additions:
    """What is to be written to the right of a table."""

    # The header's position, or None if one must be put above the first lead.
    header_row: int | None
    first_row: int
    # The headers of the table's own columns, for a table that has none.
    own_headers: Sequence[str]
    # How many columns the table's own cells take.
    width: int
    headers: Sequence[str]
    # In order of position. A row is written once for each list of cells.
    rows: Iterable[tuple[int, Sequence[Sequence[Cell]]]]
    repeats_rows: bool


class Table(Protocol):
    """One way to read a file: a worksheet of a workbook, or text split at one separator."""

    # The worksheet's name. A text file has none.
    name: str | None
    # In UTF-16 code units, which is how Excel counts.
    max_cell_length: int | None
    media_type: str

    def top(self, count: int) -> list[list[str]]:
        """The first rows, in which to look for the header."""

    def rows(self) -> Iterator[list[str]]:
        """Every row, empty ones too, so that positions are those that a spreadsheet shows."""

    def link(self, row: int, column: int) -> str | None:
        """Where a cell's hyperlink leads. It is known once `rows` has been read to its end."""

    def write(self, additions: Additions, target: IO[bytes]) -> None:
        """The whole file, with the additions to the right of all that is there."""


def is_workbook(name: str) -> bool:
    return name.lower().endswith(".xlsx")


def listed(names: Iterable[str]) -> str:
    shown = [repr(name.strip()[:40]) for name in names if name.strip()]
    return ", ".join(shown[:MAX_NAMES_SHOWN]) + (", ..." if shown[MAX_NAMES_SHOWN:] else "")


def too_many(limit: int, things: str) -> SheetError:
    return SheetError(f"A sheet can have at most {limit:,} {things}. Split it into smaller ones.")

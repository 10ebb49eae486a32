"""Reads an upload into rows, and its conditions against its columns. These calls block."""

import base64
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from itertools import islice

import orjson

from arettic.rules import TASK_TYPES
from arettic.server.errors import Code, Refusal
from arettic.server.fields import invalid_input
from arettic.server.sheets.cells import clean_cells
from arettic.server.sheets.conditions import Condition, Subject, parse_condition
from arettic.server.sheets.goal import Goal, Source
from arettic.server.sheets.graph import COMPANY_FIELDS, FIELDS, GRAPH, READABLE_FIELDS
from arettic.server.sheets.planner import can_start
from arettic.server.sheets.request import SheetRequest
from arettic.server.sheets.row import Row
from arettic.spreadsheets import sheet as spreadsheet
from arettic.spreadsheets.columns import Columns
from arettic.spreadsheets.headers import plain, rank, same
from arettic.spreadsheets.matching import match_columns
from arettic.spreadsheets.reading import read_file, read_rows
from arettic.spreadsheets.table import MAX_BYTES, SheetError, listed
from arettic.spreadsheets.wanted import Lacking, Wanted


@dataclass(frozen=True, slots=True)
class Upload:
    sheet: spreadsheet.Sheet
    columns: Columns
    source: Source
    # With its conditions.
    goal: Goal


def content_of(request: SheetRequest) -> bytes:
    """The file's bytes, or the rows as JSON."""
    try:
        if request.file:
            content = base64.b64decode(
                request.file.content_base64.replace("\n", "").replace("\r", ""), validate=True
            )
        else:
            content = orjson.dumps(request.rows)
    except ValueError:
        raise invalid_input(["file.content_base64: must be standard base64"]) from None
    except TypeError:
        raise invalid_input(["rows: hold a number or text that cannot be stored"]) from None
    if len(content) > MAX_BYTES:
        message = "A sheet can have at most 25 MiB. Split it into smaller ones."
        raise Refusal(Code.payload_too_large, message)
    return content


def read_upload(request: SheetRequest, content: bytes, goal: Goal) -> Upload:
    file = request.file
    source = Source(
        file_name=file.name if file else None,
        worksheet=file.sheet if file else None,
        encoding=file.encoding if file else "utf-8",
        fields=_fields(request, goal),
        named=request.columns or {},
        columns={},
        notes=(),
    )
    try:
        sheet = open_sheet(source, content, goal)
        columns = match_columns(sheet, _wanted(source, goal))
    except SheetError as error:
        raise Refusal(Code.invalid_input, f"{error} Nothing was charged.") from None
    conditions = tuple(
        _condition(at, text, sheet, columns, goal) for at, text in enumerate(request.where or ())
    )
    source = replace(source, columns=dict(columns.headers), notes=tuple(columns.notes))
    return Upload(sheet, columns, source, replace(goal, conditions=conditions))


def open_sheet(source: Source, content: bytes, goal: Goal) -> spreadsheet.Sheet:
    if source.file_name is None or source.is_rewritten:
        return read_rows(orjson.loads(content), source.file_name or "rows.csv")
    wanted = _wanted(source, goal)
    return read_file(
        source.file_name, content, wanted, worksheet=source.worksheet, encoding=source.encoding
    )


def rows_of(upload: Upload, *, limit: int | None) -> Iterator[Row]:
    looked_at = [c.subject.column for c in upload.goal.conditions if c.subject.column is not None]
    for given in islice(upload.sheet.rows(), limit):
        row = Row(given.index, upload.columns.values(given), given.number)
        row.columns = {str(column): given.cells[column].strip() for column in looked_at}
        if problem := upload.columns.set_aside(given):
            row.problems["domain"] = problem
        if upload.goal.task is None:
            clean_cells(row, upload.columns.headers)
        yield row


def _fields(request: SheetRequest, goal: Goal) -> tuple[str, ...]:
    if goal.task:
        own = TASK_TYPES[goal.task].input_fields
        # A condition may need a purchase, whose input is in other columns than the task's.
        others = ("company", "domain") if request.where else ()
        return tuple(dict.fromkeys([*own, *others]))
    # A list of companies may have an email and a phone, but they are not those of its people.
    return COMPANY_FIELDS if goal.role else READABLE_FIELDS


def _wanted(source: Source, goal: Goal) -> Wanted:
    if goal.task:
        requires = Wanted.of_task(TASK_TYPES[goal.task], {}).requires
        return Wanted(source.fields, source.named, requires)

    def lacking(found: Set[str]) -> Lacking:
        if can_start(set(found), goal):
            return []
        if goal.role or {"domain", "company"} & set(goal.want):
            return [("company", "or domain is required")]
        if "full_name" in found or {"first_name", "last_name"} <= found:
            return [("company", "or domain is required with a name")]
        return [("full_name", "or email is required, or people, to find someone by their role")]

    return Wanted(source.fields, source.named, lacking)


def _condition(
    at: int, text: str, sheet: spreadsheet.Sheet, columns: Columns, goal: Goal
) -> Condition:
    field_in = {positions[0]: field for field, positions in columns.positions.items()}

    def subject_named(name: str) -> Subject | None:
        field = next((one for one in FIELDS if plain(one) == plain(name)), None)
        column = next((n for n, header in enumerate(sheet.headers) if same(header, name)), None)
        if column is not None and field_in.get(column) in FIELDS:
            return Subject(field=field_in[column])
        is_of_the_people = goal.role and field and field not in COMPANY_FIELDS
        if column is not None and not is_of_the_people:
            return Subject(column=column)
        field = field or next((one for one in FIELDS if rank(name, one) == 0), None)
        return Subject(field=field) if field else None

    try:
        return parse_condition(text, subject_named)
    except ValueError as error:
        raise invalid_input([f"where[{at}]: {error}"]) from None
    except LookupError as unknown:
        found = dict.fromkeys(name for node in GRAPH.values() for name in node.gives)
        problem = (
            f"where[{at}]: {unknown.args[0][:40]!r} is no column and no field. The columns are "
            f"{listed(sheet.headers)}, and the fields {', '.join(found)}"
        )
        raise invalid_input([problem]) from None

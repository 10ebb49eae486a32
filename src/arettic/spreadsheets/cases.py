"""A lead sheet whose `expected_…` columns hold known answers, read as a benchmark's cases."""

import re
from collections import defaultdict
from collections.abc import Mapping

from arettic.rules import InvalidInput, Json, TaskType
from arettic.rules.cases import Case, clean_expected, knowable_fields
from arettic.rules.hashing import canonical
from arettic.rules.normalize.v1.text import tidy
from arettic.spreadsheets.columns import Columns
from arettic.spreadsheets.headers import plain
from arettic.spreadsheets.matching import match_columns
from arettic.spreadsheets.sheet import Row, Sheet
from arettic.spreadsheets.table import SheetError
from arettic.spreadsheets.wanted import Wanted

MAX_CASES = 10_000
MAX_PROBLEMS_SHOWN = 10
MAX_VALUE_SHOWN = 60
# A number after the field's name tells apart columns that give several values for it.
EXPECTED = re.compile(r"expected(.*?)\d*")
NOT_KNOWN = ("", "-", "n/a", "#n/a", "null")


def cases_of(sheet: Sheet, task: TaskType, wanted: Wanted) -> list[Case]:
    """One bad row refuses the file: a score from only some of the cases would mislead."""
    inputs = match_columns(sheet, wanted)
    if not sheet.row_count:
        raise SheetError("The file has no cases under its header.")
    if sheet.row_count > MAX_CASES:
        raise SheetError(f"A benchmark has at most {MAX_CASES:,} cases, not {sheet.row_count:,}.")
    answers = _expected_columns(sheet, task)
    # An input that is there twice is one case, or it would add certainty but no evidence.
    cases: dict[bytes, tuple[int, Case]] = {}
    problems = []
    for row in sheet.rows():
        try:
            case = Case(input_of(row, inputs, task), _expected(sheet, row.cells, answers))
            first_row, first = cases.setdefault(canonical(case.input), (row.number, case))
            if first != case:
                raise ValueError(f"has the input of row {first_row}, with another answer")
        except ValueError as problem:
            problems.append(f"  Row {row.number}: {str(problem).removeprefix(': ')}")
    if problems:
        more = len(problems) - MAX_PROBLEMS_SHOWN
        shown = problems[:MAX_PROBLEMS_SHOWN] + ([f"  and {more:,} more"] if more > 0 else [])
        raise SheetError("\n".join(["Correct or remove these rows. Nothing was run.", *shown]))
    return [case for _, case in cases.values()]


def input_of(row: Row, columns: Columns, task: TaskType) -> Json:
    try:
        return task.clean(dict[str, object](columns.values(row)))
    except InvalidInput as problem:
        if reason := columns.set_aside(row):
            others = [pair for pair in problem.problems if pair[0] != "domain"]
            raise InvalidInput([("domain", reason), *others]) from None
        raise


def _expected_columns(sheet: Sheet, task: TaskType) -> dict[int, str]:
    """By position, the field that a column gives the known value of."""
    fields = {plain(field): field for field in knowable_fields(task)}
    choices = ", ".join(f"expected_{field}" for field in fields.values())
    columns = {}
    for position, header in enumerate(sheet.header.cells):
        if found := EXPECTED.fullmatch(plain(header)):
            if found[1] not in fields:
                raise SheetError(
                    f"Row {sheet.header.row + 1}: the column {header.strip()!r} is not something "
                    f"that {task.name} answers. Use one of: {choices}."
                )
            columns[position] = fields[found[1]]
    if not columns:
        raise SheetError(f"No column holds the known answers. Add one of: {choices}.")
    return columns


def _expected(sheet: Sheet, cells: list[str], columns: Mapping[int, str]) -> Json:
    if any(map(str.strip, cells[len(sheet.header.cells) :])):
        raise ValueError("has more cells than the header. Put quotes around a value with a comma")
    expected = defaultdict(list)
    for position, field in columns.items():
        text = tidy(cells[position].strip("\0"))
        if text.lower() in NOT_KNOWN:
            continue
        try:
            expected[field].append(clean_expected(field, text))
        except ValueError as problem:
            raise ValueError(f"expected_{field}: {text[:MAX_VALUE_SHOWN]!r} {problem}") from None
    if not expected:
        raise ValueError("has no known answer")
    return dict(expected)

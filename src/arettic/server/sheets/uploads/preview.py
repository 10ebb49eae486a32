"""A first look at an uploaded file, for its owner to confirm the columns. These calls block."""

from collections import Counter
from collections.abc import Collection

from arettic.server.errors import Code, Refusal
from arettic.server.sheets.graph import READABLE_FIELDS
from arettic.server.sheets.uploads.setup import Preview
from arettic.spreadsheets.columns import cell_at
from arettic.spreadsheets.headers import by_position, plain
from arettic.spreadsheets.matching import suggest_columns
from arettic.spreadsheets.reading import read_file
from arettic.spreadsheets.table import SheetError, is_workbook
from arettic.spreadsheets.wanted import Wanted

SAMPLE_ROWS = 5
MAX_SAMPLE_CHARACTERS = 80
MAX_HEADER_CHARACTERS = 120
# By the option that would settle it, a problem in the words of someone at a browser.
QUESTIONS = {
    "encoding": "This file's text is not in the encoding that was tried. Choose how it was saved.",
    "sheet": "Several of this file's worksheets could hold the leads. Choose one.",
}


def preview_of(
    name: str,
    content: bytes,
    *,
    worksheet: str | None = None,
    encoding: str = "utf-8",
    has_header: bool = True,
) -> Preview:
    """Refuses a file that no choice of worksheet or encoding would make readable."""
    # Naming a column by its position tells the reader that the list has no header.
    named = {} if has_header else {READABLE_FIELDS[0]: by_position(0)}
    try:
        sheet = read_file(
            name, content, Wanted(READABLE_FIELDS, named), worksheet=worksheet, encoding=encoding
        )
    except SheetError as error:
        if not error.choices:
            raise Refusal(Code.invalid_input, error.problem) from None
        problem = QUESTIONS[error.choices[0].option]
        return Preview(encoding, worksheet, _worksheets(name, content), problem)
    if not sheet.row_count:
        raise Refusal(Code.invalid_input, "The file has no rows under its header.")
    columns = suggest_columns(sheet, Wanted(READABLE_FIELDS, requires=lambda _found: []))
    positions = range(len(sheet.headers))
    return Preview(
        encoding=encoding,
        worksheet=sheet.header.table.name,
        worksheets=_worksheets(name, content),
        row_count=sheet.row_count,
        has_header=sheet.has_header,
        is_header_in_doubt=not has_header or sheet.is_header_in_doubt,
        headers=[header[:MAX_HEADER_CHARACTERS] for header in sheet.headers],
        samples=[
            [cell_at(row, at)[:MAX_SAMPLE_CHARACTERS] for at in positions]
            for row in sheet.sample[:SAMPLE_ROWS]
        ],
        suggested={field: list(found) for field, found in columns.positions.items()},
        notes=[*columns.notes, *(error.problem for error in columns.problems)],
    )


def distinct_headers(preview: Preview) -> dict[int, str]:
    """By position, the headers that can stand for their column in a request."""
    uses = Counter(plain(header) or header for header in preview.headers)
    return {
        at: header
        for at, header in enumerate(preview.headers)
        if uses[plain(header) or header] == 1
        and len(header) < MAX_HEADER_CHARACTERS
        and header.isprintable()
    }


def named_columns(
    preview: Preview, confirmed: dict[str, int], fields: Collection[str]
) -> dict[str, str]:
    """The `columns` of a request that reads what the owner confirmed, and guesses nothing more."""
    headers, named = distinct_headers(preview), {}
    for field in fields:
        at, suggested = confirmed.get(field), preview.suggested.get(field, [])
        # A field that is named has one column, so naming it would lose a spare such as `Email 2`.
        if not (suggested[1:] and suggested[0] == at):
            named[field] = "" if at is None else headers.get(at, by_position(at))
    return named


def _worksheets(name: str, content: bytes) -> list[str]:
    if not is_workbook(name):
        return []
    from arettic.spreadsheets.xlsx.worksheet import worksheets  # openpyxl is slow to load.

    return [one.name for one in worksheets(content) if one.name]

"""Erases a person from uploaded files: a sheet's own, and drafts that have not been run."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import count

import orjson

from arettic.server.ledger.transfers import lock_wallets
from arettic.server.privacy.person import ERASED, Person
from arettic.server.privacy.scope import Scope
from arettic.server.sheets.uploads.storage import delete_upload, stored_upload
from arettic.server.sheets.uploads.tables import sheet_uploads
from arettic.spreadsheets.reading import ZIP_SIGNATURE
from arettic.spreadsheets.sheet import Sheet
from arettic.spreadsheets.table import SheetError

# A draft's encoding may not have been settled yet.
LIKELY_ENCODINGS = ("utf-8", "cp1252", "utf-16")
# Excel keeps 15 digits of a number.
NUMBER = re.compile(r"(?!.{16})(0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.(?!0000)[0-9]*[1-9])")


def file_without(
    person: Person,
    sheet: Sheet,
    texts: Iterator[str],
    *,
    their_rows: Collection[int],
    rows_with_people: int,
) -> bytes | None:
    """The leads as JSON rows, each at its own index. None if the person is not in the file.

    A workbook can hold a cell's text in many places, such as comments, links and the caches of
    charts. Keeping nothing but the leads' cells is the one way to be sure of all of them.

    The sheet knows whose the first `rows_with_people` rows are. Any other is judged by its words.
    """
    headers = _distinct([person.redacted(header) for header in sheet.headers])
    rows, has_changed = [], False
    for row in sheet.rows():
        is_unknown = row.index >= rows_with_people
        if row.index in their_rows or (is_unknown and person.is_mentioned_in(row.cells)):
            cells = [ERASED]
        else:
            cells = person.redacted(row.cells) if person.is_addressed_in(row.cells) else row.cells
        has_changed |= cells is not row.cells
        filled = zip(headers, cells, strict=False)
        rows.append({header: _typed(cell) for header, cell in filled if cell})
    if not has_changed and not any(map(person.is_addressed_in, texts)):
        return None
    # The first row gives the columns their order.
    return orjson.dumps([dict.fromkeys(headers, "") | rows[0], *rows[1:]])


def texts_in(content: bytes, encodings: Sequence[str]) -> Iterator[str]:
    """A text file's lines, or a workbook's rows and then all of its parts."""
    if not content.startswith(ZIP_SIGNATURE):
        for encoding in encodings:
            yield from content.decode(encoding, "replace").splitlines()
        return
    from arettic.spreadsheets.xlsx.worksheet import worksheets  # openpyxl is slow to load.

    with suppress(SheetError):
        for worksheet in (all_of := worksheets(content)):
            yield from map(" ".join, worksheet.rows())
        for package in (worksheet.book.package for worksheet in all_of[:1]):
            for part in package.names:
                yield from package.zip.read(part).decode(errors="replace").split("<")


def erase_from_drafts(scope: Scope) -> None:
    """A draft that has the person is discarded. Nothing in it was paid for."""
    with scope.store.snapshot() as tx:
        drafts = sheet_uploads.all(tx, sheet_uploads.select(scope.covers(sheet_uploads.c.org_id)))
    for draft in drafts:
        with scope.store.snapshot() as tx:
            setup, content = stored_upload(tx, draft)
        person = scope.person_for(draft.org_id)
        texts = texts_in(content, LIKELY_ENCODINGS)
        if person.is_addressed_in(setup) or any(map(person.is_mentioned_in, texts)):
            with scope.store.transaction() as tx, lock_wallets(tx, [draft.org_id]):
                delete_upload(tx, draft.id)
            scope.sheet_ids.add(draft.id)


def _typed(cell: str) -> str | int | float:
    """A number stays one, unless that would change how it reads, as with `007` or `1.50`."""
    if not NUMBER.fullmatch(cell):
        return cell
    return float(cell) if "." in cell else int(cell)


def _distinct(headers: Sequence[str]) -> list[str]:
    taken: dict[str, None] = {}
    for header in headers:
        options = (header if number == 1 else f"{header} ({number})" for number in count(1))
        taken[next(option for option in options if option not in taken)] = None
    return list(taken)

"""Writes a workbook again. Every part that gains nothing is copied byte for byte."""

import posixpath
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from typing import IO

from arettic.spreadsheets.table import Additions
from arettic.spreadsheets.xlsx.adding import with_additions
from arettic.spreadsheets.xlsx.package import relationships_part
from arettic.spreadsheets.xlsx.rows import RowReader
from arettic.spreadsheets.xlsx.workbook import CONTENT_TYPES, Workbook

RESULTS_NAME = "Results"
WORKSHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
# The declared size is optional. Readers that trust it would not see the new columns.
DIMENSION = re.compile(rb"<((?:[\w.-]+:)?dimension)\b[^<>]*?(?:/>|>\s*</\1>)")
SELECTED = re.compile(rb"""\stabSelected=["'](?:1|true)["']""")
ACTIVE_TAB = re.compile(rb"""\sactiveTab=["']\d+["']""")
# These may refer to macros and controls that belong to the first worksheet alone.
PROPERTIES = re.compile(rb"<((?:[\w.-]+:)?sheetPr)\b[^<>]*?(?:/>|>.*?(?:</\1>|\Z))", re.DOTALL)
ROWS_START = re.compile(rb"<([\w.-]+:)?sheetData\b")


def save_in_place(book: Workbook, part: str, additions: Additions, target: IO[bytes]) -> None:
    xml = with_additions(RowReader(book.package, part), additions, values_only=False)
    save(book, {part: _with_start_edited(xml, lambda start: DIMENSION.sub(b"", start))}, target)


def save_as_new_worksheet(
    book: Workbook, part: str, additions: Additions, target: IO[bytes]
) -> None:
    """For rows that must move, in a workbook whose formulas, charts or links rely on their places.

    The values go to a new last worksheet, at which the workbook opens.
    """
    package = book.package
    names = {sheet["name"].casefold() for sheet in book.sheets}
    options = (RESULTS_NAME if n == 1 else f"{RESULTS_NAME} {n}" for n in count(1))
    name = next(option for option in options if option.casefold() not in names)
    ids = {sheet.get("sheetId") for sheet in book.sheets}
    folder, related = posixpath.dirname(book.part), package.relationships(book.part)
    number = next(
        n
        for n in count(len(book.sheets) + 1)
        if str(n) not in ids
        and f"results{n}" not in related
        and posixpath.join(folder, f"worksheets/results{n}.xml") not in package.names
    )
    relative = f"worksheets/results{number}.xml"
    new_part = posixpath.join(folder, relative)

    def listing(part: str, parent: str, element: str) -> bytes:
        end_tag = re.compile(rf"</([\w.-]+:)?{parent}\s*>".encode())
        xml = b"".join(package.chunks(part))
        return end_tag.sub(lambda end: b"<" + (end[1] or b"") + element.encode() + end[0], xml, 1)

    sheet = (
        f'sheet xmlns:r="{RELATIONSHIPS}" name="{name}" sheetId="{number}" r:id="results{number}"/>'
    )
    link = (
        f'Relationship Id="results{number}" Type="{RELATIONSHIPS}/worksheet" Target="{relative}"/>'
    )
    kind = f'Override PartName="/{new_part}" ContentType="{WORKSHEET_TYPE}"/>'
    workbook = re.sub(
        rb"<(?:[\w.-]+:)?workbookView\b",
        lambda tag: tag[0] + b' activeTab="%d"' % len(book.sheets),
        ACTIVE_TAB.sub(b"", listing(book.part, "sheets", sheet)),
    )
    links = relationships_part(book.part)
    changed: dict[str, Iterable[bytes]] = {
        # Excel types into all selected worksheets at once, so the others must not stay selected.
        **{
            other: _with_start_edited(package.chunks(other), lambda start: SELECTED.sub(b"", start))
            for other in book.visible
        },
        book.part: [workbook],
        links: [listing(links, "Relationships", link)],
        CONTENT_TYPES: [listing(CONTENT_TYPES, "Types", kind)],
        new_part: _rows_alone(book, part, additions),
    }
    save(book, changed, target)


def _rows_alone(book: Workbook, part: str, additions: Additions) -> Iterator[bytes]:
    """The worksheet's column widths and rows, without the drawings and ranges that follow them."""
    start = next(found for found in RowReader(book.package, part) if isinstance(found, bytes))
    yield PROPERTIES.sub(b"", DIMENSION.sub(b"", start))
    rows = (found for found in RowReader(book.package, part) if not isinstance(found, bytes))
    yield from with_additions(rows, additions, values_only=True)
    prefix = b"".join(ROWS_START.findall(start)[-1:])
    yield b"</%bsheetData></%bworksheet>" % (prefix, prefix)


def _with_start_edited(xml: Iterable[bytes], edit: Callable[[bytes], bytes]) -> Iterator[bytes]:
    pieces = iter(xml)
    yield edit(next(pieces))
    yield from pieces


def save(book: Workbook, changed: Mapping[str, Iterable[bytes]], target: IO[bytes]) -> None:
    with zipfile.ZipFile(target, "w") as saved:
        for name in dict.fromkeys([*book.package.zip.namelist(), *changed]):
            # With no date on its parts, the same results always make the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.compress_type = zipfile.ZIP_DEFLATED
            with saved.open(entry, "w") as stream:
                for piece in changed.get(name) or book.package.chunks(name):
                    stream.write(piece)

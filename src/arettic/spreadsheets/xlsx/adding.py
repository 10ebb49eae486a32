"""A worksheet's XML with cells added to its rows."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from xml.sax.saxutils import escape, quoteattr

from openpyxl.utils.cell import get_column_letter

from arettic.spreadsheets.table import Additions, Cell
from arettic.spreadsheets.xlsx.package import Attributes
from arettic.spreadsheets.xlsx.rows import XmlCell, XmlElement, XmlRow, start_tag

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel reads `_x0041_` as `A`, unless its underscore is itself spelled that way.
LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
FORMULA = re.compile(rb"<((?:[\w.-]+:)?f)\b[^<>]*?(?:/>|>[^<]*</\1>)")


def with_additions(
    worksheet: Iterable[XmlRow | XmlElement | bytes], additions: Additions, *, values_only: bool
) -> Iterator[bytes]:
    """The worksheet's bytes. The rows below a new or repeated row move down."""
    header = [] if additions.header_row is None else [(additions.header_row, [additions.headers])]
    added = chain(header, additions.rows)
    position, copies = next(added, (None, ()))
    moved_by = 0
    for found in worksheet:
        if isinstance(found, bytes):
            yield found
        if not isinstance(found, XmlRow):
            continue
        row = _RowWriter(found, additions.width, values_only=values_only)
        if additions.header_row is None and found.position == additions.first_row:
            blank = [None] * (additions.width - len(additions.own_headers))
            headers = [*additions.own_headers, *blank, *additions.headers]
            yield new_row(found.position, headers, row.prefix)
            moved_by += 1
        if found.position != position:
            yield row.written(found.position + moved_by, [])
            continue
        # The new headers look like the last of the sheet's own.
        own = found.cells if position == additions.header_row else []
        style = next((cell.attributes.get("s") for cell in reversed(own) if cell.value), None)
        for at, cells in enumerate(copies):
            yield row.written(found.position + moved_by + at, cells, style)
        moved_by += len(copies) - 1
        position, copies = next(added, (None, ()))


class _RowWriter:
    def __init__(self, row: XmlRow, width: int, *, values_only: bool) -> None:
        self._row, self._width, self._values_only = row, width, values_only
        self.prefix = (start_tag(row.xml)[1] or b"").decode()

    def written(self, position: int, added: Sequence[Cell], style: str | None = None) -> bytes:
        row = self._row
        end = row.cells_end or len(row.xml)
        bounds = pairwise([*(cell.offset for cell in row.cells), end])
        cells = {
            cell.column: self._own(cell, row.xml[start:stop], position)
            for cell, (start, stop) in zip(row.cells, bounds, strict=False)
        }
        # Past the table's width there can only be empty cells, whose formatting is kept.
        styles = {c.column: c.attributes.get("s") for c in row.cells if c.column >= self._width}
        for column, value in enumerate(added, start=self._width):
            if xml := _cell(self.prefix, position, column, value, style or styles.get(column)):
                cells[column] = xml.encode()
        # `spans` is an optional hint at the row's columns, and would now be wrong.
        attributes = {key: value for key, value in row.attributes.items() if key != "spans"}
        opening = self._tag("row", attributes | {"r": str(position + 1)})
        body = b"".join(cells[column] for column in sorted(cells))
        return opening + b">" + body + row.xml[end:] + f"</{self.prefix}row>".encode()

    def _own(self, cell: XmlCell, xml: bytes, position: int) -> bytes:
        if self._values_only and cell.formula is not None:
            xml = FORMULA.sub(b"", xml)
        elif position == self._row.position:
            return xml
        tag = start_tag(xml)
        # `cm` marks a formula that spills into other cells.
        attributes = {key: value for key, value in cell.attributes.items() if key != "cm"}
        opening = self._tag("c", attributes | {"r": _reference(position, cell.column)})
        return opening + (b"/>" if tag[0].endswith(b"/>") else b">") + xml[tag.end() :]

    def _tag(self, name: str, attributes: Attributes) -> bytes:
        pairs = "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items())
        return f"<{self.prefix}{name}{pairs}".encode()


def new_row(position: int, cells: Sequence[Cell], prefix: str = "") -> bytes:
    """`prefix` is that of the worksheet's own tags, such as `x:`."""
    body = "".join(_cell(prefix, position, at, cell, None) for at, cell in enumerate(cells))
    return f'<{prefix}row r="{position + 1}">{body}</{prefix}row>'.encode()


def _cell(prefix: str, position: int, column: int, value: Cell, style: str | None) -> str:
    if value is None or value == "":
        return ""
    p = prefix
    start = f'<{p}c r="{_reference(position, column)}"'
    start += f" s={quoteattr(style)}" if style else ""
    if isinstance(value, bool):
        return f'{start} t="b"><{p}v>{value:d}</{p}v></{p}c>'
    if not isinstance(value, str) and math.isfinite(value):
        return f"{start}><{p}v>{value}</{p}v></{p}c>"
    # An inline string is text whatever it starts with, and needs no other part changed.
    text = LIKE_AN_ESCAPE.sub("_x005F_", NOT_IN_XML.sub("", str(value)))
    text = escape(text).replace("\r", "&#13;")
    return f'{start} t="inlineStr"><{p}is><{p}t xml:space="preserve">{text}</{p}t></{p}is></{p}c>'


def _reference(position: int, column: int) -> str:
    return f"{get_column_letter(column + 1)}{position + 1}"

"""A workbook's zip file and the XML in it, with bounds on all that a small file could inflate."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from xml.parsers import expat

from arettic.spreadsheets.table import SheetError

MAX_UNPACKED_BYTES = 256 * 2**20
# Real worksheets unpack to between 5 and 30 times their size. A small file is exempt.
MAX_INFLATION = 100
ALWAYS_ALLOWED_BYTES = 8 * 2**20
MAX_PARTS = 10_000
MAX_DEPTH = 64
MAX_TAG_BYTES = 2**20
# The parser remembers every distinct name of an element or attribute.
MAX_NAMES = 5_000
MAX_ELEMENTS_LISTED = 250_000
CHUNK_BYTES = 2**16

Attributes = dict[str, str]


def unreadable(cause: object) -> SheetError:
    return SheetError(
        f"The file is not a readable XLSX workbook ({str(cause)[:100]}). "
        "Save it again as .xlsx without a password, or as CSV."
    )


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, LookupError,
        ValueError, OverflowError, RuntimeError,
    ) as error:  # fmt: skip
        raise unreadable(error) from None


def local(name: str) -> str:
    """A name without its prefix, which each program chooses for itself."""
    return name.rpartition(":")[2]


class XmlReader:
    """Calls back for each element and its text, and refuses XML that is made to exhaust memory."""

    def __init__(
        self,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] = lambda name: None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        self._names: dict[str, str] = {}
        self._fed = depth = 0

        def on_start(name: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            if depth > MAX_DEPTH:
                raise unreadable("its XML is nested too deeply")
            start(name.rpartition(":")[2], attributes)

        def on_end(name: str) -> None:
            nonlocal depth
            depth -= 1
            end(name.rpartition(":")[2])

        def on_doctype(*_: object) -> None:
            raise unreadable("its XML declares entities")

        # Cells are added as UTF-8, which is what every spreadsheet program writes.
        self.parser = expat.ParserCreate("utf-8", intern=self._names)
        self.parser.buffer_text = True
        self.parser.StartElementHandler = on_start
        self.parser.EndElementHandler = on_end
        self.parser.CharacterDataHandler = text
        self.parser.StartDoctypeDeclHandler = on_doctype

    def feed(self, chunk: bytes) -> None:
        """An empty chunk ends the document."""
        if not self._fed and b"\0" in chunk[:4]:
            raise unreadable("its XML is not UTF-8")
        self.parser.Parse(chunk, not chunk)
        self._fed += len(chunk)
        unread = self._fed - self.parser.CurrentByteIndex if chunk else 0
        if unread > MAX_TAG_BYTES or len(self._names) > MAX_NAMES:
            raise unreadable("its XML has oversized tags")


class Package:
    def __init__(self, content: bytes) -> None:
        self.zip = zipfile.ZipFile(io.BytesIO(content))
        parts = self.zip.infolist()
        allowed = min(MAX_UNPACKED_BYTES, max(ALWAYS_ALLOWED_BYTES, len(content) * MAX_INFLATION))
        # zipfile reads no more of a deflated part than the size that it declares.
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > allowed:
            raise SheetError(
                f"The workbook unpacks to more than {allowed // 2**20} MiB or {MAX_PARTS:,} parts. "
                "Save the worksheet with the leads as CSV."
            )
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise unreadable("it is compressed in a way that Excel does not use")
        self.names = set(self.zip.namelist())
        if len(self.names) < len(parts):
            raise unreadable("two of its parts have one name")

    def check(self) -> None:
        """A damaged picture would otherwise be found only when the results are written."""
        if damaged := self.zip.testzip():
            raise unreadable(f"{damaged} is damaged")

    def chunks(self, part: str) -> Iterator[bytes]:
        """A part's bytes, and then an empty chunk."""
        with self.zip.open(part) as stream:
            while chunk := stream.read(CHUNK_BYTES):
                yield chunk
        yield b""

    def parse(self, part: str, reader: XmlReader) -> None:
        for chunk in self.chunks(part):
            reader.feed(chunk)

    def elements(self, part: str, *names: str) -> list[tuple[str, Attributes]]:
        """The elements with these names, in order, with no prefixes on their attributes."""
        found: list[tuple[str, Attributes]] = []

        def start(name: str, attributes: Attributes) -> None:
            if name in names:
                found.append((name, {local(key): value for key, value in attributes.items()}))
                if len(found) > MAX_ELEMENTS_LISTED:
                    raise unreadable(f"{part} is too large")

        self.parse(part, XmlReader(start))
        return found

    def relationships(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind of each thing that a part refers to, and its part name or address."""
        if relationships_part(part) not in self.names:
            return {}
        found = {}
        for _, link in self.elements(relationships_part(part), "Relationship"):
            target = link["Target"]
            if link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join(posixpath.dirname(part), target))
                target = target.lstrip("/")
            found[link["Id"]] = (link["Type"].rpartition("/")[2], target)
        return found


def relationships_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")

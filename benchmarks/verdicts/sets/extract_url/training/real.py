"""Real pages from the Formasaurus corpus (https://github.com/scrapinghub/Formasaurus, MIT licence).

The pages stay in that package. A third of its sites are set aside, and never trained on.
"""

import json
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from zlib import crc32

from arettic.rules.base import Json
from arettic.rules.tasks.extract_url.pages_v2.addresses import is_home
from arettic.rules.tasks.extract_url.pages_v2.blocks import blocks_of
from arettic.server.documents.document import Document
from arettic.server.documents.html_text import fragment_text
from arettic.server.documents.read import read_document
from benchmarks.verdicts.sets.extract_url.training.examples import Answer, Line, Passage

LABELS = tomllib.loads(Path(__file__).with_name("formasaurus.toml").read_text(encoding="utf-8"))
MAX_LINES_OF_A_PAGE = 50
MAX_MENU_ITEM_CHARS = 35
DIRECTORY_LINES = (45, 55, 90)
MIN_FRAME_LINES = 8
MAX_FRAME_CHARS = 9000

# The lines above and below a page's own.
Frame = tuple[list[str], list[str]]


@dataclass(frozen=True, slots=True)
class RealPage:
    url: str
    kind: str | None
    lines: list[str]
    # The built-in reader's answer, if the page has a label.
    read: Json

    @property
    def site(self) -> str:
        return (urlsplit(self.url).hostname or "").removeprefix("www.")

    @property
    def is_set_aside(self) -> bool:
        return crc32(f"aside {self.site}".encode()) % 3 == 0


def real_pages() -> Iterator[RealPage]:
    folder = Path(str(distribution("formasaurus").locate_file("formasaurus/data")))
    kinds = {f"html/{number}.html": kind for kind, numbers in LABELS.items() for number in numbers}
    for name, entry in json.loads((folder / "index.json").read_text(encoding="utf-8")).items():
        document = Document(entry["url"], "text/html; charset=utf-8", (folder / name).read_bytes())
        read = read_document(document) if name in kinds else None
        lines = fragment_text(document.text()).split("\n\n")
        yield RealPage(entry["url"], kinds.get(name), lines, read or {})


def real_answers(pages: list[RealPage]) -> Iterator[Answer]:
    for page in pages:
        if page.kind:
            forms = {"real, reader": page.read}
            for form, joint in (("real, text", "\n"), ("real, one line", " ")):
                forms[form] = {"title": page.read.get("title"), "content": joint.join(page.lines)}
            for form, result in forms.items():
                yield Answer(page.url, result, page.kind, page.kind == "good", page.site, form)


def directories(pages: list[RealPage]) -> Iterator[Answer]:
    """Home pages without their running text, which is all that some home pages have."""
    for page in pages:
        if page.kind == "good" and is_home(page.url):
            lines = [line for line in page.lines if len(line) <= MAX_MENU_ITEM_CHARS]
            for count in DIRECTORY_LINES:
                if len(lines) >= count:
                    result = {"title": page.read.get("title"), "content": "\n".join(lines[-count:])}
                    yield Answer(page.url, result, "good", True, page.site, "a directory")


def frames(pages: list[RealPage]) -> dict[str, Frame]:
    """For each site, the lines that all its pages share, cut where one page has most of its own."""
    found = {}
    for site, siblings, shared in _sites(pages):
        lines = min((page.lines for page in siblings), key=len)
        own = [number for number, line in enumerate(lines) if line not in shared]
        if own and len(shared) >= MIN_FRAME_LINES and sum(map(len, shared)) <= MAX_FRAME_CHARS:
            middle = own[len(own) // 2]
            above, below = (
                [line for line in half if line in shared]
                for half in (lines[:middle], lines[middle:])
            )
            found[site] = (above, below)
    return found


def real_lines(pages: list[RealPage]) -> Iterator[Line]:
    """What a site repeats on every page is its own. What the reader takes from one is content."""
    repeated = {site: shared for site, _, shared in _sites(pages)}
    for site, shared in repeated.items():
        yield from _sampled("\n\n".join(sorted(shared)), "site", site)
    for page in pages:
        shared = repeated.get(page.site, set())
        own = [line for line in page.lines if line not in shared]
        if page.kind == "good":
            read = {block.text for block in blocks_of(page.read.get("content", ""))}
            # A short line may as well be from a menu.
            kept = [line for line in own if line in read and len(line) > MAX_MENU_ITEM_CHARS]
            yield from _sampled("\n\n".join(kept), "content", page.site)
        elif page.kind == "login" and shared and len(own) < MAX_LINES_OF_A_PAGE // 2:
            yield from _sampled("\n\n".join(own), "login", page.site)


def real_passages(pages: list[RealPage]) -> Iterator[Passage]:
    for page in pages:
        if page.kind:
            title, text = (page.read.get(field) or "" for field in ("title", "content"))
            yield Passage(title, text[:MAX_FRAME_CHARS], page.kind != "good", page.site)


def _sampled(text: str, topic: str, site: str) -> Iterator[Line]:
    # Running text comes first, because there is less of it, and it is harder to place.
    blocks = sorted(blocks_of(text), key=lambda b: (not b.is_prose, crc32(b.text.encode())))
    return (Line(block.text, topic, site, weight=0.5) for block in blocks[:MAX_LINES_OF_A_PAGE])


def _sites(pages: list[RealPage]) -> Iterator[tuple[str, list[RealPage], set[str]]]:
    by_site = defaultdict(list)
    for page in pages:
        by_site[page.site].append(page)
    for site, siblings in by_site.items():
        shared = set.intersection(*(set(page.lines) for page in siblings))
        # Two forms of one site share their fields too, so one of the pages must be a good one.
        has_content = any(page.kind == "good" for page in siblings)
        if has_content and all(len(set(page.lines)) > len(shared) + 1 for page in siblings):
            yield site, siblings, shared

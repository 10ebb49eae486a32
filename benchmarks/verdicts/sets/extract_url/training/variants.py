"""Each written page in many settings, so that the trees learn nothing from how it was written."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

from arettic.rules.base import Json
from arettic.rules.tasks.extract_url.pages_v2.addresses import is_home
from arettic.rules.tasks.extract_url.pages_v2.blocks import blocks_of
from benchmarks.verdicts.sets.extract_url.samples import Sample, name_in, shown
from benchmarks.verdicts.sets.extract_url.training.examples import Answer, fold_of
from benchmarks.verdicts.sets.extract_url.training.real import Frame
from benchmarks.verdicts.sets.extract_url.training.written import (
    Surroundings,
    source_of,
    teaser_and_gate,
)

VARIANTS = 4
MAX_ITEM_CHARS = 30
# How often each piece of a site stands above a page's own text, and below it.
ABOVE = {"banner": 0.25, "notice": 0.08, "menu": 1, "login": 0.12, "box": 0.12}
BELOW = {"box": 0.3, "aside": 0.3, "footer": 1, "banner": 0.12}
# A page of these kinds is good whatever its address, and is a text that a paywall could cut.
STORIES = ("article", "writing")
PLAINLY_GOOD = ("article", "product")
JUNK_WITH_ANY_TITLE = ("error", "maintenance", "bot", "login", "consent")
NEVER_AT_HOME = ("paywall", "login")

_LINK_TARGET = re.compile(r"\]\(\S*\)|\[|^[#>-]+ ", re.M)


class Variants:
    def __init__(self, pages: list[Sample], pieces: Surroundings, frames: dict[str, Frame]) -> None:
        self.pages, self.pieces, self.frames = pages, pieces, list(frames.values())
        self.inner = [page for page in pages if page.is_good and not is_home(page.url)]
        self.random = Random(0)
        self.blurbs = defaultdict[str, list[str]](list)
        for page in pages:
            if page.kind in ("short", "product") or (page.kind == "asked" and is_home(page.url)):
                prose = (block.text for block in blocks_of(shown(page.body)) if block.is_prose)
                self.blurbs[page.language] += prose

    def __iter__(self) -> Iterator[Answer]:
        for page in self.pages:
            for _ in range(VARIANTS):
                yield self._answer(self._renamed(page), source_of(page))
            made = list(self._made_from(page))
            yield from (self._answer(one, source_of(page)) for one in made)
            for one in (page, self._renamed(page), *made[:1]):
                if not is_home(one.url) and ("bare" not in one.flags or self._chance(0.3)):
                    yield self._in_a_wordy_site(one, source_of(page))

    def _chance(self, share: float) -> bool:
        return self.random.random() < share

    def _made_from(self, page: Sample) -> Iterator[Sample]:
        """The shell and the teaser that a good page could have been, and a longer form of it."""
        if not page.is_good or page.kind == "asked" or is_home(page.url):
            return
        flags = page.flags - {"bare", "paywalled"}
        title = self.random.choice([page.title, f"{name_in(page.title)} | Acme", "Acme"])
        heading = f"# {name_in(page.title)}" if self._chance(0.15) else ""
        yield replace(page, kind="shell", title=title, body=heading, flags=flags | {"root"})
        if page.kind not in STORIES:
            return
        fold = fold_of(source_of(page))
        akin = [other for other in self.pages if other.language == page.language]
        stories = [other.body.partition("\n\n")[2] for other in akin if other.kind == "article"]
        more = self.random.sample(stories, min(len(stories), self.random.randint(2, 6)))
        longer = "\n\n".join([page.body, *more])
        yield replace(page, body=longer, flags=flags | {"paywalled"})
        walls = [o for o in akin if o.kind == "paywall" and fold_of(source_of(o)) == fold]
        for body in (page.body, longer) if walls and page.kind == "article" else ():
            wall = self.random.choice(walls)
            teaser = body[: self.random.randint(150, 1300)].rpartition(" ")[0] or body[:100]
            if self._chance(0.5) and ". " in teaser[100:]:
                teaser = teaser.rpartition(". ")[0] + "."
            else:
                teaser += self.random.choice(["…", "...", ""])
            body = "\n\n".join([teaser, *teaser_and_gate(wall)[1]])
            yield replace(page, kind="paywall", body=body, flags=wall.flags)

    def _renamed(self, page: Sample) -> Sample:
        """Real addresses, titles and headings agree less often than written ones."""
        url, title, body = page.url, page.title, page.body
        other = self.random.choice(self.inner)
        if page.kind == "asked" or (is_home(url) and page.is_good):
            pass
        elif self._chance(0.2):
            url = f"https://{urlsplit(url).hostname}/{self.random.choice(['p/48213', 'node/77'])}"
        elif not page.is_good and page.kind != "paywall" and self._chance(0.4):
            url = other.url
            if page.kind in ("consent", "login", "shell") and self._chance(0.3):
                title = other.title
        elif not page.is_good and page.kind not in NEVER_AT_HOME and self._chance(0.3):
            url = f"https://{urlsplit(url).hostname}/"
        if self._chance(0.2 if page.kind in (*PLAINLY_GOOD, *JUNK_WITH_ANY_TITLE) else 0.03):
            title = self.random.choice(["", "Acme"])
        elif self._chance(0.3) and name_in(title) == title != "Acme":
            title = self.random.choice([f"{title} | Acme", f"Acme - {title}"])
        if page.is_good and len(body) > 350 and self._chance(0.1):
            body = re.sub(r"^# .*\n\n", "", body)
        return replace(page, url=url, title=title, body=body)

    def _answer(self, page: Sample, source: str) -> Answer:
        text, draw = shown(page.body), self.random.random()
        is_stub = sum(block.size for block in blocks_of(text)) < 100
        # A home page of a real site's menus and little else may be all that the site has.
        is_bare = (draw < 0.6 and "bare" in page.flags) or (draw < 0.2 and not is_stub)
        result: Json = {"title": page.title}
        if is_bare:
            form = "alone"
        elif draw > 0.75 and not is_home(page.url) and "bare" not in page.flags:
            form, (above, below) = "in a real site", self.random.choice(self.frames)
            text = "\n\n".join([*above, text, *below])
        elif self._chance(0.25):
            form = "body"
            extra = [self._around(page.language, places) for places in (ABOVE, BELOW)]
            text = "\n\n".join([*extra[0][1], text, *extra[1][1]])
            result["markup"] = {
                "visible_text": _LINK_TARGET.sub("", text),
                "password_form": "<password>" in page.body or self._chance(0.05),
                "paywalled": "paywalled" in page.flags,
                "empty_root": "root" in page.flags,
            }
        else:
            form = "in a written site"
            extra = [self._around(page.language, places) for places in (ABOVE, BELOW)]
            text = "\n\n".join([*extra[0][0], text, *extra[1][0]])
        if form != "body" and (form == "in a real site" or self._chance(0.55)):
            text = _LINK_TARGET.sub("", text)
            if self._chance(0.2):
                text = f"{page.title}\n{text}"
            if self._chance(0.15):
                form, text = "one line", " ".join(text.split())
        # The reader delivers a page's own text, and shows the rule the rest beside it.
        result["content"] = shown(page.body) if form == "body" else text
        return Answer(page.url, result, page.kind, page.is_good, source, form)

    def _in_a_wordy_site(self, page: Sample, source: str) -> Answer:
        """Some sites say more about themselves in their header and footer than a page says."""
        menu, footer = (
            self.random.choice(self.pieces[at, page.language]) for at in ("menu", "footer")
        )
        items = [x for x in self.random.choice(self.frames)[0] if len(x) < MAX_ITEM_CHARS]
        blurbs = self.random.choices(self.blurbs.get(page.language) or [""], k=12)
        above, below = (
            blurbs[: self.random.choice([0, 1, 1, 4])],
            blurbs[self.random.randint(4, 11) :],
        )
        links = [line for line in footer if len(line) < MAX_ITEM_CHARS]
        text = _LINK_TARGET.sub("", shown(page.body))
        lines = [*above, *menu, *items[:60], text, *links, *below, *footer]
        result = {"title": page.title, "content": "\n".join(lines)}
        form = "in a wordy site"
        return Answer(page.url, result, page.kind, page.is_good, source, form)

    def _around(self, language: str, places: dict[str, float]) -> tuple[list[str], list[str]]:
        """A site's lines on one side of a page: all of them, and those that the reader keeps."""
        whole, kept = [], []
        for place, share in places.items():
            choices = self.pieces.get((place, language))
            if choices and self._chance(share):
                piece = self.random.choice(choices)
                if place == "footer" and self._chance(0.3):
                    piece = [*piece, *self.random.choice(choices)]
                is_linked = place in ("menu", "aside", "footer")
                whole += [f"[{x}](/a)" if is_linked and len(x) < 45 else x for x in piece]
                kept += piece if not is_linked or self._chance(0.3) else []
        return whole, kept

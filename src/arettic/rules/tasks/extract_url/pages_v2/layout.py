"""Where a page's own text may be, by several guesses."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from arettic.rules.tasks.extract_url.pages_v2.blocks import Block
from arettic.rules.tasks.extract_url.pages_v2.page import Page
from arettic.rules.tasks.extract_url.pages_v2.passages import Amounts
from arettic.rules.tasks.extract_url.pages_v2.topics import CONTENT, WALLS

# How many blocks on either side of another count as near it.
NEAR = 6
MAX_HEADING_SIZE = 160
MAX_MENU_ITEM_SIZE = 25
MIN_MENU_ITEMS = 3
MIN_HEADING_LIKENESS = 50
MAX_BUTTONS = 2
# Stands for a measure that a page does not have, such as the title's share when it has no title.
ABSENT = -1


class Layout:
    """`content` is the best run of content, and `main` that of all but the site's own parts.

    `named` is the best such run below the heading that repeats the title, and `framed` the best
    between the site's menus. `closing` is the last paragraph of the page's own text, with the short
    lines around it: where a gate and its button would be.
    """

    def __init__(self, page: Page) -> None:
        self.page, self.blocks = page, [block for block, _ in page.body]
        self.all, self.prose = Amounts(page.body), Amounts(page.body, prose_only=True)
        whole = self.all.whole
        self.content = self.all.passage(whole, CONTENT)
        self.main = self.all.passage(whole, CONTENT, *WALLS)
        self.frame = self._between_menus()
        self.framed = self.all.passage(self.frame, CONTENT, *WALLS)
        site = (urlsplit(page.requested_url).hostname or "").replace("-", "")
        # The first part of the title that is not the site's name.
        self.name = next((p for p in page.title if not all(s in site for s in p[0].stems)), None)
        self.name_stems = set(self.name[0].stems) if self.name else set()
        likeness = [*map(self._likeness_to_name, self.blocks)] or [0]
        self.heading_likeness = max(likeness)
        # The last is taken, because a vendor's text may begin with the title.
        heading = len(likeness) - 1 - likeness[::-1].index(self.heading_likeness)
        below = range(heading, min(heading + 2 * NEAR, len(whole)))
        is_headed = self.heading_likeness >= MIN_HEADING_LIKENESS
        self.below_heading = below if is_headed else range(0)
        self.named = self.all.passage(below, CONTENT, *WALLS) if is_headed else range(0)
        self.closing = self._closing_of(self.named or self.framed)

    def _closing_of(self, span: range) -> range:
        last = max((at for at in span if self.blocks[at].is_prose), default=None)
        if last is None:
            return range(0)
        start = last if self.blocks[last - 1].is_prose else max(0, last - 1)
        return range(start, min(last + 1 + MAX_BUTTONS, len(self.blocks)))

    def _between_menus(self) -> range:
        """From the site's first menu to its last. Footers have running text too, below that."""
        runs: list[list[int]] = [[]]
        for index, block in enumerate(self.blocks):
            if block.is_prose:
                runs.append([])
            elif block.size <= MAX_MENU_ITEM_SIZE and block.concepts & {"menu", "footer"}:
                if runs[-1] and index - runs[-1][-1] > NEAR:
                    runs.append([])
                runs[-1].append(index)
        menus = [run for run in runs if len(run) >= MIN_MENU_ITEMS]
        return range(menus[0][-1] + 1, menus[-1][0]) if len(menus) > 1 else self.all.whole

    def within(self, span: range) -> list[Block]:
        return self.blocks[span.start : span.stop]

    def share(self, span: range, topic: int) -> int:
        return percent(self.all.of(span, topic), self.all.of(span, CONTENT, *WALLS))

    def _likeness_to_name(self, block: Block) -> int:
        if block.size > MAX_HEADING_SIZE or block.is_link:
            return 0
        shared = len(self.name_stems.intersection(block.stems))
        return shared and percent(shared, max(len(self.name_stems), len(set(block.stems))))


def overlap(wanted: set[str], found: Iterable[str]) -> int:
    return percent(len(wanted.intersection(found)), len(wanted)) if wanted else ABSENT


def percent(part: int, whole: int) -> int:
    return 100 * part // whole if whole > 0 else ABSENT

"""Why a page that answered 2xx is not worth paying for, if it is not."""

from collections.abc import Callable, Iterator

from arettic.rules.normalize.v1.blocked_pages import is_wall
from arettic.rules.normalize.v1.text import sendable
from arettic.rules.tasks.extract_url.pages_v2 import topics, voice
from arettic.rules.tasks.extract_url.pages_v2.blocks import Block
from arettic.rules.tasks.extract_url.pages_v2.layout import MIN_HEADING_LIKENESS
from arettic.rules.tasks.extract_url.pages_v2.measures import MARKUP, measures_of
from arettic.rules.tasks.extract_url.pages_v2.page import Page, read_page
from arettic.rules.tasks.extract_url.pages_v2.trees import junk_points, published_trees

MIN_MAIN_TEXT = 200
MAX_VISIBLE_CHARS = 30_000
# A block or a title is a notice if it is this surely part of a wall, in percent.
MIN_NOTICE = 40
MAX_PLAIN_WALL = 500
MIN_UNMISTAKABLE_TEXT = 600
MAX_PLAIN_BLOCKS = 3
MIN_ERROR_TITLE = 90
MAX_FOOTER_PROSE = 1500


def reason_to_refuse(*, requested_url: str, title: str, text: str, markup: object) -> str | None:
    """`markup` can only add a reason, so a page that passed with it also passes without."""
    pages = list(readings(requested_url, title, text, markup, _published_shares))
    is_short = pages[0] is not None and is_too_short(pages[0])
    for page in filter(None, reversed(pages)):
        measures = measures_of(page, voice.published_weights())
        if is_short:
            has_notice = max(measures["wall notice"], measures["wall in title"]) >= MIN_NOTICE
            is_plain = measures["empty_root"] or _is_plain_wall(page, measures)
            if is_plain or (has_notice and _is_junk(page, measures)):
                return "blocked"
        elif _is_junk(page, measures):
            return "blocked"
    return "too_short" if is_short else None


def readings(
    requested_url: str,
    title: str,
    text: str,
    markup: object,
    shares_of: Callable[[Block], topics.Shares],
) -> Iterator[Page | None]:
    """The text that is delivered and, from the built-in reader, the page that it was taken from."""
    texts = [(text, frozenset[str]())]
    if isinstance(markup, dict) and markup:
        signals = frozenset(name for name in MARKUP if markup.get(name) is True)
        if isinstance(visible := markup.get("visible_text"), str):
            texts.append((sendable(visible[:MAX_VISIBLE_CHARS]), signals | {"body_only"}))
        elif signals:
            texts.append((text, signals))
    for one, seen in texts:
        yield read_page(
            requested_url=requested_url, title=title, text=one, markup=seen, shares_of=shares_of
        )


def is_too_short(page: Page) -> bool:
    """A character between blocks counts too."""
    return sum(block.size + 1 for block, _ in page.body) <= MIN_MAIN_TEXT


def _published_shares(block: Block) -> topics.Shares:
    return topics.shares_of(block, topics.published_weights())


def _is_junk(page: Page, measures: dict[str, int]) -> bool:
    if _is_plain_wall(page, measures) or _is_empty_frame(measures):
        return True
    return not _is_plain_text(page, measures) and junk_points(measures, published_trees()) > 0


def _is_plain_text(page: Page, measures: dict[str, int]) -> bool:
    """Sentences with no menus around them and no sign of a wall, whatever their title."""
    sentences = sum(b.size for b, _ in page.body if b.is_prose or b.text.endswith("."))
    has_sign = page.markup - {"body_only"} or measures["teaser trails off"]
    # A title is a few words, so it must be twice as sure.
    is_calm = max(measures["wall notice"], measures["wall in title"] // 2) < MIN_NOTICE
    is_own = measures["main voice"] <= 0 or sentences > MIN_UNMISTAKABLE_TEXT
    return 5 * sentences > 4 * measures["size"] and is_calm and is_own and not has_sign


def _is_plain_wall(page: Page, measures: dict[str, int]) -> bool:
    """A few lines under no name of their own, with a password field or a phrase that `v1` knew."""
    explains_a_wall = measures["name explains"] and measures["wall in title"] >= MIN_NOTICE
    is_named = measures["name as heading"] >= MIN_HEADING_LIKENESS or explains_a_wall
    if measures["size"] > MAX_PLAIN_WALL or is_named or measures["address in title"] > 0:
        return False
    title, text = ([block.text for block, _ in parts] for parts in (page.title, page.body))
    is_known = len(text) <= MAX_PLAIN_BLOCKS and is_wall(
        title=" | ".join(title), text=" ".join(text)
    )
    return is_known or "password_form" in page.markup


def _is_empty_frame(measures: dict[str, int]) -> bool:
    """No sentence between the site's menus, but an error's title or a loading message."""
    if measures["framed prose"] or measures["content prose"] >= MAX_FOOTER_PROSE:
        return False
    is_asked_for = measures["name explains"] or measures["address in title"] > 0
    is_error = measures["trouble in title"] >= MIN_ERROR_TITLE and not is_asked_for
    is_undrawn = measures["name in a block"] == 0 and not measures["home"]
    return is_error or (is_undrawn and measures["says loading"] > 0)

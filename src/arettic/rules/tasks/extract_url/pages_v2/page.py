"""A page as the rule sees it: its address, its title, and its blocks with their topics."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from arettic.rules.normalize.v1.text import tidy
from arettic.rules.tasks.extract_url.pages_v2.addresses import address_concepts, slug_words
from arettic.rules.tasks.extract_url.pages_v2.blocks import STEM_LETTERS, Block, block_of, blocks_of
from arettic.rules.tasks.extract_url.pages_v2.topics import (
    CONSENT,
    CONTENT,
    GATE,
    TROUBLE,
    UNUSED,
    Shares,
)

# No wall is this long, or has this much content, so reading stops here.
MAX_READ_CHARS = 40_000
MAX_BLOCKS = 3000
MAX_CONTENT_PROSE = 5000
MAX_TITLE_CHARS = 300
# At such an address, this topic is what was asked for.
TOPIC_OF_ADDRESS = {"policy_address": CONSENT, "plans_address": GATE, "status_address": TROUBLE}

_FIRST_HEADING = re.compile(r"^# (.{1,300})", re.M)
_TITLE_SEPARATOR = re.compile(r" [|·•–—»/-] | ?[|｜_] ?| :: ")

Part = tuple[Block, Shares]


@dataclass(frozen=True, slots=True)
class Page:
    requested_url: str
    # Such as the page's name and the site's.
    title: list[Part]
    body: list[Part]
    # What the built-in reader saw in the HTML.
    markup: frozenset[str]


def read_page(
    *,
    requested_url: str,
    title: str,
    text: str,
    markup: frozenset[str],
    shares_of: Callable[[Block], Shares],
) -> Page | None:
    """None for a text that is too long to be anything but content."""
    if not title and (heading := _FIRST_HEADING.search(text, 0, MAX_READ_CHARS)):
        title = heading[1]
    names = title_blocks(title)
    asked = _topics_asked_for(requested_url, names)
    body: list[Part] = []
    seen: set[str] = set()
    read = content = 0
    for number, block in enumerate(blocks_of(text)):
        read += len(block.text)
        if read > MAX_READ_CHARS or number > MAX_BLOCKS or content > MAX_CONTENT_PROSE:
            return None
        # Sites repeat their menu for small screens, and again in the footer.
        if block.is_prose or block.text.endswith(".") or block.text not in seen:
            seen.add(block.text)
            body.append((block, shares := _as_content(shares_of(block), asked)))
            content += block.is_prose * block.size * shares[CONTENT] // 100
    return Page(requested_url, [(b, shares_of(b)) for b in names], body, markup)


def address_stems(url: str) -> set[str]:
    return {word[:STEM_LETTERS] for word in slug_words(url)}


def _topics_asked_for(url: str, title: list[Block]) -> set[int]:
    topics = {TOPIC_OF_ADDRESS[kind] for kind in address_concepts(url) & TOPIC_OF_ADDRESS.keys()}
    # An error page or a placeholder does not know the name of the page that it stands in for.
    slug, path = address_stems(url), urlsplit(url).path
    named = slug.intersection(s for block in title if path not in block.text for s in block.stems)
    return topics | {TROUBLE, UNUSED} if len(named) > max(1, len(slug) // 2) else topics


def _as_content(shares: Shares, topics: set[int]) -> Shares:
    if not topics:
        return shares
    kept = [0 if topic in topics else share for topic, share in enumerate(shares)]
    kept[CONTENT] += sum(shares) - sum(kept)
    return tuple(kept)


def title_blocks(title: str) -> list[Block]:
    parts = _TITLE_SEPARATOR.split(tidy(title[:MAX_TITLE_CHARS]))
    return [block_of(part) for part in parts if part.strip()]

"""The numbers by which the trees judge a page. Sizes are in characters, and shares in percent."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from arettic.rules.tasks.extract_url.pages_v2 import voice
from arettic.rules.tasks.extract_url.pages_v2.addresses import address_concepts, is_home
from arettic.rules.tasks.extract_url.pages_v2.layout import (
    ABSENT,
    MAX_MENU_ITEM_SIZE,
    NEAR,
    Layout,
    overlap,
    percent,
)
from arettic.rules.tasks.extract_url.pages_v2.page import Page, address_stems
from arettic.rules.tasks.extract_url.pages_v2.topics import CONTENT, GATE, SITE, TOPICS, WALLS

MARKUP = ("password_form", "paywalled", "empty_root", "body_only")
ADDRESSES = ("policy_address", "plans_address", "status_address", "login_address", "menu")
COUNTED_CONCEPTS = ("password", "loading", "discussion", "gate", "read_on", "already", "script")
# Walls of all kinds are alike in these, so what is learnt of one kind holds for the others.
SHARED_MEASURES = (
    "passage",
    "against content",
    "notice",
    "in title",
    "in main",
    "in named",
    "in framed",
    "in closing",
)
MAX_LOGIN_TITLE_SIZE = 32
# A notice of this size counts in full. A word or two in a menu says little.
NOTICE_SIZE = 60

_SPEAKER = re.compile(r"[^\s:：]{2,20}(?: \w{1,12})?[:：]")
_DIGIT = re.compile(r"\d")

Measures = Iterator[tuple[str, int]]


def measures_of(page: Page, voice_weights: voice.Weights) -> dict[str, int]:
    layout = Layout(page)
    measures = dict(_of_text(layout))
    measures.update(_of_address(layout))
    measures.update(_of_title(layout))
    measures.update(_of_passages(layout, voice_weights))
    for topic in WALLS:
        measures.update((f"{TOPICS[topic]} {name}", n) for name, n in _of_wall(layout, topic))
    for name in SHARED_MEASURES:
        measures[f"wall {name}"] = max(measures[f"{TOPICS[topic]} {name}"] for topic in WALLS)
    measures["wall leading"] = max(measures["trouble leading"], measures["unused leading"])
    is_named_login = measures["name is login"] or measures["login_address"]
    has_form = measures["says password"] or "password_form" in page.markup
    measures["is login form"] = int(bool(is_named_login and has_form))
    return measures | {signal: int(signal in page.markup) for signal in MARKUP}


def _of_text(layout: Layout) -> Measures:
    body, whole = layout.page.body, layout.all.whole
    yield "blocks", len(body)
    yield "size", sum(layout.all.sizes)
    yield "prose size", sum(layout.prose.sizes)
    yield "site size", layout.all.of(whole, SITE)
    yield "content size", layout.all.of(whole, CONTENT)
    yield "content prose", layout.prose.of(whole, CONTENT)
    yield "framed content prose", layout.prose.of(layout.frame, CONTENT)
    yield "framed content size", layout.all.of(layout.frame, CONTENT)
    yield "framed prose", layout.prose.of(layout.frame, CONTENT, SITE, *WALLS)
    yield "content lines", layout.all.of(whole, CONTENT) - layout.prose.of(whole, CONTENT)
    yield "content blocks", sum(shares[CONTENT] > 50 for _, shares in body)
    yield "content certain", sum(block.size for block, shares in body if shares[CONTENT] > 80)
    yield "content longest", max((b.size * s[CONTENT] // 100 for b, s in body), default=0)
    yield "content passage", layout.all.of(layout.content, CONTENT)
    yield "prose content passage", layout.prose.of(layout.prose.passage(whole, CONTENT), CONTENT)
    yield "broken blocks", sum(block.breaks_off and shares[CONTENT] > 30 for block, shares in body)
    last = [block for block in layout.within(layout.content) if block.is_prose][-1:]
    yield "ends broken", sum(block.breaks_off for block in last)
    main = layout.within(layout.main)
    yield "main paragraphs", sum(block.is_prose for block in main)
    yield "main questions", sum("?" in block.text or "？" in block.text for block in main)
    yield "main speakers", sum(_SPEAKER.match(block.text) is not None for block in main)
    yield "main figures", sum(_DIGIT.search(block.text) is not None for block in main)
    yield (
        "long links",
        sum(block.is_link and block.size > MAX_MENU_ITEM_SIZE for block in layout.blocks),
    )
    for concept in COUNTED_CONCEPTS:
        yield f"says {concept}", sum(concept in block.concepts for block in layout.blocks)


def _of_passages(layout: Layout, weights: voice.Weights) -> Measures:
    title = [block for block, _ in layout.page.title]
    yield "title voice", voice.wall_points(voice.title_clues(title), weights)
    wall = layout.all.passage(layout.all.whole, *WALLS)
    offer = layout.all.passage(layout.all.whole, GATE)
    spans = {"main": layout.main, "named": layout.named, "own": layout.content}
    spans |= {"wall": wall, "offer": offer, "framed": layout.framed, "closing": layout.closing}
    voices = {
        span: sum(voice.wall_points(c, weights) for c in voice.passage_clues(layout.within(span)))
        for span in set(spans.values())
    }
    for name, span in spans.items():
        blocks = layout.within(span)
        yield f"{name} voice", voices[span]
        yield f"{name} span", sum(block.size for block in blocks)
        yield f"prices in {name}", sum(block.has_price for block in blocks)
        yield f"content in {name}", layout.share(span, CONTENT)
        # A banner stands outside the menus, and a page's own text between them.
        yield (
            f"{name} place",
            percent(span.start, len(layout.blocks) - len(span)) if span else ABSENT,
        )
        prose = (stem for block in blocks if block.is_prose for stem in block.stems)
        yield f"name in {name}", overlap(layout.name_stems, prose)


def _of_wall(layout: Layout, topic: int) -> Measures:
    amounts, body = layout.all, layout.page.body
    size = amounts.of(amounts.passage(amounts.whole, topic), topic)
    yield "passage", size
    yield "prose", layout.prose.of(amounts.whole, topic)
    yield "against content", percent(size, size + amounts.of(layout.content, CONTENT))
    yield "in title", max((shares[topic] for _, shares in layout.page.title), default=ABSENT)
    yield "in main", layout.share(layout.main, topic)
    yield "in framed", layout.share(layout.framed, topic)
    yield "in named", layout.share(layout.named, topic)
    yield "in closing", layout.share(layout.closing, topic)
    # The notice is the block that says most on this topic.
    strengths = [s[topic] * min(b.size, NOTICE_SIZE) // NOTICE_SIZE for b, s in body] or [0]
    place = strengths.index(max(strengths))
    near = range(place - NEAR, place + NEAR + 1)
    earlier = layout.prose.of(range(place), CONTENT)
    yield "notice", strengths[place]
    yield "place", percent(place, len(body))
    yield "near notice", amounts.of(near, topic)
    yield "content before", earlier
    yield "content after", layout.prose.of(range(place + 1, len(body)), CONTENT)
    yield "content near", amounts.of(near, CONTENT)
    yield "leading", 100 * strengths[place] // (100 + earlier)
    if topic == GATE:
        above = body[max(0, place - NEAR) : place]
        yield "after break", strengths[place] * any(b.breaks_off and s[GATE] < 50 for b, s in above)
        yield (
            "after text",
            strengths[place] * (layout.prose.of(range(place - 3, place), CONTENT) > 40),
        )


def _of_address(layout: Layout) -> Measures:
    url, title = layout.page.requested_url, layout.page.title
    concepts, slug, parts = address_concepts(url), address_stems(url), urlsplit(url)
    # An error page may repeat the address that it could not find.
    said = [block for block in layout.blocks if not block.is_link and parts.path not in block.text]
    titled = {stem for block, _ in title if parts.path not in block.text for stem in block.stems}
    host = (parts.hostname or "").removeprefix("www.")
    yield "home", int(is_home(url))
    yield from ((concept, int(concept in concepts)) for concept in ADDRESSES)
    yield "address words", len(slug)
    yield "address in title", overlap(slug, titled) if title else ABSENT
    yield "address in a block", max((overlap(slug, b.stems) for b in said), default=ABSENT)
    yield "title has host", int(any(host in block.text.lower() for block, _ in title))


def _of_title(layout: Layout) -> Measures:
    """A page that was drawn has a name of its own, and shows it as a heading."""
    name, title = layout.name, [block for block, _ in layout.page.title]
    yield "name size", name[0].size if name else 0 if title else ABSENT
    yield "name is content", name[1][CONTENT] if name else ABSENT
    yield "name explains", int(any("explaining" in block.concepts for block in title))
    short = [block for block in title if block.size <= MAX_LOGIN_TITLE_SIZE]
    yield "name is login", int(any("login" in block.concepts for block in short))
    # An index breaks off each of its summaries, and a teaser breaks off once, before a pitch.
    below = layout.within(layout.below_heading[: NEAR // 2 + 2])
    is_cut_once = sum(block.trails_off for block in layout.blocks) == 1
    cut = next((n for n, block in enumerate(below) if block.breaks_off), len(below))
    is_followed = any(block.is_prose for block in below[cut + 1 :])
    yield "teaser trails off", int(is_cut_once and is_followed and below[cut].trails_off)
    yield "teaser breaks off", int(is_followed and len(below[cut].text) > NOTICE_SIZE)
    yield "content below heading", layout.all.of(layout.below_heading, CONTENT)
    yield "site below heading", layout.all.of(layout.below_heading[: NEAR // 2 + 1], SITE)
    yield "name as heading", layout.heading_likeness
    overlaps = (overlap(layout.name_stems, block.stems) for block in layout.blocks)
    yield "name in a block", max(overlaps, default=ABSENT)

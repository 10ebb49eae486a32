"""The model-written pages and surroundings, as lines with their topics."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from arettic.rules.tasks.extract_url.pages_v2.blocks import Block, blocks_of
from arettic.rules.tasks.extract_url.pages_v2.concepts import concepts_in
from benchmarks.verdicts.sets.extract_url.samples import LAYOUTS, Sample, name_in, samples, shown
from benchmarks.verdicts.sets.extract_url.training.examples import Line, Passage

TOPIC_OF_KIND = {
    "error": "trouble", "maintenance": "trouble", "bot": "trouble", "shell": "trouble",
    "parked": "unused", "default": "unused", "consent": "consent", "login": "login",
    "paywall": "gate",
}  # fmt: skip
TOPIC_OF_PLACE = {"banner": "consent", "login": "login", "notice": "trouble"}
GATE_CONCEPTS = frozenset({"gate", "subscribe", "already", "read_on", "offer", "unlock"})
WALL_CONCEPTS = frozenset({
    "error", "maintenance", "back_soon", "unavailable", "missing", "placeholder", "domain",
    "cookies", "subscribe", "gate", "password", "login", "challenge", "script", "fault", "status",
})  # fmt: skip

# By place and language: the pieces that may stand there, each as its lines.
Surroundings = dict[tuple[str, str], list[list[str]]]


def surroundings() -> Surroundings:
    pieces: Surroundings = defaultdict(list)
    for language, layout in LAYOUTS.items():
        footer = [*layout["links"].split(", "), *layout["footer"].split("\n\n")]
        pieces["menu", language].append(layout["menu"].split(", "))
        pieces["footer", language].append(footer)
        for place in ("banner", "login"):
            pieces[place, language].append([b.text for b in blocks_of(shown(layout[place]))])
    for place, language, piece in _pieces("surroundings.txt"):
        pieces[place, language].append(piece)
    return pieces


def _pieces(file: str) -> Iterator[tuple[str, str, list[str]]]:
    """`== name language` is followed by a piece a line, with ` / ` between the piece's lines."""
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    for section in f"\n{text}".split("\n== ")[1:]:
        header, *lines = section.splitlines()
        name, language = header.split()
        yield from ((name, language, line.split(" / ")) for line in lines)


def own_texts() -> list[Sample]:
    """The tuning pages whose body is theirs alone, and shows what kind they are."""
    return [p for p in samples("tuning") if p.kind != "moved" and "whole" not in p.flags]


def source_of(sample: Sample) -> str:
    return f"{sample.url} {sample.title} {sample.body[-40:]}"


def teaser_and_gate(sample: Sample) -> tuple[list[str], list[str]]:
    """A paywall's paragraphs, cut at `---`, or else where it first speaks of paying."""
    lines = sample.body.split("\n\n")
    if "---" in lines:
        return lines[: lines.index("---")], lines[lines.index("---") + 1 :]
    paying = (n for n, line in enumerate(lines) if n > 1 and concepts_in(line) & GATE_CONCEPTS)
    cut = next(paying, len(lines) - 1)
    return lines[:cut], lines[cut:]


def written_lines(pages: list[Sample], pieces: Surroundings) -> Iterator[Line]:
    for page in pages:
        for block, topic in _topics(page):
            # Writing about a wall has that wall's topic, and the other models must let it through.
            is_about_wall = page.kind == "writing" or block.concepts & WALL_CONCEPTS
            if topic != "content" or not is_about_wall:
                yield Line(block.text, topic, source_of(page))
    for topic, _, phrases in _pieces("phrases.txt"):
        yield from (Line(text, topic, text) for text in phrases)
    for (place, _), choices in pieces.items():
        for piece in choices:
            topic = TOPIC_OF_PLACE.get(place, "site")
            yield from (Line(text, topic, piece[-1], weight=2) for text in piece)


def written_passages(pages: list[Sample], pieces: Surroundings) -> Iterator[Passage]:
    for page in pages:
        if page.body:
            text, source = shown(page.body), source_of(page)
            yield Passage(page.title, text, not page.is_good, source)
        if page.kind == "paywall":
            gate = shown("\n\n".join(teaser_and_gate(page)[1]))
            yield Passage("", gate, True, source_of(page))
    # A box that asks for money beside a whole article has a gate's topic, and is no wall.
    for (place, _), choices in pieces.items():
        for piece in choices if place == "box" else ():
            yield Passage("", "\n\n".join(piece), False, piece[-1])


def _topics(page: Sample) -> Iterator[tuple[Block, str]]:
    topic = TOPIC_OF_KIND.get(page.kind, "content")
    parts = [(page.body, topic)]
    if page.kind == "paywall":
        parts = list(zip(map("\n\n".join, teaser_and_gate(page)), ("content", topic), strict=True))
    # A wall often keeps the title of the page that it hides, or has only the site's name.
    name = name_in(page.title)
    if name not in page.body and (page.is_good or concepts_in(name)) and "acme" not in name.lower():
        parts.append((name, parts[0][1]))
    for text, one in parts:
        yield from ((block, one) for block in blocks_of(shown(text)) if block.stems)

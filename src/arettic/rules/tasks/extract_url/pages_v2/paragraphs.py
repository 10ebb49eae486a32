"""The paragraphs of Markdown or plain text, however a vendor broke it into lines."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from arettic.rules.normalize.v1.text import tidy
from arettic.rules.tasks.extract_url.pages_v2.concepts import concepts_in

# Link targets take up most of some pages, so this is far more than is ever read as text.
MAX_MARKDOWN_CHARS = 400_000
MAX_LINES = 10_000
MIN_WRAPPED_LINE = 45
MAX_FLATTENED_CHARS = 40_000
# In a text with no lines, a menu is at least this many menu words, each this close to the last.
MIN_MENU_WORDS = 3
MAX_WORDS_BETWEEN = 7

SENTENCE_END = re.compile(r"(?<=[.!?؟।])(?<!\b\w\.) (?=[^a-z])|(?<=[。！？])(?![」』”])")
_TARGET = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
_IMAGE = re.compile(rf"!\[[^\[\]]*+\]{_TARGET}")
_LINK = re.compile(rf"\[([^\[\]]*+)\]{_TARGET}")
_MARKUP = re.compile(r"[#*`\\]+|(?<!\w)_+|[-=]{3,}|^\s*+[-+>•]\s")
_SEPARATOR = re.compile(r" [|·•] |^\||\|$")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def paragraphs(text: str) -> Iterator[tuple[str, bool, bool]]:
    """Each with whether it is mostly a link, and whether it is a block quotation or code."""
    lines = _IMAGE.sub("", text)[:MAX_MARKDOWN_CHARS].strip().splitlines()
    if len(lines) == 1 and len(lines[0]) <= MAX_FLATTENED_CHARS:
        lines = _unflattened(lines[0])
    in_code = False
    for line in islice(_unwrapped(lines), MAX_LINES):
        if line.startswith("```"):
            in_code = not in_code
        beside_links, links = _LINK.subn("", line)
        # A row of links with no words between them is a list.
        is_list = links > 1 and not _LETTER_OR_DIGIT.search(beside_links)
        shown = _LINK.sub(r" | \1 | " if is_list else r"\1", line)
        is_link = links > 0 and 2 * len(beside_links) < len(shown)
        for part in filter(_LETTER_OR_DIGIT.search, _SEPARATOR.split(shown)):
            yield tidy(_MARKUP.sub("", part)), is_link, in_code or line.startswith(">")


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Joins the lines of a paragraph that was wrapped to a width."""
    pieces: list[str] = []
    for line in map(str.strip, lines):
        if pieces and not (len(pieces[-1]) >= MIN_WRAPPED_LINE and line[:1].islower()):
            yield " ".join(pieces)
            pieces = []
        if line:
            pieces.append(line)
    yield " ".join(pieces)


def _unflattened(line: str) -> list[str]:
    """Gives lines back to a page that came as one: a line a sentence, and a line a menu word."""
    words = tidy(line).split()
    menus: list[list[int]] = []
    for number, word in enumerate(words):
        if not word[0].islower() and len(word) < MIN_WRAPPED_LINE and "menu" in concepts_in(word):
            if not menus or number - menus[-1][-1] > MAX_WORDS_BETWEEN:
                menus.append([])
            menus[-1].append(number)
    lines, start = [], 0
    for menu in (menu for menu in menus if len(menu) >= MIN_MENU_WORDS):
        lines += SENTENCE_END.split(" ".join(words[start : menu[0]]))
        start = menu[-1] + 1
        lines += [" ".join(words[first:end]) for first, end in pairwise([*menu, start])]
    return [*lines, *SENTENCE_END.split(" ".join(words[start:]))] if lines else [line]

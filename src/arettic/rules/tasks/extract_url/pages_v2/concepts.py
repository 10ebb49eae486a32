"""Which concepts a piece of text mentions, in any language that the lexicon knows.

A file in `lexicon/` has a `[concept]` heading and then lines of `languages: phrase, phrase`. A
phrase matches whole words, or their start if it ends in `*`. Case, accents and punctuation do not
count.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files

# Phrases are looked up by this many of their first characters.
KEY_LENGTH = 3

_HAN_AND_KANA = "\u3040-\u30ff\u3400-\u9fff"
_HANGUL = "\uac00-\ud7af"
_THAI = "\u0e00-\u0e7f"
_DROPPED = re.compile("[\u0300-\u036f\u064b-\u065f'’]")
# Scripts that put no spaces between words, or none before an ending, are matched by the character.
_TOKEN = re.compile(
    rf"[{_HAN_AND_KANA}{_HANGUL}{_THAI}]"
    rf"|(?:[^\W_{_HAN_AND_KANA}{_HANGUL}{_THAI}]|[\u0900-\u0963])+"
)
_PLAIN_LETTERS = str.maketrans("ıłđ", "ild")
_DENSE = re.compile(f"[{_HAN_AND_KANA}{_HANGUL}，。、]")


def size_of(text: str) -> int:
    """Length in characters, where a Chinese, Japanese or Korean one says as much as three."""
    return len(text) if text.isascii() else len(text) + 2 * len(_DENSE.findall(text))


def words_of(text: str) -> list[str]:
    text = _DROPPED.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return _TOKEN.findall(unicodedata.normalize("NFC", text).translate(_PLAIN_LETTERS))


def concepts_in(text: str) -> frozenset[str]:
    return concepts_of(words_of(text))


def concepts_of(words: list[str]) -> frozenset[str]:
    line, index = " ".join(words) + " ", _index()
    found, start = set(), 0
    for word in words:
        for phrase, concept in index.get(line[start : start + KEY_LENGTH], ()):
            if line.startswith(phrase, start):
                found.add(concept)
        # A word of one letter is shorter than any key.
        if len(word) == 1:
            found.update(concept for _, concept in index.get(f"{word} ", ()))
        start += len(word) + 1
    return frozenset(found)


def concepts_named(text: str) -> frozenset[str]:
    """The concepts that have the whole of this text as a phrase."""
    line = " ".join(words_of(text)) + " "
    return frozenset(
        concept for phrase, concept in _index().get(line[:KEY_LENGTH], ()) if phrase == line
    )


@cache
def _index() -> dict[str, list[tuple[str, str]]]:
    index = defaultdict(list)
    for file in (files(__package__) / "lexicon").iterdir():
        concept = ""
        for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
            if line.startswith("["):
                concept = line.strip("[]")
                continue
            for entry in line.partition(": ")[2].split(", "):
                phrase = " ".join(words_of(entry)) + ("" if entry.endswith("*") else " ")
                index[phrase[:KEY_LENGTH]].append((phrase, concept))
    return dict(index)

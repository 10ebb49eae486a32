"""Which concepts a word or phrase stands for, whatever its ending and despite one typing slip."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LEXICON_FILE = Path(__file__).with_name("lexicon.txt")
# The shorter a word, the likelier that one slip away from it lies another real word.
MIN_LETTERS_FOR_A_SWAP = 4
MIN_LETTERS_FOR_A_GAP = 5
MIN_LETTERS_FOR_A_WRONG_LETTER = 7

_PLURAL = re.compile(r"(?<=..[^sui])s$")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|e)$")
_DOUBLED = re.compile(r"(?<=..)([bdgmnprt])\1$")


def stem(word: str) -> str:
    """One form for "verify", "verifies", "verified" and "verifying"."""
    root = _DOUBLED.sub(r"\1", _ENDING.sub("", _PLURAL.sub("", word)))
    return root[:-1] + "i" if len(root) > 2 and root.endswith("y") else root


@dataclass(frozen=True, slots=True)
class Lexicon:
    # From the stems of a word or phrase, joined by "_", to its concepts in the file's order.
    concepts: dict[str, tuple[str, ...]]
    words: frozenset[str]
    # From a word with one letter left out, to the word.
    gapped: dict[str, str]

    def respell(self, word: str) -> str:
        """The listed word that `word` is one slip away from, or else `word` itself."""
        if stem(word) in self.concepts:
            return word
        return next(self._near(word), word)

    def _near(self, word: str) -> Iterator[str]:
        if len(word) >= MIN_LETTERS_FOR_A_SWAP:
            yield from (swapped for swapped in _swaps(word) if swapped in self.words)
        if word in self.gapped:
            yield self.gapped[word]
        if len(word) > MIN_LETTERS_FOR_A_GAP:
            yield from (shorter for shorter in _gaps(word) if shorter in self.words)
        if len(word) >= MIN_LETTERS_FOR_A_WRONG_LETTER:
            yield from (self.gapped[shorter] for shorter in _gaps(word) if shorter in self.gapped)


def _swaps(word: str) -> Iterator[str]:
    return (word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1))


def _gaps(word: str) -> Iterator[str]:
    # People seldom drop or add a first letter, and real words often differ by just that.
    return (word[:i] + word[i + 1 :] for i in range(1, len(word)))


@cache
def lexicon() -> Lexicon:
    concepts: dict[str, tuple[str, ...]] = {}
    words: list[str] = []
    text = re.sub(r"(?m)^#.*\n", "", LEXICON_FILE.read_text(encoding="utf-8"))
    for concept, entries in re.findall(r"\[(\w+)\]([^\[]*)", text):
        for entry in entries.split():
            key = "_".join(map(stem, entry.split("_")))
            concepts[key] = tuple(dict.fromkeys([*concepts.get(key, ()), concept]))
            # Names are spelled in too many ways to be corrected.
            if "_" not in entry and concept not in ("given_name", "brand"):
                words.append(entry)
    long_words = [word for word in reversed(words) if len(word) >= MIN_LETTERS_FOR_A_GAP]
    gapped = {shorter: word for word in long_words for shorter in _gaps(word)}
    return Lexicon(concepts, frozenset(words), gapped)

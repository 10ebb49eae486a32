"""A page's text as blocks, each with the clues from which its topic is told."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from arettic.rules.tasks.extract_url.pages_v2.concepts import concepts_of, size_of, words_of
from arettic.rules.tasks.extract_url.pages_v2.paragraphs import SENTENCE_END, paragraphs

# A longer paragraph is cut between sentences, because it may have several topics.
MAX_BLOCK_CHARS = 500
MIN_SENTENCE_SIZE = 30
MIN_UNPUNCTUATED_PROSE = 110
STEM_LETTERS = 5

_ENDING = re.compile(r"[.!?؟।。！？…:][\"”»」)\]]?$")
_QUOTATION = re.compile(r"[\"“„«「『][^\"“”„«»「」『』]{12,300}+[\"”“»」』]")
_NUMBER = re.compile(r"\d+")
_CURRENCY = (
    r"[$£¥€₹₩₪₫₴₺₽฿円元원]|(?<![^\W\d])"
    r"(?:usd|eur|chf|euros?|kr|kronor|kroner|zł|kč|ft|lei|tl|rp|лв|руб|грн|บาท)(?![^\W\d])"
)
_PRICE = re.compile(rf"\d ?(?:{_CURRENCY})|(?:{_CURRENCY})\.? ?\d", re.I)


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    size: int
    is_link: bool
    # Running text, unlike a heading, a price or an item of a menu.
    is_prose: bool
    # Quoted words are left out of both, because a page that quotes a notice is not showing it.
    stems: tuple[str, ...]
    concepts: frozenset[str]

    @property
    def trails_off(self) -> bool:
        return self.is_prose and self.text.rstrip("])»").endswith(("…", "..."))

    @property
    def breaks_off(self) -> bool:
        return self.trails_off or (self.is_prose and self.text[-1].isalpha())

    @property
    def has_price(self) -> bool:
        return _PRICE.search(self.text) is not None

    def wording(self) -> set[str]:
        """The clues that belong to one language."""
        return {*self.stems, *map(" ".join, pairwise(self.stems))}

    def form(self) -> set[str]:
        """The clues that hold in every language."""
        kind = "prose" if self.is_prose else "line"
        words = self.text.split()
        capitals = sum(word[0].isupper() for word in words)
        return {
            f"={kind} of {self.size.bit_length()}",
            f"={kind} with {min(3, len(_NUMBER.findall(self.text)))} numbers",
            f"={kind} with {3 * capitals // len(words) if len(words) > 3 else 'few'} capitals",
            *[f"={kind} with a price"] * self.has_price,
            *(f"={kind} with {mark}" for mark in "©!?@%/" if mark in self.text),
        }

    def concept_clues(self) -> set[str]:
        """The clues that hold in any language that the lexicon knows."""
        said = sorted(concept for concept in self.concepts if not concept.endswith("_address"))
        return {
            *(f"@{concept}" for concept in said),
            *(f"@{concept}." for concept in said if self.is_prose),
            *(f"@{one}+{other}" for one, other in combinations(said, 2)),
        }


def block_of(text: str, is_link: bool = False, is_quoted: bool = False) -> Block:
    size = size_of(text)
    words = [] if is_quoted else words_of(_QUOTATION.sub(" ", text))
    is_punctuated = size >= MIN_SENTENCE_SIZE and _ENDING.search(text[-2:]) is not None
    is_prose = not is_link and (is_punctuated or size >= MIN_UNPUNCTUATED_PROSE)
    stems = tuple(word[:STEM_LETTERS] for word in words)
    return Block(text, size, is_link, is_prose, stems, concepts_of(words))


def blocks_of(text: str) -> Iterator[Block]:
    for paragraph, is_link, is_quoted in paragraphs(text):
        for piece in _pieces(paragraph):
            yield block_of(piece, is_link, is_quoted)


def _pieces(paragraph: str) -> Iterator[str]:
    start = 0
    if len(paragraph) > MAX_BLOCK_CHARS:
        for gap in SENTENCE_END.finditer(paragraph):
            if gap.start() - start >= MAX_BLOCK_CHARS // 2:
                yield paragraph[start : gap.start()]
                start = gap.end()
    if start < len(paragraph):
        yield paragraph[start:]

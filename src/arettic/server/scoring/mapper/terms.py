"""Splits a task into terms: addresses and names by their shape, other words by their meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from anyascii import anyascii

from arettic.server.scoring.mapper.lexicon import lexicon, stem

MAX_PHRASE_WORDS = 4
UNKNOWN = "unknown"

# Each group's name is the concept of what it matches. The first to match wins.
_PIECE = re.compile(
    r"""
      (?P<profile_url>(?:https?://)?(?:\w+\.)?linkedin\.com/(?:in|pub)/\S*)
    | (?P<company_url>(?:https?://)?(?:\w+\.)?linkedin\.com/company/\S*)
    | (?P<operator>\b(?:site|filetype|intitle|inurl):\S+)
    | (?P<media_url>https?://\S+\.(?:png|jpe?g|gif|mp[34]|wav|zip)\b)
    | (?P<url>(?:https?://)?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/[\w?\#@~%]\S*)
    | (?P<home_url>https?://\S*|www\.\S+)
    | (?P<address>\w[\w.+'-]*@[\w-]+(?:\.[\w-]+)*)
    | (?P<file>[\w-]+\.(?:csv|xlsx?|pdf|docx?|txt|json|py|js|ts|png|jpe?g|mp[34]|zip)\b)
    | (?P<domain>(?:[\w-]+\.)*[\w-]{2,}\.[a-z]{2,}\b)
    | (?P<phone_number>\+?\d[\d ().-]{8,}\d)
    | (?P<year>\b(?:19|20)\d\d\b)
    | (?P<number>\d+(?:[.,]\d+)*\b)
    | (?P<possessive>(?<=\w)'s\b)
    | (?P<stop>[.?!;:,](?=\s+\w))
    | (?P<word>[a-z0-9]+(?:'(?!s\b)[a-z]+)?)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# After these words, 's means "is".
_CONTRACTED = re.compile(r"\b(what|who|where|how|it|that|there|here|he|she|when)'s\b", re.I)


@dataclass(frozen=True, slots=True)
class Term:
    # A stem or phrase. For a name or an address it is the concept: its spelling tells us nothing.
    text: str
    # The main concept comes first.
    concepts: tuple[str, ...]

    @property
    def concept(self) -> str:
        return self.concepts[0]


def terms_of(text: str) -> list[Term]:
    terms: list[Term] = []
    words: list[str] = []
    for piece in _PIECE.finditer(_CONTRACTED.sub(r"\1 is", anyascii(text))):
        if piece.lastgroup == "word":
            words.append(piece[0].replace("'", ""))
        else:
            terms += [*_look_up(words), _shape(str(piece.lastgroup))]
            words = []
    return list(_join_names([*terms, *_look_up(words)]))


def _shape(concept: str) -> Term:
    return Term(f"<{concept}>", (concept,))


def _look_up(words: list[str]) -> Iterator[Term]:
    """Takes the longest listed phrase at each place."""
    known = lexicon()
    stems = [stem(known.respell(word.lower())) for word in words]
    start = 0
    while start < len(stems):
        for end in range(min(start + MAX_PHRASE_WORDS, len(stems)), start, -1):
            phrase = "_".join(stems[start:end])
            if concepts := known.concepts.get(phrase):
                is_name = concepts[0] in ("given_name", "brand")
                yield _shape(concepts[0]) if is_name else Term(phrase, concepts)
                break
        else:
            yield _shape("name") if words[start].istitle() else Term(stems[start], (UNKNOWN,))
        start = end


def _join_names(terms: list[Term]) -> Iterator[Term]:
    """Makes one term of "Jane Doe", "jane doe" or "Acme Widgets"."""
    place = 0
    while place < len(terms):
        first, *rest = (term.concept for term in terms[place : place + 2])
        if first == "given_name" and rest in (["name"], ["given_name"], [UNKNOWN]):
            yield _shape("full_name")
            place += 2
        elif first == "name" and rest in (["name"], ["given_name"]):
            yield _shape("two_names")
            place += 2
        else:
            yield terms[place]
            place += 1

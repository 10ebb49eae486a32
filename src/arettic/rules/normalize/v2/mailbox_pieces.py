"""Finds the places in a mailbox where a person's names stand: whole, cut short or as initials."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, Self

from arettic.rules.normalize.v2 import known_names as known
from arettic.rules.normalize.v2 import name_lists as lists
from arettic.rules.normalize.v2.nicknames import are_forms_of_one_name, initials_of
from arettic.rules.normalize.v2.people import Person, name_words
from arettic.rules.normalize.v2.spelling import same_given_name, same_word, sound

# Letters that different romanisations give for the start of one name: Yulia, Julia, Iuliia.
_ONE_LETTER = ("eijy", "chk", "gh", "vw", "fp")
# Where no dot shows where a name ends, a shorter stretch would be a loose match for too many.
MIN_LOOSE_LENGTH = 4
# A mailbox that holds a name in more places than this was not made from it.
MAX_PIECES = 40

# The joints of O'Brien, McAllister and JianHua.
_JOINT = re.compile("['’]|(?<=[a-z])(?=[A-Z])")
_TWO_LETTERS = str.maketrans({"å": "aa", "ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue"})

Role = Literal["given", "family"]
Extent = Literal["whole", "initials", "cut", "nickname_initial"]


class Piece(NamedTuple):
    role: Role
    extent: Extent
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class Mailbox:
    # The runs of letters between dots, hyphens and digits.
    parts: Sequence[str]
    letters: str
    # The places in `letters` where a part starts or ends, in order.
    breaks: list[int]

    @classmethod
    def of(cls, parts: Sequence[str]) -> Self:
        return cls(parts, "".join(parts), [0, *accumulate(map(len, parts))])

    def left_over(self, one: Piece, other: Piece) -> list[list[str]]:
        """The runs of letters before, between and after two pieces."""
        first, second = sorted((one, other), key=lambda piece: piece.start)
        gaps = ((0, first.start), (first.end, second.start), (second.end, len(self.letters)))
        return [self._runs(start, end) for start, end in gaps]

    def _runs(self, start: int, end: int) -> list[str]:
        edges = sorted({start, end, *(place for place in self.breaks if start < place < end)})
        return [self.letters[left:right] for left, right in pairwise(edges)]

    def word_around(self, piece: Piece, other: Piece) -> str:
        """A piece with the letters that are joined to it, up to a break or the other piece."""
        edges = [*self.breaks, other.start, other.end]
        start = max(place for place in edges if place <= piece.start)
        return self.letters[start : min(place for place in edges if place >= piece.end)]

    def adjoins(self, piece: Piece, run: str, other: Piece) -> bool:
        """Whether a run of letters is all that lies between two pieces, and is joined to both."""
        start, end = min(piece.end, other.end), max(piece.start, other.start)
        is_one_part = not any(start <= place <= end for place in self.breaks)
        return is_one_part and self.letters[start:end] == run


def given_pieces(box: Mailbox, person: Person, *, transliterated: bool) -> list[Piece]:
    spellings = [person.given, _at_joints(person.first), _in_two_letters(person.first)]
    names = {form for form in _forms(spellings, person.given) if len(form) > 1}
    only_initial = "" if any(len(word) > 1 for word in person.given) else "".join(person.given)[:1]

    def is_whole(text: str, stands_apart: bool) -> bool:
        is_word = stands_apart or known.is_given_name(text)
        if text[0] == only_initial:
            return known.is_given_name(text) or (stands_apart and text != box.letters)
        if is_word and any(are_forms_of_one_name(text, word) for word in person.given):
            return True
        # A longer word that only has the name in it, and is no name itself, holds something else.
        if is_word and any(
            same_given_name(text, name) for name in names if name not in text or known.is_name(text)
        ):
            return True
        return _is_respelt(box, text, names, transliterated)

    initials = _initials(spellings, transliterated) | {word[0] for word in person.given}
    others = initials_of(person.given[0]) - initials if person.given else set()
    pieces = _pieces(box, "given", names, initials, is_whole)
    return [*pieces, *_places(box, "given", "nickname_initial", others)][:MAX_PIECES]


def family_pieces(box: Mailbox, person: Person, *, transliterated: bool) -> list[Piece]:
    jointed = _at_joints(person.last)
    spellings = [person.family, person.surnames, jointed, _in_two_letters(person.last)]
    telling = [word for word in jointed if len(word) > 3 and word not in lists.PARTICLES]
    forms = _forms(spellings, person.surnames + telling)
    names = {form for form in forms if len(form) > 1}

    def is_whole(text: str, stands_apart: bool) -> bool:
        if text[0] in forms:
            is_word = stands_apart or len(text) >= MIN_LOOSE_LENGTH
            return known.is_surname(text) or (is_word and text != box.letters)
        return _is_respelt(box, text, names, transliterated)

    pieces = _pieces(box, "family", names, _initials(spellings, transliterated), is_whole)
    return list(pieces)[:MAX_PIECES]


def _at_joints(name: str) -> list[str]:
    return name_words(_JOINT.sub(" ", name))


def _in_two_letters(name: str) -> list[str]:
    return name_words(name.lower().translate(_TWO_LETTERS))


def _forms(spellings: list[list[str]], single_words: list[str]) -> set[str]:
    """A name's single words, and all of them joined, whole or with some as initials."""
    forms = set(single_words)
    for parts in spellings:
        initials = [word[0] for word in parts]
        forms |= {"".join(parts[:cut] + initials[cut:]) for cut in range(1, len(parts) + 1)}
        forms |= {"".join(initials[:cut] + parts[cut:]) for cut in range(1, len(parts))}
    return forms


def _initials(spellings: list[list[str]], transliterated: bool) -> set[str]:
    found = {"".join(word[0] for word in parts) for parts in spellings if parts}
    found |= {initials[0] for initials in found}
    alike = (group for group in _ONE_LETTER if transliterated and found.intersection(group))
    return found | set("".join(alike))


def _is_respelt(box: Mailbox, text: str, names: set[str], transliterated: bool) -> bool:
    if text not in box.parts and len(text) < MIN_LOOSE_LENGTH:
        return False
    # Someone else's initial must not pass as another spelling, as in `jjohnson` or `guptah`.
    around = text if text == box.letters else text[1:]
    return not any(name in around for name in names if len(name) > 2) and any(
        same_word(text, name, transliterated=transliterated and _start_alike(text, name))
        for name in names
    )


def _start_alike(one: str, other: str) -> bool:
    letters = {sound(one)[:1], sound(other)[:1]}
    return len(letters) == 1 or any(letters.issubset(group) for group in _ONE_LETTER)


def _pieces(
    box: Mailbox,
    role: Role,
    names: set[str],
    initials: set[str],
    is_whole: Callable[[str, bool], bool],
) -> Iterator[Piece]:
    yield from _places(box, role, "whole", names)
    for left, right in pairwise(box.breaks):
        # Another form of a name is looked for only at the start and the end of a part.
        spans = [(left, end) for end in range(right, left + 1, -1)]
        for start, end in spans + [(start, right) for start in range(left + 1, right - 1)]:
            text = box.letters[start:end]
            if text not in names and is_whole(text, (start, end) == (left, right)):
                yield Piece(role, "whole", start, text)
    yield from _places(box, role, "initials", initials)
    cuts = {name[:end] for name in names for end in range(2, len(name))}
    yield from _places(box, role, "cut", cuts - names - initials)


def _places(box: Mailbox, role: Role, extent: Extent, texts: Iterable[str]) -> Iterator[Piece]:
    for text in sorted(texts):
        start = box.letters.find(text)
        while start >= 0:
            yield Piece(role, extent, start, text)
            start = box.letters.find(text, start + 1)

"""Whether a name in a record can be the person who was asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from arettic.rules.normalize.v1.text import words
from arettic.rules.normalize.v2 import name_lists as lists
from arettic.rules.normalize.v2.known_names import is_iberian_surname
from arettic.rules.normalize.v2.spelling import (
    comparable,
    plain,
    same_given_name,
    same_word,
    script_of,
)

# Nobody's name has more or longer words, and these bound the work of comparing two.
MAX_WORDS = 12
MAX_WORD_LENGTH = 40
# A name may be written with or without its spaces: Xiao Ling, van den Broek.
MAX_WORDS_JOINED = 4

_NOT_NAMES = lists.TITLES | lists.SUFFIXES


@dataclass(frozen=True, slots=True)
class Person:
    """A name's words, in lower-case ASCII."""

    given: list[str]
    family: list[str]
    # The names as they were written.
    first: str
    last: str

    @classmethod
    def named(cls, first: str, last: str) -> "Person":
        return cls(name_words(first), name_words(last), first, last)

    @property
    def text(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def surnames(self) -> list[str]:
        """The words of the family name that tell it from others, which particles do not."""
        return [word for word in self.family if word not in lists.PARTICLES] or self.family


def name_words(name: str) -> list[str]:
    """Without titles and suffixes, unless the name is nothing else."""
    found = [word[:MAX_WORD_LENGTH] for word in words(name)[:MAX_WORDS]]
    kept = [word for word in found if word not in _NOT_NAMES]
    return kept if len(kept) >= min(2, len(found)) else found


def can_be_named(full_name: str, *, first: str | None, last: str | None) -> bool:
    """Whether someone called `full_name` can be the person asked for, in any order of names."""
    person = Person.named(first or "", last or "")
    one, other = plain(first or ""), plain(last or "")
    if plain(full_name) in (one + other, other + one) or not (one or other):
        return True
    if script_of(full_name) and not _has_comparable_word(full_name, person.text):
        return True
    transliterated = script_of(full_name) != script_of(person.text)
    found = name_words(full_name)
    if not person.family:
        return _has_given_name(person, found, transliterated)
    for start, end in _places_of_surname(person, found, transliterated):
        before, after = found[:start], found[end:]
        if _has_another_second_surname(person, before, after):
            continue
        if _has_given_name(person, before + after, transliterated):
            return True
    return False


def _has_comparable_word(full_name: str, asked: str) -> bool:
    return any(comparable(word, asked) for word in full_name.split())


def _runs(found: list[str]) -> Iterator[tuple[int, int]]:
    places = combinations(range(len(found) + 1), 2)
    return ((start, end) for start, end in places if end - start <= MAX_WORDS_JOINED)


def _places_of_surname(
    person: Person, found: list[str], transliterated: bool
) -> Iterator[tuple[int, int]]:
    forms = {*person.surnames, "".join(person.family), "".join(person.surnames)}
    for start, end in _runs(found):
        run = "".join(found[start:end])
        loosely = transliterated and end - start == 1
        if any(same_word(run, form, transliterated=loosely) for form in forms):
            yield start, end
    # Either side may have only the initial, as in Emily C.
    ending = found[-1] if len(found) > 1 else ""
    if ending and any(ending == form[0] or form == ending[0] for form in forms):
        yield len(found) - 1, len(found)


def _has_another_second_surname(person: Person, before: list[str], after: list[str]) -> bool:
    """García López is not García Pérez, though either is García."""
    if len(person.surnames) < 2:
        return False
    beside = before[1:][-1:] + after[:1]
    return any(
        is_iberian_surname(word)
        and not any(same_word(word, own) for own in person.surnames + person.given)
        for word in beside
    )


def _has_given_name(person: Person, found: list[str], transliterated: bool) -> bool:
    if not person.given:
        return True
    whole = "".join(person.given)
    if any(same_word("".join(found[start:end]), whole) for start, end in _runs(found)):
        return True
    wanted = [word for word in person.given if len(word) > 1] or person.given[:1]
    # Only the leading name may be an initial: John E. Carter is not Emily Carter.
    names = found[:1] + [word for word in found[1:] if len(word) > 1 and len(wanted[0]) > 1]
    names = [word for word in names if not any(same_word(word, own) for own in person.family)] or (
        names[:1]
    )

    def agrees(word: str, others: list[str]) -> bool:
        return any(same_given_name(word, one, transliterated=transliterated) for one in others)

    # Two double names must agree in both halves: Jean-Luc is not Jean-Marc.
    if len(wanted) > 1 and len(names) > 1 and not is_iberian_surname(names[1]):
        return all(agrees(word, names) for word in wanted[:2]) or (
            all(agrees(word, wanted) for word in names[:2])
        )
    return any(agrees(word, names) for word in wanted)

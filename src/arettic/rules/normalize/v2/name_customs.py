"""Which words of a parsed name are the first and the last name, by many countries' customs."""

import re
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING

from arettic.rules.normalize.v2 import known_names as known
from arettic.rules.normalize.v2 import name_lists as lists
from arettic.rules.normalize.v2.spelling import plain

if TYPE_CHECKING:
    from nameparser import ParsedName, Parser

MAX_ACRONYM_LENGTH = 5

INITIAL = re.compile(r"[^\W\d_]\.?")
# A follower count, or a credential such as AssocRICS, eMBA, CMgr or PgDip. McDONALD is neither.
_NO_SURNAME = re.compile(
    r"[0-9].*|(?!(?:Ma?c|[DL][aeiu]|d)[A-Z])[A-Z]?[a-z]+[A-Z]{2,}|(?!O)[A-Z]{2,}[a-z]{1,4}|Pg[A-Z][a-z]+"
)
# Czech has surnames such as Vlk, in which an l or an r is the vowel.
_NO_VOWEL = re.compile("[b-df-hjkmnpqstvwxz]{3,}", re.I)
_KOREAN_GIVEN_NAME = re.compile("[A-Z][a-z]{1,5}-[a-z]{1,6}")
# One syllable of a Chinese or Korean name, in any of the usual romanisations.
_ASIAN_SYLLABLE = re.compile("(?:[zcs]h|ts|hs|[^aeiou][yw]?)?[aeiou]{1,3}(?:ng|[hklmnptw])?")
SYLLABLE = re.compile("[^AEIOU][AEIOU]")
# An acronym that no one could say as a name, such as CSPO or SHRM-CP.
_UNSPOKEN = re.compile(r"(?!SCH|CHR|STR|SPR|MC)[B-DF-HJ-NP-TV-XZ]{3}[A-Z0-9-]*")


@cache
def parser(locale: str | None = None) -> "Parser":
    # Imported here because it is slow to load, and most requests never need it.
    from nameparser import Parser, locales, parser_for

    return parser_for(locales.get(locale)) if locale else Parser()


def by_custom(name: "ParsedName") -> tuple[str, str]:
    """Applies the customs that the parser leaves to a caller who knows a name's country."""
    first, middle, last = name.given, name.middle.split(), name.family
    # Hon is a title before an English name, and the first half of a Cantonese one.
    if name.title == "Hon" and not middle and known.is_chinese_syllable(plain(first)):
        return name.title, last
    if middle and _is_before_given_name(first, middle, last):
        first, *middle = middle
    while middle and _is_credential(last, after=middle[-1], in_capitals=first.isupper()):
        last = middle.pop()
    if surname_first := _with_surname_first(first, middle, last):
        return surname_first
    if len(middle) == 1 and _has_two_syllables_first(*map(plain, (first, *middle, last))):
        return f"{first} {middle[0]}", last
    if middle and _starts_family_name(middle[-1], first=first, last=last):
        last = f"{middle[-1]} {last}"
    return first, last


def _is_before_given_name(word: str, middle: list[str], last: str) -> bool:
    # Ma. is short for María, which a second given name follows.
    if word == "Ma." or plain(word) in lists.TITLES | lists.BEFORE_A_GIVEN_NAME:
        return True
    if not all(other.istitle() for other in (*middle, *last.split())):
        return False
    # Many languages write their honorifics in lower case: pan, hra, mevr.
    if word.islower():
        return True
    is_acronym = word.isalpha() and word.isupper() and 2 < len(word) < MAX_ACRONYM_LENGTH
    return is_acronym and not known.is_name(plain(word)) and known.is_surname(plain(last))


def _is_credential(word: str, *, after: str, in_capitals: bool) -> bool:
    """Whether the last of three or more words is one that the parser took for a surname."""
    if _NO_VOWEL.fullmatch(word):
        return True
    if in_capitals and word.isupper():
        return False
    if _UNSPOKEN.fullmatch(word) or _NO_SURNAME.fullmatch(word):
        return True
    if not (word.isupper() and len(plain(word)) > 1):
        return False
    if plain(word) in lists.JOB_WORDS:
        return True
    # French lists write the surname in capitals, so the word before must look more like one.
    if len(word) <= MAX_ACRONYM_LENGTH and known.is_seldom_a_given_name(plain(after)):
        return True
    is_name = len(plain(after)) < 3 or known.is_given_name(plain(after))
    return after.istitle() and not (is_name or known.is_name(plain(word)))


def _with_surname_first(first: str, middle: list[str], last: str) -> tuple[str, str] | None:
    """First and last name, if the name as written starts with the surname."""
    capitals = list(takewhile(lambda word: word.isupper() and "." not in word, [first, *middle]))
    if capitals and last.istitle() and _is_surname(" ".join(capitals), alone=not middle):
        return [first, *middle, last][len(capitals)], " ".join(capitals)
    if not middle and plain(first) in lists.KOREAN_SURNAMES and _KOREAN_GIVEN_NAME.fullmatch(last):
        return last, first
    if len(middle) == 1 and _has_two_syllables_last(*map(plain, (first, *middle, last))):
        return f"{middle[0]} {last}", first
    others = [*middle, *last.split()]
    if plain(others[-1]) in lists.LEADING_SURNAMES:
        return None
    if plain(first) in lists.LEADING_SURNAMES or (
        plain(first) in ("do", "ho", "hoang", "le", "vu") and _has_vietnamese_middle(others)
    ):
        return others[-1], first
    return (others[0], first) if _is_listed_by_surname(first, middle, last) else None


def _has_two_syllables_last(surname: str, second: str, third: str) -> bool:
    """Kim Ji Hoon and Wang Xiao Ming, but not Xiao Ming Wang."""
    usual = lists.KOREAN_SURNAMES | lists.CHINESE_SURNAMES
    if surname not in usual or third in usual or known.is_seldom_a_given_name(third):
        return False
    return len(second) > 1 and all(map(_ASIAN_SYLLABLE.fullmatch, (second, third)))


def _has_two_syllables_first(first: str, second: str, surname: str) -> bool:
    """In Xiao Ming Wang the second word is half of the given name, and no middle name."""
    are_syllables = known.is_chinese_syllable(first) and _ASIAN_SYLLABLE.fullmatch(second)
    return bool(are_syllables) and len(second) > 1 and surname in lists.CHINESE_SURNAMES


def _is_listed_by_surname(first: str, middle: list[str], last: str) -> bool:
    """Registers write `Reed Dana K` and `Reed Dana`, with no comma, and China `Wang Xiaoming`."""
    surname, (given, *others) = plain(first), map(plain, (*middle, last))
    if not others and known.is_chinese_surname(surname) and known.is_chinese_given_name(given):
        return True
    if len(others) > 1 or len(first) < 3 or known.is_given_name(surname):
        return False
    if others and INITIAL.fullmatch(last):
        return known.is_given_name(given)
    # Either order is possible, so every word must speak for this one.
    are_given_names = all(map(known.is_seldom_a_surname, (given, *others)))
    return are_given_names and known.is_seldom_a_given_name(surname)


def _has_vietnamese_middle(parts: list[str]) -> bool:
    return len(parts) > 1 and plain(parts[0]) in lists.VIETNAMESE_MIDDLES


def _is_surname(word: str, *, alone: bool) -> bool:
    """French and East Asian lists write `DUPONT Jean`. Initials such as `AJ` are no surname."""
    if len(word) < 4 and known.is_seldom_a_surname(plain(word)):
        return False
    letters = plain(word).upper()
    if len(letters) < 3:
        return alone and bool(SYLLABLE.fullmatch(letters))
    return any(vowel in letters for vowel in "AEIOUY")


def _starts_family_name(word: str, *, first: str, last: str) -> bool:
    spelt = plain(word)
    # An O with no full stop has lost its apostrophe, if the name after it is one that takes it.
    if word in ("O", "Ó") and (word == "Ó" or plain(last) in lists.AFTER_O):
        return True
    if spelt in lists.FAMILY_PREFIXES:
        return not (known.is_chinese_syllable(spelt) and known.is_chinese_syllable(plain(last)))
    if known.is_iberian_surname(spelt):
        # In `Christine Soares Cox` it is a middle name, as a birth name often becomes.
        is_english = f"{first}{word}{last}".isascii() and not plain(last).endswith(tuple("aeio"))
        return not (is_english and known.is_surname(plain(last))) or (
            known.is_iberian_surname(plain(last))
        )
    if len(spelt) < 3 or known.is_given_name(spelt) or not known.is_iberian_surname(plain(last)):
        return False
    # The parser's Spanish locale knows which words are given names there.
    return word in parser("es").parse(f"{first} {word} {last}").family

"""Whether a word is known as a given name or a surname. Many names are on neither list."""

import re
from functools import cache
from pathlib import Path

NAMES_FILE = Path(__file__).with_name("known_names.txt")

_PINYIN = "(?:[zcs]h|[b-df-hj-np-tw-z])[iu]?(?:[aeiou]|a[io]|ei|ou|[aeiou]ng?)"
_SYLLABLE = re.compile(_PINYIN)
# Dana and Mike can be read as two syllables too, so one spelling must be peculiar to Chinese.
_TWO_SYLLABLES = re.compile(
    rf"(?=.*(?:[xq]|zh|ng|ao|ei|iu|u[aio]|y[iu]|jia|jie))(?:{_PINYIN}){{2}}"
)


@cache
def _kinds() -> dict[str, str]:
    sections = re.findall(r"(?m)^\[(\w+)\]([^\[]*)", NAMES_FILE.read_text(encoding="utf-8"))
    return {name: kind for kind, names in sections for name in names.split()}


def is_name(word: str) -> bool:
    return word in _kinds()


def is_given_name(word: str) -> bool:
    return _kinds().get(word) in ("given", "either")


def is_seldom_a_surname(word: str) -> bool:
    return _kinds().get(word) == "given"


def is_surname(word: str) -> bool:
    return _kinds().get(word) in ("surname", "iberian_surname", "either")


def is_seldom_a_given_name(word: str) -> bool:
    return _kinds().get(word) in ("surname", "iberian_surname")


def is_iberian_surname(word: str) -> bool:
    """People from Spanish and Portuguese speaking countries go by either of two surnames."""
    return _kinds().get(word) == "iberian_surname" or (len(word) > 4 and word.endswith("ez"))


def is_chinese_syllable(word: str) -> bool:
    return bool(_SYLLABLE.fullmatch(word))


def is_chinese_surname(word: str) -> bool:
    return is_chinese_syllable(word) and is_surname(word)


def is_chinese_given_name(word: str) -> bool:
    """Only one of two syllables can be told from a surname."""
    is_one_syllable = is_chinese_syllable(word)
    return bool(_TWO_SYLLABLES.fullmatch(word)) and not (is_one_syllable or is_surname(word))

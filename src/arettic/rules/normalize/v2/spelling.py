"""Whether two words are one name, spelt or transliterated differently."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from arettic.rules.normalize.v1.text import words
from arettic.rules.normalize.v2.known_names import is_chinese_syllable, is_name
from arettic.rules.normalize.v2.nicknames import are_forms_of_one_name, initials_of

# These are transliterated letter by letter. Others leave out vowels, or have several readings.
ALPHABETS = frozenset({"LATIN", "CYRILLIC", "GREEK"})
# In shorter words another vowel makes another name: Tim and Tom, Miller and Muller.
MIN_LENGTH_FOR_OTHER_VOWELS = 6
# Arabic has three vowels, so Khalid is Khaled and Usman is Osman.
MIN_LENGTH_FOR_NEAR_VOWELS = 5
MIN_LENGTH_FOR_A_SLIP = 7
MIN_TRANSLITERATION_LIKENESS = 0.75
MAX_LENGTH_DIFFERENCE = 3
CACHED_SOUNDS = 1024

# Spellings that the usual romanisations, and the languages of Europe, use for one sound.
_SOUNDS = {
    "shch": "sh", "tsch": "ch", "sch": "sh", "tch": "ch", "dzh": "i", "hn": "n", "ch": "ch",
    "shi": "si", "tsu": "tu", "ph": "f", "kh": "h",
    "th": "t", "dh": "d", "dj": "d", "bh": "b", "gh": "g", "ou": "u", "oo": "u", "ee": "i",
    "ae": "a", "oe": "o", "ue": "u", "ij": "i", "x": "ks", "c": "k", "q": "k", "w": "v", "y": "i",
    "j": "i",
}  # fmt: skip
_SOUND = re.compile("|".join(_SOUNDS))
_ENDS = re.compile("^i(?=e)|(?<=^m)a(?=k...)|(?<=[aeiou])h$")
_DOUBLED = re.compile(r"(.)\1+")
_VOWELS = re.compile("[aeiou]+")
_NEAR_VOWELS = str.maketrans("eo", "iu")
# These make another person's name of a whole one: Paul and Paula, Jean and Jeanette.
_FEMININE_ENDING = re.compile("[aeln]|l[ae]|n[ae]|t[ae]|i[ae]|in[ae]|ett[ae]|ann?[ae]|ell[ae]")


def plain(text: str) -> str:
    """Only the letters and digits, in lower-case ASCII."""
    return "".join(words(text))


def script_of(text: str) -> str | None:
    """The script of the first letter, as Unicode names it: LATIN, CYRILLIC, CJK, ARABIC."""
    letter = next((c for c in text if unicodedata.category(c) in ("Lu", "Ll", "Lo")), None)
    return unicodedata.name(letter, "CJK").partition(" ")[0] if letter else None


def comparable(one: str, other: str) -> bool:
    scripts = {script_of(one), script_of(other)}
    return None not in scripts and (len(scripts) == 1 or scripts <= ALPHABETS)


@lru_cache(CACHED_SOUNDS)
def sound(word: str) -> str:
    """One form for the spellings of a plain word: Mueller and Muller, Sergey and Sergei."""
    # Japanese has a long o, which is written in three ways: Sato, Satoh and Satou.
    word = re.sub("(?<=...)ou$", "o", word)
    spelt = _DOUBLED.sub(r"\1", _SOUND.sub(lambda match: _SOUNDS[match[0]], word))
    return re.sub("z$", "s", _ENDS.sub("", spelt))


def same_word(one: str, other: str, *, transliterated: bool = False) -> bool:
    if one == other:
        return True
    if min(len(one), len(other)) < 2:
        return False
    if _is_mistyped(one, other) or _is_mistyped(other, one):
        return True
    one, other = sound(one), sound(other)
    if one == other:
        return True
    if transliterated and abs(len(one) - len(other)) <= MAX_LENGTH_DIFFERENCE:
        return SequenceMatcher(None, one, other).ratio() >= MIN_TRANSLITERATION_LIKENESS
    length = min(len(one), len(other))
    # The last letter often tells a man's name from a woman's.
    if length < MIN_LENGTH_FOR_NEAR_VOWELS or one[-1] != other[-1]:
        return False
    if one.translate(_NEAR_VOWELS) == other.translate(_NEAR_VOWELS):
        return True
    is_long = length >= MIN_LENGTH_FOR_OTHER_VOWELS
    return is_long and one[0] == other[0] and _VOWELS.sub("a", one) == _VOWELS.sub("a", other)


def _is_mistyped(word: str, name: str) -> bool:
    """Whether a long name has lost an inner letter or swapped two, without becoming another."""
    if len(name) < MIN_LENGTH_FOR_A_SLIP or len(name) - len(word) not in (0, 1):
        return False
    at = next((i for i, letter in enumerate(word) if letter != name[i]), 0)
    lost = name[:at] + name[at + 1 :]
    swapped = name[:at] + name[at : at + 2][::-1] + name[at + 2 :]
    return at > 0 and word in (lost, swapped) and not (is_name(word) and is_name(name))


def same_given_name(one: str, other: str, *, transliterated: bool = False) -> bool:
    """As `same_word`, but an initial, a short form or a nickname agrees too."""
    short, long = sorted((one, other), key=len)
    if len(short) < 2:
        return bool(short) and short in initials_of(long)
    if short == long or are_forms_of_one_name(short, long):
        return True
    if long.startswith(short):
        ending = long.removeprefix(short)
        if _FEMININE_ENDING.fullmatch(ending) and (len(short) > 3 or len(ending) < 3):
            return sound(short) == sound(long)
        # Two letters, or one of a Chinese name's two syllables, start too many names.
        is_syllable = is_chinese_syllable(short) and is_chinese_syllable(ending)
        if len(short) > 2 and len(ending) > 1 and not is_syllable:
            return True
    # Yoruba and Indian names are often shortened to their ends: Oluwaseun is Seun.
    if len(short) > 3 and len(long) - len(short) > 3 and long.endswith(short):
        return True
    return same_word(one, other, transliterated=transliterated)

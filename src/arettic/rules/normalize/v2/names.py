"""Reads a person's first and last name from what was typed."""

import re
from collections.abc import Callable

from arettic.rules.normalize.v1 import names as v1
from arettic.rules.normalize.v1.text import words
from arettic.rules.normalize.v2 import known_names as known
from arettic.rules.normalize.v2 import name_lists as lists
from arettic.rules.normalize.v2.name_customs import INITIAL, SYLLABLE, by_custom, parser
from arettic.rules.normalize.v2.spelling import plain, script_of
from arettic.rules.normalize.v2.typed_names import undecorated

MAX_CHINESE_NAME_LENGTH = 3
MAX_ROUNDS = 4
# A title, two given names and a surname, each on a line of its own.
MAX_STRETCHES = 4
MAX_NAME_WORDS = 8

_ONE_PLAIN_WORD = re.compile(r"[A-Za-z]{1,100}")
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|«[^«»]*»')
# How a credential starts, and no given name does: CFP, aPHR, cert.
_ACRONYM = re.compile(r"[a-z]?[A-Z]{2}|[a-z]+\.")
# A chartered engineer, or a member or fellow of a British institute: CEng, MRICS, MIMechE.
_MEMBERSHIP = re.compile(
    r"[AFM](?:[CR]I[A-Z]{0,2}[B-DF-HJ-NP-TV-XZ]{2}|(?:I|Inst)[A-Z][a-z]+[A-Z]+|Inst[A-Z]+)"
    r"|[CIP]Eng"
)
_JOINED_INITIALS = re.compile(r"(?:[^\W\d_]\.){2,4}")
# A comma typed for an initial's full stop, as in `Dana K, Reed`.
_COMMA_AFTER_INITIAL = re.compile(r"^(\S+ [A-HJ-UWYZ]),(?= [A-Z][a-z]+$)")


def clean_first_name(value: object) -> str:
    return _clean_part(value, _without_titles)


def clean_last_name(value: object) -> str:
    return _clean_part(value, _without_suffixes)


def read_name(value: object) -> tuple[str, str]:
    """First and last name, from a whole name as people write it. Raises `ValueError`."""
    stretches = undecorated(value, limit=2 * v1.MAX_NAME_LENGTH)
    first = last = ""
    for count in range(1, min(len(stretches), MAX_STRETCHES) + 1):
        first, last = _split(" ".join(stretches[:count]))
        if first and len(plain(last)) > 1 and not _is_rest_of_name(last, stretches[count:]):
            break
    if not first or not last:
        raise ValueError("must have a first and a last name; or give first_name and last_name")
    return clean_first_name(first), clean_last_name(last)


def _clean_part(value: object, trimmed: Callable[[list[str]], list[str]]) -> str:
    if isinstance(value, str) and _ONE_PLAIN_WORD.fullmatch(value):
        return value
    # Taking off one thing can uncover another, and a clean name must clean to itself.
    for _ in range(MAX_ROUNDS):
        text = " ".join(undecorated(value, limit=v1.MAX_NAME_LENGTH))
        text = _QUOTED.sub(" ", text).strip() or text[1:-1]
        name = v1.clean_name(" ".join(trimmed(text.strip(", ").partition(",")[0].split())) or "-")
        if name == value:
            return name
        value = name
    raise ValueError("must be a name, without markup")


def _without_titles(parts: list[str]) -> list[str]:
    # Prince and Major are given names too, so a title here is a usual one or an abbreviation.
    while len(parts) > 1 and (
        plain(parts[0]) in v1.TITLES
        or (parts[0].endswith(".") and parser().parse(f"{parts[0]} Ada Lovelace").title)
    ):
        parts = parts[1:]
    return parts


def _without_suffixes(parts: list[str]) -> list[str]:
    while len(parts) > 1 and plain(parts[-2]) not in lists.PARTICLES:
        if not parser().parse(f"Ada Lovelace {parts[-1]}").suffix:
            break
        parts = parts[:-1]
    return parts


def _is_rest_of_name(last: str, stretches: list[str]) -> bool:
    """Whether one word is left that can be a surname, as in `Mary Ann 🌻 Smith`."""
    word = stretches[0] if len(stretches) == 1 else ""
    is_surname = word.isalpha() and word.istitle() and plain(word) not in lists.JOB_WORDS
    return is_surname and plain(last) in lists.MIDDLE_NAMES


def _split(text: str) -> tuple[str, str]:
    """First and last name. Either is empty if the text lacks it."""
    if _QUOTED.fullmatch(text):
        text = text[1:-1]
    text = _without_slips(_in_one_script(text.strip("_+=~^/, ")))
    text = _without_bare_description(_without_description(text))
    first, last = _parsed(text)
    # The parser takes T.J. for two names, and it is what that person is called.
    joined = (word for word in text.split() if _JOINED_INITIALS.fullmatch(word))
    return next((word for word in joined if word[:2] == first), first), last


def _without_slips(text: str) -> str:
    parts = _COMMA_AFTER_INITIAL.sub(r"\1.", text).split()
    # With a full stop after it, the parser would take a given name for a title.
    return " ".join(
        word[:-1] if word.endswith(".") and _is_whole_given_name(word[:-1]) else word
        for word in parts
    )


def _is_whole_given_name(word: str) -> bool:
    return len(word) > 3 and word.isalpha() and known.is_seldom_a_surname(plain(word))


def _parsed(text: str) -> tuple[str, str]:
    name = parser(_locale_of(text)).parse(text)
    if "," in text and name.family and text.find(name.family_base) < text.find(name.given):
        return name.given, name.family
    # What looks like a suffix is the surname of someone who would otherwise have none.
    if INITIAL.fullmatch(name.family) and plain(name.suffix) in ("filho", "neto"):
        return name.given, name.suffix
    if not name.family and SYLLABLE.fullmatch(name.suffix):
        return name.given, name.suffix
    # The same goes for a given name, as in `Roush, Edd` and `Guru Das Srinagesh`.
    if not name.given and text.endswith(f", {name.suffix}") and _may_be_name(name.suffix):
        return name.suffix, name.family
    if not name.given and " " in name.family and _may_be_name(name.title):
        return name.title, name.family
    if script_of(text) != "LATIN" or not (name.given and name.family):
        return name.given, name.family
    return by_custom(name)


def _may_be_name(word: str) -> bool:
    is_usual = plain(word) in lists.TITLES | lists.SUFFIXES | lists.JOB_WORDS
    return word.isalpha() and word.istitle() and not is_usual


def _locale_of(text: str) -> str | None:
    script = script_of(text)
    if script == "CJK" and len(text) <= MAX_CHINESE_NAME_LENGTH:
        return "zh"
    return "ru" if script == "CYRILLIC" else None


def _in_one_script(text: str) -> str:
    """Without the same name in a second script, as in `Dana Reed 王丹`."""
    latin = [word for word in text.split() if script_of(word) in ("LATIN", None)]
    return " ".join(latin) if sum(len(plain(word)) > 1 for word in latin) > 1 else text


def _without_description(text: str) -> str:
    """Without what follows a comma, where that is no given name: `Dana Reed, Realtor`."""
    before, _, after = text.partition(",")
    rest = words(after)
    if not rest or len(before.split()) < 2:
        return text
    name = parser().parse(before)
    if " y " in before and known.is_iberian_surname(plain(name.given)):
        return text
    if not (name.given and name.family) or plain(name.given) in lists.PARTICLES:
        return text
    # Surnames have no initial between them, so `Dana K. Reed` is a whole name.
    has_initial = len(name.middle) == 2 and name.middle.endswith(".")
    if has_initial or "&" in after or (lists.JOB_WORDS | lists.COMPANY_WORDS).intersection(rest):
        return before
    is_phrase = sum(len(word) > 1 and word not in lists.PARTICLES for word in rest) > 3
    is_iberian = any(map(known.is_iberian_surname, words(before)))
    if is_phrase or (known.is_seldom_a_surname(plain(name.given)) and not is_iberian):
        return before
    if known.is_given_name(rest[0]) or plain(after.split()[0]) in lists.TITLES:
        return text
    is_acronym = not before.isupper() and any(map(_ACRONYM.match, after.split()[:2]))
    follows_whole_name = (
        (len(rest) == 1 or plain(name.given) not in lists.KOREAN_SURNAMES)
        and known.is_given_name(plain(name.given))
        and not is_iberian
    )
    return before if is_acronym or follows_whole_name else text


def _without_bare_description(text: str) -> str:
    """Without a job or credentials that follow a whole name with no comma: `Dana Reed Attorney`."""
    parts = text.split()
    while len(parts) > 2 and plain(parts[0]) in lists.OFFICES:
        del parts[0]
    for index in range(2, min(len(parts), MAX_NAME_WORDS)):
        if _starts_description(parts, index):
            before = " ".join(parts[:index])
            name = parser().parse(before)
            return before if name.given and name.family else text
    return " ".join(parts)


def _starts_description(parts: list[str], index: int) -> bool:
    word, before, rest = parts[index], parts[index - 1], parts[index + 1 :]
    if plain(word) in lists.BARE_JOB_WORDS or (
        _MEMBERSHIP.fullmatch(word) and not before.isupper()
    ):
        return True
    if not rest or INITIAL.fullmatch(before):
        return False
    # People type a small l or a capital I for a bar.
    is_bar = word in ("l", "I") and before.istitle() and not known.is_surname(plain(rest[-1]))
    is_job = plain(word) in lists.JOB_WORDS and (
        rest[0] == "of" or plain(rest[0]) in lists.JOB_WORDS
    )
    return is_bar or is_job or word == "is"

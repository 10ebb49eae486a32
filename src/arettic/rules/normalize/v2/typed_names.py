"""Takes off a name what profiles, web pages and spreadsheets put around it."""

import html
import re
import unicodedata

from arettic.rules.normalize.v1.text import RAW_LENGTH_FACTOR, clean_text, tidy, too_long

# Exports escape text twice at times, as in `O&amp;#39;Hara`.
MAX_ESCAPINGS = 3

# Stands where an emoji or a line break was. What follows may be more of the name, or a slogan.
PAUSE = "\n"

_ENTITY = re.compile(r"&#?\w{1,10};")
_LINE_TAG = re.compile(r"<(?:br|/p|/div|/td|/li|/h[1-6])\b[^<>]*>", re.I)
_TAG = re.compile(r"<[^<>]*>")
_BREAK = re.compile("[\t\n\r\v\f\x85\u2028\u2029]")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|（[^（）]*）|【[^【】]*】")
_PRONOUNS = re.compile(
    r"\b(?:she|he|they|ze|xe|sie|er|elle|il|ella|él|ela|ele|hij|zij)(?: ?/ ?[^\W\d]{1,7}\b){1,3}",
    re.I,
)
# What follows one of these is never part of the name.
_SLOGAN = re.compile(
    r"[|｜•;!—]| [#@(\[]| [-–/~·:>»]+ | [-–](?=[A-Z]{2})|(?<=[a-z])-(?=[A-Z]{3,4}$)|: "
    r"| (?:at|n[ée]e|geb\.|aka|a\.k\.a\.) "
)
_ADDRESS = re.compile(r"(?<!\S)(?:[^\s@]+@|https?://|www\.)\S+")
# The bold and italic letters that people paste into profiles, and full-width ones.
_STYLED = re.compile("[\U0001d400-\U0001d7ff\uff0c\uff21-\uff5a]")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{4})\.$")
_MARKS = re.compile("[®™©*†\ufe0e\ufe0f\u20e3\U000e0020-\U000e007f]")


def undecorated(value: object, *, limit: int) -> list[str]:
    """The stretches of a typed name between emoji and line breaks. Raises `ValueError`."""
    if not isinstance(value, str):
        raise ValueError("must be text")
    if len(value) > limit * RAW_LENGTH_FACTOR:
        raise too_long(limit)
    for _ in range(MAX_ESCAPINGS):
        value = unescaped(value)
    lines = _BREAK.split(_TAG.sub("", _LINE_TAG.sub(PAUSE, value)))
    # This refuses control characters, and a name that is blank or too long.
    clean_text(" ".join(lines), limit=limit)
    text = _ADDRESS.sub("", PAUSE.join(map(tidy, lines)))
    text = _STYLED.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    text = _MARKS.sub("", _PRONOUNS.sub(" ", _ASIDE.sub(" ", text)))
    text = next((part for part in _SLOGAN.split(text) if any(map(str.isalnum, part))), "")
    text = _FULL_STOP.sub("", text.strip())
    if not text.isascii():
        text = "".join(PAUSE if _is_emoji(character) else character for character in text)
    stretches = (tidy(stretch).strip("\u200d ") for stretch in text.split(PAUSE))
    return [stretch for stretch in stretches if any(map(str.isalnum, stretch))]


def unescaped(text: str) -> str:
    """Only entities with their semicolon are read, as `html.unescape` would also change `R&reg`."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _is_emoji(character: str) -> bool:
    # The range also covers emoji that are newer than this Python's Unicode tables.
    in_range = "\U0001f000" <= character <= "\U0001faff" or "\u2190" <= character <= "\u2bff"
    return in_range or unicodedata.category(character) == "So"

"""Numbers, ranges, dates and countries as people type them into cells."""

import re
from datetime import date
from decimal import Decimal
from functools import lru_cache

from anyascii import anyascii

INFINITY = Decimal("Infinity")
MAX_LENGTH = 100
SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "b": 10**9, "bn": 10**9}
# Usual names that ISO 3166 does not have.
OTHER_NAMES = {
    "GB": ("uk", "great britain", "britain", "england", "scotland", "wales", "northern ireland"),
    "US": ("america",),
    "AE": ("uae",),
    "DE": ("deutschland",),
    "NL": ("holland", "nederland"),
    "CH": ("schweiz", "suisse"),
    "AT": ("osterreich",),
    "ES": ("espana",),
    "IT": ("italia",),
    "BR": ("brasil",),
    "RU": ("russia",),
    "TR": ("turkey",),
    "KR": ("korea",),
}

_NUMBER = r"[$€£]?\s?(-?\d(?:[\d.,' ]*\d)?)\s?(k|mm?|bn?)?"
_UNIT = r"\s?(?:%|[$€£]|employees|people|staff)?"
_ONE = re.compile(rf"([<>]=?)?\s?{_NUMBER}(\+)?{_UNIT}")
_RANGE = re.compile(rf"{_NUMBER}\s?(?:-|–|—|to)\s?{_NUMBER}{_UNIT}")
# A spreadsheet saves a number in a narrow column as `1.2E+06`.
_EXPONENT = re.compile(r"-?\d([.,]\d+)?e[+-]\d\d")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*")
_DECIMAL = re.compile(r"(-?\d+|-?[1-9]\d{0,2}(?:[.,' ]\d{3})+)(?:[.,](\d+))?")

# The least and the most that a cell may stand for. A plain number is both.
Span = tuple[Decimal, Decimal]


def span_of(text: str, *, whole: bool = False) -> Span | None:
    """`whole` says that the cell counts something, so that `1.200` can only be twelve hundred."""
    text = " ".join(text[: MAX_LENGTH + 1].lower().split())
    if len(text) > MAX_LENGTH:
        return None
    if found := _DATE.match(text):
        return _day(found[0])
    if _EXPONENT.fullmatch(text):
        return (exact := Decimal(text.replace(",", "."))), exact
    if found := _RANGE.fullmatch(text):
        low, high = _number(found[1], found[2], whole), _number(found[3], found[4], whole)
        if low is None or high is None:
            return None
        # In `1-5k` the scale belongs to both ends, and in `501-1k` it cannot.
        scaled = low * SCALES[found[4]] if found[4] and not found[2] else low
        return (scaled if scaled <= high else low, high) if low <= high else None
    if not (found := _ONE.fullmatch(text)):
        return None
    sign, number = found[1] or "", _number(found[2], found[3], whole)
    if number is None:
        return None
    if sign.startswith("<"):
        return -INFINITY, number if "=" in sign else number.next_minus()
    if sign or found[4]:
        return number.next_plus() if sign == ">" else number, INFINITY
    return number, number


def span_of_cell(text: str, *, whole: bool) -> Span | None:
    """`1.200` is twelve hundred in much of the world, so a cell's span takes in both readings."""
    one, other = span_of(text, whole=whole), span_of(text, whole=True)
    return (min(one[0], other[0]), max(one[1], other[1])) if one and other else one


def folded(text: str) -> str:
    """Without case, accents or extra spaces."""
    return " ".join(anyascii(text).lower().split())


def country_code(text: str) -> str | None:
    return _countries().get(_letters(text[:MAX_LENGTH]))


def _number(digits: str, scale: str | None, whole: bool) -> Decimal | None:
    grouped = _GROUPED.fullmatch(digits)
    if grouped and (grouped[1] != "." or grouped[2] or (whole and not scale)):
        return Decimal(digits.replace(grouped[1], "")) * SCALES.get(scale or "", 1)
    if not (parts := _DECIMAL.fullmatch(digits)):
        return None
    units = re.sub(r"[^-\d]", "", parts[1])
    return Decimal(f"{units}.{parts[2] or 0}") * SCALES.get(scale or "", 1)


def _day(text: str) -> Span | None:
    try:
        day = Decimal(date.fromisoformat(text).toordinal())
    except ValueError:
        return None
    return day, day


def _letters(text: str) -> str:
    return re.sub(r"^the |[^a-z]", "", folded(text))


@lru_cache(maxsize=1)
def _countries() -> dict[str, str]:
    import pycountry

    names = {_letters(name): code for code, others in OTHER_NAMES.items() for name in others}
    for country in pycountry.countries:
        for kind in ("alpha_2", "alpha_3", "name", "common_name", "official_name"):
            if name := getattr(country, kind, None):
                names[_letters(name)] = country.alpha_2
    return names

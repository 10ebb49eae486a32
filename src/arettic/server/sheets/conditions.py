"""The conditions of `where`: reading one, and telling whether a value meets it."""

import csv
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from arettic.server.sheets.quantities import country_code, folded, span_of, span_of_cell
from arettic.server.sheets.value_lists import value_list

Operator = Literal["<", "<=", ">", ">=", "in", "contains", "empty"]

# Each spelling, as an operator and whether it is negated. A longer one comes before its prefix.
SPELLINGS: dict[str, tuple[Operator, bool]] = {
    ">=": (">=", False),
    "=>": (">=", False),
    "≥": (">=", False),
    "<=": ("<=", False),
    "=<": ("<=", False),
    "≤": ("<=", False),
    "!=": ("in", True),
    "<>": ("in", True),
    "≠": ("in", True),
    "==": ("in", False),
    "=": ("in", False),
    ">": (">", False),
    "<": ("<", False),
    "is not empty": ("empty", True),
    "is empty": ("empty", False),
    "is not in": ("in", True),
    "is in": ("in", False),
    "is not": ("in", True),
    "is": ("in", False),
    "not in": ("in", True),
    "in": ("in", False),
    "does not contain": ("contains", True),
    "not contains": ("contains", True),
    "contains": ("contains", False),
}
COUNTED_FIELDS = ("employee_count", "employee_range")
EXAMPLES = "`employee_count >= 50`, `country in US,CA` or `title contains sales`"

_ANY_SPELLING = "|".join(
    rf"(?<!\S){one}(?!\S)" if one[0].isalpha() else re.escape(one) for one in SPELLINGS
)
# Unicode's rules of case would take the Turkish `İS` for `is`, which it does not lower to.
_ANY_CASE = re.IGNORECASE | re.ASCII
_OPERATOR = re.compile(_ANY_SPELLING, _ANY_CASE)
_JOINER = re.compile(r" and | or |&&|\|\|", _ANY_CASE)
_QUOTES = "\"'`“”‘’"


@dataclass(frozen=True, slots=True)
class Subject:
    """A field of the row, or else a column of the sheet that holds no field."""

    field: str | None = None
    column: int | None = None


@dataclass(frozen=True, slots=True)
class Condition:
    text: str
    subject: Subject
    operator: Operator
    negated: bool
    values: tuple[str, ...]

    def holds_for(self, value: str) -> bool | None:
        """None where the value cannot settle it, as `11-200` cannot settle `>= 50`."""
        if not value or self.operator == "empty":
            return (self.operator == "empty" and not value) != self.negated
        holds = self._is_listed(value) if self.operator == "in" else self._compare(value)
        return None if holds is None else holds != self.negated

    def _is_listed(self, value: str) -> bool | None:
        whole = self.subject.field in COUNTED_FIELDS
        listed = value_list(self.values, whole=whole)
        if folded(value) in listed.texts:
            return True
        if self.subject.field == "country":
            code = country_code(value)
            return None if code is None else code in listed.countries
        span = span_of_cell(value, whole=whole)
        is_covered = listed.covers(span) if span else False
        # A count that cannot be read may be any number, whereas other text is just not listed.
        is_unreadable = whole and not (span and listed.has_only_quantities)
        return None if is_unreadable and not is_covered else is_covered

    def _compare(self, value: str) -> bool | None:
        (wanted,) = self.values
        if self.operator == "contains":
            return folded(wanted) in folded(value)
        whole = self.subject.field in COUNTED_FIELDS
        span, bounds = span_of_cell(value, whole=whole), span_of(wanted, whole=whole)
        if span is None or bounds is None:
            return None
        (low, high), (limit, _) = span, bounds
        always, never = {
            "<": (high < limit, low >= limit),
            "<=": (high <= limit, low > limit),
            ">": (low > limit, high <= limit),
            ">=": (low >= limit, high < limit),
        }[self.operator]
        return always if always or never else None


def parse_condition(text: str, subject_named: Callable[[str], Subject | None]) -> Condition:
    """Raises `LookupError` with a name that is unknown, or `ValueError` with what to change."""
    text = " ".join(text.split())
    splits = [found for found in _OPERATOR.finditer(text) if found.start()]
    if not splits:
        raise ValueError(f"needs a name, a comparison and a value, as in {EXAMPLES}")
    # A header may itself hold a word such as `in`, so each possible split is tried.
    for found in splits:
        if subject := subject_named(_unquoted(text[: found.start()])):
            spelling, rest = found[0].lower(), text[found.end() :].strip()
            operator, negated = SPELLINGS[spelling]
            is_list = spelling.endswith("in") and operator == "in"
            values = _listed(rest) if is_list else (_unquoted(rest),)
            condition = Condition(text, subject, operator, negated, tuple(filter(None, values)))
            _check(condition, rest)
            return condition
    raise LookupError(_unquoted(text[: splits[0].start()]))


def _unquoted(text: str) -> str:
    return text.strip().strip(_QUOTES).strip()


def _listed(text: str) -> tuple[str, ...]:
    if text[:1] + text[-1:] in ("[]", "()"):
        text = text[1:-1]
    # A comma groups digits in `1,001-5,000`, and wherever the list's own commas have spaces.
    text = re.sub(r"(?<=\d),(?=\d{3}\b)" if ", " in text else r"(?<=\d),(?=0\d\d\b)", "", text)
    if unclear := re.search(r"\b\d,\d{3}\b", text):
        raise ValueError(
            f"has {unclear[0]!r}, which may be one number or two. Add a space or drop the comma"
        )
    return tuple(map(_unquoted, next(csv.reader([text], skipinitialspace=True), [])))


def _check(condition: Condition, rest: str) -> None:
    operator, values, field = condition.operator, condition.values, condition.subject.field
    _, *after_joiner = _JOINER.split(f" {rest}", maxsplit=1)
    if rest[:1] not in _QUOTES and any(map(_OPERATOR.search, after_joiner)):
        raise ValueError(
            "holds two conditions. Send each by itself, and all must hold; "
            "for one of several values, use `in`"
        )
    if (operator == "empty") == bool(values):
        raise ValueError("takes no value" if values else "has no value to compare with")
    for value in values:
        span = span_of(value)
        if operator[0] in "<>" and (span is None or span[0] != span[1]):
            raise ValueError(f"compares with {value!r}, which is no number or YYYY-MM-DD date")
        if operator == "in" and field in COUNTED_FIELDS and span is None:
            raise ValueError(f"compares with {value!r}, which is no number or range")
        if operator == "in" and field == "country" and country_code(value) is None:
            raise ValueError(f"names {value!r}, which is no country. Write `in US,CA` for several")

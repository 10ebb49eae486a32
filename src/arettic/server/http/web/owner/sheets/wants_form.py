"""Reads the form that says what is wanted, and puts its problems into the form's own words."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from arettic.server.errors import Code, Refusal
from arettic.server.http.web.context import OrgPageContext
from arettic.server.http.web.owner.amounts import typed_credits
from arettic.server.sheets.conditions import SPELLINGS
from arettic.server.sheets.goal import Goal, Want
from arettic.server.sheets.graph import COMPANY_FIELDS, FIELDS, GRAPH, READABLE_FIELDS
from arettic.server.sheets.planner import can_start
from arettic.server.sheets.uploads.preview import distinct_headers, named_columns
from arettic.server.sheets.uploads.setup import Choices, Setup

# With three fields each, these keep the form within the fields that any form may have.
MAX_CONDITIONS = 8
COMPARISONS = {
    "=": "is",
    "!=": "is not",
    ">=": "is at least",
    "<=": "is at most",
    ">": "is more than",
    "<": "is less than",
    "in": "is one of",
    "not in": "is none of",
    "contains": "contains",
    "does not contain": "does not contain",
    "is empty": "is empty",
    "is not empty": "is not empty",
}
OF_ONE_TEXT = ("=", "!=", "contains", "does not contain")
EMAIL_OPTIONS = ("replace_invalid", "accept_catch_all")
# By the request's name for it, the form's field.
FORM_FIELDS = {"people.role": "role", "people.n": "people"}


def subjects(setup: Setup) -> dict[str, dict[str, str]]:
    """In groups, what a condition can be about: by the name that a condition takes, its label."""
    columns = setup.columns or {}
    found = {field for node in GRAPH.values() for field in node.gives} | columns.keys()
    fields = {field: label for field, label in FIELDS.items() if field in found}
    return {
        "The company": {name: fields[name] for name in fields if name in COMPANY_FIELDS},
        "The person": {name: fields[name] for name in fields if name not in COMPANY_FIELDS},
        "Your other columns": {
            _as_subject(header): header
            for at, header in distinct_headers(setup.preview).items()
            if at not in columns.values()
        },
    }


def choices_sent(ctx: OrgPageContext, setup: Setup) -> Choices:
    sent, columns = ctx.fields, setup.columns or {}
    want = tuple(one for one in get_args(Want) if f"want_{one}" in sent)
    role = sent.get("role")
    if not (want or role):
        raise _refusal("Tick at least one thing to find, or name a role.")
    if "email" not in want and any(option in sent for option in EMAIL_OPTIONS):
        raise _refusal("The options for email addresses need “Verified email” to be ticked.")
    fields = COMPANY_FIELDS if role else READABLE_FIELDS
    if not can_start(columns.keys() & fields, Goal(want=want, role=role)):
        why = _why_it_cannot_start(columns)
        raise Refusal(Code.invalid_input, why, problems=[f"role: {why}"] if role else ())
    options: dict[str, Any] = {
        "columns": named_columns(setup.preview, columns, fields),
        "want": list(want),
        "people": {"role": role, "n": sent.get("people", "1")} if role else None,
        "where": list(_conditions(sent)),
        **{option: option in sent for option in (*EMAIL_OPTIONS, "retry_misses")},
    }
    cap = typed_credits(ctx, "max_spend", least=1) if "max_spend" in sent else None
    return Choices(sent.get("agent_id", ""), options, cap)


def in_the_forms_words(refusal: Refusal, sent: Mapping[str, str]) -> Refusal:
    numbers = _condition_numbers(sent)
    message = re.sub(
        r"^where\[(\d)\]:", lambda found: f"Condition {numbers[int(found[1])]}", refusal.message
    )
    if message != refusal.message:
        return Refusal(refusal.code, message)
    parts = (problem.partition(": ") for problem in refusal.problems)
    problems = [FORM_FIELDS.get(name, name) + colon + rest for name, colon, rest in parts]
    return Refusal(refusal.code, message, problems=problems)


def _condition_numbers(sent: Mapping[str, str]) -> list[int]:
    numbers = range(1, MAX_CONDITIONS + 1)
    return [n for n in numbers if f"subject_{n}" in sent or f"value_{n}" in sent]


def _conditions(sent: Mapping[str, str]) -> Iterator[str]:
    for n in _condition_numbers(sent):
        comparison, value = sent.get(f"comparison_{n}"), sent.get(f"value_{n}", "")
        if f"subject_{n}" not in sent or comparison not in COMPARISONS:
            raise _refusal(f"Condition {n} has a value, but nothing to compare it with.")
        # In quotes, a value such as `sales and is hiring` is not taken for a second condition.
        if value and comparison in OF_ONE_TEXT:
            value = f"'{value}'"
        yield f"{sent[f'subject_{n}']} {comparison} {value}".strip()


def _as_subject(header: str) -> str:
    """Headers match without their spaces and signs, and this way none reads as a comparison."""
    words = header.lower().split()
    is_unclear = any(one in (words if one[0].isalpha() else header) for one in SPELLINGS)
    return re.sub(r"[\s<>=!≥≤≠]+", "_", header) if is_unclear else header


def _why_it_cannot_start(columns: Mapping[str, int]) -> str:
    if {"company", "domain"} & columns.keys():
        return "This list has companies but no people. Name a role, to say whom to find there."
    return "This takes a column with a company's name or website. Choose one under Columns."


def _refusal(message: str) -> Refusal:
    return Refusal(Code.invalid_input, message)

"""The columns that a sheet's file gains, and each row's cells in them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from arettic.rules import TASK_TYPES
from arettic.server.providers.spec import ToolSpec
from arettic.server.sheets.goal import Goal, Plan, Want
from arettic.server.sheets.graph import FIELDS
from arettic.server.sheets.row import Row, Values, values_of
from arettic.server.sheets.tables import Sheet
from arettic.server.sheets.views import reason_of
from arettic.spreadsheets.headers import plain
from arettic.spreadsheets.table import Cell

FIELDS_OF: dict[Want, tuple[str, ...]] = {
    "domain": ("domain",),
    "company": ("company", "industry", "employee_count", "country", "description"),
    "person": ("full_name", "title", "company", "location", "linkedin_url"),
    "email": ("email", "email_status"),
    "phone": ("phone",),
}
FIELDS_OF_PEOPLE = ("first_name", "last_name", "title", "linkedin_url")
OUTCOME_COLUMNS = ("status", "reason", "charged", "receipt_id")


@dataclass(frozen=True, slots=True)
class Layout:
    headers: Sequence[str]
    cells: Callable[[Row], list[Cell]]


def for_wants(
    sheet: Sheet,
    plan: Plan,
    rows: Iterable[Row],
    own_headers: Sequence[str],
    specs: Mapping[str, ToolSpec],
) -> Layout:
    """A field gets a column if any row gained it. The column has the rows' own values too."""
    goal = plan.goal
    shown = fields_asked_for(goal) | set(FIELDS_OF_PEOPLE if goal.role else ())
    if "employee_range" in shown:
        shown = shown - {"employee_range"} | {"employee_count"}
    gained = {field for row in rows for field in shown_values(row).tasks}
    # What was asked for by name has its column even if nothing was found.
    gained.update(want for want in goal.want if want not in plan.source.columns)
    if goal.role:
        gained.discard("full_name")
    fields = [field for field in FIELDS if field in shown & gained]
    taken = set(map(plain, own_headers))

    def header(field: str) -> str:
        if field in plan.source.columns:
            return f"{FIELDS[field]} (completed)"
        return f"{FIELDS[field]} (found)" if plain(FIELDS[field]) in taken else FIELDS[field]

    def cells(row: Row) -> list[Cell]:
        values, tasks = shown_values(row)
        by_vendor = defaultdict[str, list[str]](list)
        for field in fields:
            if field in tasks and (tool_id := row.answers[tasks[field]].tool_id):
                vendor = specs[tool_id].provider_name if tool_id in specs else tool_id
                by_vendor[vendor].append(FIELDS[field])
        sources = "; ".join(f"{', '.join(names)}: {vendor}" for vendor, names in by_vendor.items())
        is_open = row.status == "pending" and sheet.finished_at is None
        note = reason_of(sheet, row) or ("Not finished yet." if is_open else None)
        return [*(values.get(field) for field in fields), note, sources or None]

    return Layout(
        [*map(header, fields), "Arettic note" if "note" in taken else "Note", "Sources"], cells
    )


def for_task(sheet: Sheet, task: str, rows: Iterable[Row], own_headers: Sequence[str]) -> Layout:
    """The result's own fields, then how the purchase went."""

    def results(row: Row) -> dict[str, Cell]:
        answer = row.answers.get(task)
        return dict(_flattened((answer and answer.result) or {}))

    seen = dict.fromkeys(name for row in rows for name in results(row))
    fields: list[str] = []
    for field in TASK_TYPES[task].result_fields:
        fields += [name for name in seen if re.match(rf"{field}_\d", name)] or [field]

    def cells(row: Row) -> list[Cell]:
        found, answer = results(row), row.answers.get(task)
        charged = None if row.status == "pending" else 0 if sheet.is_test else row.charged
        if answer:
            outcome = [answer.status, answer.reason, charged, answer.receipt_id]
        else:
            outcome = [row.status.replace("incomplete", "failed"), row.reason, charged, None]
        return [*(found.get(field) for field in fields), *outcome]

    taken = set(map(plain, own_headers))
    # These get their names first, so that `status` is the purchase's even if the result has one.
    last = [_unique(name, "arettic", taken) for name in OUTCOME_COLUMNS]
    return Layout([*(_unique(field, "result", taken) for field in fields), *last], cells)


def fields_asked_for(goal: Goal) -> set[str]:
    """Those of the wants and of the conditions, and the website, which all else starts from."""
    wanted = (field for want in goal.want for field in FIELDS_OF[want])
    return {"domain", *wanted, *(condition.subject.field or "" for condition in goal.conditions)}


def shown_values(row: Row) -> Values:
    """The values as people read them. A range of employees stands in for their number."""
    values, tasks = found = values_of(row)
    if "employee_count" not in values and "employee_range" in values:
        values["employee_count"] = values["employee_range"]
        if "employee_range" in tasks:
            tasks["employee_count"] = tasks["employee_range"]
    if "email_status" in values:
        values["email_status"] = values["email_status"].replace("_", "-")
    return found


def _flattened(value: Any, name: str = "") -> Iterator[tuple[str, Cell]]:
    """A list takes a column for each field of each entry: `results_1_url`."""
    if not isinstance(value, Mapping | list):
        yield name, value
        return
    for part, inner in value.items() if isinstance(value, Mapping) else enumerate(value, start=1):
        yield from _flattened(inner, f"{name}_{part}".lstrip("_"))


def _unique(name: str, prefix: str, taken: set[str]) -> str:
    """A header that no other column has, in any spelling."""
    if plain(name) in taken:
        numbered = (f"{prefix}_{name}" + (f"_{n}" if n > 1 else "") for n in count(1))
        name = next(option for option in numbered if plain(option) not in taken)
    taken.add(plain(name))
    return name

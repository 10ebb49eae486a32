"""What a row needs next. Pure: it sees only the row, with its answers so far, and the goal."""

from dataclasses import dataclass, replace
from typing import Any

from arettic.rules.base import Json
from arettic.server.sheets import reasons
from arettic.server.sheets.conditions import Condition
from arettic.server.sheets.goal import Goal, Want
from arettic.server.sheets.graph import GRAPH
from arettic.server.sheets.graph_search import Shape, likely_tasks, next_task, possible_tasks, route
from arettic.server.sheets.guesses import is_one_name
from arettic.server.sheets.row import Row, RowStatus, values_of
from arettic.server.sheets.waterfall import PATTERN_TOOL

# Cheap and shared results come first, since a later one may build on them.
TARGETS: dict[Want, str] = {
    "domain": "domain",
    "company": "enrich_company",
    "email": "find_email",
    "person": "enrich_person",
    "phone": "phone",
}
EMAIL_TASKS = ("find_email", "verify_email")


@dataclass(frozen=True, slots=True)
class Step:
    task: str
    # As the row has it, not yet cleaned.
    input: Json


@dataclass(frozen=True, slots=True)
class Done:
    status: RowStatus
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Outlook:
    """The tasks still ahead of a row."""

    likely: tuple[str, ...]
    possible: frozenset[str]


def next_step(row: Row, goal: Goal) -> Step | Done:
    values = values_of(row).by_field
    unsettled = []
    for condition in goal.conditions:
        value = _value_for(condition, row, values)
        holds = None if value is None else condition.holds_for(value)
        if holds is False:
            return Done("filtered", reasons.not_met(condition, value))
        if holds is None:
            unsettled.append((condition, value))
    for condition, value in unsettled:
        if value is not None:
            return Done("incomplete", reasons.undecided(condition, value))

    shape = _shape(row, goal, values)
    if task := next_task(shape):
        return step_for(task, row, goal)
    for condition, _ in unsettled:
        target = condition.subject.field or ""
        if not route(shape, target):
            return Done("incomplete", reasons.unchecked(condition, row, goal, shape))
    if goal.task is None:
        return _outcome(row, goal, shape, values)
    if (answer := row.answers.get(goal.task)) is None:
        return Step(goal.task, _input(goal.task, goal, dict(row.cells)))
    status: RowStatus = "incomplete" if answer.status == "failed" else "complete"
    return Done(status, reasons.of_answer(goal.task, answer, row))


def step_for(task: str, row: Row, goal: Goal) -> Step:
    values = values_of(row).by_field
    fields = GRAPH[task].input_fields if task != goal.task else values
    return Step(task, _input(task, goal, {name: values[name] for name in fields if name in values}))


def unchecked_fields(row: Row, goal: Goal, values: dict[str, Any]) -> list[str]:
    """The fields that have to be bought before the row's conditions can be checked."""
    return [
        field
        for condition in goal.conditions
        if (field := condition.subject.field) and _value_for(condition, row, values) is None
    ]


def outlook(row: Row, goal: Goal) -> Outlook:
    """It assumes that the row meets the conditions that have yet to be checked."""
    values = values_of(row).by_field
    shape = _shape(row, goal, values)
    likely, possible = likely_tasks(shape), possible_tasks(shape)
    if goal.replace_invalid and "verify_email" in possible:
        invalid = _shape(row, goal, values | {"email_status": "invalid"})
        possible |= possible_tasks(invalid)
    if goal.task and goal.task not in (*row.answers, *likely):
        return Outlook((*likely, goal.task), possible | {goal.task})
    return Outlook(likely, possible)


def filled_tasks(row: Row, goal: Goal) -> list[str]:
    """The tasks that a new row's own cells spare it."""
    shape = _shape(row, goal, values_of(row).by_field)
    spared = {
        "domain": ("find_domain", shape.has("domain")),
        "company": ("enrich_company", shape.has("enrich_company")),
        "email": ("find_email", "email" in row.cells),
        "person": ("enrich_person", shape.has("enrich_person")),
        "phone": ("find_phone", shape.has("phone")),
    }
    return [task for want, (task, is_filled) in spared.items() if is_filled and want in goal.want]


def can_start(fields: set[str], goal: Goal) -> bool:
    """Whether a row with these fields filled could get anything that is wanted."""
    row = Row(0, dict.fromkeys(fields, "name@example.com"))
    free = replace(goal, conditions=(), tools=dict.fromkeys(GRAPH, ("any",)))
    shape = _shape(row, free, values_of(row).by_field)
    targets = shape.required or shape.wanted
    return any(shape.has(target) or route(shape, target) for target in targets)


def _shape(row: Row, goal: Goal, values: dict[str, Any]) -> Shape:
    found = (task for task, answer in row.answers.items() if answer.status != "failed")
    have = {*values, *found}
    closed = {task for task in GRAPH if task in row.answers or not goal.tools.get(task)}
    required = unchecked_fields(row, goal, values)
    if goal.role:
        required.append("find_people")
    else:
        closed.add("find_people")
    wanted = [target for want, target in TARGETS.items() if want in goal.want]
    has_own = "email" in row.cells or "email" in row.problems
    if has_own and not (goal.replace_invalid and values.get("email_status") == "invalid"):
        closed.add("find_email")
        wanted = ["email_status" if target == "find_email" else target for target in wanted]
    return Shape(frozenset(have), frozenset(closed), tuple(required), tuple(wanted))


def _value_for(condition: Condition, row: Row, values: dict[str, Any]) -> str | None:
    """None where a purchase might tell."""
    field = condition.subject.field
    if field is None:
        return row.columns.get(str(condition.subject.column), "")
    if condition.operator == "empty":
        # Buying the value would change the answer, so this asks about the row's own cell.
        return row.cells.get(field, "")
    stand_in = {"employee_count": "employee_range", "employee_range": "employee_count"}.get(field)
    value = values.get(field, values.get(stand_in or ""))
    return None if value is None else str(value)


def _input(task: str, goal: Goal, fields: Json) -> Json:
    if "first_name" in fields and "last_name" in fields and task != goal.task:
        fields.pop("full_name", None)
    if task == "find_people" and goal.role:
        return fields | {"role": goal.role, "n": goal.people}
    if task in EMAIL_TASKS and goal.accept_catch_all:
        return fields | {"accept_catch_all": True}
    return fields


def _outcome(row: Row, goal: Goal, shape: Shape, values: dict[str, Any]) -> Done:
    if goal.role and not shape.has("find_people"):
        # Where the people could be found, they were not looked for because no want could be met.
        hopeless = route(shape, "find_people") and shape.wanted
        return Done(
            "incomplete",
            reasons.gap(shape.wanted[0] if hopeless else "find_people", row, goal, shape),
        )
    gaps = [reasons.gap(one, row, goal, shape) for one in shape.wanted if not shape.has(one)]
    remarks: list[str] = []
    if "email" in goal.want and (status := values.get("email_status", "valid")) != "valid":
        is_accepted = status == "catch_all" and goal.accept_catch_all
        (remarks if is_accepted else gaps).insert(0, reasons.of_email_status(status, row))
    found = row.answers.get("find_email")
    is_guess = found and found.result and found.tool_id == PATTERN_TOOL
    if is_guess and is_one_name(values["email"], values["full_name"]):
        remarks.append(reasons.ONE_NAME_GUESS)
    if (people := row.answers.get("find_people")) and people.status == "partial":
        remarks.append(reasons.of_answer("find_people", people, row) or "")
    sentences = " ".join(dict.fromkeys([*gaps, *remarks]))
    return Done("incomplete" if gaps else "complete", sentences or None)

"""A row of a sheet: its own cells, what was found for it, and the values that these add up to."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from arettic.rules.base import Json, Status
from arettic.rules.normalize.v1.domains import company_of
from arettic.server.sheets.graph import GRAPH

RowStatus = Literal["complete", "incomplete", "filtered", "pending"]
SEVERAL_ADDRESSES = "holds several addresses, so none was checked"


@dataclass(slots=True)
class Answer:
    """How a task ended for one input, after every tool that was tried."""

    status: Status
    reason: str | None = None
    # What is wrong with an input that could not be sent.
    message: str | None = None
    result: Json | None = None
    tool_id: str | None = None
    # Where it was bought, which is what a dispute names.
    receipt_id: str | None = None
    item_index: int | None = None
    # What this row paid for it. A result that several rows share is paid for by the first.
    charged: int = 0
    # The org had bought it before this sheet.
    reused: bool = False


@dataclass(slots=True)
class Row:
    # The input row's place among the leads, from 0.
    index: int
    # By field, the row's own cells that are filled and can be used.
    cells: dict[str, str]
    # The number that a spreadsheet shows beside the input row.
    number: int = 0
    # By field, why a filled cell is not among them.
    problems: dict[str, str] = field(default_factory=dict)
    # By position, the other cells that a condition looks at.
    columns: dict[str, str] = field(default_factory=dict)
    # By task type, in the order that they came.
    answers: dict[str, Answer] = field(default_factory=dict)
    # Which of the people found for the input row this is, from 0.
    person: int = 0
    status: RowStatus = "pending"
    reason: str | None = None

    @property
    def place(self) -> tuple[int, int]:
        return self.index, self.person

    @property
    def charged(self) -> int:
        return sum(answer.charged for answer in self.answers.values())


class Values(NamedTuple):
    by_field: dict[str, Any]
    # By field, the task whose answer gave it. A row's own cells are not here.
    tasks: dict[str, str]


def values_of(row: Row) -> Values:
    """The row's own cells come first. Only an invalid address is ever replaced."""
    values: dict[str, Any] = dict(row.cells)
    tasks: dict[str, str] = {}
    if "first_name" in values and "last_name" in values:
        values.setdefault("full_name", f"{values['first_name']} {values['last_name']}")
    is_work_address = "@" in values.get("email", "") and "domain" not in values
    if is_work_address and company_of(domain := values["email"].rpartition("@")[2]):
        values["domain"] = domain
    if problem := row.problems.get("email"):
        values["email_status"] = "unknown" if problem.endswith(SEVERAL_ADDRESSES) else "invalid"
    for task, answer in row.answers.items():
        for name, value in _given_by(task, answer).items():
            if name not in values or task == "find_email":
                values[name], tasks[name] = value, task
    return Values(values, tasks)


def with_answer(row: Row, task: str, answer: Answer, *, split: bool) -> list[Row]:
    """With `split`, a list of people makes a row for each. The first bears the charges so far."""
    row.answers[task] = answer
    people = (answer.result or {}).get("people") if split else None
    if not people:
        return [row]
    rows = []
    for number, person in enumerate(people):
        answers = row.answers | {task: replace(answer, result=person)}
        if number:
            answers = {name: replace(one, charged=0) for name, one in answers.items()}
        rows.append(replace(row, answers=answers, person=number))
    return rows


def _given_by(task: str, answer: Answer) -> Json:
    if task not in GRAPH:
        return {}
    if answer.status != "failed" and (result := answer.result):
        given = {name: result.get(source) for name, source in GRAPH[task].gives.items()}
        return {name: value for name, value in given.items() if value is not None}
    if task != "verify_email":
        return {}
    # An address is refused unasked only if its domain takes no mail.
    if answer.reason == "invalid_input":
        return {"email_status": "invalid"}
    kind, _, status = (answer.reason or "").partition(":")
    return {"email_status": status} if kind == "status" else {}

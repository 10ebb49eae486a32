"""What checking a receipt found, and what it could not look at."""

from typing import Literal

from typing_extensions import TypedDict

Check = Literal["receipt", "signature", "arithmetic", "inputs", "results", "pass_rule", "disputes"]

# The inputs that each sentence is about. A fault in 1,000 items is still one line.
_Notes = dict[tuple[Check, str], list[int]]


class Finding(TypedDict):
    check: Check
    message: str
    # The indexes of the inputs concerned. Empty where it is about the whole receipt.
    items: list[int]


class Findings(TypedDict):
    ok: bool
    checked: list[Finding]
    problems: list[Finding]
    not_checked: list[Finding]


class Report:
    def __init__(self) -> None:
        self._checked: _Notes = {}
        self._problems: _Notes = {}
        self._not_checked: _Notes = {}

    def checked(self, check: Check, message: str, index: int | None = None) -> None:
        _note(self._checked, check, message, index)

    def problem(self, check: Check, message: str, index: int | None = None) -> None:
        _note(self._problems, check, message, index)

    def not_checked(self, check: Check, message: str, index: int | None = None) -> None:
        _note(self._not_checked, check, message, index)

    def has_problem(self, check: Check) -> bool:
        return any(found == check for found, _ in self._problems)

    def findings(self) -> Findings:
        return {
            "ok": not self._problems,
            "checked": _listed(self._checked),
            "problems": _listed(self._problems),
            "not_checked": _listed(self._not_checked),
        }


def _note(notes: _Notes, check: Check, message: str, index: int | None) -> None:
    indexes = notes.setdefault((check, message), [])
    if index is not None and index not in indexes[-1:]:
        indexes.append(index)


def _listed(notes: _Notes) -> list[Finding]:
    return [
        {"check": check, "message": message, "items": indexes}
        for (check, message), indexes in notes.items()
    ]

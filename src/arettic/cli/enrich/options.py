"""Turns the command's options into a sheet's request, and the server's advice back into options."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from arettic.rules import TASK_TYPES
from arettic.server.sheets.goal import Want
from arettic.spreadsheets.files import read_bytes
from arettic.spreadsheets.table import MAX_BYTES, SheetError, too_many

WANTS = get_args(Want)
_STRING = r'("(?:[^"\\]|\\.)*")'
_COLUMN_CHOICE = re.compile(rf'"columns": \{{"(\w+)": {_STRING}\}}')
_OTHER_CHOICE = re.compile(rf'"(sheet|encoding)": {_STRING}')
_FIELD = re.compile(r"^(where)\[\d+\]|^(accept_catch_all|max_spend|limit|label)(?=:)")


@dataclass(frozen=True, slots=True)
class Options:
    want: Sequence[str]
    role: str | None
    people: int | None
    task: str | None
    tool: str | None
    columns: Sequence[str]
    # The options that are fields of the request, under the same names.
    as_given: Mapping[str, object]

    @property
    def wants(self) -> list[str]:
        """In one order however they were typed, so that the same wants make the same request."""
        return sorted(set(re.findall(r"[^\s,;]+", " ".join(self.want).lower())))

    def problem(self) -> tuple[str, str] | None:
        """An error's code and message, for options that cannot work together."""
        if self.task is not None and self.task not in TASK_TYPES:
            return "unknown_task_type", f"--task must be one of {', '.join(TASK_TYPES)}."
        unknown = [want for want in self.wants if want not in WANTS]
        problems = {
            f"--want takes any of {', '.join(WANTS)}, not {', '.join(unknown)}.": unknown,
            "--people needs --role, which says whom to find.": self.people and not self.role,
            "--task is in place of --want and --role.": self.task and (self.wants or self.role),
            "--tool goes with --task.": self.tool and not self.task,
            "--replace-invalid needs --want email.": self.as_given["replace_invalid"]
            and "email" not in self.wants,
            "Say what is wanted, as in --want email,company.": not (
                self.task or self.wants or self.role
            ),
        }
        return next((("invalid_input", text) for text, holds in problems.items() if holds), None)

    def request_for(self, file: Path, *, sheet: str | None, encoding: str) -> dict[str, Any]:
        content = read_bytes(file)
        if len(content) > MAX_BYTES:
            raise too_many(MAX_BYTES // 2**20, "MiB")
        upload = {"name": file.name, "content_base64": base64.b64encode(content).decode()}
        fields = {
            "file": _given({**upload, "sheet": sheet, "encoding": encoding}),
            "columns": named_columns(self.columns) or None,
            "want": self.wants or None,
            "people": _given({"role": self.role, "n": self.people}) or None,
            "task_type": self.task,
            "tool_id": self.tool,
        }
        return _given({**fields, **self.as_given})


def in_options(message: str) -> str:
    """The server says which JSON would settle a problem, and the user needs the option."""
    message = _COLUMN_CHOICE.sub(
        lambda found: f'--column {found[1]}="{json.loads(found[2])}"', message
    )
    message = _OTHER_CHOICE.sub(lambda found: f'--{found[1]} "{json.loads(found[2])}"', message)
    message = _FIELD.sub(lambda found: f"--{found[1] or found[2]}".replace("_", "-"), message)
    return message.replace("or people, to find", "or --role, to find")


def _given(fields: Mapping[str, object]) -> dict[str, Any]:
    return {name: one for name, one in fields.items() if one is not None and one is not False}


def named_columns(columns: Sequence[str]) -> dict[str, str]:
    """`FIELD=` says that no column holds the field."""
    named: dict[str, str] = {}
    for column in columns:
        field, equals, header = (part.strip() for part in column.partition("="))
        if not (field and equals) or field in named:
            raise SheetError(f"--column takes FIELD=HEADER, once for each field, not {column!r}.")
        named[field] = header
    return named

"""Reads a tool's arguments as the model meant them.

Models send objects, numbers and booleans as strings, and fill in options that they do not mean to
set. What still does not fit after this is left as it came, for the request model to refuse.
"""

from typing import Any

from pydantic_core import from_json

from arettic.rules import TASK_TYPES
from arettic.server.field_names import known_as
from arettic.server.http.mcp.schemas import Schema

UNSET_WORDS = ("", "null", "{}", "[]")
# These are never optional, so "null" in one of them is meant as text: a search for that word.
REQUIRED_INPUT_FIELDS = frozenset(
    name for task in TASK_TYPES.values() for name in task.input_schema.get("required", ())
)


def as_meant(arguments: dict[str, Any], schema: Schema) -> dict[str, Any]:
    required = schema.get("required", ())
    fields = {
        name: _typed(value, _field(schema, name))
        for name, value in arguments.items()
        if name in required or not _is_unset(value)
    }
    if "input" in fields and "inputs" in fields:
        # A model that fills in every field sends the one that it does not want with blanks in it.
        if fields["inputs"] == [{}]:
            del fields["inputs"]
        elif fields["input"] == {}:
            del fields["input"]
    return fields


def _field(schema: Schema, name: str) -> Schema:
    """The schema of a field under any of its spellings. That of an unknown field is empty."""
    properties: dict[str, Schema] = schema.get("properties", {})
    return properties.get(name) or properties.get(known_as(name, tuple(properties)) or "", {})


def _is_unset(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in UNSET_WORDS
    return value in (None, {}, [])


def _typed(value: Any, field: Schema) -> Any:
    if (kind := field.get("type")) is None:
        return value
    if isinstance(value, str) and kind != "string":
        try:
            value = from_json(value.lower() if kind == "boolean" else value)
        except ValueError:
            return value
    if kind == "string" and type(value) is int:
        return str(value)
    if kind == "array" and isinstance(value, list):
        return [_typed(item, field["items"]) for item in value]
    if kind == "object" and isinstance(value, dict):
        return {
            name: _typed(one, inner) if _is_list(inner := _field(field, name)) else one
            for name, one in value.items()
            if not _is_padding(name, one)
        }
    return value


def _is_list(field: Schema) -> bool:
    """Of an input's fields only a list needs decoding, as cleaning reads numbers in text."""
    return field.get("type") == "array"


def _is_padding(name: str, value: object) -> bool:
    """Stricter than for an option, as an input is data: Null is somebody's last name."""
    if value in ("null", "{}", "[]"):
        return name not in REQUIRED_INPUT_FIELDS
    return value in (None, "", {}, [])

"""A request model as the flat JSON Schema that every MCP client accepts.

Claude, Gemini, OpenAI and Cursor each reject one of: `$ref`, `anyOf`, a list of types, and an
array without `items`.
"""

from typing import Any

from pydantic import BaseModel

from arettic.rules import TASK_TYPES

Schema = dict[str, Any]

# Defaults are left out because a model that sees one tends to send it.
KEYWORDS = (
    *("type", "description", "enum"),
    *("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"),
)

# One schema serves all task types, and these fields mean something else in each that has them.
SHARED_FIELDS = {
    "n": "How many: results of web_search (1-20), or people of find_people (1-10).",
    "country": "A code or name: where web_search searches from, or find_domain's company is.",
}

# A model that is held to the schema can only write fields that the schema names.
ANY_INPUT: Schema = {
    "type": "object",
    "properties": {
        name: {key: field[key] for key in ("type", "description", "items", "enum") if key in field}
        | ({"description": SHARED_FIELDS[name]} if name in SHARED_FIELDS else {})
        for task in reversed(TASK_TYPES.values())
        for name, field in task.input_schema["properties"].items()
    },
}

# A batch's inputs have the same fields, and a model need not read their descriptions twice.
ANY_INPUT_UNDESCRIBED: Schema = {
    "type": "object",
    "properties": {
        name: {key: value for key, value in field.items() if key != "description"}
        for name, field in ANY_INPUT["properties"].items()
    },
}

ROW_FIELDS = (
    *("company", "domain", "country", "full_name", "first_name", "last_name", "title"),
    *("email", "phone", "linkedin_url", "query", "url"),
)
# A model cannot write a file's bytes, and needs no `columns` for rows whose fields it names.
LEFT_OUT = ("file", "columns")

# The request models leave these open, and the features check them.
NARROWED: dict[str, Schema] = {
    "task_type": {"enum": list(TASK_TYPES)},
    "input": ANY_INPUT,
    "inputs": {"items": ANY_INPUT_UNDESCRIBED},
    "rows": {
        "description": "One object for each lead, with what is known of it.",
        "items": {"type": "object", "properties": {n: {"type": "string"} for n in ROW_FIELDS}},
    },
}


def flat_schema(model: type[BaseModel]) -> Schema:
    schema = model.model_json_schema()
    flat = _flat_object(schema, schema.get("$defs", {}))
    flat["properties"] = {
        name: field | NARROWED.get(name, {}) for name, field in flat["properties"].items()
    }
    return flat


def _flat_object(schema: Schema, definitions: Schema) -> Schema:
    fields = {name: one for name, one in schema["properties"].items() if name not in LEFT_OUT}
    flat: Schema = {
        "type": "object",
        "properties": {name: _flat_field(one, definitions) for name, one in fields.items()},
    }
    return flat | {"required": schema["required"]} if "required" in schema else flat


def _flat_field(field: Schema, definitions: Schema) -> Schema:
    """An option is `X | None` in its model. Here it is `X`, and not required."""
    [kind] = [one for one in field.get("anyOf", [field]) if one.get("type") != "null"]
    merged = kind | field
    flat = {keyword: merged[keyword] for keyword in KEYWORDS if keyword in merged}
    if "$ref" in merged:
        return _flat_object(definitions[merged["$ref"].rpartition("/")[2]], definitions) | flat
    if "items" in merged:
        flat["items"] = _flat_field(merged["items"], definitions)
    return flat

"""The kinds of field that requests are made of, and how a bad one is described."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from arettic.rules.normalize.v1.emails import clean_email
from arettic.server.errors import Code, Refusal
from arettic.server.money import MAX_CREDITS

MAX_PROBLEMS_SHOWN = 10

# Our own words for pydantic's errors, by their type, where its message is meant for a programmer.
_PLAIN_WORDS = {
    "missing": "is required",
    "string_type": "must be text",
    "string_too_short": "must have {min_length} or more characters",
    "string_too_long": "must have at most {max_length:,} characters",
    "string_pattern_mismatch": "must have the form {pattern}",
    "too_short": "must have {min_length:,} or more entries",
    "too_long": "must have at most {max_length:,} entries",
    "decimal_max_places": "must have at most {decimal_places} decimal places",
    **dict.fromkeys(("int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("decimal_parsing", "float_parsing", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "must be true or false"),
    "date_from_datetime_parsing": "must be a day, such as 2027-01-31",
}

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_DIGITS = re.compile(r"\s*-?[0-9]{1,18}\s*")


def _storable(value: object) -> object:
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise ValueError("must not contain NUL or an unpaired surrogate")
    return value


def _one_line(value: str) -> str:
    if _CONTROL.search(value):
        raise ValueError("must be one line, with no control characters")
    return value


def _whole_number(value: object) -> object:
    if isinstance(value, str) and _DIGITS.fullmatch(value):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if type(value) is not int:
        raise ValueError("must be a whole number")
    return value


def as_one_problem(problem: str) -> WrapValidator:
    """For a field with several forms, where pydantic would report a problem for each."""

    def check(value: object, validate: ValidatorFunctionWrapHandler) -> object:
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(problem) from None

    return WrapValidator(check)


def text_up_to(characters: int, *, at_least: int = 1) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=at_least, max_length=characters)


# These go last in an `Annotated`, after the bounds, so that the bounds reach the JSON Schema.
STORABLE = BeforeValidator(_storable)
WHOLE_NUMBER = BeforeValidator(_whole_number)
ANY_CASE = BeforeValidator(lambda value: value.strip().lower() if type(value) is str else value)

Credits = Annotated[int, Field(ge=0, le=MAX_CREDITS), WHOLE_NUMBER]
Identifier = Annotated[str, text_up_to(80), STORABLE]
Name = Annotated[str, text_up_to(80), STORABLE, AfterValidator(_one_line)]
OptionalLabel = Annotated[
    Name | None,
    BeforeValidator(lambda value: value.strip() or None if type(value) is str else value),
]
Note = Annotated[str, text_up_to(2000, at_least=0), STORABLE]
# A person is known by their address in lower case.
Email = Annotated[
    str, text_up_to(400), STORABLE, AfterValidator(lambda text: clean_email(text).lower())
]


class Request(BaseModel):
    """A request's fields. `null` means absent. Unknown ones are dealt with in `field_names`."""

    # A process uses few of the many kinds of request, so each builds its validator when first used.
    model_config = ConfigDict(defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            raise ValueError("must be a JSON object")
        return {name: value for name, value in fields.items() if value is not None}


class AnEmail(Request):
    email: Email


class AName(Request):
    name: Name


class ANote(Request):
    note: Note = ""


Model = TypeVar("Model", bound=BaseModel)


def parse(model: type[Model], fields: object) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def invalid_fields(errors: Iterable[Mapping[str, Any]]) -> Refusal:
    """Turns pydantic's errors into a refusal. It names each field, and quotes no value."""
    return invalid_input([_describe(error) for error in errors])


def invalid_input(problems: Sequence[str]) -> Refusal:
    message = "; ".join(problem.rstrip(".") for problem in problems[:MAX_PROBLEMS_SHOWN])
    if len(problems) > MAX_PROBLEMS_SHOWN:
        message += f"; and {len(problems) - MAX_PROBLEMS_SHOWN} more"
    shown = problems[:MAX_PROBLEMS_SHOWN]
    return Refusal(Code.invalid_input, f"{message}. Nothing was charged.", problems=shown)


def _describe(error: Mapping[str, Any]) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    words = _PLAIN_WORDS.get(error["type"])
    problem = words.format_map(error.get("ctx", {})) if words else error["msg"]
    problem = problem.removeprefix("Value error, ").replace("Input should", "must")
    field = path.removeprefix(".").encode(errors="replace").decode()[:100]
    return f"{field or 'body'}: {problem}"

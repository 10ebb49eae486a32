"""What the v2 input models are made of."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from arettic.rules.normalize.v1 import fields as v1
from arettic.rules.normalize.v2.countries import clean_country
from arettic.rules.normalize.v2.names import clean_first_name, clean_last_name, read_name
from arettic.rules.normalize.v2.sites import clean_domain

Country = Annotated[str, BeforeValidator(clean_country)]
Domain = Annotated[str, BeforeValidator(clean_domain)]

_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
NAME_CLEANERS: dict[str, Callable[[object], object]] = {
    "first_name": clean_first_name,
    "last_name": clean_last_name,
    "full_name": read_name,
}


def is_clean(cleaner: Callable[[object], object], value: object) -> bool:
    try:
        cleaner(value)
    except ValueError:
        return False
    return True


def _listed_name(value: object) -> str:
    # A clean name has no comma, so this form can be split again without reading it twice.
    first, last = read_name(value)
    return f"{last},{first}"


def _true_or_absent(value: object) -> bool | None:
    """False is the default, so it is left out and the input keeps the hash that it had."""
    word = str(value).strip().lower() if isinstance(value, str) or value in (0, 1) else ""
    if word not in _YES_OR_NO:
        raise ValueError("must be true or false")
    return _YES_OR_NO[word] or None


class NamedInput(v1.NamedInput):
    first_name: Annotated[str, BeforeValidator(clean_first_name)] | None = Field(
        None, description="The person's first name."
    )
    last_name: Annotated[str, BeforeValidator(clean_last_name)] | None = Field(
        None, description="The person's last name."
    )
    full_name: Annotated[str, BeforeValidator(_listed_name)] | None = Field(
        None, description="The whole name, in place of first_name and last_name."
    )

    @classmethod
    def given(cls, fields: dict[str, object]) -> dict[str, object]:
        """A whole name that can be read stands in for a part that cannot."""
        if fields.get("full_name") is not None:
            parts = ("first_name", "last_name")
            bad = [n for n in parts if fields.get(n) and not is_clean(NAME_CLEANERS[n], fields[n])]
            if bad and is_clean(read_name, fields["full_name"]):
                fields = fields | dict.fromkeys(bad)
        return super().given(fields)

    def cleaned(self) -> dict[str, Any]:
        fields = v1.Input.cleaned(self)
        if "full_name" not in fields:
            return fields
        last, first = fields.pop("full_name").split(",")
        return {"first_name": first, "last_name": last} | fields


class CountryInput(v1.Input):
    @classmethod
    def given(cls, fields: dict[str, object]) -> dict[str, object]:
        # In any other field NA is a placeholder. Here it is Namibia.
        return super().given(fields) | ({"country": "NA"} if fields.get("country") == "NA" else {})


class CatchAllInput(v1.Input):
    accept_catch_all: Annotated[bool | None, BeforeValidator(_true_or_absent)] = Field(
        None, description="Take an address at a catch-all domain, at half the price."
    )

    @classmethod
    def given(cls, fields: dict[str, object]) -> dict[str, object]:
        # In any other field the text "true" is a placeholder.
        flag = fields.get("accept_catch_all")
        is_word = isinstance(flag, str) and flag.strip().lower() in _YES_OR_NO
        return super().given(fields) | ({"accept_catch_all": flag} if is_word else {})

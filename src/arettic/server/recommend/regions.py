"""A region, as callers write it."""

from typing import Annotated

from pydantic import AfterValidator, Field

from arettic.rules.normalize.v1.text import tidy
from arettic.rules.normalize.v2.countries import COUNTRIES
from arettic.server.catalog.tool import GLOBAL
from arettic.server.fields import Identifier


def _region(text: str) -> str:
    code = tidy(text).upper()
    code = "GB" if code == "UK" else code
    if code != GLOBAL and code not in COUNTRIES:
        raise ValueError(f"must be {GLOBAL} or a two-letter country code of ISO 3166, such as US")
    return code


Region = Annotated[
    Identifier,
    AfterValidator(_region),
    Field(description="An ISO country code, such as US, for scores measured there. Or GLOBAL."),
]

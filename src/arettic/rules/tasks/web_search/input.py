"""The input of web_search as it is cleaned today."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from arettic.rules.normalize.v1.text import clean_text
from arettic.rules.normalize.v2.dates import clean_date
from arettic.rules.normalize.v2.fields import Country, CountryInput
from arettic.rules.normalize.v2.sites import clean_domain
from arettic.rules.tasks.web_search import v1

MAX_DOMAINS = 300
MAX_TYPED_DOMAINS_LENGTH = 20_000
MAX_WORD_LENGTH = 64


def is_within(host: str, domains: list[str]) -> bool:
    """Whether a host is one of these domains, or under one."""
    return f".{host}".endswith(tuple(f".{domain}" for domain in domains))


def _clean_domains(value: object) -> list[str] | None:
    """Sorted, so that the order they were typed in makes no difference. No domains is no filter."""
    if isinstance(value, str):
        text = clean_text(value, limit=MAX_TYPED_DOMAINS_LENGTH, multiline=True)
        value = re.findall(r"[^\s,;]+", text)
    if not isinstance(value, list) or len(value) > MAX_DOMAINS:
        raise ValueError(f"must be a list of at most {MAX_DOMAINS} domains")
    domains = set()
    for place, one in enumerate(value, start=1):
        try:
            domains.add(clean_domain(one.removeprefix("*.") if isinstance(one, str) else one))
        except ValueError as problem:
            raise ValueError(f"entry {place} {problem}") from None
    return sorted(domains) or None


def _clean_topic(value: object) -> str | None:
    """A general search is the default, so it is left out and the input keeps its hash."""
    topic = clean_text(value, limit=MAX_WORD_LENGTH).lower()
    if topic not in ("general", "news"):
        raise ValueError("must be general or news")
    return None if topic == "general" else topic


Domains = Annotated[list[str] | None, BeforeValidator(_clean_domains)]
Date = Annotated[str, BeforeValidator(clean_date)]


class WebSearchInput(CountryInput, v1.WebSearchInput):
    include_domains: Domains = Field(None, description="Only these sites, with their subdomains.")
    exclude_domains: Domains = Field(None, description="Not these sites, nor their subdomains.")
    published_after: Date | None = Field(None, description="The earliest day, as YYYY-MM-DD.")
    published_before: Date | None = Field(None, description="The latest day, as YYYY-MM-DD.")
    country: Country | None = Field(None, description="The country to search from, such as DE.")
    topic: Annotated[Literal["general", "news"] | None, BeforeValidator(_clean_topic)] = Field(
        None, description="general (the default) or news."
    )

    @field_validator("exclude_domains")
    @classmethod
    def _leaves_a_site(cls, excluded: list[str] | None, info: ValidationInfo) -> list[str] | None:
        included = info.data.get("include_domains")
        if included and excluded and all(is_within(domain, excluded) for domain in included):
            raise ValueError("must not exclude all of include_domains")
        return excluded

    @field_validator("published_before")
    @classmethod
    def _leaves_a_day(cls, before: str, info: ValidationInfo) -> str:
        if before < (info.data.get("published_after") or before):
            raise ValueError("must not be earlier than published_after")
        return before

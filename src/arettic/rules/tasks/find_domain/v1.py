"""The first pass rule of find_domain, with the input as it was released."""

import re
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from arettic.rules.base import Json, PassRule, Verdict, decided
from arettic.rules.normalize.v1.domains import registered_domain, vendor_domain
from arettic.rules.normalize.v1.text import (
    clean_text,
    is_placeholder,
    tidy,
    vendor_text,
    words,
)
from arettic.rules.normalize.v2.companies import brand_of, company_words, same_company_name
from arettic.rules.normalize.v2.fields import Country, CountryInput, is_clean
from arettic.rules.normalize.v2.sites import clean_domain, is_shared_site
from arettic.rules.normalize.v2.typed_names import unescaped

MAX_COMPANY_LENGTH = 200

_TAG = re.compile(r"</?[a-z][^<>]*>", re.I)
_SYMBOLS = re.compile("[®™©\ufe0f\u2600-\u27bf\U0001f000-\U0001faff]")
_QUOTED = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')
_ASIDE = re.compile(r"\([^()]*\)")
# What lists say in the company column of someone who has none.
_NO_COMPANY = frozenset({
    "confidential", "freelance", "freelancer", "retired", "self employed", "selfemployed",
    "stealth", "stealth mode", "stealth startup", "unemployed",
})  # fmt: skip


def clean_company(value: object) -> str:
    if type(value) is int:
        # A spreadsheet stores a name such as 1688 as a number.
        value = str(value) if abs(value) < 10**12 else None
    name, before = clean_text(value, limit=MAX_COMPANY_LENGTH, multiline=True), None
    # Taking off one thing can uncover another, and a clean name must clean to itself.
    while name != before:
        before = name
        name = unescaped(name)
        name = tidy(_SYMBOLS.sub("", _TAG.sub(" ", name))).strip(",;| ")
        name = quoted[1] if (quoted := _QUOTED.fullmatch(name)) else name
    if re.match(r"https?://|www\.|\S+@\S+\.\w+$", name, re.I):
        raise ValueError("must be a company's name, not a web or email address")
    if not words(name) or is_placeholder(name) or " ".join(words(name)) in _NO_COMPANY:
        raise ValueError("must be a company's name, such as Acme Inc")
    return clean_text(name, limit=MAX_COMPANY_LENGTH)


class FindDomainInput(CountryInput):
    company: Annotated[str, BeforeValidator(clean_company)] = Field(
        description="The company's name, such as Acme Inc."
    )
    country: Country | None = Field(
        None, description="The company's country, to choose among companies of one name."
    )


class FindDomainResult(BaseModel):
    domain: str | None = Field(description="The domain of the company's own site.")
    name: str | None = Field(description="The company's name, as the provider has it.")


class FindDomainV1(PassRule):
    version = "v1"
    passes_if = (
        "The name fits the one asked for, legal forms aside, and the domain is not someone "
        "else's directory, social or webmail site."
    )
    input_model = FindDomainInput
    result_model = FindDomainResult
    taken_on_trust = "that the domain is that of the company named"

    def judge(self, input: Json, vendor_result: Json) -> Verdict:
        site = vendor_result.get("domain")
        domain, name = vendor_domain(site), vendor_text(vendor_result.get("name"))
        result = {"domain": domain, "name": name}
        if not domain or not name:
            lacking = "missing:name" if domain else "missing:domain" if name else "no_result"
            return decided(result, lacking)
        if not names_agree(input["company"], name):
            return decided(result, "mismatch:name")
        is_page_elsewhere = not is_clean(clean_domain, site)
        if is_page_elsewhere or (is_shared_site(domain) and not _runs(input["company"], domain)):
            return decided(result, "shared_site")
        return decided(result, None)


def names_agree(asked: str, found: str) -> bool:
    """Either name may have an aside, as in `Acme (UK)`."""
    return same_company_name(asked, found) or same_company_name(
        tidy(_ASIDE.sub(" ", asked)), tidy(_ASIDE.sub(" ", found))
    )


def _runs(company: str, domain: str) -> bool:
    """Whether this is the company behind a shared site, as GitHub is behind github.com."""
    brands = (brand_of(domain), "".join(words(domain)))
    return domain == registered_domain(domain) and "".join(company_words(company)) in brands

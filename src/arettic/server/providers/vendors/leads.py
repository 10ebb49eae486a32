"""What the adapters that find domains and people do alike."""

import re
from collections.abc import Iterable
from typing import Any

from arettic.rules import TASK_TYPES
from arettic.rules.base import Json
from arettic.rules.normalize.v1.domains import region_of, same_site, vendor_domain
from arettic.rules.normalize.v2.companies import brand_of, company_words, same_company
from arettic.rules.normalize.v2.countries import country_code
from arettic.rules.tasks.find_people.titles_v1.fit import Role
from arettic.rules.tasks.find_people.titles_v1.vocabulary import FUNCTIONS

MAX_CANDIDATES = 20
MAX_TITLES = 12

_ALTERNATIVES = re.compile(r" or |[;|/,]", re.I)
_NOT_WANTED = re.compile(r"\b(?:not|except|excluding|without)\b.*|(?: at |@).*", re.I)
_USUAL_TITLES = ("head of {}", "vp {}", "vice president {}", "{} director", "{} manager")
_CHIEFS = ("ceo", "cfo", "cto", "coo", "cmo", "cio", "ciso", "chief revenue officer")


def best_company(input: Json, candidates: Iterable[Json]) -> Json | None:
    """The one candidate that is the company asked for. Each has `domain`, `name` and `country`.

    Where two companies fit equally well there is no answer, since a guess would be charged for.
    """
    fitting = []
    for _, candidate in zip(range(MAX_CANDIDATES), candidates, strict=False):
        verdict = TASK_TYPES["find_domain"].check(input, candidate)
        if verdict.status == "passed" and verdict.result:
            country = country_code(candidate.get("country"))
            fitting.append((_closeness(input, verdict.result, country), verdict.result))
    if not fitting:
        return None
    closest = max(closeness for closeness, _ in fitting)
    best, *rivals = (found for closeness, found in fitting if closeness == closest)
    return best if all(same_company(best["domain"], one["domain"]) for one in rivals) else None


def _closeness(input: Json, found: Json, country: str | None) -> tuple[bool, bool, bool]:
    asked = company_words(input["company"])
    return (
        "country" in input and input["country"] in (country, region_of(found["domain"])),
        company_words(found["name"]) == asked,
        brand_of(found["domain"]) == "".join(asked),
    )


def titles_to_search(input: Json) -> list[str]:
    """The role as typed, and the usual titles that fit it. Vendors match only on the words."""
    role = Role.read(input["role"])
    parts = [part.strip() for part in _ALTERNATIVES.split(_NOT_WANTED.sub("", input["role"]))]
    functions = sorted({one for job in role.wanted for one in job.concepts & FUNCTIONS} - {"top"})
    usual = [title.format(one.replace("_", " ")) for one in functions for title in _USUAL_TITLES]
    fitting = [one for one in (*parts, *usual, *_CHIEFS) if role.fits(one, domain=input["domain"])]
    # A role such as "Director, Sales" fits none of its own parts.
    titles = fitting or [" ".join(parts)]
    return list(dict.fromkeys(title.lower() for title in titles))[:MAX_TITLES]


def people_answer(people: list[Json]) -> Json | None:
    return {"people": people} if people else None


def works_elsewhere(input: Json, *company_domains: Any) -> bool:
    """Whether a look-up by name and domain matched someone who works at another company.

    Vendors match past employers too, and a namesake cannot be told from someone who has moved.
    """
    if "email" in input or "linkedin_url" in input:
        return False
    domains = [domain for one in company_domains if (domain := vendor_domain(one))]
    return bool(domains) and not any(same_site(input["domain"], domain) for domain in domains)

"""Apollo: https://docs.apollo.io

Answers hold the key owner's own CRM records too, so only named fields are copied.
"""

import asyncio
import re
from typing import Any

from arettic.rules.normalize.v1.text import vendor_text
from arettic.rules.tasks.find_people.titles_v1.fit import Role
from arettic.server.providers.adapter import (
    AccountStatus,
    Adapter,
    Http,
    Json,
    Problem,
    Response,
    Vendor,
    credits_left,
    dig,
    entries,
    number,
    word,
)
from arettic.server.providers.vendors.common import TRIAL_NOBODY
from arettic.server.providers.vendors.leads import (
    best_company,
    people_answer,
    titles_to_search,
    works_elsewhere,
)

PEOPLE_A_SEARCH = 50
POLL_SECONDS = 2
MAX_POLL_SECONDS = 10

_PERSON_FIELDS = ("email", "linkedin_url", "first_name", "last_name", "domain")


def _body(response: Response) -> Any:
    # A 422 is an empty account or a missing parameter, never a miss.
    if response.status == 422:
        is_empty = "credits_exhausted" in word(response.body, "error_details", "code")
        is_empty = is_empty or "insufficient credits" in word(response.body, "error")
        raise response.failure(Problem.no_credit if is_empty else Problem.bad_request)
    return response.record()


async def enrich_company(http: Http, input: Json) -> Json | None:
    response = await http.get("/api/v1/organizations/enrich", {"domain": input["domain"]})
    if not (company := dig(_body(response), "organization")):
        return None
    return {
        "name": dig(company, "name"),
        "domain": _domain(company),
        "description": dig(company, "short_description"),
        "industry": dig(company, "industry"),
        "employee_count": dig(company, "estimated_num_employees"),
        "country": dig(company, "country"),
        "linkedin_url": dig(company, "linkedin_url"),
    }


async def _match(http: Http, input: Json, **options: bool) -> Any:
    """The answer about one person, or None if the match works at another company."""
    query = {name: input[name] for name in _PERSON_FIELDS if name in input}
    body = _body(await http.post("/api/v1/people/match", query | options))
    return None if works_elsewhere(input, _domain(dig(body, "person", "organization"))) else body


def _profile(person: Json) -> Json:
    return {
        "full_name": person.get("name"),
        "title": person.get("title"),
        "linkedin_url": person.get("linkedin_url"),
        "company": dig(person, "organization", "name"),
        "company_domain": _domain(person.get("organization")),
    }


async def enrich_person(http: Http, input: Json) -> Json | None:
    body = await _match(http, input)
    person = dig(body, "person")
    confidence = word(person, "match_confidence") or word(body, "match_confidence")
    # A miss can be a stub that echoes the input. A title is something that we did not send.
    if not word(person, "title") or confidence in ("none", "low"):
        return None
    places = [person[part] for part in ("city", "state", "country") if word(person, part)]
    return _profile(person) | {"location": ", ".join(places)}


async def find_domain(http: Http, input: Json) -> Json | None:
    request = {"q_organization_name": input["company"], "per_page": 10}
    body = _body(await http.post("/api/v1/mixed_companies/search", request))
    # Companies that the key's owner has saved come as `accounts`.
    companies = entries(body, "organizations") + entries(body, "accounts")
    found = (
        {"domain": _domain(one), "name": one.get("name"), "country": one.get("country")}
        for one in companies
    )
    return best_company(input, found)


async def find_people(http: Http, input: Json) -> Json | None:
    request = {
        "q_organization_domains_list": [input["domain"]],
        "person_titles": titles_to_search(input),
        "per_page": PEOPLE_A_SEARCH,
    }
    body = _body(await http.post("/api/v1/mixed_people/api_search", request))
    # The search is free and masks last names. Each match is billed, so titles are tested first.
    role = Role.read(input["role"])
    chosen = [
        {"id": one["id"]}
        for one in entries(body, "people")[:PEOPLE_A_SEARCH]
        if word(one, "id")
        and role.fits(vendor_text(one.get("title")) or "", domain=input["domain"])
    ][: input["n"]]
    if not chosen:
        return None
    body = _body(await http.post("/api/v1/people/bulk_match", {"details": chosen}))
    # The search matches former employers too, and the match names today's, if there is one.
    people = [
        _profile(one) | {"is_current": bool(one.get("organization"))}
        for one in entries(body, "matches")
    ]
    return people_answer(people)


async def find_phone(http: Http, input: Json) -> Json | None:
    body = await _match(http, input, reveal_phone_number=True, poll_only=True)
    person, request_id = dig(body, "person"), str(dig(body, "request_id"))
    if not word(person, "name") or not re.fullmatch("-?[0-9]{1,20}", request_id):
        return None
    numbers = [
        one
        for found in entries(await _revealed(http, request_id), "webhook_result", "people")
        for one in entries(found, "phone_numbers")
        # The other types include the company's switchboard.
        if word(one, "type_cd") in ("mobile", "work_direct")
        and word(one, "status_cd") != "invalid_number"
    ]
    if not numbers:
        return None
    best = min(numbers, key=lambda one: word(one, "type_cd") != "mobile")
    phone = {"phone": best.get("sanitized_number"), "type": best["type_cd"]}
    return _profile(person) | phone | {"email": person.get("email")}


async def _revealed(http: Http, request_id: str) -> Any:
    """Asks until the numbers are ready. The call's own timeout ends the wait."""
    while True:
        response = await http.get(f"/api/v1/webhook_result/{request_id}")
        if word(response.body, "error_code") != "result_pending":
            return _body(response)
        asked = number(response.body, "retry_after_seconds")
        await asyncio.sleep(POLL_SECONDS if asked is None else min(asked, MAX_POLL_SECONDS))


def _domain(company: Any) -> Any:
    return dig(company, "primary_domain") or dig(company, "website_url")


async def check(http: Http) -> AccountStatus:
    # A miss is free, and shows that the key is scoped to enrichment, which the balance does not.
    response = await http.post("/api/v1/people/match", {"email": TRIAL_NOBODY})
    if _body(response) is None:
        raise response.failure()
    # A good key may lack the scope for this, and then the balance is just not known.
    usage = await http.post("/api/v1/usage_stats/credit_usage_stats", {})
    return credits_left(usage, number(usage.body, "credit_usage_stats", "lead_credit", "left_over"))


VENDOR = Vendor(
    id="apollo",
    name="Apollo",
    origin="https://api.apollo.io",
    headers={"x-api-key": "{key}"},
    requests_per_second=50 / 60,
    adapters=(
        Adapter("enrich_company", enrich_company, default_price=38, billed="hits"),
        Adapter("enrich_person", enrich_person, default_price=38, billed="hits"),
        Adapter("find_domain", find_domain, default_price=38, billed="hits"),
        Adapter("find_people", find_people, default_price=113, billed="hits", people_in_price=3),
        # The match is billed even where it has no number, and a mobile is eight credits more.
        Adapter("find_phone", find_phone, default_price=338, billed="every_call"),
    ),
    check=check,
)

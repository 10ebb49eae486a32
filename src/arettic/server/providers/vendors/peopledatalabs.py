"""People Data Labs, API v5: https://docs.peopledatalabs.com"""

import time
from contextlib import suppress
from datetime import UTC, datetime

from arettic.server.providers.adapter import (
    AccountStatus,
    Adapter,
    Http,
    Json,
    Response,
    Vendor,
    dig,
    entries,
    number,
    word,
)
from arettic.server.providers.vendors.common import TRIAL_NOBODY, renamed
from arettic.server.providers.vendors.leads import people_answer, titles_to_search, works_elsewhere

# The scale is logarithmic, and the default of 2 buys weak matches.
MIN_LIKELIHOOD = 6
# A name with a company scores lower, even when the match is right. The employer and the name in
# such an answer are checked afterwards.
MIN_LIKELIHOOD_OF_A_NAME = 3

_PERSON_PARAMETERS = {
    "email": "email",
    "linkedin_url": "profile",
    "first_name": "first_name",
    "last_name": "last_name",
    "domain": "company",
}


async def _enrich(http: Http, kind: str, query: Json) -> Response:
    return _unless_throttled(await http.get(f"/v5/{kind}/enrich", query | {"titlecase": "true"}))


def _unless_throttled(response: Response) -> Response:
    if response.status == 429:
        raise response.failure(retry_after=_seconds_until_reset(response))
    return response


def _seconds_until_reset(response: Response) -> float | None:
    """There is no Retry-After, only the UTC time at which the minute's count starts again."""
    with suppress(ValueError):
        reset = datetime.fromisoformat(response.headers.get("x-ratelimit-reset", ""))
        return max(0, reset.replace(tzinfo=UTC).timestamp() - time.time())
    return None


async def enrich_company(http: Http, input: Json) -> Json | None:
    response = await _enrich(http, "company", {"website": input["domain"], "required": "name"})
    if not (company := response.record()):
        return None
    return {
        "name": dig(company, "display_name") or dig(company, "name"),
        "domain": dig(company, "website"),
        "description": dig(company, "summary"),
        "industry": dig(company, "industry"),
        "employee_count": dig(company, "employee_count"),
        "employee_range": dig(company, "size"),
        "country": dig(company, "location", "country"),
        "linkedin_url": dig(company, "linkedin_url"),
    }


async def _person(http: Http, input: Json, *, required: str) -> Json | None:
    query = renamed(input, _PERSON_PARAMETERS)
    by_name = "email" not in input and "linkedin_url" not in input
    query["min_likelihood"] = MIN_LIKELIHOOD_OF_A_NAME if by_name else MIN_LIKELIHOOD
    # A record that could not pass the check becomes a miss, which is not billed.
    query["required"] = required
    person = dig((await _enrich(http, "person", query)).record(), "data")
    if not person or not isinstance(person, dict):
        return None
    return None if works_elsewhere(input, person.get("job_company_website")) else person


def _profile(person: Json) -> Json:
    return {
        "full_name": person.get("full_name"),
        "title": person.get("job_title"),
        "linkedin_url": person.get("linkedin_url"),
        "company": person.get("job_company_name"),
        "company_domain": person.get("job_company_website"),
    }


async def enrich_person(http: Http, input: Json) -> Json | None:
    person = await _person(http, input, required="full_name AND job_title AND job_company_name")
    if person is None:
        return None
    # On the free plan, `location_name` is only true or false.
    place = "location_name" if word(person, "location_name") else "location_country"
    return _profile(person) | {"location": person.get(place)}


async def find_phone(http: Http, input: Json) -> Json | None:
    person = await _person(http, input, required="mobile_phone")
    # On the free plan, `mobile_phone` is only true or false.
    if person is None or not word(person, "mobile_phone"):
        return None
    phone = {"phone": person["mobile_phone"], "type": "mobile"}
    return _profile(person) | phone | {"email": person.get("work_email")}


async def find_domain(http: Http, input: Json) -> Json | None:
    # The free /v5/company/clean takes only 10 requests a minute, which is too few for a list.
    query = {"name": input["company"], "required": "website"}
    if "country" in input:
        query["country"] = _country_name(input["country"])
    if not (company := (await _enrich(http, "company", query)).record()):
        return None
    name = dig(company, "display_name") or dig(company, "name")
    return {"domain": dig(company, "website"), "name": name}


def _country_name(code: str) -> str:
    """The vendor's records name a country in lower-case English, and never by its code."""
    import pycountry

    country = pycountry.countries.get(alpha_2=code)
    return str(getattr(country, "common_name", getattr(country, "name", code))).lower()


async def find_people(http: Http, input: Json) -> Json | None:
    titles = [{"match_phrase": {"job_title.text": title}} for title in titles_to_search(input)]
    must = [{"term": {"job_company_website": input["domain"]}}, {"bool": {"should": titles}}]
    # Each record is billed, so no more are asked for than are wanted.
    request = {"query": {"bool": {"must": must}}, "size": input["n"], "titlecase": True}
    body = _unless_throttled(await http.post("/v5/person/search", request)).record()
    return people_answer([_profile(one) for one in entries(body, "data")])


async def check(http: Http) -> AccountStatus:
    response = await _enrich(
        http, "person", {"email": TRIAL_NOBODY, "min_likelihood": MIN_LIKELIHOOD}
    )
    # The API's own 404 repeats its status in the body, which one from a wrong address does not.
    if dig(response.body, "status") != 404:
        response.success()
    return AccountStatus(number(response.headers.get("x-totallimit-remaining")))


VENDOR = Vendor(
    id="peopledatalabs",
    name="People Data Labs",
    origin="https://api.peopledatalabs.com",
    headers={"X-Api-Key": "{key}"},
    requests_per_second=100 / 60,
    adapters=(
        Adapter("enrich_company", enrich_company, default_price=150, billed="hits"),
        Adapter("enrich_person", enrich_person, default_price=420, billed="hits"),
        Adapter("find_domain", find_domain, default_price=150, billed="hits"),
        Adapter("find_people", find_people, default_price=1260, billed="hits", people_in_price=3),
        Adapter("find_phone", find_phone, default_price=420, billed="hits"),
    ),
    check=check,
)

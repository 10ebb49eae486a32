"""Prospeo: https://prospeo.io/api-docs"""

from typing import Any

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
from arettic.server.providers.vendors.common import renamed
from arettic.server.providers.vendors.leads import people_answer, titles_to_search, works_elsewhere

# The error code tells what happened. Most of them, and a miss, come with HTTP 400.
_PROBLEMS = {
    "insufficient_credits": Problem.no_credit,
    "invalid_api_key": Problem.bad_key,
    "account_restricted": Problem.forbidden,
    "invalid_request": Problem.bad_request,
    "rate_limited": Problem.too_fast,
    "rate_limit_exceeded": Problem.too_fast,
    "internal_error": Problem.outage,
}
_MISSES = {"no_match", "no_results", "invalid_datapoints"}
_PERSON_FIELDS = {
    "email": "email",
    "linkedin_url": "linkedin_url",
    "first_name": "first_name",
    "last_name": "last_name",
    "domain": "company_website",
}


def _raise_on_error(response: Response) -> None:
    code = word(response.body, "error_code")
    if code or dig(response.body, "error") is True:
        raise response.failure(_PROBLEMS.get(code))


async def _post(http: Http, path: str, request: Json) -> Any:
    """The answer, or None for a miss."""
    response = await http.post(path, request)
    if word(response.body, "error_code") in _MISSES:
        return None
    _raise_on_error(response)
    return response.record()


async def find_email(http: Http, input: Json) -> Json | None:
    person = renamed(input, _PERSON_FIELDS)
    # Without `only_verified_email`, a match that has no address would be billed.
    body = await _post(http, "/enrich-person", {"only_verified_email": True, "data": person})
    found = dig(body, "person", "email")
    # An address that is not revealed is a masked preview.
    if dig(found, "revealed") is False or not dig(found, "email"):
        return None
    if works_elsewhere(input, *_websites(dig(body, "company"))):
        return None
    return {"email": found["email"]}


async def find_phone(http: Http, input: Json) -> Json | None:
    request = {"only_verified_mobile": True, "data": renamed(input, _PERSON_FIELDS)}
    body = await _post(http, "/enrich-person", request)
    person, company = dig(body, "person"), dig(body, "company")
    mobile = dig(person, "mobile")
    if dig(mobile, "revealed") is not True or works_elsewhere(input, *_websites(company)):
        return None
    return {
        "phone": mobile.get("mobile_international") or mobile.get("mobile"),
        "type": "mobile",
        "country": mobile.get("mobile_country_code"),
        "full_name": person.get("full_name"),
        "email": dig(person, "email", "email"),
        "linkedin_url": person.get("linkedin_url"),
        "company": dig(company, "name"),
    }


async def find_domain(http: Http, input: Json) -> Json | None:
    body = await _post(http, "/enrich-company", {"data": {"company_name": input["company"]}})
    if not (company := dig(body, "company")):
        return None
    return {
        "domain": dig(company, "domain") or dig(company, "website"),
        "name": dig(company, "name"),
    }


async def find_people(http: Http, input: Json) -> Json | None:
    filters = {
        "company": {"websites": {"include": [input["domain"]]}},
        "person_job_title": {"include": titles_to_search(input)},
    }
    body = await _post(http, "/search-person", {"page": 1, "filters": filters})
    people = [
        {
            "full_name": dig(one, "person", "full_name"),
            "title": dig(one, "person", "current_job_title"),
            "linkedin_url": dig(one, "person", "linkedin_url"),
            "is_current": not works_elsewhere(input, *_websites(one.get("company"))),
        }
        for one in entries(body, "results")
    ]
    return people_answer(people)


def _websites(company: Any) -> list[Any]:
    others = dig(company, "other_websites")
    main = [dig(company, "domain"), dig(company, "website")]
    return main + others if isinstance(others, list) else main


async def check(http: Http) -> AccountStatus:
    response = await http.get("/account-information")
    _raise_on_error(response)
    left = number(response.success(), "response", "remaining_credits")
    return credits_left(response, left)


VENDOR = Vendor(
    id="prospeo",
    name="Prospeo",
    origin="https://api.prospeo.io",
    headers={"X-KEY": "{key}"},
    requests_per_second=2,
    adapters=(
        Adapter("find_email", find_email, default_price=59, billed="hits"),
        Adapter("find_domain", find_domain, default_price=59, billed="hits"),
        Adapter("find_people", find_people, default_price=59, billed="hits"),
        # A number is ten of Prospeo's credits.
        Adapter("find_phone", find_phone, default_price=585, billed="hits"),
    ),
    check=check,
)

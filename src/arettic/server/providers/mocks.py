"""The tools of test mode. The input alone decides the outcome, and no vendor is called."""

import re
from urllib.parse import urlsplit

from anyascii import anyascii

from arettic.rules.base import Json
from arettic.rules.normalize.v1.domains import company_of
from arettic.rules.normalize.v1.text import words
from arettic.rules.normalize.v2.companies import company_words
from arettic.server.providers.filters import ALL_FILTERS
from arettic.server.providers.problems import Problem
from arettic.server.providers.spec import Reply, ToolSpec, tool_id, tool_name
from arettic.server.providers.vendors.leads import titles_to_search

PROVIDER = "mock"
# Two parts of this length, and the dot between them, fit in an address's 64 characters.
MAX_NAME_PART = 31

_FAILURES = {
    "notfound": Reply(),
    "error": Reply(problem=Problem.outage),
    "timeout": Reply(problem=Problem.timeout),
}
_VERDICTS = {"unknown": "unknown", "catchall": "catch_all", "invalid": "invalid"}
_STAFF = (
    "Emily Carter", "Mira Holt", "José Álvarez", "Wei Zhang", "Priya Nair", "Robert Lane",
    "Anne Dubois", "Łukasz Nowak", "Tariq Haddad", "Keiko Sato",
)  # fmt: skip
_SOME_DAY = "2026-01-15"
_PAGE = """\
# A sample page

This text comes from the mock page reader, which answers in test mode without fetching anything.
A live key would get the main text of the page here, as Markdown, with its menus and footers left
out.

## What stays the same

The answer has the fields of a live one and has passed the same check, so code that works on this
page will work on a real one.
"""


def call(task_type: str, input: Json) -> Reply:
    trigger = _trigger(input).casefold()
    vendor_result, _ = _MOCKS[task_type]
    return _FAILURES.get(trigger) or Reply(vendor_result(input, trigger))


def _trigger(input: Json) -> str:
    if email := input.get("email"):
        return str(email).rpartition("@")[0]
    if first_name := input.get("first_name"):
        return str(first_name)
    if query := input.get("query"):
        return str(next(iter(query.split()), ""))
    if company := input.get("company"):
        return words(company)[0]
    host = input.get("domain") or urlsplit(input.get("url") or input["linkedin_url"]).hostname
    return str(host).removeprefix("www.").partition(".")[0]


def _slug(name: str) -> str:
    return re.sub("[^a-z0-9]", "", anyascii(name).lower())[:MAX_NAME_PART] or "x"


def _company_name(domain: str) -> str:
    return f"{domain.partition('.')[0].title()} Inc."


def _find_email(input: Json, trigger: str) -> Json:
    return {
        "email": f"{_slug(input['first_name'])}.{_slug(input['last_name'])}@{input['domain']}",
        "verification_status": _VERDICTS.get(trigger, "valid"),
    }


def _verify_email(input: Json, trigger: str) -> Json:
    return {"email": input["email"], "status": _VERDICTS.get(trigger, "valid")}


def _enrich_company(input: Json, trigger: str) -> Json:
    domain = input["domain"]
    known = {"name": _company_name(domain), "domain": domain}
    if trigger == "partial":
        return known
    return known | {
        "description": "A made-up company that answers in test mode.",
        "industry": "Software",
        "employee_count": 120,
        "employee_range": "51-200",
        "country": "United States",
        "linkedin_url": f"https://www.linkedin.com/company/{_slug(domain.partition('.')[0])}",
    }


def _enrich_person(input: Json, trigger: str) -> Json:
    first, last = input.get("first_name") or "Emily", input.get("last_name") or "Carter"
    domain = input.get("domain") or (input.get("email") or "example.com").rpartition("@")[2]
    if input.keys() == {"email"} and company_of(domain) is None:
        # Webmail names no company, so only a name that fits the address can pass.
        first, last = trigger.replace(".", " ").title(), ""
    profile = f"https://www.linkedin.com/in/{_slug(first)}-{_slug(last)}"
    return {
        "full_name": f"{first} {last}",
        "title": None if trigger == "partial" else "Head of Operations",
        "company": _company_name(domain),
        "company_domain": domain,
        "location": "Austin, Texas, United States",
        "linkedin_url": input.get("linkedin_url") or profile,
    }


def _web_search(input: Json, trigger: str) -> Json:
    found = 2 if trigger == "partial" else input["n"]
    excluded = input.get("exclude_domains", ())
    sites = input.get("include_domains") or ("example.com", "example.org", "example.net")
    site = next((site for site in sites if site not in excluded), sites[0])
    return {
        "results": [
            {
                "url": f"https://{site}/results/{rank}",
                "title": f"Result {rank} for {input['query']}",
                "snippet": "A made-up result that answers in test mode.",
                "published": _day_within(input),
            }
            for rank in range(1, found + 1)
        ]
    }


def _day_within(input: Json) -> str | None:
    if after := input.get("published_after"):
        return str(after)
    before = input.get("published_before")
    return min(str(before), _SOME_DAY) if before else None


def _extract_url(input: Json, trigger: str) -> Json:
    if trigger == "blocked":
        return {"url": input["url"], "blocked": True}
    content = _PAGE + "".join(map(_section, range(1, 301))) if trigger == "long" else _PAGE
    return {"url": input["url"], "title": "A sample page", "content": content}


def _section(number: int) -> str:
    return (
        f"\n## Section {number}\n\nKiln {number} is fired at {900 + number} degrees. The rest of "
        "this section is here to make the page long, so that a program can practise reading it in "
        "parts. Each part says where the next one starts, and the parts join up to the whole text. "
        "A question brings back only the passages that answer it, in the order of the page.\n"
    )


def _find_domain(input: Json, trigger: str) -> Json:
    label = _slug("".join(company_words(input["company"])))
    return {"domain": f"{label}.example.com", "name": input["company"]}


def _find_people(input: Json, trigger: str) -> Json:
    found = min(2, input["n"] - 1) if trigger == "partial" else input["n"]
    title = titles_to_search(input)[0].title()
    return {
        "people": [
            {"full_name": name, "title": title, "linkedin_url": f"linkedin.com/in/{_slug(name)}"}
            for name in _STAFF[:found]
        ]
    }


def _find_phone(input: Json, trigger: str) -> Json:
    # Numbers from 555-0100 to 555-0199 are kept for fiction.
    return {"phone": "+12025550123", "type": "mobile"}


# What answers each task type, and its price.
_MOCKS = {
    "find_email": (_find_email, 38),
    "verify_email": (_verify_email, 6),
    "enrich_company": (_enrich_company, 30),
    "enrich_person": (_enrich_person, 50),
    "web_search": (_web_search, 10),
    "extract_url": (_extract_url, 3),
    "find_domain": (_find_domain, 5),
    "find_people": (_find_people, 30),
    "find_phone": (_find_phone, 100),
}

SPECS = tuple(
    ToolSpec(
        id=tool_id(PROVIDER, task_type),
        name=tool_name("Mock", task_type),
        task_type=task_type,
        provider=PROVIDER,
        provider_name="Arettic Mock Provider",
        default_price=price,
        configured=True,
        regions=("GLOBAL", "US"),
        is_mock=True,
        filters=ALL_FILTERS,
    )
    for task_type, (_, price) in _MOCKS.items()
)

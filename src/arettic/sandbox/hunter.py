"""Simulated Hunter."""

from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from arettic.sandbox import companies, script

Endpoint = Callable[[web.Request], Awaitable[Any]]


class _Refused(Exception):
    """Carries an HTTP status and the id of Hunter's error."""


def _enveloped(endpoint: Endpoint) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        try:
            if script.is_refused(request.headers.get("X-API-KEY")):
                raise _Refused(401, "authentication_failed")
            return web.json_response({"data": await endpoint(request), "meta": {}})
        except _Refused as refused:
            status, error_id = refused.args
            error = {"id": error_id, "code": status, "details": "Simulated."}
            return web.json_response({"errors": [error]}, status=status)

    return handle


async def _play(request: web.Request, subject: str, trigger: str) -> set[str]:
    words = await script.play(request, "hunter", subject, trigger)
    if "claimed" in words:
        raise _Refused(451, "claimed_email")
    # The searches report a miss with HTTP 200.
    if "notfound" in words and not request.path.endswith(("-finder", "-search")):
        raise _Refused(404, "not_found")
    return words


async def _verifier(request: web.Request) -> dict[str, Any]:
    email = request.query["email"]
    words = await _play(request, email, script.local_part(email))
    status = script.verdict(email, words, catch_all="accept_all")
    return {"status": status, "email": email, "accept_all": status == "accept_all"}


async def _finder(request: web.Request) -> dict[str, Any]:
    email = script.guessed_email(request)
    words = await _play(request, email, request.query["first_name"])
    if "stranger" in words:
        email = f"info@{request.query['domain']}"
    return {"email": None if "notfound" in words else email, "domain": request.query["domain"]}


async def _company(request: web.Request) -> dict[str, Any]:
    domain = request.query["domain"]
    label = script.first_label(domain)
    known = {"name": f"{label.title()} Works", "domain": domain}
    if "partial" in await _play(request, domain, label):
        return known
    company = companies.company_at(domain)
    return known | {
        "name": company.name if company else known["name"],
        "description": "A simulated company.",
        "category": {"industry": company.industry if company else "Software"},
        "metrics": {"employees": company.employee_count if company else "51-250"},
        "geo": {"country": company.country if company else "United States"},
        "linkedin": {"handle": f"company/{label}"},
    }


async def _person(request: web.Request) -> dict[str, Any]:
    subject = request.query.get("email") or request.query["linkedin_handle"]
    handle, _, domain = subject.partition("@")
    words = await _play(request, subject, handle)
    if company := companies.company_known_by(subject):
        if (employee := companies.employee_known_by(subject)) is None:
            raise _Refused(404, "not_found")
        return {
            "name": {"fullName": employee.full_name},
            "location": company.country,
            "employment": {"name": company.name, "domain": company.domain, "title": employee.title},
            "linkedin": {"handle": employee.linkedin_url.rpartition("/")[2]},
        }
    domain = domain or "example.com"
    return {
        "name": {"fullName": handle.replace(".", " ").title()},
        "location": "Austin, Texas, United States",
        "employment": {
            "name": f"{script.first_label(domain).title()} Works",
            "domain": domain,
            "title": None if "partial" in words else "Head of Operations",
        },
        "linkedin": {"handle": handle},
    }


async def _domain_finder(request: web.Request) -> list[dict[str, Any]]:
    name = request.query["company"]
    if "notfound" in await _play(request, name, name.partition(" ")[0]):
        return []
    return [{"domain": companies.domain_for(name), "company_name": name}]


async def _domain_search(request: web.Request) -> dict[str, Any]:
    domain = request.query["domain"]
    words = await _play(request, domain, script.first_label(domain))
    emails = [
        {
            "first_name": one.first_name,
            "last_name": one.last_name,
            "position": one.title,
            "linkedin": one.linkedin_url,
        }
        for one in companies.staff_at(domain, words)
    ]
    return {"domain": domain, "emails": emails}


async def _account(request: web.Request) -> dict[str, Any]:
    await _play(request, "", "")
    return {"plan_name": "Starter", "requests": {"credits": {"used": 500, "available": 2000}}}


ROUTES = (
    web.get("/v2/email-verifier", _enveloped(_verifier)),
    web.get("/v2/email-finder", _enveloped(_finder)),
    web.get("/v2/companies/find", _enveloped(_company)),
    web.get("/v2/people/find", _enveloped(_person)),
    web.get("/v2/domain-finder", _enveloped(_domain_finder)),
    web.get("/v2/domain-search", _enveloped(_domain_search)),
    web.get("/v2/account", _enveloped(_account)),
)

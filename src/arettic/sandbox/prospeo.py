"""Simulated Prospeo, which reports a miss and a wrong key with HTTP 400."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from arettic.rules.base import Json
from arettic.sandbox import companies, script

Endpoint = Callable[[web.Request], Awaitable[Json | str]]

SOME_PHONE = "+12025550123"


def _enveloped(endpoint: Endpoint) -> Handler:
    """An endpoint returns its answer, or else an error's code."""

    async def handle(request: web.Request) -> web.Response:
        is_refused = script.is_refused(request.headers.get("X-KEY"))
        answer = "INVALID_API_KEY" if is_refused else await endpoint(request)
        if isinstance(answer, str):
            return web.json_response({"error": True, "error_code": answer}, status=400)
        return web.json_response({"error": False} | answer)

    return handle


async def _company(request: web.Request) -> Json | str:
    name = (await request.json())["data"]["company_name"]
    if "notfound" in await script.play(request, "prospeo", name, name.partition(" ")[0]):
        return "NO_MATCH"
    return {"company": {"name": name, "domain": companies.domain_for(name)}}


async def _search(request: web.Request) -> Json | str:
    [domain] = (await request.json())["filters"]["company"]["websites"]["include"]
    words = await script.play(request, "prospeo", domain, script.first_label(domain))
    results = [
        {
            "person": {
                "full_name": one.full_name,
                "current_job_title": one.title,
                "linkedin_url": one.linkedin_url,
            },
            "company": {"domain": domain},
        }
        for one in companies.staff_at(domain, words)
    ]
    return {"results": results} if results else "NO_RESULTS"


async def _person(request: web.Request) -> Json | str:
    fields = await request.json()
    asked = fields["data"]
    if known_by := asked.get("email") or asked.get("linkedin_url"):
        subject, trigger = known_by, known_by.partition("@")[0].rpartition("/")[2]
    else:
        first, last, domain = asked["first_name"], asked["last_name"], asked["company_website"]
        subject, trigger = script.address_of(first, last, domain), first
    words = await script.play(request, "prospeo", subject, trigger)
    employee = companies.employee_known_by(subject)
    if "notfound" in words or (companies.company_known_by(subject) and not employee):
        return "NO_MATCH"
    if not fields.get("only_verified_mobile"):
        return {"person": {"email": {"revealed": True, "email": subject}}}
    if employee and not employee.phone:
        return "NO_MATCH"
    mobile = {"revealed": True, "mobile_international": employee.phone if employee else SOME_PHONE}
    return {"person": {"full_name": employee.full_name if employee else None, "mobile": mobile}}


async def _account(request: web.Request) -> Json:
    await script.play(request, "prospeo", "", "")
    return {"response": {"remaining_credits": 5000}}


ROUTES = (
    web.post("/enrich-company", _enveloped(_company)),
    web.post("/search-person", _enveloped(_search)),
    web.post("/enrich-person", _enveloped(_person)),
    web.get("/account-information", _enveloped(_account)),
)

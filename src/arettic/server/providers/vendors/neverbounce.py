"""NeverBounce, API v4.2: https://developers.neverbounce.com"""

from arettic.server.providers.adapter import (
    AccountStatus,
    Adapter,
    Http,
    Json,
    Problem,
    Response,
    Vendor,
    credits_left,
    number,
    word,
)

_STATUSES = {
    "valid": "valid",
    "invalid": "invalid",
    "catchall": "catch_all",
    "disposable": "disposable",
}
# `status` is the outcome of the call, not the verdict. All of these come with HTTP 200.
_PROBLEMS = {
    "auth_failure": Problem.bad_key,
    "bad_referrer": Problem.forbidden,
    "general_failure": Problem.bad_request,
    "throttle_triggered": Problem.too_fast,
    "temp_unavail": Problem.outage,
}


def _raise_unless_success(response: Response) -> None:
    status = word(response.success(), "status")
    if status == "general_failure" and "credit" in word(response.body, "message"):
        raise response.failure(Problem.no_credit)
    if status != "success":
        raise response.failure(_PROBLEMS.get(status))


async def verify_email(http: Http, input: Json) -> Json | None:
    timeout = http.timeout_to_send(at_least=1, at_most=30)
    query = {"key": http.key, "email": input["email"], "timeout": timeout}
    response = await http.get("/v4.2/single/check", query)
    if response.record() is None:
        return None
    _raise_unless_success(response)
    # The answer does not name the address.
    status = _STATUSES.get(word(response.body, "result"), "unknown")
    return {"email": input["email"], "status": status}


async def check(http: Http) -> AccountStatus:
    response = await http.get("/v4.2/account/info", {"key": http.key})
    _raise_unless_success(response)
    kinds = ("paid_credits_remaining", "free_credits_remaining")
    left = [n for kind in kinds if (n := number(response.body, "credits_info", kind)) is not None]
    return credits_left(response, sum(left) if left else None)


VENDOR = Vendor(
    id="neverbounce",
    name="NeverBounce",
    origin="https://api.neverbounce.com",
    requests_per_second=10,
    adapters=(Adapter("verify_email", verify_email, default_price=12, billed="every_call"),),
    check=check,
)

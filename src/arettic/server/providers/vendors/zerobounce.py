"""ZeroBounce, API v2: https://www.zerobounce.net/docs"""

from typing import Any

from arettic.server.providers.adapter import (
    AccountStatus,
    Adapter,
    Http,
    Json,
    Problem,
    Vendor,
    credits_left,
    dig,
    number,
    word,
)

_CATCH_ALL = {"accept_all", "role_based_accept_all", "role_based_catch_all"}
# A 403 is the firewall, which answers a malformed key and too many requests alike. It is not
# retried, because a run of refused calls gets the server's address blocked for an hour.
_PROBLEMS = {403: Problem.forbidden, 404: Problem.wrong_address}


async def _get(http: Http, path: str, query: Json) -> Any:
    response = await http.get(path, {"api_key": http.key, **query})
    if problem := _PROBLEMS.get(response.status):
        raise response.failure(problem)
    # A wrong key and an empty account share one message, which comes with HTTP 200.
    complains = any(dig(response.body, name) for name in ("error", "Error", "Message"))
    if complains and response.status < 429:
        raise response.failure(Problem.bad_key_or_no_credit)
    return response.record()


async def verify_email(http: Http, input: Json) -> Json | None:
    timeout = http.timeout_to_send(at_least=3, at_most=60)
    query = {"email": input["email"], "ip_address": "", "timeout": timeout}
    if (body := await _get(http, "/v2/validate", query)) is None:
        return None
    return {"email": dig(body, "address"), "status": _status(body)}


def _status(body: Any) -> str:
    on_catch_all = dig(body, "catchall_domain") in (True, "true")
    match word(body, "status"), word(body, "sub_status"):
        case status, detail if status == "catch-all" or detail in _CATCH_ALL:
            return "catch_all"
        case "valid", _ if on_catch_all:
            return "catch_all"
        case "valid", "allowed":
            # This comes from the account's own allow list: nothing was checked.
            return "unknown"
        case "invalid", "mailbox_quota_exceeded":
            return "risky"
        case ("valid" | "invalid") as status, _:
            return status
        case "do_not_mail", "disposable":
            return "disposable"
        case "do_not_mail" | "spamtrap" | "abuse", _:
            return "risky"
    return "catch_all" if on_catch_all else "unknown"


async def find_email(http: Http, input: Json) -> Json | None:
    query = {name: input[name] for name in ("domain", "first_name", "last_name")}
    email = dig(await _get(http, "/v2/guessformat", query), "email")
    return {"email": email} if email else None


async def check(http: Http) -> AccountStatus:
    response = await http.get("/v2/getcredits", {"api_key": http.key})
    if (balance := number(response.success(), "Credits")) is None:
        raise response.failure(Problem.bad_key_or_no_credit)
    if balance == -1:
        raise response.failure(Problem.bad_key)
    return credits_left(response, balance)


VENDOR = Vendor(
    id="zerobounce",
    name="ZeroBounce",
    origin="https://api.zerobounce.net",
    requests_per_second=5000,
    adapters=(
        Adapter("find_email", find_email, default_price=297, billed="hits"),
        Adapter("verify_email", verify_email, default_price=6, billed="hits"),
    ),
    check=check,
)

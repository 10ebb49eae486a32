"""Every route, tried by every kind of caller. A route that the table lacks fails a test."""

import re
from collections import defaultdict
from contextlib import ExitStack

import pytest
from fastapi.routing import iter_route_contexts

from arettic.server.app import build_app
from arettic.server.http.web.routes import router as pages
from arettic.server.services import Services
from tests.support.api_clients import error_code, http_client
from tests.support.audit_log import logged
from tests.support.oauth import Connector, call_mcp
from tests.support.people import Visitor, member_of, operator_of, owner_of, sign_in
from tests.support.receiver import WebhookReceiver
from tests.support.sample_org import furnish
from tests.support.server import Server
from tests.support.stripe import StripeStandIn

# `~` stands for /orgs/{org_id}. A route for anyone may still ask for a token or a signature.
TABLE = {
    "anyone": """
        GET / /healthz /readyz /openapi.json /.well-known/jwks.json /.well-known/mcp.json
        GET /v1/task-types /v1/tools /v1/tools/{tool_id} /v1/scores /v1/scores.csv
        GET /docs /docs/{path:path} /llms.txt /schemas /schemas/{name}.json
        GET /tools /tools/{tool_id} /prices /pass-rules
        GET,POST /sign-in /waitlist /sign-in/{token} /approve/{token} /invitations/{token}
        POST /webhooks/stripe
        GET /sso /sso/callback /authorize /.well-known/oauth-authorization-server
        GET /.well-known/oauth-protected-resource /.well-known/oauth-protected-resource/mcp
        POST,OPTIONS /register
    """,
    "agent": """
        GET /v1/balance /v1/jobs /v1/jobs/{job_id} /v1/approvals/{approval_id}
        GET /v1/receipts /v1/receipts/{receipt_id} /v1/disputes/{dispute_id}
        POST /v1/execute /v1/recommend /v1/jobs/{job_id}/cancel /v1/disputes /mcp /mcp/
        POST /mcp/{toolset}/mcp
        GET,POST /v1/sheets
        GET /v1/sheets/{sheet_id} /v1/sheets/{sheet_id}/rows /v1/sheets/{sheet_id}/file
        POST /v1/sheets/{sheet_id}/cancel
        POST /tavily/search /tavily/extract /exa/search /exa/contents /v2/scrape /v2/search
        POST /tavily//search /tavily//extract /exa//search /exa//contents
    """,
    "org key": """
        GET /v1/org/approvals /v1/org/approvals/{approval_id} /v1/org/jobs /v1/org/jobs/{job_id}
        GET /v1/org/receipts /v1/org/receipts.csv /v1/org/receipts/{receipt_id}
        GET /v1/org/disputes/{dispute_id} /v1/org/balance /v1/org/ledger /v1/org/usage
        GET /v1/org/statements/{month} /v1/org/topups/{topup_id} /v1/org/deliveries
        GET,POST /v1/org/agents /v1/org/disputes /v1/org/topups /v1/org/webhooks
        GET,PATCH /v1/org/agents/{agent_id}
        POST /v1/org/agents/{agent_id}/rotate /v1/org/agents/{agent_id}/revoke
        POST /v1/org/approvals/{approval_id}/approve /v1/org/approvals/{approval_id}/reject
        POST /v1/org/jobs/{job_id}/cancel /v1/org/deliveries/{delivery_id}/resend
        GET /v1/org/sheets /v1/org/sheets/{sheet_id} /v1/org/sheets/{sheet_id}/rows
        GET /v1/org/sheets/{sheet_id}/file /v1/org/export
        POST /v1/org/erasures
        POST /v1/org/sheets/{sheet_id}/cancel
        GET,PATCH /v1/org/settings
        GET /v1/org/vendor-keys
        PUT,DELETE /v1/org/vendor-keys/{vendor}
        PUT /v1/org/low-balance-level
        DELETE /v1/org/webhooks/{webhook_id}
    """,
    "metrics token": "GET /metrics",
    "oauth client": "POST,OPTIONS /token /revoke",
    "any person": """
        GET,POST /orgs /consent
        POST /invitations /sign-out
    """,
    "member": """
        GET ~ ~/agents ~/agents/{agent_id} ~/playground ~/approvals ~/approvals/{approval_id}
        GET ~/jobs ~/jobs/{job_id} ~/receipts ~/receipts.csv ~/receipts/{receipt_id}
        GET ~/receipts/{receipt_id}/signed ~/disputes ~/top-ups ~/ledger ~/statement.csv
        GET ~/sheets ~/sheets/{sheet_id} ~/sheets/{sheet_id}/file ~/sheets/uploads/{upload_id}/run
        GET ~/jobs/{job_id}/results.csv
        GET ~/members/{person_id}
        GET ~/members ~/keys ~/webhooks ~/activity ~/clients ~/vendor-keys ~/retention
    """,
    "owner": """
        GET,POST ~/agents/new ~/receipts/{receipt_id}/dispute
        GET,POST ~/sheets/uploads/{upload_id}/columns ~/sheets/uploads/{upload_id}/wants
        POST ~/sheets/uploads ~/sheets/uploads/{upload_id}/reading ~/sheets/uploads/{upload_id}/run
        POST ~/sheets/uploads/{upload_id}/discard ~/sheets/{sheet_id}/cancel
        POST ~/agents/{agent_id} ~/agents/{agent_id}/rotate ~/agents/{agent_id}/revoke
        POST ~/playground ~/approvals/{approval_id} ~/jobs/{job_id}/cancel ~/top-ups
        POST ~/members ~/members/{person_id}/role ~/members/{person_id}/remove
        POST ~/invitations/{invitation_id}/withdraw ~/keys ~/keys/{key_id}/revoke
        POST ~/webhooks ~/webhooks/{webhook_id}/remove ~/deliveries/{delivery_id}/resend
        POST ~/erasures ~/export
        POST ~/vendor-keys ~/vendor-keys/{vendor}/remove
        POST ~/low-balance-level ~/clients/{agent_id}/cut-off ~/retention
    """,
    "operator": """
        GET /operator /operator/disputes /operator/tools /operator/tools/{tool_id}
        GET /operator/orgs /operator/orgs/{org_id} /operator/audit-log
        GET,POST /operator/disputes/{dispute_id} /operator/opt-outs /operator/waitlist
        POST /operator/tools/{tool_id}/price /operator/tools/{tool_id}/cost
        POST /operator/tools/{tool_id}/pause /operator/tools/{tool_id}/resume
        POST /operator/orgs/{org_id}/credit /operator/orgs/{org_id}/plan
        POST /operator/orgs/{org_id}/freeze /operator/orgs/{org_id}/unfreeze
        GET,POST /operator/vendors
        POST /operator/vendors/{vendor}/remove /operator/vendors/{vendor}/check
        POST /operator/opt-outs/remove /operator/waitlist/{applicant_id}/dismiss
    """,
}
ROUTES = {
    (method, path.replace("~", "/orgs/{org_id}")): audience
    for audience, lines in TABLE.items()
    for methods, *paths in map(str.split, lines.strip().splitlines())
    for method in methods.split(",")
    for path in paths
}

KEYS = ("nobody", "agent", "org key", "metrics token")
PEOPLE = ("member", "owner", "another org's owner", "operator")
IN = "let in"
IN_OAUTHS_WORDS = "refused in OAuth's own format"
OUTSIDERS = {"another org's owner": "not_found", "operator": "not_found"}
# What each caller gets from an audience's routes. Whoever is not named gets `unauthenticated`.
ANSWERS = {
    "anyone": dict.fromkeys(KEYS + PEOPLE, IN),
    "agent": {"agent": IN},
    "org key": {"org key": IN},
    "metrics token": {"metrics token": IN},
    "oauth client": dict.fromkeys(KEYS + PEOPLE, IN_OAUTHS_WORDS),
    "any person": dict.fromkeys(PEOPLE, IN),
    "member": {"member": IN, "owner": IN} | OUTSIDERS,
    "owner": {"member": "forbidden", "owner": IN} | OUTSIDERS,
    "operator": dict.fromkeys(PEOPLE, "forbidden") | {"operator": IN},
}
TOKEN = "a token for the metrics, and for nothing else"
# With these, a request about another org's thing is wrong in nothing else.
GOOD_FORM = {"name": "x", "budget": "1", "threshold": "1", "decision": "approve"}
GOOD_FORM |= {"reason": "other", "role": "owner"}


@pytest.fixture(scope="module")
def org(prepared_database):
    with ExitStack() as stack:
        stripe = stack.enter_context(StripeStandIn()).settings
        org = Server(stack, prepared_database("sqlite"), metrics_token=TOKEN, stripe=stripe).org()
        org.ids = furnish(org, stack.enter_context(WebhookReceiver()))
        yield org


@pytest.fixture(scope="module")
def callers(org):
    server = org.server
    keys = {"nobody": None, "agent": org.agent().key, "org key": org.key, "metrics token": TOKEN}
    callers = {name: Visitor(server) for name in keys}
    for name, key in keys.items():
        callers[name].http = server.closing(http_client(server.url, key))
    people = member_of(org), owner_of(org), owner_of(server.org()), operator_of(server)
    return callers | dict(zip(PEOPLE, people, strict=True))


def send(caller, method, path, ids, form=None):
    if path == "/sign-out" and caller.email:
        caller = sign_in(caller.server, caller.email)
    url = path.replace(":path", "").format_map(defaultdict(lambda: "nothing", ids))
    if path.startswith(("/v1/", "/mcp", "/tavily/", "/exa/", "/v2/")):
        return caller.http.request(method, url)
    return caller.http.request(method, url, data=caller.csrf | (form or {}))


def test_the_table_has_every_route(org):
    app = build_app(Services(org.server.store))
    served = {
        (method, route.path)
        for route in iter_route_contexts([*app.routes, *pages.routes])
        for method in route.methods or ()
        if method != "HEAD"
    }
    assert served == ROUTES.keys()
    # Anything else that names no method would be missing from both.
    assert [route.path for route in app.routes if not getattr(route, "methods", None)] == [
        "/static"
    ]


@pytest.mark.parametrize("name", KEYS + PEOPLE)
def test_a_caller_is_refused_wherever_the_table_says_and_changes_nothing(org, callers, name):
    before, got, expected = logged(org), {}, {}
    for (method, path), audience in ROUTES.items():
        if (code := ANSWERS[audience].get(name, "unauthenticated")) not in (IN, IN_OAUTHS_WORDS):
            expected[method, path] = code
            response = send(callers[name], method, path, org.ids, GOOD_FORM)
            # A drop-in endpoint's body has its vendor's shape.
            got[method, path] = response.headers.get("Arettic-Error") or error_code(response)
    assert got == expected
    assert logged(org) == before


@pytest.mark.parametrize("name", PEOPLE + KEYS[:3])
def test_a_caller_is_let_in_wherever_the_table_says(org, callers, name):
    for (method, path), audience in ROUTES.items():
        if ANSWERS[audience].get(name) == IN:
            # A change is asked of nothing, with an empty form, so that it leaves the org as it is.
            ids = org.ids if method == "GET" else {"org_id": org.id if path[:5] == "/orgs" else "0"}
            response = send(callers[name], method, path, ids)
            is_org_page = method == "GET" and audience in ("member", "owner")
            refusals = (401, 403, 404, 500) if is_org_page else (401, 403, 500)
            assert response.status_code not in refusals, (method, path)


def test_no_key_or_session_stands_in_for_an_oauth_client(org, callers):
    tokens = Connector(org).connect()
    form = {"grant_type": "refresh_token", "refresh_token": tokens["refresh_token"]}
    form["token"] = tokens["access_token"]
    for (method, path), audience in ROUTES.items():
        for name, caller in (
            callers.items() if (method, audience) == ("POST", "oauth client") else ()
        ):
            response = send(caller, method, path, org.ids, form)
            assert (response.status_code, "access_token" in response.text) == (401, False), name
    assert call_mcp(org.server, tokens).is_success


def test_only_the_token_reads_the_metrics(callers):
    assert callers["metrics token"].http.get("/metrics").status_code == 200


def test_an_owner_cannot_reach_another_orgs_things_through_their_own(org):
    other = org.server.org()
    stranger, before = owner_of(other), logged(org)
    for method, path in ROUTES:
        if re.match(r"/orgs/{org_id}/.*{", path):
            theirs = send(stranger, method, path, org.ids | {"org_id": other.id}, GOOD_FORM)
            nobodys = send(stranger, method, path, {"org_id": other.id}, GOOD_FORM)
            assert (theirs.status_code, theirs.json()) == (404, nobodys.json()), (method, path)
    assert logged(org) == before


def test_no_form_is_taken_without_its_sessions_token_or_from_another_site(org, callers):
    before = logged(org)
    for (method, path), audience in ROUTES.items():
        if method == "POST" and audience in ("any person", "owner", "operator"):
            person = callers["operator" if audience == "operator" else "owner"]
            url = path.format_map(defaultdict(str, org.ids, applicant_id="nothing", vendor="exa"))
            forgeries = [
                {"data": GOOD_FORM},
                {"data": GOOD_FORM | callers["member"].csrf},
                {"data": GOOD_FORM | person.csrf, "headers": {"Origin": "https://evil.test"}},
                {"data": GOOD_FORM | person.csrf, "headers": {"Sec-Fetch-Site": "same-site"}},
            ]
            for forged in forgeries:
                assert error_code(person.http.post(url, **forged)) == "forbidden", (path, forged)
    assert logged(org) == before

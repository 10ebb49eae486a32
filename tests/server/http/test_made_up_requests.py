"""Made-up requests for the routes that the OpenAPI document leaves out: none may cause a fault."""

import json
from contextlib import ExitStack
from random import Random

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arettic.server.http.compat.endpoint import options_of
from arettic.server.http.compat.registry import DROP_INS
from tests.support.fuzz import tries
from tests.support.oauth import REDIRECT_URI, Connector
from tests.support.page_routes import page_addresses
from tests.support.pages import html
from tests.support.people import operator_of, owner_of
from tests.support.sample_org import furnish
from tests.support.server import Server
from tests.support.stripe import StripeStandIn
from tests.support.uploads import drop

pytestmark = pytest.mark.slow

# None of these is a host or an address, so the server is never asked to fetch one.
NUL = "a\x00b"
ODD_TEXTS = (
    *("", " ", "-1", "0", "1e999", "9" * 30, "٣", "²", "NaN", "İ", "\u202e", "a\r\nb", "%ff", "["),
    *("{{7*7}}", "0000-00-00", "9999-12-31", "true", "a" * 300),
)
ODD_VALUES = st.recursive(
    st.sampled_from([NUL, "\ud800", *ODD_TEXTS, None, True, 0, -1, 3, 2**63, 10**30, 0.5, 1e300]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["type", "maxCharacters", "query", NUL]), inner, max_size=2
        )
    ),
    max_leaves=3,
)
PAGE = "https://acme.test/about"
GOOD_OPTIONS = {
    "search": {"query": "anvils"},
    "extract": {"urls": [PAGE]},
    "contents": {"urls": [PAGE]},
    "scrape": {"url": PAGE},
}
ENDPOINTS = {
    f"/{drop_in.prefix}/{name}": options_of(handler)
    for drop_in in DROP_INS
    for name, handler in drop_in.handlers.items()
}
slowly = settings(tries(30), suppress_health_check=list(HealthCheck))


@pytest.fixture(scope="module")
def server(prepared_database):
    """On PostgreSQL alone, which refuses more than SQLite: NUL in text, and smaller integers."""
    with ExitStack() as stack:
        stripe = stack.enter_context(StripeStandIn()).settings
        no_reader = {"extract_url": False}
        server = Server(stack, prepared_database("postgresql"), stripe=stripe, builtin=no_reader)
        yield server
        assert server.audit() == []


def changes_to(names):
    return st.dictionaries(st.sampled_from(sorted(names)), ODD_VALUES, min_size=1, max_size=2)


def as_json(body):
    """httpx would refuse to send half of a surrogate pair."""
    return {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}


@pytest.mark.parametrize("path", ENDPOINTS)
def test_a_drop_in_answers_any_options_or_refuses_them_for_nothing(server, path):
    agent, good = server.org().agent(), GOOD_OPTIONS[path.rpartition("/")[2]]
    fields = ENDPOINTS[path].model_fields
    assert int(agent.http.post(path, json=good).headers["Arettic-Charged"]) > 0

    @slowly
    @given(changes_to(field.alias or name for name, field in fields.items()))
    def try_one(changes):
        response = agent.http.post(path, **as_json(good | changes))
        assert response.status_code in (200, 400, 422), response.text
        assert response.is_success or response.headers.get("Arettic-Charged", "0") == "0"

    try_one()


def test_registration_takes_any_metadata_or_refuses_it_in_oauths_format(server):
    good = {"redirect_uris": [REDIRECT_URI], "token_endpoint_auth_method": "none"}
    others = ["client_name", "grant_types", "response_types", "scope", "contacts", "software_id"]

    @slowly
    @given(changes_to([*good, *others]))
    def try_one(changes):
        response = server.http.post("/register", **as_json(good | changes))
        # One address may register only so often.
        assert response.status_code in (201, 400, 429), response.text
        assert response.is_success or "error_description" in response.json()

    try_one()


def test_no_field_of_an_oauth_request_causes_a_fault(server):
    connector, random = Connector(server.org()), Random(0)
    tokens, client = connector.connect(), {"client_id": connector.client_id, "client_secret": ""}
    exchange = {"code": connector.code(), "code_verifier": "x" * 43, "redirect_uri": REDIRECT_URI}
    refresh = {"refresh_token": tokens["refresh_token"], "scope": "", "resource": ""}
    requests = [
        ("GET", "/authorize", connector.request(scope="")),
        ("POST", "/token", client | exchange | {"grant_type": "authorization_code"}),
        ("POST", "/token", client | refresh | {"grant_type": "refresh_token"}),
        ("POST", "/revoke", client | {"token": "unknown", "token_type_hint": "access_token"}),
    ]
    faults = []
    for method, path, good in requests:
        for sent in spoiled({name: value for name, value in good.items() if value}, good, random):
            where = "params" if method == "GET" else "data"
            if server.http.request(method, path, **{where: sent}).is_server_error:
                faults.append((path, sent))
    assert faults == []


def spoiled(good, names, random):
    """Copies of the fields, in each of which one has an odd value."""
    count = min(len(ODD_TEXTS), 2 * settings().max_examples // 100)
    return [good | {name: odd} for name in names for odd in (NUL, *random.sample(ODD_TEXTS, count))]


def test_no_field_of_any_form_causes_a_fault(server):
    org, random = server.org(), Random(0)
    owner, operator, forms = owner_of(org), operator_of(server), {}
    for route, address in page_addresses(org, furnish(org)).items():
        visitor = operator if route.startswith("/operator") else owner
        for form in html(visitor.get(address)).xpath("//main//form[not(@enctype)]"):
            forms[form.method, form.action or address] = visitor, form

    faults = []
    for (method, action), (visitor, form) in forms.items():
        pressed = {one.get("name"): one.get("value") for one in form.xpath(".//button[@name]")[:1]}
        good = dict(form.form_values()) | pressed
        # A key is checked with its vendor, which has to be one that the sandbox plays.
        good |= {"vendor": "exa"} if "vendor" in form.inputs else {}
        names = sorted({*form.inputs.keys(), *pressed} - visitor.csrf.keys())
        for sent in spoiled(good, names, random):
            where = {"params" if method == "GET" else "data": sent}
            response = visitor.http.request(
                method, action, headers={"Accept": "text/html"}, **where
            )
            if response.is_server_error:
                faults.append((action, {name: sent[name] for name in sent.keys() & names}))
    assert faults == []
    assert {"columns", "wants", "run"} <= {httpx.URL(one).path.split("/")[-1] for _, one in forms}


@pytest.mark.parametrize("ending", [".csv", ".xlsx", ""])
def test_no_upload_causes_a_fault(server, ending):
    org = server.org()
    owner, leads = owner_of(org), b"Email\nada@acme.test"
    contents = (b"", b"\x00", b"\xff\xfe", b'"', b"PK\x03\x04", b"PK\x05\x06" + bytes(18), leads)
    uploads = [*(("leads", one) for one in contents), *((one, leads) for one in (NUL, *ODD_TEXTS))]
    for name, content in uploads if ending == ".csv" else uploads[: len(contents)]:
        assert not drop(owner, org, content, name + ending).is_server_error, (name, content)

"""Signing in through a real OpenID provider on loopback, which can be made to misbehave."""

import logging
import threading
from contextlib import ExitStack
from importlib.metadata import version
from operator import attrgetter

import flask
import httpx
import oidc_provider_mock
import pytest
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from authlib.oidc.core import OpenIDCode
from joserfc import jws, jwt
from joserfc.jwk import RSAKey
from werkzeug.serving import make_server

from arettic.server.accounts.invitations import NewInvitation, create_invitation
from arettic.server.accounts.tables import people
from tests.support.api_clients import error_code, unique
from tests.support.oauth import Connector
from tests.support.pages import html, text
from tests.support.people import Visitor
from tests.support.ports import free_port
from tests.support.server import Server

pytestmark = pytest.mark.filterwarnings("ignore::authlib.deprecate.AuthlibDeprecationWarning")


def adapt_to_authlib(patch):
    """The provider's last release for Python 3.11 uses names that Authlib has since changed.

    The patches reach only the provider, since the server is another process.
    """

    def key(grant, _client):
        return RSAKey.import_key(grant.get_jwt_config(None)["key"])

    def claims(grant, client):
        return {"iss": grant.get_jwt_config(None)["iss"], "aud": [client.get_client_id()]}

    patch.setattr(OpenIDCode, "resolve_client_private_key", key)
    patch.setattr(OpenIDCode, "get_client_claims", claims)
    for name in ("data", "redirect_uri"):
        moved = property(attrgetter(f"payload.{name}"))
        patch.setattr(FlaskOAuth2Request, name, moved, raising=False)


class Provider:
    """`id_token` is merged into the claims of each ID token, where None takes a claim out."""

    def __init__(self, stack):
        self.id_token, self.signing_key = {}, None
        if version("oidc-provider-mock").startswith("0.3."):
            adapt_to_authlib(stack.enter_context(pytest.MonkeyPatch.context()))
        app = oidc_provider_mock.app(require_nonce=True)
        app.after_request(self._alter)
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        listener = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(listener.shutdown)
        self.url = f"http://127.0.0.1:{listener.server_port}"
        self.http = stack.enter_context(httpx.Client(base_url=self.url, verify=False))

    def authorize(self, url, **claims):
        """A person with these claims signs in. Returns where the provider sends them."""
        subject = unique("subject")
        assert self.http.put(f"/users/{subject}", json=claims).is_success
        return httpx.URL(self.http.post(url, data={"sub": subject}).headers["location"])

    def _alter(self, response):
        body = response.get_json(silent=True) or {}
        if "id_token" in body and (self.id_token or self.signing_key):
            token = jws.extract_compact(body["id_token"].encode())
            claims = flask.json.loads(token.payload) | self.id_token
            kept = {name: value for name, value in claims.items() if value is not None}
            own_key = flask.g.oidc_provider_mock_storage.jwk.as_dict(is_private=True)
            key = self.signing_key or RSAKey.import_key(own_key)
            body["id_token"] = jwt.encode(token.headers(), kept, key)
            response.set_data(flask.json.dumps(body))
        return response


def settings_for(issuer):
    return {"issuer": issuer, "client_id": "arettic", "client_secret": "shared with the provider"}


@pytest.fixture(scope="module")
def running(prepared_database):
    with ExitStack() as stack:
        provider = Provider(stack)
        yield provider, Server(stack, prepared_database("sqlite"), oidc=settings_for(provider.url))


@pytest.fixture
def provider(running):
    running[0].id_token, running[0].signing_key = {}, None
    return running[0]


@pytest.fixture
def org(running):
    return running[1].org()


def come_back(visitor, provider, email, *, start="/sso", **claims):
    """The address of the callback, after signing in at the provider."""
    url = visitor.http.get(start).headers["location"]
    return provider.authorize(url, **{"email": email, "email_verified": True} | claims)


def sign_on(server, provider, email, **claims):
    visitor = Visitor(server)
    return visitor, visitor.get(str(come_back(visitor, provider, email, **claims)))


def is_signed_in(visitor):
    return visitor.http.get("/orgs").status_code == 200


def test_an_owner_signs_in_whatever_the_case_of_their_address(provider, org):
    visitor, page = sign_on(org.server, provider, org.owner.upper())
    assert page.url.path == f"/orgs/{org.id}"
    assert list(visitor.http.cookies.keys() & {"arettic_sso", "arettic_sso_next"}) == []


def test_the_address_may_come_from_the_userinfo_endpoint(provider, org):
    provider.id_token = {"email": None, "email_verified": None}
    assert is_signed_in(sign_on(org.server, provider, org.owner)[0])


def test_it_returns_to_the_consent_page_that_asked_for_it(provider, org):
    visitor = Visitor(org.server)
    form = visitor.get("/authorize", **Connector(org).request(state="s" * 2000))
    (start,) = html(form).xpath("//a[contains(., 'single sign-on')]/@href")
    page = visitor.get(str(come_back(visitor, provider, org.owner, start=start)))
    assert "Access goes to client.test" in text(page)
    assert max(len(value) for value in visitor.http.cookies.values()) < 4000


def test_it_leads_to_no_other_site(provider, org):
    _, page = sign_on(org.server, provider, org.owner, start="/sso?next=//elsewhere.test")
    assert str(page.url) == f"{org.server.url}/orgs/{org.id}"


@pytest.mark.parametrize(
    ("claim", "value"),
    [
        ("iss", "https://elsewhere.test"),
        ("aud", "another-client"),
        ("nonce", "another-nonce"),
        ("nonce", None),
        ("exp", 1),
    ],
)
def test_an_id_token_with_a_wrong_claim_is_refused(provider, org, claim, value):
    provider.id_token = {claim: value}
    visitor, page = sign_on(org.server, provider, org.owner)
    assert page.status_code == 403
    assert claim in text(page).partition("Single sign-on failed")[2].partition("Try again")[0]
    assert not is_signed_in(visitor)


def test_an_id_token_signed_with_another_key_is_refused(provider, org):
    provider.signing_key = RSAKey.generate_key(2048)
    visitor, page = sign_on(org.server, provider, org.owner)
    assert "bad_signature" in text(page)
    assert not is_signed_in(visitor)


def test_a_callback_works_once_with_its_own_state_in_the_browser_that_began(provider, org):
    visitor, stranger, busy = (Visitor(org.server) for _ in range(3))
    callback = come_back(visitor, provider, org.owner)
    cookies = dict(visitor.http.cookies)
    busy.http.get("/sso")
    assert "mismatching_state" in text(visitor.get(str(callback.copy_set_param("state", "other"))))
    assert "mismatching_state" in text(busy.get(str(callback)))
    assert "began in another browser" in text(stranger.get(str(callback)))
    assert not any(map(is_signed_in, (visitor, stranger, busy)))

    visitor.get(str(callback))
    assert is_signed_in(visitor)
    stranger.http.cookies.update(cookies)
    assert "invalid_grant" in text(stranger.get(str(callback)))
    assert not is_signed_in(stranger)


@pytest.mark.parametrize("flag", [False, "false", None])
def test_an_unverified_address_is_refused(provider, org, flag):
    visitor, page = sign_on(org.server, provider, org.owner, email_verified=flag)
    assert "has not verified your email address" in text(page)
    assert not is_signed_in(visitor)


@pytest.mark.parametrize("spelling", ["mailto:{}", "Mallory <{}>", "\u200b{}"])
def test_an_address_that_only_cleans_into_an_owner_s_is_refused(provider, org, spelling):
    visitor, page = sign_on(org.server, provider, spelling.format(org.owner))
    assert "gave an address that is not valid" in text(page)
    assert not is_signed_in(visitor)


def test_a_stranger_is_refused_until_they_are_invited(provider, org):
    email = unique("stranger")
    visitor, page = sign_on(org.server, provider, email)
    assert "Accounts are by invitation" in text(page)
    assert (page.status_code, is_signed_in(visitor)) == (403, False)
    with org.server.store.transaction() as tx:
        assert people.first(tx, people.c.email == email) is None
        create_invitation(tx, org_id=org.id, request=NewInvitation(email=email), actor=org.owner)
    assert "Join or create an org" in text(sign_on(org.server, provider, email)[1])


def test_a_provider_that_is_down_leaves_the_emailed_link(own_server):
    server = own_server(oidc=settings_for(f"http://127.0.0.1:{free_port()}"))
    page = Visitor(server).get("/sso")
    assert page.status_code == 503
    assert "did not answer" in text(page)
    assert "Email me a link" in text(page)


def test_without_the_settings_there_is_no_single_sign_on(sqlite_server):
    assert "single sign-on" not in text(Visitor(sqlite_server).get("/sign-in"))
    assert error_code(sqlite_server.http.get("/sso")) == "not_found"

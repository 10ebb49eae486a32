"""A person at a browser that runs no scripts, as tests use one: over HTTP."""

import re

from arettic.server.accounts.people import add_member, ensure_person, set_operator
from arettic.server.accounts.sessions import issue_link
from arettic.server.http.web.csrf import FIELD, token_for
from tests.support.api_clients import http_client, unique
from tests.support.waiting import wait_until


class Visitor:
    """`http` sends the cookies and follows no redirect. `get` and `post` act as a browser."""

    def __init__(self, server, email=None):
        self.server, self.email = server, email
        self.http = server.closing(http_client(server.url))

    @property
    def csrf(self):
        """The hidden field that every form of this session carries."""
        return {FIELD: token_for(self.http.cookies.get("arettic_session", ""))}

    def get(self, path, /, **query):
        return self._browse("GET", path, params=query or None)

    def post(self, path, /, **fields):
        return self._browse("POST", path, data=self.csrf | fields)

    def _browse(self, method, path, **sent):
        headers = {"Accept": "text/html"}
        return self.http.request(method, path, headers=headers, follow_redirects=True, **sent)


def sign_in_path(server, email):
    """A link as `arettic open` makes one, which spares the mail and the limits on sign-in."""
    with server.store.transaction() as tx:
        ensure_person(tx, email)
        return issue_link(tx, email=email)


def sign_in(server, email):
    visitor = Visitor(server, email)
    assert visitor.http.post(sign_in_path(server, email)).status_code == 303
    return visitor


def owner_of(org):
    return sign_in(org.server, org.owner)


def member_of(org, role="member"):
    email = unique(role)
    with org.server.store.transaction() as tx:
        add_member(tx, org_id=org.id, person_id=ensure_person(tx, email).id, role=role)
    return sign_in(org.server, email)


def operator_of(server):
    email = unique("operator")
    with server.store.transaction() as tx:
        set_operator(tx, email=email, is_operator=True, actor="test")
    server.operators.append(email)
    return sign_in(server, email)


def emailed_link(server, address, path):
    """The newest link under `path`, such as `/approve/`, in the mail to `address`."""

    def links():
        mail = "\n".join(message.get_content() for message in server.mail.to(address))
        return re.findall(rf"https?://[^/\s]+{re.escape(path)}\S*", mail)

    return wait_until(links)[-1]

"""The address of every page that the app serves, so that no new page goes untested."""

from string import Formatter

from fastapi.routing import iter_route_contexts

from arettic.server.accounts.invitations import NewInvitation, create_invitation
from arettic.server.http.web.routes import router
from tests.support.api_clients import unique
from tests.support.oauth import Connector
from tests.support.people import emailed_link, owner_of, sign_in_path

FILE_SUFFIXES = (".csv", ".json", ".txt")
# These answer with a file or a redirect.
NOT_PAGES = {
    *("/sso", "/sso/callback", "/operator"),
    *("/orgs/{org_id}/receipts/{receipt_id}/signed", "/orgs/{org_id}/sheets/{sheet_id}/file"),
}


def page_routes():
    return [
        route.path
        for route in iter_route_contexts(router.routes)
        if "GET" in (route.methods or ())
        and not route.path.endswith(FILE_SUFFIXES)
        and route.path not in NOT_PAGES
    ]


def page_addresses(org, ids):
    """By route, for an org that `furnish` gave these ids. A route that needs more fails here."""
    server, connector = org.server, Connector(org)
    with server.store.transaction() as tx:
        invited = NewInvitation(email=unique("invited"))
        invitation = create_invitation(tx, org_id=org.id, request=invited, actor=org.owner)
    known = {
        "/sign-in/{token}": sign_in_path(server, org.owner),
        "/approve/{token}": emailed_link(server, org.owner, "/approve/"),
        "/invitations/{token}": f"/invitations/{invitation}",
        "/consent": str(owner_of(org).get("/authorize", **connector.request()).url),
        "/docs/{path:path}": "/docs/execute",
    }
    routes = page_routes()
    unknown = [one for one in routes if one not in known and not parameters(one) <= ids.keys()]
    assert unknown == [], "these pages cannot be visited until `furnish` gives their ids"
    return {route: known.get(route) or route.format(**ids) for route in routes}


def parameters(route):
    return {name for _, name, _, _ in Formatter().parse(route) if name}

"""Adds the pages to the app. They are slow to import, so the first request for one does it."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from arettic.server.http.on_first_use import OnFirstUse
from arettic.server.http.web import refusals
from arettic.server.http.web.context import Site
from arettic.server.http.web.templating import STATIC, load_templates
from arettic.server.http.web.throttle import Throttles
from arettic.server.services import Services


def install(app: Starlette, services: Services) -> None:
    pages = OnFirstUse(_import_pages)

    async def serve_other_paths(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["interface"]:
            raise HTTPException(404)
        serve_page = await pages.get()
        await serve_page(scope, receive, send)

    app.state.site = Site(services, load_templates(services.settings), Throttles())
    app.mount("/static", StaticFiles(directory=STATIC))
    app.router.default = serve_other_paths
    refusals.show_to_browsers(app)


def _import_pages() -> ASGIApp:
    from arettic.server.http.web.routes import serve_page

    return serve_page

"""Renders a refusal in its interface's format or, outside the interfaces, as a page."""

from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from arettic.server.errors import Code
from arettic.server.http.errors import REFUSALS, as_refusal
from arettic.server.http.middleware.interface import Interface
from arettic.server.http.web.context import PageContext


def show_to_browsers(app: Starlette) -> None:
    for kind in REFUSALS:
        app.add_exception_handler(kind, _refuse)


async def _refuse(request: Request, error: Exception) -> Response:
    ctx: PageContext = getattr(request.state, "ctx", None) or PageContext(request)
    refusal = as_refusal(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    interface: Interface | None = request.scope["interface"]
    if interface:
        response = interface.render_refusal(refusal, request.scope, ctx.settings.public_url)
        response.headers.update(headers or {})
        return response
    if refusal.code is Code.unauthenticated and ctx.is_browser:
        wanted = ctx.link() if request.method == "GET" else "/"
        return ctx.redirect(f"/sign-in?{urlencode({'next': wanted})}")
    return ctx.refuse(refusal, headers=headers)

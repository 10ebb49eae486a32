"""Every page's route. Only the pages use FastAPI, for its dependencies."""

from fastapi import APIRouter
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.asyncexitstack import AsyncExitStackMiddleware
from starlette.types import Receive, Scope, Send

from arettic.server.fields import invalid_fields
from arettic.server.http.web import approve, consent, home, sign_in, single_sign_on
from arettic.server.http.web.operator import routes as operator
from arettic.server.http.web.owner import routes as owner
from arettic.server.http.web.public import routes as public

router = APIRouter(redirect_slashes=False)
for pages in (sign_in, single_sign_on, consent, approve, home, owner, operator, public):
    router.include_router(pages.router)


async def serve_page(scope: Scope, receive: Receive, send: Send) -> None:
    try:
        await AsyncExitStackMiddleware(router)(scope, receive, send)
    except RequestValidationError as error:
        raise invalid_fields({**one, "loc": one["loc"][1:]} for one in error.errors()) from None

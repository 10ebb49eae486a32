"""Who may open a page. A route says so by the type of its `ctx` parameter."""

from typing import Annotated, TypeVar

from fastapi import Depends
from starlette.formparsers import MultiPartParser
from starlette.requests import Request

from arettic.server.accounts.members import OrgAccess, accesses_of
from arettic.server.accounts.sessions import person_in_session
from arettic.server.accounts.tables import Person
from arettic.server.errors import Code, Refusal, not_found
from arettic.server.http.middleware.request_context import MAX_UPLOAD_BYTES
from arettic.server.http.web import csrf
from arettic.server.http.web.context import OrgPageContext, PageContext
from arettic.server.store import Tx

MAX_FORM_FIELDS = 50
# Starlette would move a larger file to disk, unencrypted. Load shedding bounds the memory instead.
MultiPartParser.spool_max_size = MAX_UPLOAD_BYTES

V = TypeVar("V", bound=PageContext)


async def _anyone(request: Request) -> PageContext:
    return await _read_request(PageContext(request))


async def _signed_in(request: Request) -> PageContext:
    return _with_a_session(await _anyone(request))


async def _operator(request: Request) -> PageContext:
    ctx = await _signed_in(request)
    if not (ctx.person and ctx.person.is_operator):
        raise Refusal(Code.forbidden, "Only this server's operators can open the console.")
    return ctx


async def _member(request: Request) -> OrgPageContext:
    ctx = _with_a_session(await _read_request(OrgPageContext(request)))
    ctx.access = _access_to_org(ctx)
    return ctx


async def _owner(request: Request) -> OrgPageContext:
    ctx = await _member(request)
    _require_owner(ctx.access)
    return ctx


Anyone = Annotated[PageContext, Depends(_anyone)]
SignedIn = Annotated[PageContext, Depends(_signed_in)]
Operator = Annotated[PageContext, Depends(_operator)]
# These two are for routes with `{org_id}` in their path.
Member = Annotated[OrgPageContext, Depends(_member)]
Owner = Annotated[OrgPageContext, Depends(_owner)]


async def _read_request(ctx: V) -> V:
    request = ctx.request
    request.state.ctx = ctx
    if ctx.session_token:
        ctx.person, ctx.accesses = await ctx.store.read(_identify, ctx.session_token)
    if request.method == "POST":
        csrf.check_origin(request, ctx.settings.public_url)
        is_upload = request.scope["is_upload"]
        if is_upload:
            _admit_upload(ctx)
        form = await request.form(max_files=1 if is_upload else 0, max_fields=MAX_FORM_FIELDS)
        sent = [(name, value) for name, value in form.items() if isinstance(value, str)]
    else:
        sent = list(request.query_params.items())
    ctx.fields = {name: value.strip() for name, value in sent if value.strip()}
    # PostgreSQL takes no NUL, even in a value that it is only asked to look for.
    if any("\0" in text for text in (ctx.path, *ctx.fields.values())):
        raise Refusal(Code.invalid_input, "The request must not contain NUL.")
    return ctx


def _identify(tx: Tx, session_token: str) -> tuple[Person | None, list[OrgAccess]]:
    person = person_in_session(tx, session_token)
    return person, accesses_of(tx, person.id) if person else []


def _admit_upload(ctx: PageContext) -> None:
    """Only an owner's file is read, and load shedding counts it against their org."""
    _require_session(ctx)
    access = _access_to_org(ctx)
    _require_owner(access)
    ctx.request.scope["uploading_org_id"] = access.org_id


def _access_to_org(ctx: PageContext) -> OrgAccess:
    for access in ctx.accesses:
        if access.org_id == ctx.request.path_params["org_id"]:
            return access
    raise not_found("org")


def _require_owner(access: OrgAccess) -> None:
    if access.role != "owner":
        raise Refusal(Code.forbidden, "Only an owner of this org can do that.")


def _require_session(ctx: PageContext) -> None:
    if ctx.person is None:
        raise Refusal(Code.unauthenticated, "Sign in at /sign-in first. A key opens no page.")


def _with_a_session(ctx: V) -> V:
    _require_session(ctx)
    if ctx.request.method == "POST":
        sent = ctx.fields.get(csrf.FIELD, "")
        csrf.check_token(sent, session_token=ctx.session_token)
    return ctx

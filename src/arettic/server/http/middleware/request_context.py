"""The outermost layer: a request id, a log line, a count, a bounded body, and no bare errors."""

import re
import time
from collections.abc import Iterable

import structlog
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arettic.server.errors import Code, Refusal
from arettic.server.http.middleware.interface import Interface, in_envelope, prefix_of
from arettic.server.services import Services
from arettic.server.store import new_id

MAX_BODY_BYTES = 1024 * 1024
# A sheet of 25 MiB is a third larger in base64.
MAX_UPLOAD_BYTES = 35 * 1024 * 1024
UPLOAD_PATHS = re.compile(r"/v1/sheets|/orgs/[^/]+/sheets/uploads")
COUNTED_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"})

log = structlog.get_logger()


class RequestContext:
    """Sets `scope["interface"]`, which is None for a path that belongs to no interface.

    Inner layers add to `scope["response_headers"]` what every response must carry, even a refusal.
    """

    def __init__(self, app: ASGIApp, services: Services, interfaces: Iterable[Interface]) -> None:
        self._app = app
        self._interfaces = {prefix: one for one in interfaces for prefix in one.prefixes}
        self._public_url = services.settings.public_url
        self._metrics = services.store.metrics
        self._log = log.bind()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request_id, began, status = new_id(), time.perf_counter(), None
        interface = scope["interface"] = self._interfaces.get(prefix_of(scope))
        headers = scope["response_headers"] = [(b"x-request-id", request_id.encode())]
        if scope["path"].startswith(("/.well-known/", "/schemas", "/openapi.json")):
            headers.append((b"access-control-allow-origin", b"*"))

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), *headers]
            await send(message)

        # Each request has a task, and so a context, of its own.
        structlog.contextvars.bind_contextvars(request_id=request_id)
        try:
            await self._app(scope, _bounded(scope, receive), send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            refusal = refusal_for(error, request_id)
            if status is None:
                render = interface.render_refusal if interface else in_envelope
                response = render(refusal, scope, self._public_url)
                await response(scope, receive, send_with_headers)
        self._report(scope, status, seconds=time.perf_counter() - began)
        return None

    def _report(self, scope: Scope, status: int | None, *, seconds: float) -> None:
        # The route's pattern is logged, since a path can hold a sign-in token.
        route = scope["route"].path if "route" in scope else None
        principal = scope.get("principal")
        self._log.info(
            "request",
            method=scope["method"],
            route=route,
            status=status,
            ms=round(seconds * 1000, 1),
            org_id=principal and principal.org_id,
        )
        labels = scope["method"] if scope["method"] in COUNTED_METHODS else "other", route or "none"
        self._metrics.add(("requests", *labels, str(status or "none")))
        self._metrics.time(("request_duration_seconds", *labels), seconds)


def _bounded(scope: Scope, receive: Receive) -> Receive:
    """Sets `scope["content_length"]`, which is None if the request does not give one.

    Sets `scope["is_upload"]` too, which is true on the routes that take a large body.
    """
    scope["is_upload"] = scope["method"] == "POST" and bool(UPLOAD_PATHS.fullmatch(scope["path"]))
    scope["content_length"] = None
    for name, value in scope["headers"]:
        if name == b"content-length":
            scope["content_length"] = int(value)
            _refuse_too_large(scope, scope["content_length"])
            return receive
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        _refuse_too_large(scope, received)
        return message

    return counting


def _refuse_too_large(scope: Scope, size: int) -> None:
    if size >= MAX_UPLOAD_BYTES and scope["is_upload"]:
        message = "body: a sheet can have at most 25 MiB. Split it. Nothing was charged."
        raise Refusal(Code.payload_too_large, message)
    if size >= MAX_BODY_BYTES and not scope["is_upload"]:
        raise Refusal(Code.payload_too_large, "body: must be under 1 MiB. Nothing was charged.")


def refusal_for(error: Exception, request_id: str) -> Refusal:
    if isinstance(error, Refusal):
        return error
    log.error("the request failed", exc_info=error)
    return Refusal(
        Code.internal_error,
        f"The server hit a fault, logged under request {request_id}. "
        "It is safe to retry with the same idempotency key.",
    )

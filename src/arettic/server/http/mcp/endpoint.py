"""`/mcp` and the server card."""

from contextlib import AbstractAsyncContextManager

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send
from yarl import URL

from arettic.server.api.operation import ApiContext
from arettic.server.errors import Code, Refusal
from arettic.server.fields import invalid_input
from arettic.server.http.mcp.card import server_card
from arettic.server.http.mcp.server import build_server
from arettic.server.http.mcp.shortcut import answer_tool_call
from arettic.server.http.mcp.toolsets import tools_for
from arettic.server.http.responses import json_response
from arettic.server.services import Services

JSON = "application/json"
EVENT_STREAM = "text/event-stream"
LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")


class McpEndpoint:
    """Stateless: every POST carries its key, and is answered with one JSON body."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._origins = _own_origins(services.settings.public_url)
        self._server = build_server(services)
        self._transport = StreamableHTTPSessionManager(
            self._server, json_response=True, stateless=True
        )

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._transport.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        self._refuse_foreign_origin(request.headers)
        ApiContext(self._services, scope["principal"]).admit("agent")
        _refuse_other_media_types(request.headers)
        tools_for(request)  # An unknown toolset is refused when the client connects.
        body = await request.body()
        # The SDK's transport refuses a request with no `Accept`, which accepts anything.
        MutableHeaders(scope=scope)["accept"] = f"{JSON}, {EVENT_STREAM}"
        # Once the body has been read, the only message left to receive is a disconnect.
        scope["until_hang_up"] = receive
        if response := await answer_tool_call(self._server, request, body):
            await response(scope, receive, send)
        else:
            await self._transport.handle_request(scope, _replaying(body, receive), send)

    def card(self) -> Response:
        return json_response(server_card(self._server, self._services.settings.public_url))

    def _refuse_foreign_origin(self, headers: Headers) -> None:
        """Stops DNS rebinding. `Host` is not checked, because a proxy may set it to anything."""
        origin = headers.get("origin")
        if origin and origin.lower() not in self._origins:
            raise Refusal(Code.forbidden, "A web page from another origin may not call /mcp.")


def _own_origins(public_url: str) -> frozenset[str]:
    """The server's origin as a browser writes it. One on loopback goes by all of its names."""
    origin = URL(public_url).origin()
    aliases = LOOPBACK_HOSTS if origin.host in LOOPBACK_HOSTS else ()
    return frozenset(str(url) for url in (origin, *map(origin.with_host, aliases)))


def _refuse_other_media_types(headers: Headers) -> None:
    accepted = _media_types(headers, "accept")
    if not (accepted == {""} or "*/*" in accepted or {JSON, EVENT_STREAM} <= accepted):
        raise Refusal(Code.not_acceptable, f"Send `Accept: {JSON}, {EVENT_STREAM}`.")
    if _media_types(headers, "content-type") != {JSON}:
        raise invalid_input([f"Content-Type: must be {JSON}"])


def _media_types(headers: Headers, name: str) -> set[str]:
    listed = ",".join(headers.getlist(name)).split(",")
    return {one.partition(";")[0].strip().lower() for one in listed}


def _replaying(body: bytes, receive: Receive) -> Receive:
    """Gives the transport the body that has already been read."""
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay

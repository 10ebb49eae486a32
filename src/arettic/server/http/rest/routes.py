"""Serves the operations over HTTP."""

from collections import defaultdict
from typing import Any

from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from arettic.server.api.operation import ApiContext, Download, Operation, with_ignored_fields
from arettic.server.api.registry import OPERATIONS
from arettic.server.field_names import read_fields
from arettic.server.fields import invalid_input, parse
from arettic.server.http.middleware.interface import header
from arettic.server.http.responses import json_response, read_json, streamed_response
from arettic.server.http.rest.openapi import openapi_document
from arettic.server.purchases.jobs.long_answers import LongItems
from arettic.server.services import Services


def routes(services: Services) -> list[Route]:
    by_path: dict[str, dict[str, Operation]] = defaultdict(dict)
    for operation in OPERATIONS:
        by_path[operation.path][operation.method] = operation

    async def openapi(_request: Request) -> Response:
        return json_response(
            openapi_document() | {"servers": [{"url": services.settings.public_url}]}
        )

    return [
        *(Route(path, _Endpoint(services, at), methods=list(at)) for path, at in by_path.items()),
        Route("/openapi.json", openapi),
    ]


class _Endpoint:
    def __init__(self, services: Services, by_method: dict[str, Operation]) -> None:
        self._services = services
        self._by_method = by_method

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        operation = self._by_method["GET" if scope["method"] == "HEAD" else scope["method"]]
        ctx = ApiContext(self._services, scope["principal"])
        ctx.admit(operation.who)
        reading = await operation.read(ctx, await _fields(operation, scope, receive))
        answer = await operation.run(ctx, parse(operation.request, reading.fields))
        if operation.has_body:
            answer = with_ignored_fields(answer, reading)
        await _response(operation, answer)(scope, receive, send)


async def _fields(operation: Operation, scope: Scope, receive: Receive) -> dict[str, Any]:
    if operation.has_body:
        if scope["query_string"]:
            _refuse_fields_in_query(operation, scope)
        body = await _body(receive)
        fields = read_json(body) if body else {}
        if not isinstance(fields, dict):
            raise invalid_input(["body: must be a JSON object"])
    else:
        fields = _query(scope)
    for header_name, name in operation.headers.items():
        if value := header(scope, header_name.lower().encode()):
            if fields.get(name) not in (None, value):
                raise invalid_input([f"{name}: differs from the {header_name} header"])
            fields[name] = value
    fields.update(scope["path_params"])
    return fields


async def _body(receive: Receive) -> bytes:
    """Starlette's reader is an asynchronous generator, which costs more than a small body does."""
    chunks = []
    while (message := await receive())["type"] == "http.request":
        chunks.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(chunks)
    raise ClientDisconnect


def _query(scope: Scope) -> dict[str, str]:
    # Clients add `_` to get past caches.
    sent = QueryParams(scope["query_string"])
    return {name: value for name, value in sent.items() if value and name != "_"}


def _refuse_fields_in_query(operation: Operation, scope: Scope) -> None:
    """`POST /v1/execute?dry_run=true` must not buy."""
    reading = read_fields(_query(scope), operation.fields)
    names = [*reading.fields, *(name for name, _ in reading.problems)]
    if operation.who == "org":
        names += reading.ignored
    if names:
        raise invalid_input([f"{name}: is in the URL; send fields in the body" for name in names])


def _response(operation: Operation, response: Any) -> Response:
    if isinstance(response, Download):
        headers = {"Content-Disposition": f'attachment; filename="{response.filename}"'}
        return StreamingResponse(response.chunks, headers=headers, media_type=response.media_type)
    if isinstance(items := response.get("items"), LongItems):
        return streamed_response(response, items)
    accepted = response.get("status") in operation.accepted
    return json_response(response, 202 if accepted else operation.status)

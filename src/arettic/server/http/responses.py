"""JSON in and out, and refusals in their envelope."""

import json
import math
from collections.abc import AsyncIterator, Mapping
from typing import Any

import orjson
from starlette.responses import Response, StreamingResponse

from arettic.server.errors import Code, Refusal
from arettic.server.fields import invalid_input
from arettic.server.purchases.jobs.long_answers import LongItems

# Python takes quadratic time over a longer whole number, and no field takes one.
MAX_DIGITS = 400

_DECODER = json.JSONDecoder(
    parse_int=lambda digits: int(digits) if len(digits) <= MAX_DIGITS else math.inf
)


def read_json(body: bytes) -> Any:
    """Lets lone surrogates and huge numbers through, so that a refusal can name their field."""
    try:
        return _DECODER.decode(body.decode().removeprefix("\N{BYTE ORDER MARK}"))
    except UnicodeDecodeError:
        raise invalid_input(["body: is not UTF-8"]) from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise invalid_input([f"body: is not valid JSON ({error.msg}: {place})"]) from None
    except RecursionError:
        raise invalid_input(["body: is nested too deeply"]) from None


def json_response(
    body: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(orjson.dumps(body), status, headers, media_type="application/json")


def streamed_response(answer: Mapping[str, Any], items: LongItems) -> Response:
    """The same JSON as one body would have, written as each page of the items is read."""

    async def chunks() -> AsyncIterator[bytes]:
        fields = dict(answer)
        opening = b'{"items":['
        async for page in items.pages():
            yield opening + orjson.dumps(page["items"])[1:-1]
            opening = b","
            # The other fields come last, since any page can add one, such as `note`.
            fields.pop("next_offset", None)
            fields |= page
        del fields["items"]
        yield b"]," + orjson.dumps(fields)[1:]

    return StreamingResponse(chunks(), media_type="application/json")


def refusal_response(
    refusal: Refusal, public_url: str, headers: Mapping[str, str] | None = None
) -> Response:
    response = json_response(refusal.envelope(public_url), refusal.code.status, headers)
    if refusal.retry_after_seconds is not None:
        response.headers["Retry-After"] = str(refusal.retry_after_seconds)
    if refusal.code is Code.unauthenticated:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response

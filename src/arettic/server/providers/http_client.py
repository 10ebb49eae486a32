"""HTTP to vendors. Their addresses are the operator's choice, so no address guard applies."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import aiohttp
from yarl import URL

from arettic.rules.immutable import immutable
from arettic.server.providers.problems import CallFailed, Problem
from arettic.server.providers.proxy import proxy_for

MAX_BODY_BYTES = 8 * 1024 * 1024

_USUAL_MEANINGS = {
    401: Problem.bad_key,
    402: Problem.no_credit,
    403: Problem.forbidden,
    404: Problem.wrong_address,
    408: Problem.outage,
    429: Problem.too_fast,
}


@immutable
class Response:
    status: int
    headers: Mapping[str, str]
    # The decoded JSON, or None where the body is not JSON.
    body: Any

    def failure(
        self, problem: Problem | None = None, *, retry_after: float | None = None
    ) -> CallFailed:
        """The exception to raise. With no problem named, the HTTP status has its usual meaning."""
        return CallFailed(
            problem or _usual_meaning(self.status),
            http_status=self.status,
            retry_after=retry_after or _seconds_until(self.headers.get("Retry-After", "")),
        )

    def success(self) -> Any:
        """The body of a 2xx answer that holds a JSON object or array. Anything else raises."""
        if 200 <= self.status < 300 and isinstance(self.body, dict | list):
            return self.body
        raise self.failure()

    def record(self) -> Any:
        """Like `success`, but 404 and 422 mean that there is no record, and give None."""
        return None if self.status in (404, 422) else self.success()


class HttpClient:
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None
        self._proxy_for = cache(proxy_for)

    async def send(
        self,
        method: str,
        url: str | URL,
        *,
        headers: Mapping[str, str],
        params: Mapping[str, str | int] | None = None,
        body: Any = None,
    ) -> Response:
        if self._session is None:
            self._session = _new_session()
        url, content = URL(url), bytearray()
        try:
            # A redirect would carry the key to wherever it points.
            async with self._session.request(
                method,
                url,
                headers=headers,
                params=params,
                json=body,
                allow_redirects=False,
                proxy=self._proxy_for(url.origin()),
            ) as answer:
                while chunk := await answer.content.readany():
                    content += chunk
                    if len(content) > MAX_BODY_BYTES:
                        raise CallFailed(Problem.too_large, http_status=answer.status)
        except aiohttp.ClientError as error:
            raise CallFailed(Problem.unreachable) from error
        try:
            return Response(answer.status, answer.headers, json.loads(content))
        except (ValueError, RecursionError):
            return Response(answer.status, answer.headers, None)

    async def close(self) -> None:
        if self._session is not None:
            await self._session.close()
            self._session = None


def _new_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        # With a cap on connections, one slow vendor could take them all.
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"Accept": "application/json", "User-Agent": "Arettic"},
        # The attempt's deadline is the only timeout.
        timeout=aiohttp.ClientTimeout(),
    )


def _usual_meaning(status: int) -> Problem:
    by_class = {3: Problem.wrong_address, 4: Problem.bad_request, 5: Problem.outage}
    return _USUAL_MEANINGS.get(status) or by_class.get(status // 100, Problem.unreadable)


def _seconds_until(retry_after: str) -> float | None:
    """`Retry-After` is a number of seconds or a date."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None

"""Requests with no key whose bodies never arrive keep no one from a page or a form."""

import asyncio

import pytest

from arettic.server.errors import Refusal
from arettic.server.http.middleware import load_shedding
from arettic.server.http.middleware.load_shedding import PLACES, LoadShedding

pytestmark = pytest.mark.anyio


async def reads_its_body(scope, receive, send):
    await receive()


async def arrives():
    return {"type": "http.request", "body": b"email=ada"}


def request(app, receive, content_length=9):
    scope = {"type": "http", "path": "/sign-in", "principal": None, "is_upload": False}
    return app(scope | {"content_length": content_length}, receive, None)


@pytest.mark.parametrize("content_length", [9, None, 10_000], ids=["small", "chunked", "larger"])
async def test_stalled_requests_leave_room_for_a_form(content_length):
    app, never = LoadShedding(reads_its_body), asyncio.Event().wait
    stalled = [asyncio.create_task(request(app, never, content_length)) for _ in range(PLACES)]
    await asyncio.sleep(0)
    try:
        await request(app, arrives)
        assert not stalled[0].done()
    finally:
        for one in stalled:
            one.cancel()
        await asyncio.gather(*stalled, return_exceptions=True)


async def test_a_body_that_stops_arriving_is_refused(monkeypatch):
    monkeypatch.setattr(load_shedding, "KEYLESS_SILENCE_SECONDS", 0)
    with pytest.raises(Refusal, match="stopped arriving"):
        await request(LoadShedding(reads_its_body), asyncio.Event().wait)

"""Bounds what a process works on at once, so that overload is a quick refusal and not a queue.

A request takes one place, and more for a large body. An org may hold as many places as are still
free: alone it gets half, and however many are busy there is room left for one that is not.
"""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arettic.server.errors import Code, Refusal

PLACES = 2048
BODY_BYTES_A_PLACE = 8 * 1024
# The largest sheet then takes 561 places: an org can send one at a time, and all orgs two.
UPLOAD_BYTES_A_PLACE = 64 * 1024
# Whoever watches an overloaded server must still be able to see it.
ALWAYS_ADMITTED = frozenset({"/healthz", "/metrics"})
# These two hold places as an org does. They are apart so that strangers' large bodies cannot keep
# anyone from a page or a small form.
KEYLESS_REQUESTS = "requests without a key"
KEYLESS_BODIES = "bodies without a key"
KEYLESS_SILENCE_SECONDS = 30


class LoadShedding:
    """A request without a key gives up its own place while it waits for its body to arrive.

    That body takes no places until it is read. An upload's route first sets
    `scope["uploading_org_id"]`, or refuses it unread.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._free = PLACES
        self._held: dict[str, int] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in ALWAYS_ADMITTED:
            return await self._app(scope, receive, send)
        org_id = scope["principal"].org_id if scope["principal"] else None
        announced, received, body_places = scope["content_length"], 0, 0
        bytes_a_place = UPLOAD_BYTES_A_PLACE if scope["is_upload"] else BODY_BYTES_A_PLACE
        is_known = announced is not None and org_id is not None
        has_place, is_whole = True, False
        holder, body_holder = org_id or KEYLESS_REQUESTS, org_id or KEYLESS_BODIES

        def make_room_for(size: int) -> None:
            nonlocal body_places
            if (more := size // bytes_a_place - body_places) > 0:
                self._take(body_holder, more)
                body_places += more

        async def receive_without_a_place() -> Message:
            nonlocal has_place
            self._give_back(holder, 1)
            has_place = False
            message = await _unless_silent(receive)
            self._take(holder, 1)
            has_place = True
            return message

        async def take_as_it_arrives() -> Message:
            nonlocal holder, body_holder, received, is_whole
            if uploader := scope.pop("uploading_org_id", None):
                self._take(uploader, 1)
                self._give_back(holder, 1)
                holder = body_holder = uploader
            make_room_for(announced or 0)
            may_stall = holder == KEYLESS_REQUESTS and not is_whole
            message = await (receive_without_a_place() if may_stall else receive())
            is_whole = not message.get("more_body")
            received += len(message.get("body", b""))
            make_room_for(received)
            return message

        self._take(holder, 1)
        try:
            if is_known:
                make_room_for(announced)
            return await self._app(scope, receive if is_known else take_as_it_arrives, send)
        finally:
            if has_place:
                self._give_back(holder, 1)
            if body_places:
                self._give_back(body_holder, body_places)

    def _give_back(self, holder: str, places: int) -> None:
        self._free += places
        if still_held := self._held.pop(holder) - places:
            self._held[holder] = still_held

    def _take(self, holder: str, places: int) -> None:
        held = self._held.get(holder, 0) + places
        if held > self._free - places:
            raise Refusal(
                Code.unavailable,
                "The server has too many requests in flight. Nothing was charged. "
                "Retry shortly, with fewer at once.",
                retry_after_seconds=1,
            )
        self._free -= places
        self._held[holder] = held


async def _unless_silent(receive: Receive) -> Message:
    try:
        return await asyncio.wait_for(receive(), KEYLESS_SILENCE_SECONDS)
    except TimeoutError:
        raise Refusal(Code.invalid_input, "body: stopped arriving before its end.") from None

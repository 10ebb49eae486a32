"""What a drop-in endpoint can buy: a search, pages, or a search and then its pages."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

from arettic.rules.base import Json
from arettic.rules.tasks.extract_url.v1 import MAX_CHARS, MIN_MAIN_TEXT
from arettic.server.accounts.principals import AgentContext
from arettic.server.clock import DAY
from arettic.server.errors import Code, Refusal
from arettic.server.http.compat.buy import buy
from arettic.server.http.compat.repeats import PAGES, CallIdentity, earlier_key
from arettic.server.purchases.models import Bought, Completed, ItemAnswer, ItemDetails
from arettic.server.purchases.request import MAX_CAP_CREDITS, ExecuteRequest
from arettic.server.services import Services

# The most that `execute` allows, so that a vendor with a browser is reached wherever it ranks.
MAX_TOOLS = 5
NOT_STORED = "no_longer_stored"

# One of our input fields, as a message names it: `inputs[0].url`, or `published_after` alone.
_INPUT_FIELD = re.compile(r"\b(?:inputs?(?:\[\d+\])?\.|(?=[a-z]+_))(\w+)")


@dataclass(frozen=True, slots=True)
class Part:
    """How much of each page is wanted."""

    max_chars: int = MAX_CHARS
    focus: str | None = None

    def input(self, url: str) -> Json:
        max_chars = min(max(self.max_chars, MIN_MAIN_TEXT), MAX_CHARS)
        return {"url": url, "max_chars": max_chars} | ({"focus": self.focus} if self.focus else {})


@dataclass(frozen=True, slots=True)
class Page:
    # As it was asked for.
    url: str
    # None if the page failed, and then `reason` and `error` say why.
    result: Json | None
    reason: str = ""
    error: str = ""

    @property
    def http_status(self) -> int | None:
        name, _, status = self.reason.partition(":")
        return int(status) if name == "http_status" else None

    @property
    def warning(self) -> str | None:
        """Set if the page is longer than any one answer can be."""
        if self.result and self.result["truncated"] and len(self.result["content"]) == MAX_CHARS:
            return (
                f"{self.url} is cut at {MAX_CHARS} of its {self.result['total_chars']} characters. "
                "/v1/execute gives the rest, with offset."
            )
        return None


@dataclass(slots=True)
class Call:
    """One request to a drop-in endpoint. It keeps count of what was charged on the way."""

    services: Services
    agent: AgentContext
    # The vendor's names for our input fields, where they differ.
    names: Mapping[str, str]
    sdk_retries: bool
    idempotency_key: str | None
    reuse: bool | None = None
    receipt_ids: list[str] = field(default_factory=list)
    charged: int = 0
    has_replayed: bool = False

    @property
    def now(self) -> int:
        return self.services.store.clock()

    @property
    def receipt_id(self) -> str | None:
        return next(iter(self.receipt_ids), None)

    def limit_age(self, max_age: float | None) -> None:
        """Turns the agent's `reuse` off if it could deliver something older than this."""
        if max_age is not None and 0 <= max_age < self.agent.keep_days * DAY:
            self.reuse = False

    async def search(self, input: Json, part: Part | None) -> list[tuple[Json, Page | None]]:
        """Each result and, with `part`, its page."""
        input = {name: value for name, value in input.items() if value is not None}
        key = await self._key([input, part and part.input("")], is_search_with_pages=bool(part))
        hits = _hits(await self._buy(key, task_type="web_search", input=input))
        if part is None or not hits:
            return [(hit, None) for hit in hits]
        try:
            pages = await self._pages(key + PAGES, [hit["url"] for hit in hits], part)
        except Refusal as refusal:
            refusal.message = (
                "The results' pages were not bought. "
                f"{refusal.message.replace(' Nothing was charged.', '')} The search itself is paid "
                f"for (receipt {self.receipt_id}), and repeating the call does not buy it again."
            )
            raise
        return list(zip(hits, pages, strict=True))

    async def read(self, urls: Sequence[str], part: Part) -> list[Page]:
        key = await self._key([part.input(url) for url in urls], is_search_with_pages=False)
        return await self._pages(key, urls, part)

    async def _pages(self, key: str, urls: Sequence[str], part: Part) -> list[Page]:
        inputs = [part.input(url) for url in urls]
        answer = await self._buy(key, task_type="extract_url", inputs=inputs, skip_invalid=True)
        items = cast("Completed", answer)["items"]
        return [self._page(url, item) for url, item in zip(urls, items, strict=True)]

    def _page(self, url: str, item: ItemAnswer) -> Page:
        if "result" in item:
            return Page(url, item["result"])
        reason = item.get("reason", NOT_STORED)
        error = item.get("message") or f"The page could not be read: {_why(item)}."
        return Page(url, None, reason, self._in_vendors_words(error))

    async def _key(self, wanted: object, *, is_search_with_pages: bool) -> str:
        if self.idempotency_key:
            return hashlib.sha256(self.idempotency_key.encode()).hexdigest()
        keyed = self.services.store.vault.keyed_hash("drop-in", [self.agent.id, wanted])
        fingerprint = hashlib.sha256(keyed.encode()).hexdigest()
        identity = CallIdentity(self.agent.id, fingerprint, self.sdk_retries, is_search_with_pages)
        if identity.may_repeat and (key := await self.services.store.read(earlier_key, identity)):
            return key
        return identity.new_key()

    async def _buy(self, key: str, **fields: Any) -> Bought:
        request = ExecuteRequest(
            **fields,
            idempotency_key=key,
            reuse=self.reuse,
            fallback=True,
            max_tools=MAX_TOOLS,
            # With no cap, only a tool that is no dearer than the first could stand in for it.
            # The agent's threshold and budget still apply.
            max_price=MAX_CAP_CREDITS,
        )
        try:
            answer = await buy(self.services, self.agent, request)
        except Refusal as refusal:
            refusal.message = self._in_vendors_words(refusal.message)
            raise
        if "receipt_id" in answer:
            self.receipt_ids.append(answer["receipt_id"])
        if "replayed" in answer:
            self.has_replayed = True
        else:
            self.charged += int(answer["charged"]["credits"])
        return answer

    def _in_vendors_words(self, message: str) -> str:
        return _INPUT_FIELD.sub(lambda found: self.names.get(found[1], found[1]), message)


def _hits(answer: Bought) -> list[Json]:
    """An outage must not look like a search that found nothing."""
    item = cast("ItemDetails", answer)
    if "result" in item:
        return list(item["result"]["results"])
    reasons = {item.get("reason"), *(one.get("reason") for one in item.get("attempts", ()))}
    if "no_result" in reasons:
        return []
    raise Refusal(Code.unavailable, f"The search failed: {_why(item)}.")


def _why(item: ItemDetails) -> str:
    tries = [f"{one.get('reason')} at {one['tool_id']}" for one in item.get("attempts", ())]
    why = ", ".join(tries) if tries and "reason" in item else item.get("reason", NOT_STORED)
    note = item.get("fallback_note", "no_fallback_tool")
    return why if note == "no_fallback_tool" else f"{why}; no other tool was tried ({note})"

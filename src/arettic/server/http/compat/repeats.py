"""Recognises a call that continues an earlier one, since the vendors' SDKs send no key for it.

Every purchase gets an idempotency key: the call's fingerprint, then a time-ordered id, then
`PAGES` if it buys the pages of a search. A call that takes an earlier call's key is its replay,
on whichever node it arrives.
"""

from dataclasses import dataclass

from arettic.server.approvals.request import LIFETIME
from arettic.server.clock import DAY, SECOND
from arettic.server.purchases.tables import Purchase, purchases
from arettic.server.store import Tx, new_id

PAGES = "-pages"
# Firecrawl's SDK waits half a second, and then one second, before it sends a request again.
RETRY_WINDOW = 5 * SECOND


@dataclass(frozen=True, slots=True)
class CallIdentity:
    agent_id: str
    fingerprint: str
    sdk_retries: bool
    is_search_with_pages: bool

    @property
    def may_repeat(self) -> bool:
        return self.sdk_retries or self.is_search_with_pages

    def new_key(self) -> str:
        return f"{self.fingerprint}-{new_id()}"


def earlier_key(tx: Tx, call: CallIdentity) -> str | None:
    """The key of the call that this one continues, if it does."""
    key = purchases.c.idempotency_key
    query = purchases.select(
        purchases.c.agent_id == call.agent_id,
        key.is_not(None),
        # Unlike LIKE, a range can use the index on both databases.
        key > call.fingerprint,
        key < f"{call.fingerprint}~",
    )
    for last in purchases.all(tx, query.order_by(key.desc()).limit(1)):
        if last.idempotency_key and _continues(call, last, now=tx.now):
            return last.idempotency_key.removesuffix(PAGES)
    return None


def _continues(call: CallIdentity, last: Purchase, *, now: int) -> bool:
    if now - last.created_at >= min(LIFETIME, last.keep_days * DAY):
        return False
    if last.finished_at is None:
        return call.sdk_retries
    has_delivered = last.passed_count + last.partial_count > 0
    if call.is_search_with_pages and last.task_type == "web_search":
        # The search was paid for and its pages were refused, so the caller has yet to see it.
        return has_delivered
    was_paid_for = has_delivered or call.is_search_with_pages or last.charged > 0
    return call.sdk_retries and was_paid_for and now - last.finished_at <= RETRY_WINDOW

"""Bounds how much mail a page can be made to send. Each process keeps its own count."""

import math
import time

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from arettic.server.errors import Code, Refusal

LINKS_FOR_AN_ADDRESS = RateLimitItemPerMinute(5, 15)
FORMS_FROM_A_CLIENT = RateLimitItemPerMinute(30, 5)
INVITATIONS_BY_A_PERSON = RateLimitItemPerHour(50)


class Throttle:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, limit: RateLimitItem, who: str, *, too_many: str) -> None:
        if not self._limiter.hit(limit, who):
            resets_at, _ = self._limiter.get_window_stats(limit, who)
            seconds = max(1, math.ceil(resets_at - time.time()))
            raise Refusal(
                Code.rate_limited,
                f"Too many {too_many}. Try again in {math.ceil(seconds / 60)} min.",
                retry_after_seconds=seconds,
            )

"""Limits on how often something may happen. Each process keeps its own count."""

import math
import time
from collections.abc import Hashable
from dataclasses import dataclass

from cachetools import TTLCache

# Past this, the oldest count is forgotten, so that made-up names cannot fill the memory.
MAX_COUNTS = 100_000


@dataclass(slots=True)
class Window:
    """It opens at the first hit. `left` is negative once the limit is passed."""

    left: int
    ends_at: float

    @property
    def seconds_left(self) -> int:
        return max(1, math.ceil(self.ends_at - time.monotonic()))


class RateLimit:
    def __init__(self, hits: int, *, seconds: int) -> None:
        self.hits, self.seconds = hits, seconds
        self._windows = TTLCache[Hashable, Window](MAX_COUNTS, seconds)

    def hit(self, who: Hashable) -> Window:
        try:
            window = self._windows[who]
        except KeyError:
            window = self._windows[who] = Window(self.hits, time.monotonic() + self.seconds)
        window.left -= 1
        return window

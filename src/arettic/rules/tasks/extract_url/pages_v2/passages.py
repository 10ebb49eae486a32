"""Sums over a page's blocks, and the runs of blocks in which a topic leads."""

from collections.abc import Sequence
from itertools import accumulate

from arettic.rules.tasks.extract_url.pages_v2.page import Part
from arettic.rules.tasks.extract_url.pages_v2.topics import TOPICS

# What it costs a passage to run on through one more block, in characters.
GAP_SIZE = 8


class Amounts:
    """How many characters of each topic there are in any span of blocks."""

    def __init__(self, parts: Sequence[Part], *, prose_only: bool = False) -> None:
        self.sizes = [block.size if block.is_prose or not prose_only else 0 for block, _ in parts]
        self._amounts = [
            [size * shares[topic] for size, (_, shares) in zip(self.sizes, parts, strict=True)]
            for topic in range(len(TOPICS))
        ]
        self._running = [[0, *accumulate(amounts)] for amounts in self._amounts]
        self.whole = range(len(parts))

    def of(self, span: range, *topics: int) -> int:
        """A span may reach past either end of the page."""
        start, stop = (max(0, min(end, len(self.sizes))) for end in (span.start, span.stop))
        return sum(self._running[one][stop] - self._running[one][start] for one in topics) // 100

    def passage(self, span: range, *topics: int) -> range:
        """The run within a span in which these topics most outweigh the others."""
        amounts = map(
            sum, zip(*(self._amounts[one][span.start : span.stop] for one in topics), strict=True)
        )
        best, best_gain, start, gain = range(0), 0, 0, 0
        for index, amount in enumerate(amounts, span.start):
            if gain <= 0:
                start, gain = index, 0
            # A block adds to a passage if over a third of it is on these topics.
            gain += (3 * amount - 100 * self.sizes[index]) // 200 - GAP_SIZE
            if gain > best_gain:
                best, best_gain = range(start, index + 1), gain
        return best

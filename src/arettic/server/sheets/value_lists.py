"""The values after `in`, read once, so that a long list costs a row no more than a short one."""

from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate

from arettic.server.sheets.quantities import Span, country_code, folded, span_of

LISTS_CACHED = 256


class ValueList:
    def __init__(self, values: tuple[str, ...], *, whole: bool) -> None:
        self._values = values
        self.texts = frozenset(map(folded, values))
        spans = sorted(filter(None, (span_of(value, whole=whole) for value in values)))
        self.has_only_quantities = len(spans) == len(values)
        self._lows = [low for low, _ in spans]
        # For each span, the furthest that it or one before it reaches.
        self._reaches = list(accumulate((high for _, high in spans), max))

    @cached_property
    def countries(self) -> frozenset[str | None]:
        return frozenset(map(country_code, self._values))

    def covers(self, span: Span) -> bool | None:
        """Whether one value takes in all of the span. None if the values take in only a part."""
        low, high = span
        starting_by_low, starting_by_high = (bisect_right(self._lows, end) for end in span)
        if starting_by_low and self._reaches[starting_by_low - 1] >= high:
            return True
        return None if starting_by_high and self._reaches[starting_by_high - 1] >= low else False


@lru_cache(LISTS_CACHED)
def value_list(values: tuple[str, ...], *, whole: bool) -> ValueList:
    return ValueList(values, whole=whole)

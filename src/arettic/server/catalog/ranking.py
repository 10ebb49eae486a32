"""The orders that tools are put in. Whether a tool can be bought never changes its place."""

from collections.abc import Iterable

from arettic.server.catalog.tool import Offer

# Scores this close count as equal: 2 points.
CLOSE_HUNDREDTHS = 200
UNSCORED = -10_000


def rank(offers: Iterable[Offer], region: str) -> list[Offer]:
    """Of the tools left, the cheapest among those close to the best comes next."""
    left, ranked = list(offers), []
    while left:
        best = max(_score(offer, region) for offer in left)
        close = [offer for offer in left if best - _score(offer, region) <= CLOSE_HUNDREDTHS]
        ranked.append(min(close, key=lambda o: (o.price, -_score(o, region), o.tool.id)))
        left.remove(ranked[-1])
    return ranked


def fallback_order(offers: Iterable[Offer], region: str) -> list[Offer]:
    """A tool has failed already, so quality comes strictly before price."""
    return sorted(offers, key=lambda offer: (-_score(offer, region), offer.price, offer.tool.id))


def _score(offer: Offer, region: str) -> int:
    score = offer.tool.score_in(region)
    return score.hundredths if score else UNSCORED

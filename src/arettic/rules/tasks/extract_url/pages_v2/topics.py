"""What a block of text is about: the page's own subject, the site, or some kind of wall."""

from array import array
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import isqrt

from arettic.rules.tasks.extract_url.pages_v2.blocks import Block

# `site` is menus, footers and boxes. `trouble` is errors, maintenance, bot checks and calls for
# scripts. `unused` is parked domains and default pages. `gate` is what a paywall says.
TOPICS = ("content", "site", "trouble", "unused", "consent", "login", "gate")
CONTENT, SITE, TROUBLE, UNUSED, CONSENT, LOGIN, GATE = range(len(TOPICS))
WALLS = (TROUBLE, UNUSED, CONSENT, LOGIN, GATE)
WEIGHTS_FILE = "topics.tsv"
# A topic is half as likely for each this many points that it scores less.
POINTS_PER_HALVING = 16
# The wording of a block weighs as much as this many clues, however long it is.
WORDING_CLUES = 4

Weights = Mapping[str, Sequence[int]]
# The percent of each topic, in the order of TOPICS.
Shares = tuple[int, ...]

_NOTHING = (0,) * len(TOPICS)


def shares_of(block: Block, weights: Weights) -> Shares:
    wording = block.wording()
    divisor = wording_divisor(len(wording))
    sums = zip(
        _sums(wording, weights),
        _sums({"=", *block.form(), *block.concept_clues()}, weights),
        strict=True,
    )
    scores = [100 * of_wording // divisor + of_form for of_wording, of_form in sums]
    best = max(scores)
    odds = [_odds(best - score) for score in scores]
    return tuple(100 * odd // sum(odds) for odd in odds)


def wording_divisor(clues: int) -> int:
    """In percent. It grows by the square root, so a long block is surer, but not in proportion."""
    return isqrt(10_000 * (clues + WORDING_CLUES) // WORDING_CLUES**2)


@cache
def published_weights() -> Weights:
    # Many clues have the same weights, and share one array.
    parsed = cache(lambda weights: array("h", map(int, weights.split())))
    with (files(__package__) / WEIGHTS_FILE).open(encoding="utf-8") as lines:
        return {clue: parsed(weights) for clue, weights in (line.split("\t") for line in lines)}


def _sums(clues: set[str], weights: Weights) -> list[int]:
    return list(map(sum, zip(_NOTHING, *filter(None, map(weights.get, clues)), strict=True)))


def _odds(points_behind: int) -> int:
    """Halves with each POINTS_PER_HALVING, and falls in a straight line in between."""
    halvings, rest = divmod(points_behind, POINTS_PER_HALVING)
    return (2 * POINTS_PER_HALVING - rest) << 10 >> halvings

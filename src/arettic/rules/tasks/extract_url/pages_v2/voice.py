"""Whether a passage speaks as a wall does, or only has a wall's subject.

A guide to error 502 has the topic of an error page in every block. Its title and its wording as a
whole still differ, and a second linear model weighs those.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from arettic.rules.tasks.extract_url.pages_v2.blocks import Block
from arettic.rules.tasks.extract_url.pages_v2.topics import wording_divisor

WEIGHTS_FILE = "voice.tsv"
MAX_PASSAGE_SIZE = 900

Weights = Mapping[str, int]


def title_clues(title: Iterable[Block]) -> set[str]:
    return {f"^{clue}" for block in title for clue in (*block.stems, *block.concept_clues())}


def passage_clues(passage: Iterable[Block]) -> tuple[set[str], set[str]]:
    """Its concepts and its wording, which weigh the same."""
    concepts, wording, size = set[str](), set[str](), 0
    for block in passage:
        if size < MAX_PASSAGE_SIZE:
            concepts |= block.concept_clues()
            wording |= block.wording()
        size += block.size
    return concepts, wording


def wall_points(clues: set[str], weights: Weights) -> int:
    return 100 * sum(filter(None, map(weights.get, clues))) // wording_divisor(len(clues))


@cache
def published_weights() -> Weights:
    with (files(__package__) / WEIGHTS_FILE).open(encoding="utf-8") as lines:
        return {clue: int(points) for clue, points in (line.split("\t") for line in lines)}

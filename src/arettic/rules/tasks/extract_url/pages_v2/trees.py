"""The decision trees that say from a page's measures whether it is junk."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

TREES_FILE = "trees.jsonl"

# A leaf's points, or `[measure, limit, the tree up to that limit, the tree above it]`.
Tree = int | tuple[str, int, "Tree", "Tree"]


def junk_points(measures: Mapping[str, int], trees: Sequence[Tree]) -> int:
    """A page with more than none is junk."""
    points = 0
    for tree in trees:
        node = tree
        while not isinstance(node, int):
            measure, limit, up_to, above = node
            node = up_to if measures[measure] <= limit else above
        points += node
    return points


@cache
def published_trees() -> list[Tree]:
    lines = (files(__package__) / TREES_FILE).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]

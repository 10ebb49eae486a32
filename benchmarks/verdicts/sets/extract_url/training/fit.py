"""Fits the topics' weights and the trees, and turns both into integers."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from lightgbm import Dataset, train
from numpy import array
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from arettic.rules.tasks.extract_url.pages_v2 import voice
from arettic.rules.tasks.extract_url.pages_v2.blocks import block_of, blocks_of
from arettic.rules.tasks.extract_url.pages_v2.page import title_blocks
from arettic.rules.tasks.extract_url.pages_v2.topics import (
    POINTS_PER_HALVING,
    TOPICS,
    Weights,
    wording_divisor,
)
from arettic.rules.tasks.extract_url.pages_v2.trees import Tree
from benchmarks.verdicts.sets.extract_url.training.examples import Line, Passage

REGULARISATION = 0.6
# There is far more content than there are walls to learn from.
WALL_WEIGHT = 2.5
VOICE_REGULARISATION = 1
# Clues of form count for less, so that the wording is learnt where there is enough of it.
FORM_SCALE = 0.7
MIN_KEPT_POINTS = 5
TREE_COUNT = 600
POINTS_PER_LOG_ODDS = 1000
TREE_SETTINGS = {
    "objective": "binary", "learning_rate": 0.1, "num_leaves": 16, "max_depth": 9,
    "extra_trees": True, "min_data_in_leaf": 30, "feature_fraction": 0.2, "lambda_l2": 15,
    "max_bin": 48, "use_missing": False, "deterministic": True, "num_threads": 1, "seed": 0,
    "verbose": -1,
}  # fmt: skip
# More of a measure whose name ends in one of these never makes a page likelier to be junk.
FOR_CONTENT = (
    "content size", "content prose", "content certain", "content longest", "content passage",
    "content in main", "content in named", "content before", "content after", "content near",
    "content below heading", "name explains",
)  # fmt: skip
# More of any other that ends in one of these never makes it less likely.
FOR_JUNK = (
    "passage", "against content", "notice", "leading", "after break", "after text", " off",
    "password_form", "paywalled", "empty_root", "voice", "is login form", "gate in named",
    "wall in title", "trouble in title", "unused in title", "wall in framed", "trouble in framed",
)  # fmt: skip


def fit_weights(lines: Sequence[Line]) -> Weights:
    rows = [_clues(line.text) for line in lines]
    counts = Counter(clue for row in rows for clue in row)
    # A pair of words that was seen once describes that line and nothing else.
    rows = [{c: v for c, v in row.items() if counts[c] > 1 or " " not in c} for row in rows]
    vectorizer = DictVectorizer()
    model = LogisticRegression(C=REGULARISATION, fit_intercept=False, tol=3e-4, max_iter=300)
    # A long line matters more, because topics are summed by size.
    weights = [
        line.weight
        * min(2, 0.3 + len(line.text.encode()) / 60)
        * (1 if line.topic in ("content", "site") else WALL_WEIGHT)
        for line in lines
    ]
    model.fit(vectorizer.fit_transform(rows), [TOPICS.index(x.topic) for x in lines], weights)
    fitted = {}
    for clue, column in zip(vectorizer.feature_names_, model.coef_.T.tolist(), strict=True):
        scale = POINTS_PER_HALVING / math.log(2) * (FORM_SCALE if clue[0] in "=@" else 1)
        points = tuple(round(scale * weight) for weight in column)
        if max(points) - min(points) >= MIN_KEPT_POINTS:
            fitted[clue] = points
    return fitted


def fit_voice(passages: Sequence[Passage]) -> voice.Weights:
    rows = list(map(_voice_clues, passages))
    counts = Counter(clue for row in rows for clue in row)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform({c: v for c, v in r.items() if counts[c] > 1} for r in rows)
    model = LogisticRegression(C=VOICE_REGULARISATION, max_iter=300)
    model.fit(table, [passage.is_wall for passage in passages])
    points = (round(100 * weight) for weight in model.coef_[0].tolist())
    fitted = zip(vectorizer.feature_names_, points, strict=True)
    return {clue: one for clue, one in fitted if abs(one) >= MIN_KEPT_POINTS}


def fit_trees(
    measures: Sequence[dict[str, int]], is_junk: Sequence[bool], weights: Sequence[float]
) -> list[Tree]:
    names = list(measures[0])
    directions = [-1 if n.endswith(FOR_CONTENT) else int(n.endswith(FOR_JUNK)) for n in names]
    table = array([[row[name] for name in names] for row in measures], dtype=float)
    data = Dataset(table, array(is_junk), weight=array(weights))
    model = train(TREE_SETTINGS | {"monotone_constraints": directions}, data, TREE_COUNT)
    return [_tree(tree["tree_structure"], names) for tree in model.dump_model()["tree_info"]]


@cache
def _clues(text: str) -> dict[str, float]:
    block = block_of(text)
    wording = sorted(block.wording())
    of_form = dict.fromkeys(sorted({"=", *block.form(), *block.concept_clues()}), FORM_SCALE)
    return dict.fromkeys(wording, 100 / wording_divisor(len(wording))) | of_form


@cache
def _voice_clues(passage: Passage) -> dict[str, float]:
    title = voice.title_clues(title_blocks(passage.title))
    groups = (title, *voice.passage_clues(blocks_of(passage.text)))
    return {clue: 100 / wording_divisor(len(clues)) for clues in groups for clue in sorted(clues)}


def _tree(node: dict[str, Any], names: list[str]) -> Tree:
    if "leaf_value" in node:
        return round(POINTS_PER_LOG_ODDS * float(node["leaf_value"]))
    up_to, above = (_tree(node[side], names) for side in ("left_child", "right_child"))
    return (names[node["split_feature"]], math.floor(node["threshold"]), up_to, above)

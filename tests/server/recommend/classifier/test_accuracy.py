"""The held-out phrasings are model-written and model-labelled. Never tune on them.

held_out_limits.tsv has work that we do not do, and work that we do in words that resemble it.
"""

import re
from pathlib import Path
from statistics import mean

import pytest

from arettic.rules import TASK_TYPES
from arettic.server.recommend.classifier import map_task
from arettic.server.recommend.classifier.model import shipped_model
from arettic.server.recommend.classifier.train import read_examples, train

OUT_OF_SCOPE = "none"
# In hundredths. Platforms differ in the last bits of a float, which can tip a rounding.
WEIGHT_TOLERANCE = 2


def phrasings(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


@pytest.fixture(scope="module")
def held_out():
    return phrasings("held_out.tsv")


def label_of(text):
    mapping = map_task(text)
    return mapping.task_type if mapping else OUT_OF_SCOPE


def bare(text):
    return tuple(re.findall(r"[^\W_]+", text.lower()))


def test_nine_in_ten_unseen_phrasings_map_rightly(held_out):
    right = [label_of(text) == label for label, text in held_out]
    print(f"{sum(right)} of {len(right)} mapped rightly")
    assert mean(right) >= 0.9


def test_work_that_we_do_not_do_is_refused_and_its_lookalikes_are_not():
    answers = [(label, label_of(text)) for label, text in phrasings("held_out_limits.tsv")]
    refused = [got == label for label, got in answers if label == OUT_OF_SCOPE]
    mapped = [got == label for label, got in answers if label != OUT_OF_SCOPE]
    print(
        f"{sum(refused)} of {len(refused)} refused; {sum(mapped)} of {len(mapped)} mapped rightly"
    )
    assert mean(refused) >= 0.9
    assert mean(mapped) >= 0.9


def test_no_held_out_phrasing_is_a_training_example(held_out):
    unseen = held_out + phrasings("held_out_limits.tsv")
    assert not {bare(text) for _, text in unseen} & {bare(text) for _, text in read_examples()}


def test_a_high_confidence_is_right_more_often_than_a_low_one(held_out):
    answers = [(mapping, label) for label, text in held_out if (mapping := map_task(text))]
    sure = mean(m.task_type == label for m, label in answers if m.confidence >= 0.9)
    unsure = mean(m.task_type == label for m, label in answers if m.confidence < 0.9)
    assert unsure < 0.9 < sure


def test_every_task_type_is_learnt_and_measured(held_out):
    assert set(shipped_model().labels) >= set(TASK_TYPES)
    assert {label for label, _ in held_out} == {OUT_OF_SCOPE, *TASK_TYPES}


@pytest.mark.slow
def test_the_shipped_weights_are_what_training_gives():
    model = train(read_examples())
    assert model.labels == shipped_model().labels
    shipped, trained = shipped_model().weights, model.weights
    zeros = (0,) * len(model.labels)
    gap = max(
        abs(one - other)
        for name in shipped | trained
        for one, other in zip(shipped.get(name, zeros), trained.get(name, zeros), strict=True)
    )
    assert gap <= WEIGHT_TOLERANCE, "Run: python -m arettic.server.recommend.classifier.train"

"""Trains the page rule's models, reports their cross-validation, and writes them into the rule.

pip install lightgbm==4.7.0 scikit-learn==1.9.1 formasaurus==0.10.0
python -m benchmarks.verdicts.sets.extract_url.training
"""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

from arettic.rules.tasks.extract_url import pages_v2
from arettic.rules.tasks.extract_url.pages_v2 import topics, trees, voice
from benchmarks.verdicts.sets.extract_url import TASK
from benchmarks.verdicts.sets.extract_url.training import real, written
from benchmarks.verdicts.sets.extract_url.training.examples import (
    FOLDS,
    Answer,
)
from benchmarks.verdicts.sets.extract_url.training.fit import fit_voice, fit_weights
from benchmarks.verdicts.sets.extract_url.training.stages import (
    AS_WRITTEN,
    fold,
    gather,
    is_refused,
    measured,
    measured_unseen,
    trees_from,
    trees_that_fit,
)
from benchmarks.verdicts.sets.extract_url.training.variants import Variants

RULE_FOLDER = Path(pages_v2.__file__).parent


def report(heading: str, verdicts: Iterable[tuple[Answer, bool]]) -> None:
    tried, wrong = Counter[tuple[str, bool]](), Counter[tuple[str, bool]]()
    for answer, refused in verdicts:
        tried[answer.form, answer.is_good] += 1
        wrong[answer.form, answer.is_good] += refused == answer.is_good
    print(f"{heading:<36}{'junk charged':<16}good refused")
    for form in sorted({form for form, _ in tried}):
        junk, good = (f"{wrong[form, side]} of {tried[form, side]}" for side in (False, True))
        print(f"  {form:<34}{junk:<16}{good}")


def write(weights: topics.Weights, voice_weights: voice.Weights, fitted: list[trees.Tree]) -> None:
    rows = (f"{clue}\t{' '.join(map(str, points))}\n" for clue, points in sorted(weights.items()))
    (RULE_FOLDER / topics.WEIGHTS_FILE).write_text("".join(rows), encoding="utf-8")
    rows = (f"{clue}\t{points}\n" for clue, points in sorted(voice_weights.items()))
    (RULE_FOLDER / voice.WEIGHTS_FILE).write_text("".join(rows), encoding="utf-8")
    lines = (json.dumps(tree, separators=(",", ":")) + "\n" for tree in fitted)
    (RULE_FOLDER / trees.TREES_FILE).write_text("".join(lines), encoding="utf-8")


def report_set_aside(aside: list[real.RealPage]) -> None:
    """Runs the whole rule, which reads the models that were just written."""
    variants = Variants(written.own_texts(), written.surroundings(), real.frames(aside))
    unseen = [*real.real_answers(aside), *(a for a in variants if a.form == "in a real site")]
    verdicts = (TASK.check(TASK.clean({"url": one.url}), one.result) for one in unseen)
    refused = (verdict.status != "passed" for verdict in verdicts)
    report("Real sites that were set aside", zip(unseen, refused, strict=True))


def main() -> None:
    corpus = list(real.real_pages())
    lines, passages, tried = gather([page for page in corpus if not page.is_set_aside])
    rows = measured_unseen(lines, passages, tried)
    weights, voice_weights = fit_weights(lines), fit_voice(passages)
    shares_of = cache(partial(topics.shares_of, weights=weights))
    known = [measured(one, shares_of, voice_weights) for one in tried if one.form in AS_WRITTEN]
    write(weights, voice_weights, trees_that_fit(rows, known))
    report_set_aside([page for page in corpus if page.is_set_aside])
    by_fold = [trees_from(row for row in rows if fold(row[0]) != n) for n in range(FOLDS)]
    report("Cross-validation", ((a, is_refused(found, by_fold[fold(a)])) for a, found in rows))


if __name__ == "__main__":
    main()

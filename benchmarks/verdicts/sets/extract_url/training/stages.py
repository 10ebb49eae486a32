"""Gathers the examples, and fits the trees to measures that the linear models took unseen."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from arettic.rules.tasks.extract_url.pages_v2 import topics, trees, voice
from arettic.rules.tasks.extract_url.pages_v2.blocks import Block
from arettic.rules.tasks.extract_url.pages_v2.measures import measures_of
from arettic.rules.tasks.extract_url.pages_v2.reasons import is_too_short, readings
from benchmarks.verdicts.sets.extract_url import answers
from benchmarks.verdicts.sets.extract_url.samples import samples
from benchmarks.verdicts.sets.extract_url.training import real, written
from benchmarks.verdicts.sets.extract_url.training.examples import (
    FOLDS,
    Answer,
    Line,
    Passage,
    fold_of,
)
from benchmarks.verdicts.sets.extract_url.training.fit import fit_trees, fit_voice, fit_weights
from benchmarks.verdicts.sets.extract_url.training.variants import Variants

# Refusing a good page is the worse mistake, so the trees must be this sure of junk.
MARGIN_POINTS = 500
AS_WRITTEN = ("reader", "markdown", "text")
# Real pages count for more, because there are few of them beside the written ones.
REAL_GOOD_WEIGHT, REAL_JUNK_WEIGHT = 12, 5
MISSED_WEIGHT = 8
DOUBTFUL_POINTS = 700

Measures = dict[str, int]
SharesOf = Callable[[Block], topics.Shares]
# The measures of each reading of an answer. None stands for an answer that is too short.
Measured = tuple[Answer, list[Measures] | None]


def gather(corpus: list[real.RealPage]) -> tuple[list[Line], list[Passage], list[Answer]]:
    pages = written.own_texts()
    pieces = written.surroundings()
    lines = [*written.written_lines(pages, pieces), *real.real_lines(corpus)]
    passages = [*written.written_passages(pages, pieces), *real.real_passages(corpus)]
    tried = [*Variants(pages, pieces, real.frames(corpus)), *real.real_answers(corpus)]
    tried += real.directories(corpus)
    for page in (page for page in samples("tuning") if page.kind != "moved"):
        source = written.source_of(page)
        tried += [
            Answer(page.url, result, page.kind, page.is_good, source, form)
            for form, result in answers(page).items()
        ]
    return lines, passages, tried


def measured(answer: Answer, shares_of: SharesOf, voice_weights: voice.Weights) -> Measured:
    title, text, markup = map(answer.result.get, ("title", "content", "markup"))
    pages = list(readings(answer.url, title or "", text or "", markup, shares_of))
    if pages[0] and is_too_short(pages[0]):
        return answer, None
    return answer, [measures_of(page, voice_weights) for page in pages if page]


def fold(example: Line | Passage | Answer) -> int:
    return fold_of(example.source)


def measured_unseen(
    lines: list[Line], passages: list[Passage], tried: list[Answer]
) -> list[Measured]:
    """Every line gets its topics from weights that were fitted without it, as a new page's do."""
    weights = [fit_weights([x for x in lines if fold(x) != number]) for number in range(FOLDS)]
    voices = [fit_voice([x for x in passages if fold(x) != number]) for number in range(FOLDS)]
    folds: dict[str, int | None] = {}
    for line in lines:
        # What several sources say, such as "Sign in", is known to every fold.
        folds[line.text] = fold(line) if folds.get(line.text, fold(line)) == fold(line) else None

    @cache
    def shares_of(block: Block, of_page: int) -> topics.Shares:
        number = folds.get(block.text)
        return topics.shares_of(block, weights[of_page if number is None else number])

    return [
        measured(one, partial(shares_of, of_page=fold(one)), voices[fold(one)]) for one in tried
    ]


def trees_from(rows: Iterable[Measured]) -> list[trees.Tree]:
    examples = []
    for answer, found in rows:
        # Extraction may have left out what makes a page junk, so only its fuller reading teaches.
        for measures in (found or [])[0 if answer.is_good else -1 :]:
            if_real = REAL_GOOD_WEIGHT if answer.is_good else REAL_JUNK_WEIGHT
            weight = if_real if answer.form.startswith("real") else 1
            examples.append((measures, not answer.is_good, weight))
    return [-MARGIN_POINTS, *fit_trees(*zip(*examples, strict=True))]


def trees_that_fit(unseen: list[Measured], known: list[Measured]) -> list[trees.Tree]:
    """`known` pages were measured by linear models that had learnt them, as a common template is.

    Those that the trees get wrong count for more in a second fit.
    """
    fitted = trees_from([*unseen, *known])
    missed = [row for row in known if _is_doubtful(row, fitted)]
    return trees_from([*unseen, *known, *missed * MISSED_WEIGHT])


def _is_doubtful(row: Measured, fitted: list[trees.Tree]) -> bool:
    answer, found = row
    points = max((trees.junk_points(measures, fitted) for measures in found or ()), default=None)
    return points is not None and (points if answer.is_good else -points) > -DOUBTFUL_POINTS


def is_refused(found: list[Measures] | None, fitted: list[trees.Tree]) -> bool:
    return found is None or any(trees.junk_points(measures, fitted) > 0 for measures in found)

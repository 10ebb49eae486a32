"""Maps a task in plain language to a task type, with a small linear model that ships with us."""

from dataclasses import dataclass

from arettic.rules import TASK_TYPES
from arettic.server.recommend.classifier.features import features_of
from arettic.server.recommend.classifier.model import shipped_model
from arettic.server.recommend.classifier.terms import MAX_TASK_CHARS

__all__ = ["MAX_TASK_CHARS", "TaskMapping", "map_task"]

MIN_ALTERNATIVE_CONFIDENCE = 0.1
# Work that we do not do has far more examples than any task type, which favours it. In
# cross-validation this margin makes the two kinds of mistake about equally common.
REFUSAL_MARGIN = 1.35
# Rounding alone would claim a certainty that no such model has.
MAX_CONFIDENCE = 0.99


@dataclass(frozen=True, slots=True)
class TaskMapping:
    task_type: str
    # The estimated chance that `task_type` is what was meant.
    confidence: float
    # Other plausible task types with their own chances, likeliest first.
    alternatives: list[tuple[str, float]]


def map_task(text: str) -> TaskMapping | None:
    """The task type that does the work `text` asks for, or None if no task type does."""
    chances = shipped_model().chances(features_of(text))
    # Any label that is no task type stands for work that we do not do.
    offered = [label for label in chances if label in TASK_TYPES]
    best, *others = sorted(offered, key=chances.__getitem__, reverse=True)
    if chances[best] * REFUSAL_MARGIN <= 1 - sum(chances[label] for label in offered):
        return None
    return TaskMapping(
        task_type=best,
        confidence=min(round(chances[best], 2), MAX_CONFIDENCE),
        alternatives=[
            (label, round(chances[label], 2))
            for label in others
            if chances[label] >= MIN_ALTERNATIVE_CONFIDENCE
        ],
    )

"""Labelled examples: lines for the topics, passages for the voice, answers for the trees."""

from dataclasses import dataclass
from zlib import crc32

from arettic.rules.base import Json

FOLDS = 5


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    topic: str
    # The page or site that it is from. All that comes from one source is in one fold.
    source: str
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Passage:
    title: str
    text: str
    is_wall: bool
    source: str


@dataclass(frozen=True, slots=True)
class Answer:
    url: str
    # As a tool hands it to the rule.
    result: Json
    kind: str
    is_good: bool
    source: str
    # How it was made, which the report groups by.
    form: str


def fold_of(name: str) -> int:
    return crc32(name.encode()) % FOLDS

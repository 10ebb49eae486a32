"""The catalog and its scores, as answers show them."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from arettic.server.money import Money
from arettic.server.settings import Plan

Sort = Literal["score", "price", "latency"]


class TaskTypeView(TypedDict):
    """`input` and `output` are JSON Schemas, and `example` is an input."""

    task_type: str
    description: str
    pass_rule: str
    passes_if: str
    input: dict[str, Any]
    output: dict[str, Any]
    example: dict[str, Any]


class TaskTypeList(TypedDict):
    task_types: list[TaskTypeView]
    license: str


class ScoreInputs(TypedDict):
    """Accuracy, success, passes that stood, reliability, latency and disputes, from 0 to 1."""

    A: float
    S: float
    P: float
    R: float
    L: float
    D: float


class ScoreView(TypedDict):
    """A tool's score in one region and week."""

    tool_id: str
    task_type: str
    region: str
    score: float
    score_week: str
    score_inputs: ScoreInputs
    sample_size: int
    success_rate: float
    p50_latency_ms: int
    formula_version: str


class ScoreList(TypedDict):
    scores: list[ScoreView]
    license: str


class Option(TypedDict):
    """A tool at the caller's price. What is measured is null until the tool has been."""

    tool_id: str
    name: str
    provider: str
    score: float | None
    score_week: str | None
    score_inputs: ScoreInputs | None
    sample_size: int
    price_per_success: Money
    success_rate: float | None
    p50_latency_ms: int | None
    pass_rule: str
    purchasable: bool
    regions: list[str]
    paused: NotRequired[Literal[True]]
    pricing_mode: NotRequired[Literal["per_call"]]


class ToolSummary(Option):
    task_type: str


class ToolList(TypedDict):
    """By task type, and best-ranked first within each."""

    tools: list[ToolSummary]
    test_mode: bool
    plan: Plan
    license: str


class ToolDetail(ToolSummary):
    """`input` and `output` are JSON Schemas. `unavailable_reason` is null if `purchasable`."""

    prices_by_plan: dict[str, Money]
    passes_if: str
    input: dict[str, Any]
    output: dict[str, Any]
    test_mode: bool
    live_calls_available: bool
    unavailable_reason: str | None


class BenchmarkView(TypedDict):
    """`errors` are provider errors and timeouts."""

    ran_at: str
    cases: int
    correct: int
    passed: int
    errors: int
    p50_latency_ms: int


class ToolAnswer(TypedDict):
    """`scores` has each region's current score, and `score_history` a year's, newest first."""

    tool: ToolDetail
    scores: list[ScoreView]
    score_history: list[ScoreView]
    latest_benchmark: BenchmarkView | None
    license: str


class Alternative(TypedDict):
    task_type: str
    confidence: float


# `from` is a keyword, so this one cannot be written as a class.
MappedFromTask = TypedDict(
    "MappedFromTask", {"from": str, "confidence": float, "alternatives": list[Alternative]}
)


class Recommendation(TypedDict):
    task_type: str
    region: str
    sort: Sort
    test_mode: bool
    formula_version: str
    ranking: str
    options: list[Option]
    mapped_from_task: NotRequired[MappedFromTask]

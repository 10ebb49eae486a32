"""The API's requests and answers. `make generate` writes this file: do not edit it."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Alternative(TypedDict):
    task_type: str
    confidence: float


class BenchmarkView(TypedDict):
    """`errors` are provider errors and timeouts."""

    ran_at: str
    cases: int
    correct: int
    passed: int
    errors: int
    p50_latency_ms: int


class CellSource(TypedDict):
    """`receipt_id` and `item_index` are what a dispute names. A test key has no receipts."""

    tool_id: str
    receipt_id: str | None
    item_index: int | None


class ExecuteRequest(TypedDict):
    tool_id: NotRequired[str | None]
    task_type: NotRequired[str | None]
    input: NotRequired[dict[str, Any] | None]
    inputs: NotRequired[list[Any] | None]
    max_price: NotRequired[int | None]
    idempotency_key: NotRequired[str | None]
    approval_id: NotRequired[str | None]
    fallback: NotRequired[bool]
    max_tools: NotRequired[int | None]
    dry_run: NotRequired[bool]
    reuse: NotRequired[bool | None]
    skip_invalid: NotRequired[bool]
    as_job: NotRequired[bool]
    label: NotRequired[str | None]


MappedFromTask = TypedDict(
    "MappedFromTask",
    {
        "from": str,
        "confidence": float,
        "alternatives": list[Alternative],
    },
)


class Money(TypedDict):
    """An amount in credits, and the same in US dollars. One credit is $0.001."""

    credits: str
    usd: str


class NewDispute(TypedDict):
    receipt_id: str
    item_index: NotRequired[int]
    reason: str
    evidence: NotRequired[str | None]


class OrgBalance(TypedDict):
    """`total` is what can be spent now. `held` stands beside it."""

    paid: Money
    trial: Money
    total: Money
    held: Money


class People(TypedDict):
    role: str
    n: NotRequired[int]


class PolicyView(TypedDict):
    allowed_task_types: list[str] | Literal["any"]
    allowed_tools: list[str] | Literal["any"]
    daily_budget: Money | Literal["unlimited"]
    daily_items: int | Literal["unlimited"]
    expires_at: str


class Progress(TypedDict):
    settled: int
    total: int


class PublicKey(TypedDict):
    kty: Literal["OKP"]
    crv: Literal["Ed25519"]
    alg: Literal["EdDSA"]
    use: Literal["sig"]
    kid: str
    x: str


class PublicKeys(TypedDict):
    keys: list[PublicKey]


class Queued(TypedDict):
    status: Literal["queued"]
    job_id: str
    hash_salt: NotRequired[str]
    items: int
    max_charge: Money
    poll: str
    message: str
    ignored_fields: NotRequired[list[str]]


class Quote(TypedDict):
    status: Literal["quote"]
    test_mode: NotRequired[Literal[True]]
    tool_id: str
    task_type: str
    items: int
    max_charge: Money
    approval_required: bool
    approval_reason: NotRequired[Literal["over_threshold", "over_budget"]]
    replayed: NotRequired[Literal[True]]
    ignored_fields: NotRequired[list[str]]


class QuotedStep(TypedDict):
    """`tools` are in the order that they are tried. `max_items` counts the look-ups to buy."""

    task_type: str
    tools: list[str]
    max_items: int
    max_charge: Money
    expected_charge: Money


class ReceiptHeadline(TypedDict):
    """`outcome` says how much of what was held was charged: all, some or none."""

    receipt_id: str
    created_at: str
    agent_id: str
    tool_id: str
    outcome: Literal["captured", "partial", "released"]
    items: int
    charged: Money
    refunded: Money
    label: NotRequired[str]


class ReceiptItem(TypedDict):
    """One attempt. An input that fell back has several, with the same `index`."""

    index: int
    execution_id: str
    tool_id: str
    provider: str
    outcome: Literal["captured", "partial", "released"]
    reason: NotRequired[str]
    reused_from: NotRequired[str]
    own_key: NotRequired[bool]
    price: Money
    charged: Money
    refunded: Money
    pricing_mode: Literal["per_success", "per_call"]
    input_hash: str
    result_hash: str | None
    check_version: str
    settled_at: str


class ReceiptList(TypedDict):
    receipts: list[ReceiptHeadline]
    next_cursor: str | None


class RecommendRequest(TypedDict):
    task_type: NotRequired[str | None]
    task: NotRequired[str | None]
    region: NotRequired[str]
    sort: NotRequired[Literal["score", "price", "latency"]]
    max_price: NotRequired[int | None]


class Saving(TypedDict):
    economy: Literal[
        "filled", "shared", "reuse", "misses", "catch_all", "waterfall", "patterns", "conditions"
    ]
    description: str
    lookups: int
    saved: Money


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


class SheetAccepted(TypedDict):
    """A new sheet is `queued`. A repeat of its request gets its status of the moment."""

    test_mode: NotRequired[Literal[True]]
    row_count: int
    max_charge: Money
    expected_charge: Money
    steps: list[QuotedStep]
    columns: dict[str, str]
    notes: list[str]
    status: Literal["queued", "running", "waiting", "done", "cancelled"]
    sheet_id: str
    poll: str
    replayed: NotRequired[Literal[True]]
    ignored_fields: NotRequired[list[str]]


class SheetApprovalRequired(TypedDict):
    test_mode: NotRequired[Literal[True]]
    row_count: int
    max_charge: Money
    expected_charge: Money
    steps: list[QuotedStep]
    columns: dict[str, str]
    notes: list[str]
    status: Literal["approval_required"]
    approval_id: str
    reason: Literal["over_threshold", "over_budget"]
    amount: Money
    expires_at: str
    message: str
    ignored_fields: NotRequired[list[str]]


class SheetFile(TypedDict):
    name: str
    content_base64: str
    sheet: NotRequired[str | None]
    encoding: NotRequired[str]


class SheetProgress(TypedDict):
    """These count input rows. `settled` is all that are no longer pending."""

    settled: int
    total: int
    complete: int
    incomplete: int
    filtered: int


class SheetQuote(TypedDict):
    test_mode: NotRequired[Literal[True]]
    row_count: int
    max_charge: Money
    expected_charge: Money
    steps: list[QuotedStep]
    columns: dict[str, str]
    notes: list[str]
    status: Literal["quote"]
    approval_required: bool
    approval_reason: NotRequired[Literal["over_threshold", "over_budget"]]
    replayed: NotRequired[Literal[True]]
    ignored_fields: NotRequired[list[str]]


WhereItem: TypeAlias = str


class SheetRequest(TypedDict):
    rows: NotRequired[list[dict[str, Any]] | None]
    file: NotRequired[SheetFile | None]
    columns: NotRequired[dict[str, str] | None]
    want: NotRequired[list[Literal["domain", "company", "person", "email", "phone"]] | None]
    task_type: NotRequired[str | None]
    tool_id: NotRequired[str | None]
    max_tools: NotRequired[int | None]
    people: NotRequired[People | None]
    where: NotRequired[list[WhereItem] | None]
    limit: NotRequired[int | None]
    max_spend: NotRequired[int | None]
    replace_invalid: NotRequired[bool]
    accept_catch_all: NotRequired[bool]
    retry_misses: NotRequired[bool]
    label: NotRequired[str | None]
    dry_run: NotRequired[bool]
    idempotency_key: NotRequired[str | None]
    approval_id: NotRequired[str | None]


class SheetRow(TypedDict):
    """
    Rows made by `people` share an `index`, and a `row_number`, which is the input file's.

    `outcome` and `reason_code` are there for a sheet of one task.
    """

    index: int
    row_number: int
    status: Literal["complete", "incomplete", "filtered", "pending"]
    reason: str | None
    charged: Money
    values: dict[str, Any]
    sources: dict[str, CellSource]
    outcome: NotRequired[Literal["passed", "partial", "failed"]]
    reason_code: NotRequired[str]


class SheetRows(TypedDict):
    rows: list[SheetRow]
    next_cursor: str | None


class SheetStep(TypedDict):
    """`passed`, `partial` and `failed` count calls to tools, and `reused` rows served free."""

    task_type: str
    tools: list[str]
    max_items: int
    max_charge: Money
    expected_charge: Money
    passed: int
    partial: int
    failed: int
    reused: int
    charged: Money


class SheetView(TypedDict):
    sheet_id: str
    agent_id: str
    status: Literal["queued", "running", "waiting", "done", "cancelled"]
    waiting_for: Literal["credits", "budget", "quota", "tools"] | None
    message: str | None
    name: str | None
    label: str | None
    progress: SheetProgress
    charged: Money
    max_charge: Money
    expected_charge: Money
    test_mode: NotRequired[Literal[True]]
    would_have_charged: NotRequired[Money]
    created_at: str
    started_at: str | None
    finished_at: str | None
    steps: list[SheetStep]
    savings: list[Saving]
    columns: dict[str, str]
    notes: list[str]
    ignored_fields: NotRequired[list[str]]


class Signature(TypedDict):
    """Over the receipt's RFC 8785 form, without `signature` and `dispute_refunds`."""

    alg: Literal["Ed25519"]
    key_id: str
    value: str


class Skip(TypedDict):
    """A tool that a waterfall passed over, and why."""

    tool_id: str
    reason: str


class Summary(TypedDict):
    """Counts inputs, each by its last attempt."""

    items: int
    passed: int
    partial: int
    failed: int


class TaskTypeView(TypedDict):
    """`input` and `output` are JSON Schemas, and `example` is an input."""

    task_type: str
    description: str
    pass_rule: str
    passes_if: str
    input: dict[str, Any]
    output: dict[str, Any]
    example: dict[str, Any]


class Today(TypedDict):
    """The agent's UTC day. What is left is there only where it has that daily limit."""

    spent: Money
    items: int
    budget_left: NotRequired[Money]
    items_left: NotRequired[int]
    ends_at: str


class ToolDetail(TypedDict):
    """`input` and `output` are JSON Schemas. `unavailable_reason` is null if `purchasable`."""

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
    task_type: str
    prices_by_plan: dict[str, Money]
    passes_if: str
    input: dict[str, Any]
    output: dict[str, Any]
    test_mode: bool
    live_calls_available: bool
    unavailable_reason: str | None


class ToolSummary(TypedDict):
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
    task_type: str


class Try(TypedDict):
    execution_id: str
    tool_id: str
    status: Literal["passed", "partial", "failed"]
    reason: NotRequired[str]
    charged: Money


class Waiting(TypedDict):
    """Why a job is not being worked on. It keeps its hold, and goes on by itself."""

    reason: Literal["outage", "rate_limit", "bad_key", "no_credit", "verifier", "tool_paused"]
    message: str
    not_before: str | None
    expires_at: str


class ApprovalRequired(TypedDict):
    status: Literal["approval_required"]
    approval_id: str
    reason: Literal["over_threshold", "over_budget"]
    amount: Money
    expires_at: str
    message: str
    ignored_fields: NotRequired[list[str]]


class ApprovalView(TypedDict):
    """`agent` is the agent's name, `tool` the tool's id, and `items` the number of inputs."""

    approval_id: str
    status: Literal["pending", "approved", "rejected", "expired", "used"]
    reason: Literal["over_threshold", "over_budget"]
    agent: str
    agent_id: str
    tool: str
    items: int
    amount: Money
    requested_at: str
    expires_at: str
    decided_at: str | None
    decision_note: str | None
    ignored_fields: NotRequired[list[str]]


class Balance(TypedDict):
    org_balance: OrgBalance
    agent_spent_month: Money
    agent_budget: Money
    agent_budget_left: Money
    policy: PolicyView
    today: Today


class Delivered(TypedDict):
    """One input that passed, wholly or in part. Only a replay past keep_days lacks `result`."""

    test_mode: NotRequired[Literal[True]]
    receipt_id: NotRequired[str]
    hash_salt: NotRequired[str]
    tool_id: str
    substituted_for: NotRequired[str]
    task_type: str
    check_version: str
    pricing_mode: NotRequired[Literal["per_call"]]
    charged: Money
    refunded: NotRequired[Money]
    replayed: NotRequired[Literal[True]]
    note: NotRequired[str]
    message: NotRequired[str]
    fallback_note: NotRequired[str]
    skipped: NotRequired[list[Skip]]
    result: NotRequired[dict[str, Any]]
    reason: NotRequired[str]
    reused_from: NotRequired[str]
    served_by: NotRequired[str]
    attempts: NotRequired[list[Try]]
    would_have_charged: NotRequired[Money]
    status: Literal["passed", "partial"]
    execution_id: NotRequired[str]
    ignored_fields: NotRequired[list[str]]


class DisputeRefund(TypedDict):
    dispute_id: str
    item_index: int
    execution_id: str
    refunded: Money
    refunded_at: str


class DisputeView(TypedDict):
    dispute_id: str
    status: Literal["open", "upheld", "rejected"]
    receipt_id: str
    item_index: int
    execution_id: str
    tool_id: str
    reason: Literal["wrong_result", "bounced", "outdated", "other"]
    evidence: str | None
    charged: Money
    refunded: Money
    opened_at: str
    decide_by: str
    decided_at: str | None
    decision_note: str | None
    ignored_fields: NotRequired[list[str]]


class Failed(TypedDict):
    """One input that failed, for `reason`. It is free, and its result is withheld."""

    test_mode: NotRequired[Literal[True]]
    receipt_id: NotRequired[str]
    hash_salt: NotRequired[str]
    tool_id: str
    substituted_for: NotRequired[str]
    task_type: str
    check_version: str
    pricing_mode: NotRequired[Literal["per_call"]]
    charged: Money
    refunded: NotRequired[Money]
    replayed: NotRequired[Literal[True]]
    note: NotRequired[str]
    message: NotRequired[str]
    fallback_note: NotRequired[str]
    skipped: NotRequired[list[Skip]]
    result: NotRequired[dict[str, Any]]
    reason: NotRequired[str]
    reused_from: NotRequired[str]
    served_by: NotRequired[str]
    attempts: NotRequired[list[Try]]
    would_have_charged: NotRequired[Money]
    status: Literal["failed"]
    execution_id: NotRequired[str]
    ignored_fields: NotRequired[list[str]]


class ItemAnswer(TypedDict):
    """One input of a batch. With a test key, `would_have_charged` stands in for `charged`."""

    message: NotRequired[str]
    fallback_note: NotRequired[str]
    skipped: NotRequired[list[Skip]]
    result: NotRequired[dict[str, Any]]
    reason: NotRequired[str]
    reused_from: NotRequired[str]
    served_by: NotRequired[str]
    attempts: NotRequired[list[Try]]
    would_have_charged: NotRequired[Money]
    index: int
    status: Literal["passed", "partial", "failed"]
    charged: NotRequired[Money]


class JobHeadline(TypedDict):
    job_id: str
    agent_id: str
    progress: Progress
    max_charge: Money
    created_at: str
    started_at: str | None
    finished_at: str | None
    waiting: NotRequired[Waiting]
    status: Literal["queued", "running", "done", "failed", "expired"]
    tool_id: str
    items: int
    charged: Money
    receipt_id: NotRequired[str]


class JobList(TypedDict):
    jobs: list[JobHeadline]
    next_cursor: str | None


class OpenJob(TypedDict):
    job_id: str
    agent_id: str
    progress: Progress
    max_charge: Money
    created_at: str
    started_at: str | None
    finished_at: str | None
    waiting: NotRequired[Waiting]
    status: Literal["queued", "running"]
    tool_id: str
    task_type: str
    hash_salt: NotRequired[str]
    items: int
    ignored_fields: NotRequired[list[str]]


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


class Receipt(TypedDict):
    """One page of a receipt has `page_note`, and `next_offset` if more items follow."""

    receipt_id: str
    created_at: str
    tool_id: str
    substituted_for: NotRequired[str]
    task_type: str
    job_id: str | None
    idempotency_key: str | None
    salted: NotRequired[Literal[True]]
    request_hash: str
    check_version: str
    charged: Money
    refunded: Money
    summary: Summary
    items: list[ReceiptItem]
    signature: Signature
    dispute_refunds: list[DisputeRefund]
    page_note: NotRequired[str]
    next_offset: NotRequired[int]


class Recommendation(TypedDict):
    task_type: str
    region: str
    sort: Literal["score", "price", "latency"]
    test_mode: bool
    formula_version: str
    ranking: str
    options: list[Option]
    mapped_from_task: NotRequired[MappedFromTask]
    ignored_fields: NotRequired[list[str]]


class ScoreList(TypedDict):
    scores: list[ScoreView]
    license: str


class SheetHeadline(TypedDict):
    """With a test key `charged` is 0, and `would_have_charged` is what a live one would pay."""

    sheet_id: str
    agent_id: str
    status: Literal["queued", "running", "waiting", "done", "cancelled"]
    waiting_for: Literal["credits", "budget", "quota", "tools"] | None
    message: str | None
    name: str | None
    label: str | None
    progress: SheetProgress
    charged: Money
    max_charge: Money
    expected_charge: Money
    test_mode: NotRequired[Literal[True]]
    would_have_charged: NotRequired[Money]
    created_at: str
    started_at: str | None
    finished_at: str | None


class SheetList(TypedDict):
    sheets: list[SheetHeadline]
    next_cursor: str | None


class TaskTypeList(TypedDict):
    task_types: list[TaskTypeView]
    license: str


class ToolAnswer(TypedDict):
    """`scores` has each region's current score, and `score_history` a year's, newest first."""

    tool: ToolDetail
    scores: list[ScoreView]
    score_history: list[ScoreView]
    latest_benchmark: BenchmarkView | None
    license: str


class ToolList(TypedDict):
    """By task type, and best-ranked first within each."""

    tools: list[ToolSummary]
    test_mode: bool
    plan: Literal["payg", "pro", "max"]
    license: str


class Completed(TypedDict):
    test_mode: NotRequired[Literal[True]]
    receipt_id: NotRequired[str]
    hash_salt: NotRequired[str]
    tool_id: str
    substituted_for: NotRequired[str]
    task_type: str
    check_version: str
    pricing_mode: NotRequired[Literal["per_call"]]
    charged: Money
    refunded: NotRequired[Money]
    replayed: NotRequired[Literal[True]]
    note: NotRequired[str]
    status: Literal["completed"]
    would_have_charged: NotRequired[Money]
    summary: Summary
    items: list[ItemAnswer]
    ignored_fields: NotRequired[list[str]]


class EndedJob(TypedDict):
    """`items` is the page that was asked for. `next_offset` is there if more follow."""

    job_id: str
    agent_id: str
    progress: Progress
    max_charge: Money
    created_at: str
    started_at: str | None
    finished_at: str | None
    waiting: NotRequired[Waiting]
    test_mode: NotRequired[Literal[True]]
    receipt_id: NotRequired[str]
    hash_salt: NotRequired[str]
    tool_id: str
    substituted_for: NotRequired[str]
    task_type: str
    check_version: str
    pricing_mode: NotRequired[Literal["per_call"]]
    charged: Money
    refunded: NotRequired[Money]
    replayed: NotRequired[Literal[True]]
    note: NotRequired[str]
    status: Literal["done", "failed", "expired"]
    summary: Summary
    items: list[ItemAnswer]
    next_offset: NotRequired[int]
    ignored_fields: NotRequired[list[str]]


ExecuteAnswer: TypeAlias = ApprovalRequired | Completed | Delivered | Failed | Queued | Quote


Job: TypeAlias = EndedJob | OpenJob

"""What the sheet routes answer."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from arettic.rules.base import Status
from arettic.server.approvals.tables import Reason
from arettic.server.money import Money
from arettic.server.sheets.row import RowStatus
from arettic.server.sheets.tables import SheetStatus, WaitingFor

Economy = Literal[
    "filled", "shared", "reuse", "misses", "catch_all", "waterfall", "patterns", "conditions"
]


class QuotedStep(TypedDict):
    """`tools` are in the order that they are tried. `max_items` counts the look-ups to buy."""

    task_type: str
    tools: list[str]
    max_items: int
    max_charge: Money
    expected_charge: Money


class SheetStep(QuotedStep):
    """`passed`, `partial` and `failed` count calls to tools, and `reused` rows served free."""

    passed: int
    partial: int
    failed: int
    reused: int
    charged: Money


class Saving(TypedDict):
    economy: Economy
    description: str
    lookups: int
    saved: Money


class SheetTerms(TypedDict):
    """`columns` is the header that each field is read from. `notes` say what was inferred."""

    test_mode: NotRequired[Literal[True]]
    row_count: int
    max_charge: Money
    expected_charge: Money
    steps: list[QuotedStep]
    columns: dict[str, str]
    notes: list[str]


class SheetQuote(SheetTerms):
    status: Literal["quote"]
    approval_required: bool
    approval_reason: NotRequired[Reason]
    replayed: NotRequired[Literal[True]]


class SheetApprovalRequired(SheetTerms):
    status: Literal["approval_required"]
    approval_id: str
    reason: Reason
    amount: Money
    expires_at: str
    message: str


class SheetAccepted(SheetTerms):
    """A new sheet is `queued`. A repeat of its request gets its status of the moment."""

    status: SheetStatus
    sheet_id: str
    poll: str
    replayed: NotRequired[Literal[True]]


SheetAnswer = SheetAccepted | SheetApprovalRequired | SheetQuote


class SheetProgress(TypedDict):
    """These count input rows. `settled` is all that are no longer pending."""

    settled: int
    total: int
    complete: int
    incomplete: int
    filtered: int


class SheetHeadline(TypedDict):
    """With a test key `charged` is 0, and `would_have_charged` is what a live one would pay."""

    sheet_id: str
    agent_id: str
    status: SheetStatus
    waiting_for: WaitingFor | None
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


class SheetView(SheetHeadline):
    steps: list[SheetStep]
    savings: list[Saving]
    columns: dict[str, str]
    notes: list[str]


class SheetList(TypedDict):
    sheets: list[SheetHeadline]
    next_cursor: str | None


class CellSource(TypedDict):
    """`receipt_id` and `item_index` are what a dispute names. A test key has no receipts."""

    tool_id: str
    receipt_id: str | None
    item_index: int | None


class SheetRow(TypedDict):
    """Rows made by `people` share an `index`, and a `row_number`, which is the input file's.

    `outcome` and `reason_code` are there for a sheet of one task.
    """

    index: int
    row_number: int
    status: RowStatus
    reason: str | None
    charged: Money
    values: dict[str, Any]
    sources: dict[str, CellSource]
    outcome: NotRequired[Status]
    reason_code: NotRequired[str]


class SheetRows(TypedDict):
    rows: list[SheetRow]
    next_cursor: str | None

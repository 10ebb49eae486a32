from dataclasses import dataclass
from typing import Literal

from sqlalchemy import CheckConstraint, Index, UniqueConstraint

from arettic.rules.base import Status
from arettic.server.accounts.tables import DEFAULT_KEEP_DAYS
from arettic.server.catalog.tool import PricingMode
from arettic.server.settings import Plan
from arettic.server.store.records import Records, partial_index

Ending = Literal["done", "expired", "failed"]
WaitingFor = Literal["outage", "rate_limit", "bad_key", "no_credit", "verifier", "tool_paused"]


@dataclass(slots=True)
class Purchase:
    """One live request that was accepted. Its id is also its receipt's, and its job's."""

    id: str
    org_id: str
    agent_id: str
    idempotency_key: str | None
    # Recognises a repeat. It is keyed, except where the first release wrote it.
    request_hash: str
    tool_id: str
    substituted_for: str | None
    task_type: str
    check_version: str
    plan: Plan
    is_batch: bool
    is_job: bool
    item_count: int
    # The price times the items that had to be bought, which is what was held.
    amount: int
    # The most that an item may cost by `max_price`, and the most that it can in fact.
    item_cap: int
    item_ceiling: int
    max_charge: int
    # 1 without `fallback`.
    max_tools: int
    # Whether answers list every try and every skip.
    explains: bool
    reuse: bool
    approval_id: str | None
    # The budget month that everything about the purchase counts in.
    month: str
    created_at: int
    # The first release's purchases have none of these three. The salt is deleted with the inputs.
    names_tool: bool | None = None
    sealed_salt: bytes | None = None
    salted_request_hash: str | None = None
    # As on the first attempt of each item.
    own_key: bool | None = None
    own_verifier: bool | None = None
    # The allowance of the sheet that made the purchase.
    allowance_id: str | None = None
    # Whether the sheet had asked another tool about these items, which were counted then.
    is_fallback: bool | None = None
    label: str | None = None
    # The org's own, copied here so that a settlement need not read it.
    keep_days: int = DEFAULT_KEEP_DAYS
    # Someone in it was erased while it was open. Its other items need the salt until it ends.
    loses_salt: bool | None = None

    # Items draw on one hold, so that trial credits are captured first whichever items pass.
    held_trial: int = 0
    held_paid: int = 0
    charged: int = 0
    released: int = 0
    passed_count: int = 0
    partial_count: int = 0
    failed_count: int = 0
    # Only whoever knows the lease may hold or settle, and only until it lapses.
    lease: str | None = None
    lease_until: int | None = None
    ending: Ending = "done"
    started_at: int | None = None
    cancelled_at: int | None = None
    finished_at: int | None = None
    # It began or ended with no transfer, so the scheduled audit cannot find it in the ledger.
    awaits_audit: bool | None = None
    # Why a job has no runner, and the time before which it gets none.
    waiting_for: WaitingFor | None = None
    not_before: int | None = None
    # How often a job has had to wait since a vendor last answered it.
    waits: int | None = None
    # When a job first waited for a vendor. It then expires a day later.
    first_waited_at: int | None = None

    @property
    def settled_count(self) -> int:
        return self.passed_count + self.partial_count + self.failed_count


@dataclass(slots=True)
class Attempt:
    """One tool's try at one input. Its id is the `execution_id`."""

    id: str
    purchase_id: str
    org_id: str
    item_index: int
    # 1 for the tool asked for, then 2 and up for fallbacks.
    number: int
    tool_id: str
    provider: str
    price: int
    pricing_mode: PricingMode
    # Finds duplicates and results to reuse. It is keyed, except where the first release wrote it.
    input_hash: str
    region: str
    # The receipt's `input_hash`. The first release's receipts show the field above.
    salted_input_hash: str | None = None
    # Whether the roll-ups have it. Only they write this, so no update of the rest can undo it.
    counted: bool = False
    # Whether it was priced for the org's own key with the provider, and with a finder's verifier.
    # It is then called with those keys and no others.
    own_key: bool | None = None
    own_verifier: bool | None = None

    # No call is under way for an attempt that is `waiting`, so a crash takes nothing from it.
    state: Literal["waiting", "started", "ended"] = "started"
    # For a job's item that went back to `waiting`: when it may be tried again, and how often a
    # vendor was called for it in vain.
    not_before: int | None = None
    waits: int | None = None
    status: Status | None = None
    reason: str | None = None
    charged: int = 0
    charged_trial: int = 0
    # As on the receipt, so salted if the purchase is.
    result_hash: str | None = None
    settled_at: int | None = None
    # None if no vendor was called.
    latency_ms: int | None = None
    # The vendor answered, but does not bill for such an answer.
    unbilled: bool | None = None
    # Whether it counts in scores, baselines and pauses: a topped-up org's first try at an input.
    measured: bool = False
    # JSON: the `message`, `fallback_note` and `skipped` of the answer, where it has any.
    remarks: str | None = None
    # An undisputed pass whose result is still stored.
    reusable: bool = False
    # For an item that was reused: the receipt and the attempt that bought it.
    reused_from: str | None = None
    reused_attempt_id: str | None = None

    # These are deleted at `keep_until`.
    sealed_input: bytes | None = None
    sealed_result: bytes | None = None
    person_hash: str | None = None
    # Keyed, and of the domain that the item is about, by which an owner searches.
    domain_hash: str | None = None
    # The verifier that checked a found address, and the `input_hash` of asking it to.
    verified_by: str | None = None
    verified_hash: str | None = None
    keep_until: int | None = None


@dataclass(slots=True)
class AttemptPerson:
    """A keyed hash of someone in an attempt's input or result."""

    attempt_id: str
    person_hash: str


@dataclass(slots=True)
class DisputedResult:
    """A result whose dispute is open or upheld. No copy of it is reused, whoever delivered it."""

    execution_id: str
    org_id: str
    # Keyed, and of both the input and the result.
    result_hash: str


@dataclass(slots=True)
class DailyUsage:
    """Kept with each settlement, so that no page has to add up receipts."""

    org_id: str
    day: int
    agent_id: str
    tool_id: str
    charged: int = 0
    released: int = 0
    # Attempts that cost something, and attempts that failed.
    charged_count: int = 0
    failed_count: int = 0
    # The part of `failed_count` that never ran, because its job was cancelled.
    cancelled_count: int = 0
    # The part of `charged` that disputes have since given back.
    dispute_refunds: int = 0


@dataclass(slots=True)
class LabelUsage:
    """The part of `DailyUsage` that has one label. Purchases without a label are not here."""

    org_id: str
    label: str
    day: int
    agent_id: str
    tool_id: str
    charged: int = 0
    released: int = 0
    charged_count: int = 0
    failed_count: int = 0
    cancelled_count: int = 0
    dispute_refunds: int = 0


IS_FALLBACK = "number > 1"


def _fields_from(record: type, first: str) -> list[str]:
    names = list(record.__annotations__)
    return names[names.index(first) :]


purchases = Records(
    "purchases",
    Purchase,
    CheckConstraint("held_trial >= 0 AND held_paid >= 0", name="hold_ends_once"),
    CheckConstraint("charged <= max_charge", name="charge_is_capped"),
    partial_index(
        "purchases_by_key",
        "idempotency_key",
        "agent_id",
        where="idempotency_key IS NOT NULL",
        unique=True,
    ),
    partial_index("purchases_open", "id", where="finished_at IS NULL"),
    partial_index("purchases_salted", "finished_at", where="sealed_salt IS NOT NULL"),
    partial_index("purchases_awaiting_audit", "id", where="awaits_audit"),
    partial_index("jobs_by_org", "org_id", "id", where="is_job"),
    changing=_fields_from(Purchase, "held_trial"),
)
attempts = Records(
    "attempts",
    Attempt,
    CheckConstraint("0 <= charged AND charged <= price", name="capture_fits_its_hold"),
    UniqueConstraint("purchase_id", "item_index", "number"),
    partial_index("attempts_reusable", "org_id", "input_hash", where="reusable"),
    partial_index(
        "attempts_verified", "org_id", "verified_hash", where="verified_hash IS NOT NULL"
    ),
    partial_index("attempts_not_passed", "org_id", "input_hash", where="status <> 'passed'"),
    partial_index("attempts_uncounted", "settled_at", where="measured AND NOT counted"),
    partial_index("attempts_by_domain", "org_id", "domain_hash", where="domain_hash IS NOT NULL"),
    partial_index("attempts_fallen_back", "org_id", "tool_id", "purchase_id", where=IS_FALLBACK),
    partial_index("attempts_stored", "keep_until", where="keep_until IS NOT NULL"),
    changing=_fields_from(Attempt, "state"),
)
attempt_people = Records(
    "attempt_people",
    AttemptPerson,
    Index("attempt_people_by_person", "person_hash"),
    key=("attempt_id", "person_hash"),
)
disputed_results = Records(
    "disputed_results",
    DisputedResult,
    Index("disputed_results_by_hash", "org_id", "result_hash"),
    key=("execution_id",),
)
daily_usage = Records("daily_usage", DailyUsage, key=("org_id", "day", "agent_id", "tool_id"))
label_usage = Records(
    "label_usage",
    LabelUsage,
    Index("label_usage_by_day", "org_id", "day"),
    key=("org_id", "label", "day", "agent_id", "tool_id"),
)

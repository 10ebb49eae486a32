"""What an org's earlier purchases say of some inputs, whether or not a sheet made them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import bindparam, text

from arettic.rules import TaskType
from arettic.rules.base import Json
from arettic.server.clock import DAY
from arettic.server.purchases.responses import stored_items
from arettic.server.purchases.reuse import Wanted, find_reusable
from arettic.server.purchases.tables import Attempt, attempts, disputed_results, purchases
from arettic.server.sheets.goal import Goal
from arettic.server.sheets.row import Answer
from arettic.server.store import Tx
from arettic.server.store.prepared import Prepared, among

MISSES_REMEMBERED = 30 * DAY
# The reasons of an item that was released while it waited for its turn.
NOT_STARTED = frozenset({"cancelled", "expired", "tool_paused"})
CUT_SHORT = NOT_STARTED | {"interrupted"}
# These say nothing about the input, and may be gone at the next try.
NO_MISS = CUT_SHORT | {"provider_error", "timeout", "check_error", "invalid_input"}

_NOT_PASSED = Prepared(
    attempts.select(
        text("status <> 'passed'"),  # type: ignore[arg-type]
        attempts.c.org_id == bindparam("org_id"),
        among(attempts.c.input_hash, "hashes"),
    ).order_by(attempts.c.id)
)


@dataclass(frozen=True, slots=True)
class History:
    """Both are by input hash."""

    # A result that is still stored, and what it cost.
    bought: dict[str, tuple[Answer, int]]
    # By tool, why it failed.
    missed: Mapping[str, dict[str, str]]


def history_of(
    tx: Tx, org_id: str, goal: Goal, task: TaskType, inputs: Mapping[str, Json]
) -> History:
    only_tool = goal.only_tool if task.name == goal.task else None
    bought = {
        key: _reused(found.original, found.result, is_whole=True)
        for key, found in find_reusable(tx, Wanted(org_id, task, only_tool, inputs)).items()
    }
    missed = defaultdict[str, dict[str, str]](dict)
    for attempt in attempts.load(tx, _NOT_PASSED, org_id=org_id, hashes=inputs.keys() - bought):
        key, reason = attempt.input_hash, attempt.reason or ""
        if attempt.status == "partial":
            if only_tool in (None, attempt.tool_id) and (result := _stored_partial(tx, attempt)):
                bought[key] = _reused(attempt, result, is_whole=False)
        elif (attempt.settled_at or 0) > tx.now - MISSES_REMEMBERED and reason not in NO_MISS:
            missed[key][attempt.tool_id] = reason
    return History(bought, {} if goal.retry_misses else missed)


def _stored_partial(tx: Tx, attempt: Attempt) -> Json | None:
    """`execute` reuses no partial result. A sheet does, or each rerun would pay for it again."""
    is_disputed = disputed_results.first(tx, disputed_results.c.execution_id == attempt.id)
    purchase = purchases.first(tx, purchases.c.id == attempt.purchase_id)
    if is_disputed or purchase is None:
        return None
    _, results = stored_items(tx, purchase, offset=attempt.item_index, limit=1)
    return results.get(attempt.id)


def _reused(attempt: Attempt, result: Json, *, is_whole: bool) -> tuple[Answer, int]:
    answer = Answer(
        status="passed" if is_whole else "partial",
        reason=attempt.reason,
        result=result,
        tool_id=attempt.tool_id,
        receipt_id=attempt.purchase_id,
        item_index=attempt.item_index,
        reused=True,
    )
    return answer, attempt.charged

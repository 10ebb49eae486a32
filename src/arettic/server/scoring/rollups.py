"""Adds settled calls to the roll-ups, away from the purchase path.

An attempt is marked as counted in the commit that counts it. No timestamp or cursor decides what is
new, so an attempt is counted exactly once even if it commits late or its node's clock is slow.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, select, text

from arettic.rules.immutable import immutable
from arettic.server.catalog.tables import ToolState, tool_states
from arettic.server.clock import DAY, HOUR, SECOND, start_of_day
from arettic.server.purchases.tables import attempts
from arettic.server.scoring.call_stats import CallStats, one_call
from arettic.server.scoring.lock import take_lock
from arettic.server.scoring.tables import (
    DailyCalls,
    Earnings,
    RecentCalls,
    checks_for,
    checks_for_own_keys,
    daily_calls,
    earnings,
    recent_calls,
)
from arettic.server.store import Tx, upserts

# Small enough that a purchase which queues behind the commit on SQLite hardly notices.
CALLS_A_COMMIT = 250
SLOT = 10 * SECOND
SLOTS_KEPT = HOUR
DAYS_KEPT = 32 * DAY

# This repeats the condition of the partial index `attempts_uncounted`, so that the index is used.
_UNCOUNTED = select(attempts.c.id).where(text("measured AND NOT counted"))
_CLAIM = (
    attempts.table.update()
    .where(
        attempts.c.id.in_(
            _UNCOUNTED.order_by(attempts.c.settled_at)
            .limit(CALLS_A_COMMIT)
            .with_for_update(skip_locked=True)
        )
    )
    .values(counted=True)
    .returning(
        *attempts.c["tool_id", "org_id", "region", "settled_at"],
        *attempts.c["status", "reason", "latency_ms", "charged", "unbilled", "verified_by"],
        attempts.c.own_key,
    )
)


@immutable
class Counted:
    tool_id: str
    org_id: str
    region: str
    at: int
    stats: CallStats
    # The call was the operator's verifier's, for a finder on the org's own key.
    for_own_key: bool = False


def has_uncounted(tx: Tx) -> bool:
    return tx.execute(_UNCOUNTED.limit(1)).first() is not None


def count_calls(tx: Tx) -> list[Counted]:
    """Counts one batch of the attempts that have not been counted yet, oldest first."""
    take_lock(tx)
    calls = [call for attempt in tx.execute(_CLAIM) if (call := _call_of(attempt))]
    if merged := _merged(calls):
        _add_to_days(tx, [call for call in merged if not call.for_own_key])
        _add_toward_pauses(tx, [call for call in merged if call.stats.calls])
    return calls


def _merged(calls: Sequence[Counted]) -> list[Counted]:
    """The calls that one commit settled share their time, so most can be added up only once."""
    sums: dict[tuple[str, str, str, int, bool], CallStats] = defaultdict(CallStats)
    for call in calls:
        sums[call.tool_id, call.org_id, call.region, call.at, call.for_own_key].add(call.stats)
    return [Counted(*key[:4], stats, key[4]) for key, stats in sums.items()]


def _call_of(attempt: Row[*tuple[Any, ...]]) -> Counted | None:
    about = attempt.org_id, attempt.region, attempt.settled_at
    if attempt.own_key:
        stats = CallStats(calls=1, earned=attempt.charged)
        return Counted(attempt.verified_by, *about, stats, for_own_key=True)
    if attempt.latency_ms is None:
        return Counted(attempt.tool_id, *about, CallStats(unverified=1))
    if attempt.reason == "opted_out":
        return None  # A vendor that honours an opt-out has neither failed nor broken down.
    stats = one_call(status=attempt.status, reason=attempt.reason, latency_ms=attempt.latency_ms)
    stats.charged, stats.earned = int(attempt.charged > 0), attempt.charged
    stats.unbilled = int(bool(attempt.unbilled))
    if attempt.verified_by:
        stats.verifications[attempt.verified_by] = 1
    return Counted(attempt.tool_id, *about, stats)


def delete_old_rollups(tx: Tx) -> None:
    take_lock(tx)
    tx.execute(daily_calls.table.delete().where(daily_calls.c.day < tx.now - DAYS_KEPT))
    tx.execute(recent_calls.table.delete().where(recent_calls.c.slot < tx.now - SLOTS_KEPT))
    for state in tool_states.all(tx, tool_states.select()):
        outdated = earnings.c.since < state.counting_since
        tx.execute(earnings.table.delete().where(is_earnings_of(state.tool_id), outdated))


def is_earnings_of(tool_id: str) -> ColumnElement[bool]:
    name = earnings.c.tool_id
    return (name == tool_id) | name.startswith(f"{tool_id}/", autoescape=True)


def outage_counts_since(state: ToolState) -> int:
    """A tool that is tried again after an outage starts with a clean record."""
    return max(state.counting_since, state.paused_until or 0)


def _add_to_days(tx: Tx, calls: Sequence[Counted]) -> None:
    added: dict[tuple[str, str, int, str], CallStats] = defaultdict(CallStats)
    for call in calls:
        added[call.tool_id, call.org_id, start_of_day(call.at), call.region].add(call.stats)
    # This may select a few rows that are not needed, but both databases can use the primary key.
    near = daily_calls.select(
        daily_calls.c.tool_id.in_({call.tool_id for call in calls}),
        daily_calls.c.org_id.in_({call.org_id for call in calls}),
        daily_calls.c.day.in_({start_of_day(call.at) for call in calls}),
    )
    known = {(r.tool_id, r.org_id, r.day, r.region): r for r in daily_calls.all(tx, near)}
    rows = {key: known.get(key) or DailyCalls(*key, CallStats().to_json()) for key in added}
    for key, row in rows.items():
        stats = added[key]
        row.tally = CallStats.sum([CallStats.from_json(row.tally), stats]).to_json()
        row.checked += stats.checked
        row.failed += stats.failed
        # Unverified addresses are included. Otherwise a verifier's outage would leave only the
        # org's misses, and its fail rate would look far worse than it is.
        row.undecided_checked += stats.checked + stats.unverified
        row.undecided_failed += stats.failed
    daily_calls.update(tx, [row for key, row in rows.items() if key in known])
    daily_calls.insert(tx, [row for key, row in rows.items() if key not in known])


def _add_toward_pauses(tx: Tx, calls: Sequence[Counted]) -> None:
    states = {state.tool_id: state for state in tool_states.all(tx, tool_states.select())}
    slots: dict[tuple[str, int, str], CallStats] = defaultdict(CallStats)
    earned: dict[tuple[str, int, str], CallStats] = defaultdict(CallStats)
    for call in calls:
        state = states.get(call.tool_id) or ToolState(call.tool_id)
        if not call.for_own_key and call.at >= (since := outage_counts_since(state)):
            # When counting restarts, a new slot begins at that moment and so holds no earlier call.
            slots[call.tool_id, max(call.at - call.at % SLOT, since), call.org_id].add(call.stats)
        if call.at >= (since := state.counting_since):
            name = checks_for_own_keys(call.tool_id) if call.for_own_key else call.tool_id
            earned[name, since, call.org_id].add(call.stats)
            for verifier_id, checks in call.stats.verifications.items():
                earned[checks_for(call.tool_id, verifier_id), since, call.org_id].calls += checks
    recent = [RecentCalls(*key, total.calls, total.errors) for key, total in slots.items()]
    upserts.add_counts(tx, recent_calls, recent)
    sales = [Earnings(*key, t.checked, t.earned, t.unbilled) for key, t in earned.items()]
    upserts.add_counts(tx, earnings, sales)

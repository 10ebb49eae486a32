"""Computes scores from the latest benchmark and four weeks of live calls, and publishes them."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Select, func, select

from arettic.server.catalog.tables import Score, per_call_pricing, scores
from arettic.server.catalog.tool import GLOBAL
from arettic.server.clock import DAY, start_of_day
from arettic.server.disputes.tables import disputes
from arettic.server.purchases.tables import attempts
from arettic.server.scoring.call_stats import CallStats
from arettic.server.scoring.formula import score_hundredths, score_inputs
from arettic.server.scoring.lock import take_lock
from arettic.server.scoring.published import benchmark_by_region, week_of
from arettic.server.scoring.tables import daily_calls, scoring_lock
from arettic.server.scoring.weights import org_weights
from arettic.server.store import Tx, new_id

LIVE_WINDOW = 28 * DAY
# A regional score replaces the GLOBAL one in rankings, and a small sample would score far too low.
MIN_REGIONAL_CALLS = 30


@dataclass(frozen=True, slots=True)
class WeeksScores:
    week: str
    by_tool: dict[str, list[Score]]


def week_is_scored(tx: Tx) -> bool:
    return scoring_lock.first(tx, scoring_lock.c.week >= week_of(tx.now)) is not None


def compute(tx: Tx, tool_id: str) -> list[Score]:
    """A tool's score in GLOBAL, and in each region with enough calls. With no calls it has none."""
    benchmark, live = dict(benchmark_by_region(tx, tool_id)), _live_calls(tx, tool_id)
    benchmark[GLOBAL] = CallStats.sum(benchmark.values())
    scored = {}
    for region in sorted(benchmark.keys() | live.keys()):
        stats = CallStats.sum([benchmark.get(region, CallStats()), _weighted(live[region])])
        if stats.calls >= (1 if region == GLOBAL else MIN_REGIONAL_CALLS):
            scored[region] = stats
    return [_score(tx, tool_id, region, stats) for region, stats in scored.items()]


def orgs_measured(tx: Tx, tool_id: str, *, scored_at: int) -> int:
    """How many orgs have made live calls that a score computed at that time would count."""
    query = select(func.count(daily_calls.c.org_id.distinct())).where(
        daily_calls.c.tool_id == tool_id,
        daily_calls.c.day >= start_of_day(scored_at - LIVE_WINDOW),
        daily_calls.c.org_id.not_in(_paying_per_call(tool_id)),
    )
    return int(tx.execute(query).scalar_one())


def compute_week(tx: Tx, tool_ids: Sequence[str]) -> WeeksScores:
    return WeeksScores(week_of(tx.now), {tool_id: compute(tx, tool_id) for tool_id in tool_ids})


def publish_week(tx: Tx, computed: WeeksScores) -> None:
    """Stores scores that were computed beforehand, which keeps this transaction short."""
    lock_row, week = take_lock(tx), computed.week
    if lock_row.week >= week:
        return
    lock_row.week = week
    scoring_lock.update(tx, [lock_row])
    # A tool that was benchmarked this week already has scores, perhaps from newer evidence.
    since_monday = select(scores.c.tool_id).where(
        scores.c.tool_id.in_(computed.by_tool), scores.c.week >= week
    )
    done = set(tx.execute(since_monday).scalars())
    for tool_id, new in computed.by_tool.items():
        if tool_id not in done:
            publish(tx, tool_id, new, week=week)


def publish(tx: Tx, tool_id: str, new: Sequence[Score], *, week: str) -> None:
    """Replaces any scores of the same week. The caller must hold the scoring lock."""
    its = scores.c.tool_id == tool_id
    tx.execute(scores.table.delete().where(its, scores.c.week == week))
    tx.execute(scores.table.update().where(its, scores.c.is_current).values(is_current=False))
    scores.insert(tx, new)


def _weighted(by_org: Mapping[str, CallStats]) -> CallStats:
    weights = org_weights({org_id: stats.calls for org_id, stats in by_org.items()})
    return CallStats.sum(by_org[org_id].scaled(weight) for org_id, weight in weights.items())


def _live_calls(tx: Tx, tool_id: str) -> dict[str, dict[str, CallStats]]:
    """By region, and then by org. Every call is under GLOBAL too."""
    since = start_of_day(tx.now - LIVE_WINDOW)
    by_region: dict[str, dict[str, CallStats]] = defaultdict(lambda: defaultdict(CallStats))

    def add(org_id: str, region: str, stats: CallStats) -> None:
        for place in {region, GLOBAL}:
            by_region[place][org_id].add(stats)

    live = select(daily_calls.c.org_id, daily_calls.c.region, daily_calls.c.tally).where(
        daily_calls.c.tool_id == tool_id,
        daily_calls.c.day >= since,
        daily_calls.c.org_id.not_in(_paying_per_call(tool_id)),
    )
    for org_id, region, stats in tx.execute(live):
        add(org_id, region, CallStats.from_json(stats))
    for org_id, region, status, count in tx.execute(_overturned(tool_id, since=since)):
        add(org_id, region, CallStats(refunded=count, stood=-count if status == "passed" else 0))
    return by_region


def _overturned(tool_id: str, *, since: int) -> Select[str, str, str, int]:
    """The counted calls whose disputes the operator upheld.

    A dispute that was upheld only because nobody decided it says nothing about the tool.
    """
    return (
        select(attempts.c.org_id, attempts.c.region, attempts.c.status, func.count())
        .select_from(disputes.table.join(attempts.table, attempts.c.id == disputes.c.execution_id))
        .where(
            disputes.c.tool_id == tool_id,
            disputes.c.decided_at >= since,
            disputes.c.status == "upheld",
            ~disputes.c.by_default,
            disputes.c.org_id.not_in(_paying_per_call(tool_id)),
            attempts.c.counted,
            attempts.c.own_key.is_not(True),
            attempts.c.settled_at >= since,
        )
        .group_by(attempts.c.org_id, attempts.c.region, attempts.c.status)
    )


def _paying_per_call(tool_id: str) -> Select[str]:
    return select(per_call_pricing.c.org_id).where(per_call_pricing.c.tool_id == tool_id)


def _score(tx: Tx, tool_id: str, region: str, stats: CallStats) -> Score:
    inputs = score_inputs(stats)
    return Score(
        id=new_id(),
        tool_id=tool_id,
        region=region,
        week=week_of(tx.now),
        hundredths=score_hundredths(inputs),
        inputs=json.dumps(inputs, default=float),
        sample_size=stats.calls,
        p50_latency_ms=stats.p50_latency_ms,
        computed_at=tx.now,
        is_current=True,
    )

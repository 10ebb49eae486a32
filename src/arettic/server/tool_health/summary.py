"""How each tool has been doing, for the operator."""

from collections import defaultdict

from sqlalchemy import select

from arettic.server.clock import DAY, start_of_day
from arettic.server.disputes.tables import disputes
from arettic.server.purchases.tables import attempts
from arettic.server.scoring.call_stats import CallStats
from arettic.server.scoring.tables import daily_calls
from arettic.server.store import Tx
from arettic.server.tool_health.losses import refunds_by


def tool_health(tx: Tx, *, days: int = 1) -> dict[str, CallStats]:
    """Each tool's measured calls over this many UTC days, including today.

    A tool that had no calls is left out.
    """
    query = select(daily_calls.c.tool_id, daily_calls.c.tally).where(
        daily_calls.c.day >= _first_day(tx, days)
    )
    by_tool: dict[str, CallStats] = defaultdict(CallStats)
    for tool_id, stats in tx.execute(query):
        by_tool[tool_id].add(CallStats.from_json(stats))
    return {tool_id: stats for tool_id, stats in by_tool.items() if stats.calls}


def credits_refunded(tx: Tx, *, days: int) -> dict[str, int]:
    """By tool, what disputes gave back of the charges that `tool_health` counts."""
    since = _first_day(tx, days)
    return refunds_by(tx, disputes.c.tool_id, attempts.c.own_key.is_not(True), since=since)


def _first_day(tx: Tx, days: int) -> int:
    return start_of_day(tx.now) - (days - 1) * DAY

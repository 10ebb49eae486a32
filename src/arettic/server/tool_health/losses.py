"""What each org's calls to a tool have lost the operator, since its last resume or new price."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import ColumnElement, func, select

from arettic.server.catalog.tables import tool_states
from arettic.server.catalog.tool import Tool
from arettic.server.disputes.tables import disputes
from arettic.server.purchases.tables import attempts
from arettic.server.scoring.rollups import is_earnings_of
from arettic.server.scoring.tables import Earnings, checks_for, checks_for_own_keys, earnings
from arettic.server.store import Tx


@dataclass(frozen=True, slots=True)
class Share:
    """What some calls contribute towards pausing a tool."""

    calls: int = 0
    # How far the calls exceed the threshold, which may be negative. For an outage this is the
    # errors beyond half of the calls, and for a loss it is the credits lost.
    excess: Decimal = Decimal(0)

    def __add__(self, other: "Share") -> "Share":
        return Share(self.calls + other.calls, self.excess + other.excess)

    def __sub__(self, other: "Share") -> "Share":
        return Share(self.calls - other.calls, self.excess - other.excess)

    def triggers(self, min_calls: int) -> bool:
        return self.calls >= min_calls and self.excess > 0


def losses_by_org(tx: Tx, tool: Tool, *, since: int) -> tuple[dict[str, Share], dict[str, Share]]:
    """The losses on the tool's own sales, and those on its checks for finders on orgs' own keys.

    A loss is the billed calls and the verifier's checks at today's costs, less what was charged
    and not refunded. No error or timeout is billed, and with some tools no miss.
    """
    states = tool_states.all(tx, tool_states.select())
    costs = {state.tool_id: Decimal(state.cost) for state in states if state.cost}
    if tool.id not in costs and not tool.spec.guesses_address:
        return {}, {}
    query = earnings.select(is_earnings_of(tool.id), earnings.c.since == since)
    rows = earnings.all(tx, query.where(earnings.c.checked > 0))

    def losses_on(name: str, *sales: ColumnElement[bool]) -> dict[str, Share]:
        sold = [row for row in rows if row.tool_id == name]
        refunds = refunds_by(tx, disputes.c.org_id, *sales, since=since) if sold else {}
        return {row.org_id: _loss(row, costs.get(tool.id, Decimal(0)), refunds) for row in sold}

    own_key = attempts.c.own_key
    on_sales = losses_on(tool.id, disputes.c.tool_id == tool.id, own_key.is_not(True))
    on_checks = losses_on(checks_for_own_keys(tool.id), attempts.c.verified_by == tool.id, own_key)
    cost_of_a_check = {checks_for(tool.id, verifier): cost for verifier, cost in costs.items()}
    for row in rows:
        if row.tool_id in cost_of_a_check and row.org_id in on_sales:
            on_sales[row.org_id] += Share(0, row.checked * cost_of_a_check[row.tool_id])
    return on_sales, on_checks


def refunds_by(
    tx: Tx, group: ColumnElement[str], *conditions: ColumnElement[bool], since: int
) -> dict[str, int]:
    """What disputes gave back of the charges that the roll-ups have counted since then."""
    query = (
        select(group, func.sum(disputes.c.charged))
        .select_from(disputes.table.join(attempts.table, attempts.c.id == disputes.c.execution_id))
        .where(disputes.c.status == "upheld", disputes.c.decided_at >= since)
        .where(attempts.c.counted, attempts.c.settled_at >= since, *conditions)
        .group_by(group)
    )
    return {key: int(credits) for key, credits in tx.execute(query)}


def _loss(row: Earnings, cost: Decimal, refunds: Mapping[str, int]) -> Share:
    kept = row.credits - refunds.get(row.org_id, 0)
    return Share(row.checked, (row.checked - row.unbilled) * cost - kept)

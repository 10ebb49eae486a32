"""Counts each account's calls. They are added up in memory, and saved off the purchase path."""

from sqlalchemy import func, select

from arettic.server.clock import DAY, start_of_day
from arettic.server.providers import Reply
from arettic.server.store import Store, Tx, upserts
from arettic.server.vendor_accounts.tables import VendorCalls, vendor_calls

DAYS = 30


class UsageBuffer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows: dict[tuple[str, int, str], VendorCalls] = {}

    def add_call(self, owner: str, tool_id: str, reply: Reply) -> None:
        self._add(owner, tool_id, calls=reply.tries, billed=reply.billed)

    def add_pass(self, owner: str, tool_id: str) -> None:
        self._add(owner, tool_id, passes=1)

    async def save(self) -> None:
        """What cannot be saved, as in a database outage, is kept for the next time."""
        # Every process writes in one order, so that no two wait for each other's rows.
        rows, self._rows = [row for _, row in sorted(self._rows.items())], {}
        try:
            if rows:
                await self._store.write(upserts.add_counts, vendor_calls, rows)
        except Exception:
            for row in rows:
                self._add(row.owner, row.tool_id, row.calls, row.billed, row.passes)
            raise

    def _add(
        self, owner: str, tool_id: str, calls: int = 0, billed: int = 0, passes: int = 0
    ) -> None:
        key = owner, start_of_day(self._store.clock()), tool_id
        row = self._rows.get(key) or self._rows.setdefault(key, VendorCalls(*key))
        row.calls += calls
        row.billed += billed
        row.passes += passes


def calls_by_tool(tx: Tx, owner: str) -> list[VendorCalls]:
    """The totals of the last `DAYS` UTC days, including today."""
    since, c = _first_day(tx), vendor_calls.c
    query = (
        select(c.tool_id, func.sum(c.calls), func.sum(c.billed), func.sum(c.passes))
        .where(c.owner == owner, c.day >= since)
        .group_by(c.tool_id)
        .order_by(c.tool_id)
    )
    return [
        VendorCalls(owner, since, tool_id, *map(int, totals))
        for tool_id, *totals in tx.execute(query)
    ]


def delete_old_calls(tx: Tx) -> None:
    tx.execute(vendor_calls.table.delete().where(vendor_calls.c.day < _first_day(tx)))


def _first_day(tx: Tx) -> int:
    return start_of_day(tx.now) - (DAYS - 1) * DAY

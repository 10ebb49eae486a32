"""Shares each account's limits between the processes that use it, by what each of them wants.

A busy process tells its demand twice a second and reads the others' in the same transaction, so no
call waits for the database. An idle one keeps to an even share, and does not touch the database.
"""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence

import orjson

from arettic.server.clock import DAY, SECOND
from arettic.server.providers import Providers
from arettic.server.providers.registry import AccountName
from arettic.server.store import Store, Tx, new_id, upserts
from arettic.server.vendor_accounts.tables import Demand, demands

SHARE_SECONDS = 0.5
# The demand of a process that has died is ignored after this long.
DEMAND_LASTS = 5 * SECOND


class RateSharing:
    def __init__(self, store: Store, providers: Providers) -> None:
        self._store = store
        self._providers = providers
        self._process_id = new_id()
        self._measured_at = time.monotonic()
        self._has_told = False

    async def share(self, processes: int) -> None:
        seconds = max(time.monotonic() - self._measured_at, SHARE_SECONDS)
        self._measured_at = time.monotonic()
        accounts = dict(self._providers.accounts)
        measured = {name: account.measure_demand(seconds) for name, account in accounts.items()}
        wanted = {name: demand for name, demand in measured.items() if demand and processes > 1}
        others: Mapping[AccountName, list[float]] = {}
        try:
            if wanted or self._has_told:
                others = await self._store.write(_exchange, self._process_id, wanted)
                self._has_told = bool(wanted)
        except Exception:
            wanted = {}  # With no word of the others, only an even share is safe.
            raise
        finally:
            for name, account in accounts.items():
                share = fair_share(others.get(name, [])) if name in wanted else 1 / processes
                account.set_share(share)


def fair_share(others: Sequence[float]) -> float:
    """All that the others do not want, and never less than an even share among those who do."""
    left, sharers = 1.0, len(others) + 1
    for demand in sorted(others):
        if demand >= left / sharers:
            break
        left, sharers = left - demand, sharers - 1
    return left / sharers


def delete_old_demands(tx: Tx) -> None:
    tx.execute(demands.table.delete().where(demands.c.told_at < tx.now - DAY))


def _exchange(
    tx: Tx, process_id: str, wanted: Mapping[AccountName, float]
) -> dict[AccountName, list[float]]:
    listed = orjson.dumps([(*name, demand) for name, demand in wanted.items()]).decode()
    upserts.save(tx, demands, Demand(process_id, listed, tx.now))
    fresh = demands.c.told_at >= tx.now - DEMAND_LASTS
    others = defaultdict(list)
    for row in demands.all(tx, demands.select(fresh, demands.c.process_id != process_id)):
        for vendor, owner, demand in orjson.loads(row.wanted):
            others[vendor, owner].append(demand)
    return others

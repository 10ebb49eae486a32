"""What a purchase leaves on disk once its stored data has expired."""

from collections.abc import Iterator
from contextlib import closing

from arettic.server.clock import DAY, system_clock
from arettic.server.purchases.retention import KEEP_STORED, delete_old_results, delete_old_salts
from arettic.server.store import Store
from benchmarks.figures import Figure
from benchmarks.harness import Harness, vendor
from benchmarks.load import buy

PURCHASES = 3000
CONNECTIONS = 64
COMPACT = {"sqlite": "VACUUM", "postgresql": "VACUUM FULL"}
BYTES_USED = {
    "sqlite": "SELECT (page_count - freelist_count) * page_size"
    " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    "postgresql": "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"
    " WHERE schemaname = 'public'",
}
# For each table: the bytes of its rows, and of its indexes.
BYTES_BY_TABLE = {
    "sqlite": "SELECT tbl_name, sum(pgsize * (type = 'table')), sum(pgsize * (type = 'index'))"
    " FROM dbstat JOIN sqlite_schema USING (name) GROUP BY tbl_name",
    "postgresql": "SELECT relname, pg_table_size(relid), pg_indexes_size(relid)"
    " FROM pg_stat_user_tables WHERE schemaname = 'public'",
}
TABLES = ("purchases", "attempts", "transfers", "receipts")


def disk(harness: Harness) -> Iterator[Figure]:
    with vendor() as vendor_url, harness.broker(vendor_url) as broker:
        agent, purchases = broker.agents(), 0
        empty = _bytes_used(broker.store)
        while purchases < PURCHASES:
            purchases += len(buy(agent, connections=CONNECTIONS, seconds=1).latencies)
        broker.stop()
        later = system_clock() + KEEP_STORED + DAY
        with closing(Store(broker.store.settings, lambda: later)) as store:
            _expire(store)
            as_left = (_bytes_used(store) - empty) / purchases
            compacted = (_bytes_used(store, compact=True) - empty) / purchases
            parts = _parts(store, purchases)
    basis = f"{compacted / 1000:.2f} after {COMPACT[harness.engine]}; bytes in {parts}"
    yield Figure("kB an expired purchase", as_left / 1000, basis, at_most=1.2)


def _expire(store: Store) -> None:
    deleted = 1
    while deleted:
        with store.transaction() as tx:
            deleted = delete_old_results(tx) + delete_old_salts(tx)


def _parts(store: Store, purchases: int) -> str:
    with store.engine.connect() as connection:
        sizes = connection.exec_driver_sql(BYTES_BY_TABLE[store.engine.dialect.name]).all()
    return ", ".join(
        f"{table} {rows // purchases} + {indexes // purchases}"
        for table, rows, indexes in sizes
        if table in TABLES
    )


def _bytes_used(store: Store, *, compact: bool = False) -> int:
    """Of tables and indexes, without the write-ahead log."""
    name = store.engine.dialect.name
    with store.engine.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        if compact:
            connection.exec_driver_sql(COMPACT[name])
        return connection.exec_driver_sql(BYTES_USED[name]).scalar_one()

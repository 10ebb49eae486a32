"""Writes of a record whose key may be in its table already."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from arettic.server.store.records import Records
from arettic.server.store.transaction import Tx

R = TypeVar("R", bound=Any)


def insert_if_absent(tx: Tx, records: Records[R], record: R) -> None:
    tx.execute(tx.upsert(records.table).values(asdict(record)).on_conflict_do_nothing())


def lock_or_insert(tx: Tx, records: Records[R], new: R) -> R:
    """The stored record with this one's key, or else this one. It is locked until the commit."""
    insert_if_absent(tx, records, new)
    has_key = (column == getattr(new, column.name) for column in records.table.primary_key)
    (stored,) = records.all(tx, records.select(*has_key).with_for_update())
    return stored


def save(tx: Tx, records: Records[R], record: R) -> None:
    """Takes the place of any stored record with the same key."""
    values, key = asdict(record), records.table.primary_key
    insert = tx.upsert(records.table).values(values)
    tx.execute(insert.on_conflict_do_update(index_elements=key, set_=values))


def add_counts(tx: Tx, records: Records[R], rows: Sequence[R]) -> None:
    """Inserts each record, or adds its fields to those of the stored one with the same key."""
    if rows:
        insert, key = tx.upsert(records.table), records.table.primary_key
        sums = {c.name: c + insert.excluded[c.name] for c in records.c if not c.primary_key}
        upsert = insert.on_conflict_do_update(index_elements=key, set_=sums)
        tx.execute(upsert, [asdict(row) for row in rows])

"""Statements that write a list of records at once.

SQLite runs one for each record, inside its driver. PostgreSQL gets the whole list as one JSON
value, since its driver would spend longer on each row's parameters than the server on the row.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

import orjson
from sqlalchemy import Table

from arettic.server.store.driver import run_on_driver
from arettic.server.store.transaction import Tx


@dataclass(frozen=True, slots=True)
class Write:
    on_sqlite: str
    # The fields of a record that `on_sqlite` takes, in order.
    fields: Sequence[str]
    on_postgresql: str

    def run(self, tx: Tx, records: Iterable[object]) -> None:
        """The records are dataclasses, with a field for each of the table's columns."""
        if not (listed := list(records)):
            return
        if tx.is_postgresql:
            as_json = orjson.dumps(listed, default=_hex).decode()
            run_on_driver(tx.connection, self.on_postgresql, (as_json,))
        else:
            rows = list(map(attrgetter(*self.fields), listed))
            run_on_driver(tx.connection, self.on_sqlite, rows)


def insert(table: Table, *, on_conflict: str = "") -> Write:
    fields = table.c.keys()
    columns = _each('"{0}"', fields)
    into = f"INSERT INTO {table.name} ({columns})"
    return Write(
        f"{into} VALUES ({_each('?', fields)}) {on_conflict}",
        fields,
        f"{into} SELECT {columns} FROM {_records_of(table)} {on_conflict}",
    )


def update(table: Table, changing: Sequence[str]) -> Write:
    name, key = table.name, table.primary_key.columns.keys()
    given = _each('"{0}" = ?', changing), _each('"{0}" = ?', key, " AND ")
    # The second half says nothing new. It rules out a plan that would walk the whole table.
    is_same_row = (
        f'{name}."{{0}}" = new."{{0}}" AND {name}."{{0}}" = ANY(ARRAY(SELECT "{{0}}" FROM new))'
    )
    listed = _each('"{0}" = new."{0}"', changing), _each(is_same_row, key, " AND ")
    return Write(
        "UPDATE {} SET {} WHERE {}".format(name, *given),
        (*changing, *key),
        f"WITH new AS (SELECT * FROM {_records_of(table)})"
        + " UPDATE {} SET {} FROM new WHERE {}".format(name, *listed),
    )


def _each(template: str, names: Iterable[str], between: str = ", ") -> str:
    return between.join(map(template.format, names))


def _records_of(table: Table) -> str:
    return f"json_populate_recordset(NULL::{table.name}, %s::json)"


def _hex(value: bytes) -> str:
    return f"\\x{value.hex()}"

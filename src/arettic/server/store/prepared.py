"""Statements compiled once, when first used, for the purchase path.

SQLAlchemy spends longer on a statement's parameters and result than SQLite does on running it.
These skip that work, so their columns must be of types that the drivers take as they are.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, partial
from typing import Any

import orjson
from sqlalchemy import ClauseElement, ColumnElement, Text, bindparam
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from arettic.server.store.transaction import Tx

DIALECTS = {
    "sqlite": SQLiteDialect_pysqlite(),
    "postgresql": PGDialect_psycopg(paramstyle="format"),  # type: ignore[no-untyped-call]
}


class Prepared:
    def __init__(self, statement: ClauseElement) -> None:
        self._compiled = cache(partial(_compile, statement))

    def rows(self, tx: Tx, **values: str | int | Collection[str]) -> Sequence[Sequence[Any]]:
        return list(self.ask(tx, **values))

    def ask(self, tx: Tx, **values: str | int | Collection[str]) -> Iterable[Sequence[Any]]:
        """Queries that are all asked before any of their rows are used share a round trip."""
        sql, names = self._compiled(tx.connection.dialect.name)
        return tx.ask(sql, tuple(_as_parameter(values[name]) for name in names))


def _compile(statement: ClauseElement, database: str) -> tuple[str, list[str]]:
    """The SQL, and the names of its parameters in their order."""
    compiled = statement.compile(dialect=DIALECTS[database])
    assert isinstance(compiled, SQLCompiler)
    return compiled.string, compiled.positiontup or []


def _as_parameter(value: str | int | Collection[str]) -> str | int:
    return value if isinstance(value, str | int) else orjson.dumps(list(value)).decode()


class _Among(FunctionElement[bool]):
    inherit_cache = True


def among(column: ColumnElement[Any], parameter: str) -> ColumnElement[bool]:
    """`column IN (...)` for a `Prepared`: the same SQL for a list of any length."""
    return _Among(column, bindparam(parameter, type_=Text))


@compiles(_Among, "sqlite")
def _among_on_sqlite(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} IN (SELECT value FROM json_each({values}))"


@compiles(_Among, "postgresql")
def _among_on_postgresql(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} = ANY(ARRAY(SELECT json_array_elements_text({values}::json)))"

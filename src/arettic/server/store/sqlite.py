"""Connections to a SQLite file that is private and in WAL mode."""

import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event

WAL_RETRY_SECONDS = 0.02

# Without these, the driver searches in vain for an adapter each time that it binds such a value.
sqlite3.register_adapter(bool, int)
sqlite3.register_adapter(bytes, bytes)
# This gives None for None, as a lambda would, without running any Python.
sqlite3.register_adapter(type(None), dict[None, None]().get)


def open_sqlite(
    path: Path,
    *,
    pool_size: int,
    busy_timeout_seconds: float,
    isolation_level: str | None,
    pragmas: Sequence[str],
) -> Engine:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        pool_size=pool_size,
        pool_use_lifo=True,
        hide_parameters=True,
        connect_args={"timeout": busy_timeout_seconds, "isolation_level": isolation_level},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        _switch_to_wal(connection, deadline=time.monotonic() + busy_timeout_seconds)
        for pragma in ("foreign_keys=ON", *pragmas):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _switch_to_wal(connection: sqlite3.Connection, *, deadline: float) -> None:
    """When two processes switch a file at once, SQLite refuses one without waiting."""
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(WAL_RETRY_SECONDS)

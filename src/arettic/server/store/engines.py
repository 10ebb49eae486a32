"""How each database is opened, so that a commit is on disk before it returns."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, exc

from arettic.server.errors import StartupError
from arettic.server.settings import Settings
from arettic.server.store.driver import run_on_driver
from arettic.server.store.pipeline import Pipeline
from arettic.server.store.postgresql import STALLED_TRANSACTION_MS, open_postgresql
from arettic.server.store.sqlite import open_sqlite

SQLITE_FILE = "arettic.db"
POOL_SIZE = 12
BUSY_TIMEOUT_SECONDS = 5
# A process that is starting waits this long for another one to copy and upgrade a SQLite file.
UPGRADE_WAIT_SECONDS = 600
# A little longer than a stalled node keeps its locks, so that another which waits gets through.
LOCK_TIMEOUT_MS = STALLED_TRANSACTION_MS + 3_000
POSTGRESQL_SETTINGS: dict[str, str | int] = {
    "synchronous_commit": "on",
    "lock_timeout": LOCK_TIMEOUT_MS,
    # A plan made while a table was empty would otherwise go on scanning it as it grows.
    "enable_seqscan": "off",
    "jit": "off",
}
# A long read keeps SQLite's log from being reused. Afterwards the log shrinks to this again.
WAL_KEPT_BYTES = 64 * 1024 * 1024
SQLITE_PRAGMAS = (
    "synchronous=FULL",
    "fullfsync=ON",
    # What is deleted or erased would otherwise stay readable in the file's free pages.
    "secure_delete=ON",
    # Purchases rewrite the same few pages, so a longer log means far fewer of them to copy.
    "wal_autocheckpoint=10000",
    f"journal_size_limit={WAL_KEPT_BYTES}",
)


def sqlite_path(settings: Settings) -> Path:
    return settings.data_dir / SQLITE_FILE


def open_engine(
    settings: Settings, *, busy_timeout_seconds: float = BUSY_TIMEOUT_SECONDS
) -> Engine:
    if settings.database_url:
        address = settings.database_url.get_secret_value()
        return open_postgresql(address, pool_size=POOL_SIZE, session=POSTGRESQL_SETTINGS)
    return open_sqlite(
        sqlite_path(settings),
        pool_size=POOL_SIZE,
        busy_timeout_seconds=busy_timeout_seconds,
        # The store says BEGIN itself, as the driver cannot say BEGIN IMMEDIATE only for writers.
        isolation_level=None,
        pragmas=SQLITE_PRAGMAS,
    )


@contextmanager
def begin(engine: Engine, *, writing: bool) -> Iterator[Connection]:
    with engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            run_on_driver(connection, "BEGIN IMMEDIATE" if writing else "BEGIN")
        elif not writing:
            # A reader holds no row lock, so it may take its time.
            connection.exec_driver_sql(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
                " SET LOCAL idle_in_transaction_session_timeout = 0"
            )
        yield connection


@contextmanager
def begin_pipelined(engine: Engine) -> Iterator[tuple[Connection, Pipeline]]:
    """For PostgreSQL. Closing the connection rolls back whatever has not been committed."""
    with engine.connect() as connection:
        pipeline = Pipeline(connection.execution_options(isolation_level="AUTOCOMMIT"))
        yield connection, pipeline
        pipeline.commit()


@contextmanager
def first_transaction(settings: Settings) -> Iterator[Connection]:
    """For making a database ready, before any store has it open."""
    try:
        engine = open_engine(settings, busy_timeout_seconds=UPGRADE_WAIT_SECONDS)
        try:
            with begin(engine, writing=True) as connection:
                yield connection
        finally:
            engine.dispose()
    except (exc.DatabaseError, OSError) as error:
        cause = error.orig if isinstance(error, exc.DatabaseError) else error
        raise StartupError(f"The database cannot be opened: {cause}") from None

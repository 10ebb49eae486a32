"""Brings the schema up to date, safely when several nodes start at once."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import Connection

from arettic.server.errors import StartupError

# Any number will do, as long as every node takes the same one.
MIGRATION_LOCK = 8787
VERSION_TABLE = "alembic_version"


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    scripts = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    """None for a database that has never been used."""
    return MigrationContext.configure(connection).get_current_revision()


def migrate(connection: Connection, *, to: str = "head") -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(
            "SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '1min';"
            f" SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
        )
    try:
        command.upgrade(alembic_config(connection), to)
    except CommandError as error:
        raise StartupError(
            f"This database was written by a newer Arettic; upgrade to open it. ({error})"
        ) from None

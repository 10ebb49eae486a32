"""Brings the schema up to date, safely when several nodes start at once."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection

from arettic.server.errors import StartupError

# Any number will do, as long as every node takes the same one.
MIGRATION_LOCK = 8787


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    scripts = Path(__file__).parent / "migrations"
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def migrate(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(
            "SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '1min';"
            f" SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
        )
    try:
        command.upgrade(alembic_config(connection), "head")
    except CommandError as error:
        raise StartupError(
            f"This database was written by a newer Arettic; upgrade to open it. ({error})"
        ) from None

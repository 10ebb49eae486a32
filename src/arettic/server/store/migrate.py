"""Brings the schema up to date, safely when several nodes start at once."""

from dataclasses import dataclass
from pathlib import Path

import structlog
from sqlalchemy import Connection, inspect

from arettic.server.errors import StartupError
from arettic.server.store.upgrade_copies import copy_before_upgrade

# Any number will do, as long as every node takes the same one.
MIGRATION_LOCK = 8787
VERSION_TABLE = "alembic_version"
MIGRATIONS = Path(__file__).with_name("migrations")

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Upgrade:
    old_format: str
    new_format: str
    # Where a SQLite database was copied to beforehand.
    copy: Path | None


def ensure_current(connection: Connection, *, may_upgrade: bool) -> Upgrade | None:
    """Sets up a new database, and upgrades or refuses one from an earlier release."""
    _lock(connection)
    found, current = revision_of(connection), known_formats()[-1]
    if found == current:
        return None
    if found is None:
        migrate(connection)
        return None
    _refuse_unknown(found)
    if not may_upgrade:
        # A server of the earlier release may still be running on it.
        raise StartupError(
            f"This database has format {found}, from an earlier release, and this release needs"
            f" {current}. Stop the old servers, then start the new server or run"
            " `arettic admin migrate`. Nothing was changed."
        )
    copy = copy_before_upgrade(connection, found) if connection.dialect.name == "sqlite" else None
    log.info("upgrading the database", old_format=found, new_format=current)
    migrate(connection)
    return Upgrade(found, current, copy)


def migrate(connection: Connection, *, to: str | None = None) -> None:
    """Runs the migrations up to a format, by default the newest, in the caller's transaction."""
    # Most starts have nothing to migrate, and are spared this import.
    from alembic import command
    from alembic.config import Config

    _lock(connection)
    if to:
        _refuse_unknown(to)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to or "head")


def revision_of(connection: Connection) -> str | None:
    """The database's format, or None if it has never been used."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()


def known_formats() -> list[str]:
    """Oldest first. A format is the number in the file name of the migration that leads to it."""
    return sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def _refuse_unknown(revision: str) -> None:
    if revision not in (known := known_formats()):
        raise StartupError(
            f"This database was written by a newer Arettic: it has format {revision}, and this"
            f" release reads up to {known[-1]}. Upgrade to open it. Nothing was changed."
        )


def _lock(connection: Connection) -> None:
    """On SQLite, the caller's transaction already keeps every other writer out."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(
            "SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '1min';"
            f" SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
        )

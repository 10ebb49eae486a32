"""The copy that a SQLite database gets before an upgrade, for an operator who must go back.

Neither expiry nor erasure reaches what is in a copy, so it is deleted after a week.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import structlog
from sqlalchemy import Connection

from arettic.server.clock import DAY, SECOND
from arettic.server.errors import StartupError

DAYS_KEPT = 7

log = structlog.get_logger()


def copy_before_upgrade(connection: Connection, revision: str) -> Path:
    """The caller holds the write lock, so the copy is exactly what the migrations will find."""
    database = Path(str(connection.engine.url.database))
    copy = database.with_stem(f"{database.stem}-format-{revision}")
    try:
        with tempfile.TemporaryDirectory(dir=copy.parent, prefix=".") as folder:
            unfinished = Path(folder, copy.name)
            unfinished.touch(mode=0o600)
            with (
                closing(sqlite3.connect(database)) as source,
                closing(sqlite3.connect(unfinished)) as target,
            ):
                source.backup(target)
                target.execute("PRAGMA journal_mode=DELETE")  # It stays one file when it is read.
            unfinished.replace(copy)
    except (OSError, sqlite3.Error) as error:
        raise StartupError(
            f"The database was not upgraded, as it could not first be copied to {copy}: {error}."
        ) from None
    log.info("copied the database before upgrading it", path=str(copy), days_kept=DAYS_KEPT)
    return copy


def copies_of(database: Path) -> dict[Path, int]:
    """By copy, when it is due to be deleted. One that was moved or renamed is the operator's."""
    named = sorted(database.parent.glob(f"{database.stem}-format-{'[0-9]' * 4}{database.suffix}"))
    return {
        copy: int(copy.stat().st_mtime * SECOND) + DAYS_KEPT * DAY
        for copy in named
        if copy.is_file()
    }


def delete_old_copies(database: Path, *, now: int) -> None:
    for copy, due_at in copies_of(database).items():
        if due_at <= now:
            copy.unlink(missing_ok=True)
            log.info("deleted the copy from before an upgrade", path=str(copy))

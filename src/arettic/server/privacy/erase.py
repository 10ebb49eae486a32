"""Erasing a person: by the operator from the whole server, or by an org from its own data.

An erasure is many small commits. If one is cut short, running it again does the rest.
"""

import sqlite3
from contextlib import closing
from functools import partial

from typing_extensions import TypedDict

from arettic.server.accounts import audit_log
from arettic.server.accounts.opt_outs import (
    Someone,
    add_opt_out,
    digests_of_entry,
    identity_of,
    keep_only_hashes,
)
from arettic.server.accounts.tables import people
from arettic.server.clock import as_datetime
from arettic.server.privacy import in_files, in_purchases, in_records, in_sheets
from arettic.server.privacy.person import Person
from arettic.server.privacy.scope import Scope
from arettic.server.services import Services
from arettic.server.sheets.file_work import in_turn
from arettic.server.store import Store
from arettic.server.store.engines import sqlite_path
from arettic.server.store.upgrade_copies import copies_of

# Emptying SQLite's log holds up every writer while it waits for the readers.
CHECKPOINT_WAIT_SECONDS = 1


class Erased(TypedDict):
    """How many of each had the person in them."""

    items: int
    pages: int
    sheets: int
    approvals: int
    disputes: int


class ErasedEverywhere(Erased):
    emails: int
    # What this erasure could not reach, in sentences.
    left: list[str]


async def erase_for_org(services: Services, *, org_id: str, who: Someone, actor: str) -> Erased:
    """It opts nobody out, and neither reads nor changes anything of another org's."""
    work = partial(_for_org, services.store, org_id, who, actor)
    return await in_turn(services, org_id, work, "erasures")


def erase_everywhere(store: Store, who: Someone, *, actor: str) -> ErasedEverywhere:
    """The opt-out comes first, so that nothing new is bought meanwhile. It blocks its thread."""
    with store.transaction() as tx:
        entry = add_opt_out(
            tx, email=who.email, name=who.name, profile=who.linkedin_url, actor=actor
        )
        digests = digests_of_entry(tx, entry.id)
    known = {
        identity_of(who.email, who.name, who.linkedin_url),
        identity_of(who.email, entry.name, entry.profile),
    }
    scope = Scope(store, None, Person(store.vault, known, digests))
    erased = _erase(scope)
    in_records.erase_from_the_servers_lists(scope)
    with store.transaction() as tx:
        keep_only_hashes(tx, entry.id)
        audit_log.record(tx, actor=actor, org_id=None, action="person.erased", subject=entry.id)
        has_account = people.first(tx, people.c.email == who.email) is not None
    left = ["They have an account here, which is kept."] if has_account else []
    if store.settings.database_url is None:
        left += _clear_sqlites_files(store)
    return {**erased, "emails": scope.removed["emails"], "left": left}


def in_words(erased: Erased) -> str:
    found = [
        f"{count:,} {name.removesuffix('s') if count == 1 else name}"
        for name, count in erased.items()
        if isinstance(count, int) and count
    ]
    return f"Erased from {', '.join(found)}." if found else "Nothing was stored about them."


def _for_org(store: Store, org_id: str, who: Someone, actor: str) -> Erased:
    person = Person(store.vault, [identity_of(who.email, who.name, who.linkedin_url)])
    erased = _erase(Scope(store, org_id, person))
    with store.transaction() as tx:
        audit_log.record(
            tx,
            actor=actor,
            org_id=org_id,
            action="person.erased",
            subject=org_id,
            detail=in_words(erased),
        )
    return erased


def _erase(scope: Scope) -> Erased:
    in_purchases.learn_other_names(scope)
    # Sheets go first, since they are what would buy the person again. A running one may collect
    # a result before that result is erased, so it is looked at once more afterwards.
    was_running = in_sheets.erase_from_sheets(scope)
    in_files.erase_from_drafts(scope)
    in_records.erase_from_approvals(scope)
    in_purchases.erase_from_pages(scope)
    in_purchases.erase_from_purchases(scope)
    if was_running:
        in_sheets.erase_from_sheets(scope)
    in_records.erase_from_disputes(scope)
    in_records.erase_from_patterns(scope)
    removed = scope.removed
    return {
        "items": len(scope.items),
        "pages": removed["pages"],
        "sheets": len(scope.sheet_ids),
        "approvals": removed["approvals"],
        "disputes": removed["disputes"],
    }


def _clear_sqlites_files(store: Store) -> list[str]:
    """Empties the write-ahead log, which has old pages. Returns what may still hold the person."""
    path = sqlite_path(store.settings)
    with closing(sqlite3.connect(path, timeout=CHECKPOINT_WAIT_SECONDS)) as connection:
        is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    left = [f"{path}-wal was in use, and is not yet emptied. Erase again."] if is_busy else []
    return left + [
        f"{copy} is a copy from before an upgrade, and may have them. It is deleted on "
        f"{as_datetime(due_at):%Y-%m-%d}, unless you delete it sooner."
        for copy, due_at in copies_of(path).items()
    ]

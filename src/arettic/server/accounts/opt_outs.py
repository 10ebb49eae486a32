"""The operator's list of people whose data is never sold."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator, Field
from sqlalchemy import select, union_all

from arettic.rules import Identity
from arettic.rules.normalize.v1.urls import clean_profile_url
from arettic.rules.normalize.v2.names import read_name
from arettic.server.accounts import audit_log
from arettic.server.accounts.person_hashes import address_digest, digests_covered_by, keyed
from arettic.server.accounts.tables import OptOut, opt_out_hashes, opt_outs
from arettic.server.fields import Email, Request
from arettic.server.store import Store, Tx, new_id, upserts
from arettic.server.store.paging import Paging, page
from arettic.server.store.prepared import Prepared, among

# Attempts that the first release wrote know a person by the digest of their address.
_LISTED = Prepared(
    union_all(
        *(
            select(column).where(among(column, "hashes"))
            for column in (opt_out_hashes.c.person_hash, opt_outs.c.email_hash)
        )
    )
)


def _full_name(value: object) -> str | None:
    return " ".join(read_name(value)) if str(value).strip() else None


def _profile(value: object) -> str | None:
    return clean_profile_url(value) if str(value).strip() else None


class Someone(Request):
    email: Email = Field(description="The person's email address.")
    name: Annotated[str | None, BeforeValidator(_full_name)] = Field(
        None, description="Their full name, if the address does not spell it."
    )
    linkedin_url: Annotated[str | None, BeforeValidator(_profile)] = Field(
        None, description="Their LinkedIn profile."
    )


def identity_of(email: str, name: str | None, profile: str | None) -> Identity:
    return Identity(email, name, email.rpartition("@")[2], profile)


def opted_out(tx: Tx, person_hashes: Iterable[str | None]) -> set[str]:
    return set(ask_who_opted_out(tx, person_hashes))


def ask_who_opted_out(tx: Tx, person_hashes: Iterable[str | None]) -> Iterable[str]:
    hashes = {one for one in person_hashes if one}
    return (row[0] for row in _LISTED.ask(tx, hashes=hashes)) if hashes else ()


def anyone_opted_out(tx: Tx) -> bool:
    return opt_outs.first(tx) is not None


def list_opt_outs(tx: Tx, paging: Paging, *, email: str | None) -> tuple[list[OptOut], str | None]:
    """With `email`, only the entry that covers that address."""
    query = opt_outs.select()
    if email:
        query = query.where(opt_outs.c.email_hash == address_digest(email))
    rows, next_cursor = page(tx, query, opt_outs.c.id, paging)
    return opt_outs.of(rows), next_cursor


def add_opt_out(
    tx: Tx, *, email: str, name: str | None = None, profile: str | None = None, actor: str
) -> OptOut:
    """An entry that exists gains the name and the profile, and still covers all that it did."""
    digest = address_digest(email)
    upserts.insert_if_absent(tx, opt_outs, OptOut(new_id(), digest, email, created_at=tx.now))
    (entry,) = opt_outs.all(tx, opt_outs.select(opt_outs.c.email_hash == digest).with_for_update())
    if entry.email:
        entry.name, entry.profile = name or entry.name, profile or entry.profile
    _cover(tx, entry, digests_covered_by(identity_of(email, name, profile)))
    # The log can never be changed, so it names the entry and not the person.
    audit_log.record(tx, actor=actor, org_id=None, action="opt_out.added", subject=entry.id)
    return entry


def remove_opt_out(tx: Tx, *, email: str, actor: str) -> None:
    if entry := opt_outs.first(tx, opt_outs.c.email_hash == address_digest(email)):
        tx.execute(opt_out_hashes.table.delete().where(opt_out_hashes.c.opt_out_id == entry.id))
        tx.execute(opt_outs.table.delete().where(opt_outs.c.id == entry.id))
        audit_log.record(tx, actor=actor, org_id=None, action="opt_out.removed", subject=entry.id)


def digests_of_entry(tx: Tx, entry_id: str) -> set[str]:
    query = select(opt_out_hashes.c.digest).where(opt_out_hashes.c.opt_out_id == entry_id)
    return set(tx.execute(query).scalars())


def keep_only_hashes(tx: Tx, entry_id: str) -> None:
    """For someone who has been erased. The entry holds as before, but no longer says who it is."""
    tx.execute(
        opt_outs.table.update()
        .where(opt_outs.c.id == entry_id)
        .values(email="", name=None, profile=None)
    )


def rekey_opt_outs(store: Store) -> None:
    """Hashes the list again after an upgrade or a secret reset. Nothing is sold before this."""
    current = opt_outs.c.person_hash.startswith(store.vault.hash_prefix)
    stale = opt_outs.select(opt_outs.c.person_hash.is_(None) | ~current).order_by(opt_outs.c.id)
    with store.snapshot() as tx:
        if not opt_outs.all(tx, stale.limit(1)):
            return
    with store.transaction() as tx:
        for entry in opt_outs.all(tx, stale.with_for_update()):
            person = identity_of(entry.email, entry.name, entry.profile)
            _cover(tx, entry, digests_covered_by(person) if entry.email else set())


def _cover(tx: Tx, entry: OptOut, digests: set[str]) -> None:
    """Adds to the entry's digests, and hashes all of them under today's key."""
    rows = [
        {"opt_out_id": entry.id, "digest": digest, "person_hash": keyed(tx.vault, digest)}
        for digest in digests | digests_of_entry(tx, entry.id) | {entry.email_hash}
    ]
    tx.execute(opt_out_hashes.table.delete().where(opt_out_hashes.c.opt_out_id == entry.id))
    tx.execute(opt_out_hashes.table.insert(), rows)
    entry.person_hash = keyed(tx.vault, entry.email_hash)
    opt_outs.update(tx, [entry])

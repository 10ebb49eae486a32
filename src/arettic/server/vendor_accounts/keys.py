"""Vendors' keys in the database. They are encrypted, and no answer or page ever holds one."""

import difflib
from typing import Annotated

from pydantic import AfterValidator, Field

from arettic.server.accounts import audit_log
from arettic.server.clock import HOUR, seconds_until
from arettic.server.errors import Code, Refusal
from arettic.server.fields import STORABLE, Request, text_up_to
from arettic.server.ledger.counters import Counters
from arettic.server.ledger.transfers import lock_wallets
from arettic.server.providers.context import OPERATOR
from arettic.server.providers.vendors import VENDORS
from arettic.server.settings import Settings
from arettic.server.store import Tx, upserts
from arettic.server.store.vault import Vault
from arettic.server.vendor_accounts.tables import StoredKey, account_health, stored_keys

MAX_KEY_CHARACTERS = 1000
SAVES_AN_HOUR = 10
SETTING_WINS = "The server has a key in its settings, and that one is used."
# The operator's custom tools are left out, since their addresses are the operator's own affair.
OPEN_TO_ORGS = {vendor.id: vendor.name for vendor in VENDORS if vendor.origin}


def _fits_in_a_header(key: str) -> str:
    if not (key.isascii() and key.isprintable()):
        raise ValueError("holds a line break or a character beyond ASCII; copy it again")
    return key


class NewKey(Request):
    api_key: Annotated[
        str, text_up_to(MAX_KEY_CHARACTERS), STORABLE, AfterValidator(_fits_in_a_header)
    ] = Field(repr=False)


def vendors_with_keys(settings: Settings, owner: str) -> list[str]:
    custom = [tool.provider for tool in settings.custom_tools.values() if owner == OPERATOR]
    return list(dict.fromkeys([*OPEN_TO_ORGS, *custom]))


def vendor_named(settings: Settings, typed: str, *, owner: str) -> str:
    """The id of a vendor whose key this owner may store."""
    vendors, name = vendors_with_keys(settings, owner), "".join(typed.lower().split())
    if name in vendors:
        return name
    close = difflib.get_close_matches(name, vendors, n=1)
    hint = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(vendors)}."
    # The name is not quoted, since it may be a key that was typed in its place.
    raise Refusal(Code.not_found, f"No vendor of that name takes a key. {hint}")


def set_key(tx: Tx, new: NewKey, *, vendor: str, owner: str, actor: str) -> None:
    """Also resumes a paused account, even if the key is the one that it had."""
    if owner != OPERATOR:
        _count_save(tx, vendor, owner)
    sealed = tx.vault.seal(new.api_key, owner=_row_id(vendor, owner))
    upserts.save(tx, stored_keys, StoredKey(owner, vendor, sealed, tx.now))
    _forget_health(tx, vendor, owner, new.api_key)
    _record(tx, "vendor_key.set", vendor, owner, actor)


def remove_key(tx: Tx, *, vendor: str, owner: str, actor: str) -> None:
    row = stored_keys.c.owner == owner, stored_keys.c.vendor == vendor
    removed = tx.execute(stored_keys.table.delete().where(*row).returning(stored_keys.c.sealed_key))
    if (sealed := removed.scalar()) is None:
        raise no_stored_key(vendor)
    _forget_health(tx, vendor, owner, tx.vault.unseal(sealed, owner=_row_id(vendor, owner)) or "")
    _record(tx, "vendor_key.removed", vendor, owner, actor)


def no_stored_key(vendor: str) -> Refusal:
    return Refusal(Code.not_found, f"No key is stored for {vendor}.")


def unsealed_keys(tx: Tx) -> dict[tuple[str, str], str]:
    """By vendor and owner. A key that was given up in a reset of the secret is left out."""
    return {
        (row.vendor, row.owner): key
        for row in stored_keys.all(tx, stored_keys.select())
        if (key := tx.vault.unseal(row.sealed_key, owner=_row_id(row.vendor, row.owner)))
    }


def fingerprint(vault: Vault, key: str) -> str:
    """Tells keys apart. It is keyed, so the database alone confirms no guess at one."""
    return vault.keyed_hash("vendor key", key)


def _count_save(tx: Tx, vendor: str, org_id: str) -> None:
    """Each save has a key tried again, and a vendor may block the server that sends bad ones."""
    hour = tx.now // HOUR
    counters, name, ends_at = Counters(tx), f"key_saves:{org_id}:{vendor}:{hour}", (hour + 1) * HOUR
    with lock_wallets(tx, [org_id]):
        if counters.used(name) >= SAVES_AN_HOUR:
            raise Refusal(
                Code.rate_limited,
                f"An org can save its key for one vendor {SAVES_AN_HOUR} times in an hour.",
                retry_after_seconds=seconds_until(ends_at, now=tx.now),
            )
        counters.add(name, 1, expires_at=ends_at)
        counters.write()


def _row_id(vendor: str, owner: str) -> str:
    return f"vendor key {owner} {vendor}"


def _forget_health(tx: Tx, vendor: str, owner: str, key: str) -> None:
    """What is known of another key stays: it may be the one in the settings, which wins."""
    health = account_health.c
    of_key = health.fingerprint == fingerprint(tx.vault, key)
    tx.execute(
        account_health.table.delete().where(health.owner == owner, health.vendor == vendor, of_key)
    )


def _record(tx: Tx, action: str, vendor: str, owner: str, actor: str) -> None:
    org_id = None if owner == OPERATOR else owner
    audit_log.record(tx, actor=actor, org_id=org_id, action=action, subject=vendor)

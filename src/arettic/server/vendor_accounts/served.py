"""Which of the operator's keys the server uses, for a command whose own settings may differ."""

from dataclasses import dataclass

from arettic.server.providers.context import OPERATOR
from arettic.server.store import Tx, upserts
from arettic.server.vendor_accounts.keys import fingerprint
from arettic.server.vendor_accounts.snapshot import KeySource, VendorAccounts
from arettic.server.vendor_accounts.tables import ServedSetting, served_settings


@dataclass(frozen=True, slots=True)
class ServedKey:
    fingerprint: str
    # None for a vendor that needs no key.
    source: KeySource | None


def record_settings(tx: Tx, accounts: VendorAccounts) -> None:
    """Stores which keys are in the settings of the server that is starting."""
    for vendor in sorted(accounts.vendor_names):
        account = accounts.get(vendor)
        in_settings = account.fingerprint if account and account.key_source != "stored" else None
        upserts.save(tx, served_settings, ServedSetting(vendor, in_settings))


def has_key_in_settings(tx: Tx, vendor: str) -> bool:
    if row := served_settings.first(tx, served_settings.c.vendor == vendor):
        return row.fingerprint not in (None, fingerprint(tx.vault, ""))
    return vendor in tx.settings.providers and bool(tx.settings.providers[vendor].key)


def served_keys(tx: Tx, accounts: VendorAccounts) -> dict[str, ServedKey]:
    """The key that the server uses with each vendor that is on.

    Until a server has started and recorded its settings, this process's own are taken for them.
    """
    rows = served_settings.all(tx, served_settings.select())
    in_settings = {a.vendor: a.fingerprint for a in accounts if a.key_source != "stored"}
    recorded = {row.vendor: row.fingerprint for row in rows} if rows else in_settings
    keyless, served = fingerprint(tx.vault, ""), {}
    for vendor in accounts.vendor_names:
        setting, stored = recorded.get(vendor), accounts.stored_keys.get((vendor, OPERATOR))
        if setting and setting != keyless:
            served[vendor] = ServedKey(setting, "setting")
        elif stored:
            served[vendor] = ServedKey(fingerprint(tx.vault, stored), "stored")
        elif setting:
            served[vendor] = ServedKey(setting, None)
    return served

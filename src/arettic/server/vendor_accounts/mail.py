"""Tells whoever owns an account that it is paused."""

from arettic.server import outbox
from arettic.server.providers.context import OPERATOR
from arettic.server.store import Tx
from arettic.server.vendor_accounts.snapshot import VendorAccount
from arettic.server.vendor_accounts.tables import AccountHealth, State

# What has happened, to follow the vendor's name, and what to do about it.
TROUBLES: dict[State, tuple[str, str]] = {
    "bad_key": ("refuses the key", "Set a new key."),
    "no_credit": ("has no credit left", "Renew the account with the vendor, or set another key."),
    "down": ("is down, or is refusing requests as too fast", "There is nothing to do but wait."),
}


def tell_of_pause(tx: Tx, account: VendorAccount, health: AccountHealth) -> None:
    trouble, remedy = TROUBLES[health.state]
    url, is_operators = tx.settings.public_url, account.owner == OPERATOR
    page = f"{url}/operator/vendors" if is_operators else f"{url}/orgs/{account.owner}/vendor-keys"
    paused = "Its tools are" if health.stops_all_tools else f"{health.tool_id} is"
    if account.key_source == "setting" and health.state != "down":
        remedy += " This key is in the server's settings, so a change to it needs a restart."
    body = (
        f"{account.vendor_name} {trouble} ({account.vendor}: {health.state}).\n\n"
        f"{paused} paused{'' if is_operators else ' for your org, which uses its own key'}. "
        "Nothing is charged meanwhile: jobs wait, and requests that allow a fallback use "
        f"another tool.\n\n{remedy} The server checks at least once a minute, and resumes by "
        f"itself. This is the only email about this incident.\n\n{page}\n"
    )
    subject = f"{account.vendor_name} {trouble}"
    if is_operators:
        outbox.email_operators(tx, subject=subject, body=body)
    else:
        outbox.email_owners(tx, account.owner, subject=subject, body=body)

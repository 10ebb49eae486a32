"""`arettic admin vendor`: the operator's keys, and how each account stands."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from arettic.cli.admin.context import AnId, run_with_services, transaction
from arettic.cli.groups import admin_vendor
from arettic.cli.output import AsJson, print_json, report
from arettic.cli.terminal import say_table

if TYPE_CHECKING:
    from arettic.server.admin.vendors import VendorSummary
    from arettic.server.money import Money

ASK_CREDITS_SECONDS = 10
HEADINGS = "vendor", "key", "state", "credits left", "calls", "passes", "cost", "cost a pass"
TEXT_COLUMNS = 3


@admin_vendor.command()
def key(
    name: AnId,
    remove: Annotated[bool, typer.Option("--remove", help="Delete the stored key.")] = False,
    as_json: AsJson = False,
) -> None:
    """Store a vendor's key, read from standard input. Running servers use it within seconds."""
    from arettic.server.accounts import audit_log
    from arettic.server.fields import parse
    from arettic.server.providers.context import OPERATOR
    from arettic.server.vendor_accounts import keys, served

    # The key is read first, so that no transaction is open while someone types.
    typed = None if remove else _read_key()
    with transaction(as_json=as_json) as tx:
        vendor = keys.vendor_named(tx.settings, name, owner=OPERATOR)
        if remove:
            keys.remove_key(tx, vendor=vendor, owner=OPERATOR, actor=audit_log.OPERATOR)
        else:
            new = parse(keys.NewKey, {"api_key": typed or None})
            keys.set_key(tx, new, vendor=vendor, owner=OPERATOR, actor=audit_log.OPERATOR)
        in_settings = served.has_key_in_settings(tx, vendor)
    source = "setting" if in_settings else None if remove else "stored"
    sentence = f"The key for {vendor} is {'removed' if remove else 'stored'}."
    sentence += f" {keys.SETTING_WINS}" if in_settings else ""
    report({"vendor": vendor, "key_source": source}, sentence, as_json=as_json)


@admin_vendor.command("list")
def list_(as_json: AsJson = False) -> None:
    """Show each vendor's state and credits, and its calls and cost over the last 30 days."""
    from functools import partial

    from arettic.server.admin.vendors import list_vendors

    listing = partial(list_vendors, max_age=0, patience_seconds=ASK_CREDITS_SECONDS)
    vendors = run_with_services(listing, as_json=as_json)
    if as_json:
        print_json({"vendors": vendors})
    else:
        say_table(map(_cells, vendors), HEADINGS, right=range(TEXT_COLUMNS, len(HEADINGS)))


def _read_key() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Key", hide_input=True, err=True))
    # Editors and shells on Windows put a byte order mark first.
    return sys.stdin.buffer.read().decode("utf-8-sig", errors="replace").strip()


def _cells(vendor: VendorSummary) -> tuple[str, ...]:
    left = vendor["credits_left"]
    return (
        vendor["vendor"],
        vendor["key_source"] or "-",
        vendor["state"],
        "-" if left is None else f"{left:,.10g}",
        f"{vendor['calls']:,}",
        f"{vendor['passes']:,}",
        _dollars(vendor["cost"]),
        _dollars(vendor["cost_per_pass"]),
    )


def _dollars(amount: Money | None) -> str:
    return f"${amount['usd']}" if amount else "-"

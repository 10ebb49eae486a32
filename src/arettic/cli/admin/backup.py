"""`arettic admin backup`, `restore` and `sales`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arettic.cli.admin.context import opened_store, refusals_reported, transaction
from arettic.cli.groups import admin, admin_sales
from arettic.cli.output import AsJson, fail, report

if TYPE_CHECKING:
    from arettic.server.admin.sales import Stopped

NOTHING_HERE = (
    "This database has no orgs, so there is nothing to back up. "
    "Check that ARETTIC_DATA_DIR or ARETTIC_DATABASE_URL is the same as the server's."
)

File = Annotated[Path, typer.Argument(show_default=False)]


@admin.command()
def backup(file: File, as_json: AsJson = False) -> None:
    """Copy the database, as it is at one moment, to a new file. Sales go on meanwhile."""
    from arettic.server.accounts.tables import orgs
    from arettic.server.store.backups import copy_to_file
    from arettic.server.store.keyring import secret_path

    with opened_store(as_json=as_json) as store, store.snapshot() as tx:
        # Without the server's settings, a scheduled backup would copy an empty database and
        # succeed.
        if orgs.first(tx) is None:
            fail(NOTHING_HERE, as_json=as_json)
        copy_to_file(tx.connection, file)
    secret = "ARETTIC_SECRET_KEY" if store.settings.secret_key else secret_path(store.settings)
    size = file.stat().st_size
    sentence = (
        f"Wrote {file} ({size:,} bytes).\n"
        f"A restore also needs the secret key, which is not in it. Keep a copy of {secret}"
    )
    report({"file": str(file), "bytes": size}, sentence, as_json=as_json)


@admin.command()
def restore(
    file: File,
    reset_secret: Annotated[
        bool,
        typer.Option("--reset-secret", help="The secret key is lost: give up the stored results."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Fill a new database from a backup. It sells nothing until `admin sales resume`."""
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.admin import restore as restoring
    from arettic.server.settings import load_settings

    with refusals_reported(as_json=as_json):
        stopped = restoring.restore(load_settings(), file, reset_keys=reset_secret, actor=OPERATOR)
    report(asdict(stopped), f"Restored {file}\n{_in_words(stopped)}", as_json=as_json)


@admin_sales.command()
def stop(as_json: AsJson = False) -> None:
    """Release every open hold, expire every open approval, and sell nothing more."""
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.admin.sales import stop_sales

    with transaction(as_json=as_json) as tx:
        stopped = stop_sales(tx, actor=OPERATOR)
    report(asdict(stopped), _in_words(stopped), as_json=as_json)


@admin_sales.command()
def resume(as_json: AsJson = False) -> None:
    """Sell again, after a restore or a stop."""
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.admin.sales import resume_sales

    with transaction(as_json=as_json) as tx:
        resume_sales(tx, actor=OPERATOR)
    report({"selling": True}, "Sales are open.", as_json=as_json)


def _in_words(stopped: Stopped) -> str:
    return (
        f"Sales are stopped. Open purchases released: {stopped.purchases_released}. "
        f"Approvals expired: {stopped.approvals_expired}.\n"
        "Check the ledger with `arettic admin audit`, then run `arettic admin sales resume`."
    )

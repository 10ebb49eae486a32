"""`arettic admin migrate`."""

from contextlib import closing

from arettic.cli.admin.context import refusals_reported
from arettic.cli.groups import admin
from arettic.cli.output import AsJson, report


@admin.command()
def migrate(as_json: AsJson = False) -> None:
    """Upgrade the database to this release's format. Stop the old servers first."""
    from arettic.server.logs import configure_logging
    from arettic.server.settings import load_settings
    from arettic.server.store import Store
    from arettic.server.store.migrate import known_formats
    from arettic.server.store.upgrade_copies import DAYS_KEPT

    configure_logging("warning")
    with (
        refusals_reported(as_json=as_json),
        closing(Store(load_settings(), may_upgrade=True)) as store,
    ):
        upgrade = store.upgrade
    current = known_formats()[-1]
    copy = str(upgrade.copy) if upgrade and upgrade.copy else None
    sentence = f"The database has format {current}, and needs no upgrade."
    if upgrade:
        sentence = f"Upgraded the database from format {upgrade.old_format} to {current}."
    if copy:
        sentence += f"\nA copy from before is in {copy}. It is deleted after {DAYS_KEPT} days."
    fields = {"format": current, "upgraded_from": upgrade and upgrade.old_format, "copy": copy}
    report(fields, sentence, as_json=as_json)

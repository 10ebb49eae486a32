"""Prices an upload: all of it, and its pilot. Nothing is bought here."""

from typing import Any

from arettic.server.accounts.spending_agents import spending_agent
from arettic.server.services import Services
from arettic.server.sheets.create import create_sheet
from arettic.server.sheets.tables import Sheet, sheets
from arettic.server.sheets.uploads.requests import LoadedUpload, loaded
from arettic.server.sheets.uploads.setup import PILOT_ROWS, Choices, Extent, Setup
from arettic.server.sheets.uploads.storage import changing, read_setup
from arettic.server.store import Tx

Quotes = dict[Extent, dict[str, Any]]


async def choose(
    services: Services, *, org_id: str, upload_id: str, choices: Choices, typed: dict[str, str]
) -> None:
    """Choices that no sheet could run with are refused, and are not kept."""
    async with loaded(services, org_id=org_id, upload_id=upload_id) as upload:
        if not upload.setup.sheet_id:
            upload.setup.choices, upload.setup.typed = choices, typed
            await _quote(services, org_id, upload_id, upload)


async def quoted_setup(services: Services, *, org_id: str, upload_id: str) -> Setup:
    """Once a pilot has ended, the rest is priced again, since the pilot's rows are now free."""
    store = services.store
    if await store.read(_is_out_of_date, org_id, upload_id):
        async with loaded(services, org_id=org_id, upload_id=upload_id) as upload:
            # Another request may have done it while this one waited for its turn.
            if await store.read(_is_out_of_date, org_id, upload_id):
                await _quote(services, org_id, upload_id, upload)
    return await store.read(read_setup, org_id=org_id, upload_id=upload_id)


def last_pilot(tx: Tx, setup: Setup) -> Sheet | None:
    """The newest pilot, even if the choices have changed since it ran."""
    return sheets.first(tx, sheets.c.id == setup.pilot.sheet_id) if setup.pilot else None


def _is_out_of_date(tx: Tx, org_id: str, upload_id: str) -> bool:
    setup = read_setup(tx, org_id=org_id, upload_id=upload_id)
    pilot = last_pilot(tx, setup)
    return bool(setup.choices and pilot and pilot.finished_at and setup.quoted_after != pilot.id)


async def _quote(services: Services, org_id: str, upload_id: str, upload: LoadedUpload) -> None:
    store, setup = services.store, upload.setup
    assert setup.choices, "an upload is priced only after its owner has chosen"
    agent = await store.read(spending_agent, org_id, setup.choices.agent_id)
    pilot, cap = await store.read(last_pilot, setup), setup.choices.max_spend
    if pilot and pilot.finished_at:
        setup.quoted_after = pilot.id
    if cap is not None and pilot and setup.pilot_id and not pilot.is_test:
        cap = max(0, cap - pilot.charged)
    offers_pilot = setup.preview.row_count > PILOT_ROWS and not setup.pilot_id
    extents: tuple[Extent, ...] = ("all", "pilot") if offers_pilot else ("all",)
    quotes: Quotes = {}
    for extent in extents:
        request = await upload.request(setup.choices, extent, dry_run=True, max_spend=cap)
        quotes[extent] = dict(await create_sheet(services, agent, request))
    await store.write(_keep, org_id, upload_id, setup, quotes)


def _keep(tx: Tx, org_id: str, upload_id: str, quoted: Setup, quotes: Quotes) -> None:
    with changing(tx, org_id=org_id, upload_id=upload_id) as setup:
        if (setup.preview, setup.columns) == (quoted.preview, quoted.columns):
            setup.choices, setup.typed = quoted.choices, quoted.typed
            setup.quotes, setup.quoted_after = quotes, quoted.quoted_after
            setup.revision += 1

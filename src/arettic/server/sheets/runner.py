"""Runs a sheet under a lease, until it ends or must wait. Our own rows say what is left to do."""

import asyncio
import time
from contextlib import suppress

from arettic.server.accounts.principals import AgentContext
from arettic.server.clock import DAY, SECOND
from arettic.server.errors import Refusal
from arettic.server.purchases.run.lease import RENEWALS_A_LEASE, lease_seconds
from arettic.server.services import Services
from arettic.server.sheets import state, storage
from arettic.server.sheets.buying import Buyer, JobWaits
from arettic.server.sheets.scan import Scan
from arettic.server.sheets.tables import Sheet

SHEET_TASK = "run_sheet"
# The rest of an org's sheets wait their turn, so that no org's backlog starves another.
SHEETS_AT_ONCE_AN_ORG = 2
# A waiting sheet is looked at again after a tenth of the time that it has waited, within these.
MIN_WAIT = SECOND
MAX_WAIT = 10 * SECOND
# Scanning a large sheet is slow, so a scan that bought nothing is followed by a longer wait.
WAIT_PER_SCAN_TIME = 20
# Its rows are kept for as long as it waits, so it cannot wait for ever.
MAX_DAYS_WITHOUT_PROGRESS = 90

AT_ITS_CAP = "The sheet stopped at the most that it may spend. Its last rows are left pending."


async def queue_sheet(services: Services, sheet_id: str, *, org_id: str) -> None:
    await services.scheduler.ensure(SHEET_TASK, sheet_id, key=org_id)


async def run_sheet(services: Services, sheet_id: str) -> None:
    """Runs until the sheet ends or has to wait. Running it twice at once does no harm."""
    lease = None if services.stopping else await services.store.write(state.claim, sheet_id)
    if lease is None:
        return
    renewing = asyncio.create_task(_keep_renewing(services, lease))
    try:
        with suppress(state.LeaseLost):
            await _run(services, lease)
    finally:
        renewing.cancel()


async def _keep_renewing(services: Services, lease: state.Lease) -> None:
    while True:
        await asyncio.sleep(lease_seconds(services.settings) / RENEWALS_A_LEASE)
        # One that fails is left for the next: the lease outlasts several.
        with suppress(Refusal, state.LeaseLost):
            await services.store.write(state.renew, lease)


async def _run(services: Services, lease: state.Lease) -> None:
    store = services.store
    sheet, agent = await store.read(state.load, lease.sheet_id)
    plan = storage.read_plan(store.vault, sheet)
    reason = _why_it_must_end(sheet, agent, has_data=plan is not None, now=store.clock())
    if reason:
        await store.write(state.cancel, org_id=sheet.org_id, sheet_id=sheet.id, message=reason)
    if plan is None:
        await store.write(state.finish, lease, None)
        return
    buyer, began = Buyer(services, lease, sheet, agent, plan.goal), time.monotonic()
    obstacles = buyer.obstacles
    try:
        await buyer.finish_open_batch()
        ending = await Scan(services, lease, plan.goal, buyer).run()
    except JobWaits:
        obstacles.add_paused_tools()
        ending = "paused" if services.stopping else "blocked"

    after, _ = await store.read(state.load, sheet.id)
    if ending == "paused":
        await store.write(state.suspend, lease, until=store.clock())
    elif after.sealed_request is None and (
        ending == "whole" or after.cancelled_at or not obstacles.waiting
    ):
        await store.write(state.finish, lease, None if ending == "whole" else AT_ITS_CAP)
    else:
        # With a batch open, the time went on its job's calls, and the next scan costs little.
        was_idle = after.progressed_at == sheet.progressed_at and after.sealed_request is None
        idle_seconds = time.monotonic() - began if was_idle else 0
        until = obstacles.first_ends_at or _next_scan(after, idle_seconds, now=store.clock())
        await store.write(state.suspend, lease, until=until, waiting=obstacles.waiting)


def _next_scan(sheet: Sheet, idle_seconds: float, *, now: int) -> int:
    """`idle_seconds` is how long this scan took, if it bought nothing."""
    wait = min(max(MIN_WAIT, (now - sheet.progressed_at) // 10), MAX_WAIT)
    return now + max(wait, int(WAIT_PER_SCAN_TIME * idle_seconds * SECOND))


def _why_it_must_end(sheet: Sheet, agent: AgentContext, *, has_data: bool, now: int) -> str | None:
    if agent.revoked_at is not None:
        return "Its agent was revoked."
    if agent.has_expired(now):
        return "Its agent expired."
    if not has_data:
        return "Its data was given up with the server's secret."
    if sheet.progressed_at + MAX_DAYS_WITHOUT_PROGRESS * DAY <= now:
        return f"It could not go on for {MAX_DAYS_WITHOUT_PROGRESS} days."
    return None

"""The background's part in purchases. Every node runs it, and reads only what is open or due."""

import asyncio
from functools import partial

import structlog

from arettic.server.accounts.person_hashes import forget_cached_people
from arettic.server.accounts.principals import load_agent_contexts
from arettic.server.approvals.decide import delete_old_samples
from arettic.server.ledger.counters import delete_expired_counters
from arettic.server.ledger.tables import wallets
from arettic.server.purchases.jobs.pauses import must_wait, why_paused
from arettic.server.purchases.jobs.run import JOB_TASK, JOBS_AT_ONCE_AN_ORG, run_job
from arettic.server.purchases.jobs.waiting import is_due
from arettic.server.purchases.recovery import note_pause, recover, why_job_must_end
from arettic.server.purchases.retention import (
    DELETIONS_A_COMMIT,
    delete_old_results,
    delete_old_salts,
)
from arettic.server.purchases.run.lease import has_lapsed
from arettic.server.purchases.tables import Purchase, purchases
from arettic.server.purchases.wholes.storage import delete_old_wholes
from arettic.server.services import Services
from arettic.server.store import Tx
from arettic.server.store.engines import sqlite_path
from arettic.server.store.upgrade_copies import delete_old_copies

SWEEP_SECONDS = 1

log = structlog.get_logger()


def attach(services: Services) -> None:
    scheduler = services.scheduler
    scheduler.task(JOB_TASK, partial(run_job, services), at_once_per_key=JOBS_AT_ONCE_AN_ORG)
    scheduler.every(SWEEP_SECONDS, partial(sweep, services))
    scheduler.schedule("delete_expired", "*/5 * * * *", partial(delete_expired, services))


async def sweep(services: Services) -> None:
    """Recovers purchases that have lost their runner, and queues the jobs that can go on."""
    forget_cached_people()
    due, waiting = await services.store.read(_survey)
    for purchase in due:
        try:
            await services.store.write(recover, org_id=purchase.org_id, purchase_id=purchase.id)
        except Exception:
            # One purchase that cannot be recovered must not hold up the others.
            log.exception("a purchase could not be recovered", purchase_id=purchase.id)
    catalog, now = services.catalog, services.store.clock()
    for job in waiting:
        if (cause := why_paused(catalog, job)) and cause != job.waiting_for:
            await services.store.write(
                note_pause, org_id=job.org_id, purchase_id=job.id, cause=cause
            )
    ready = [job for job in waiting if is_due(job, now=now) and not must_wait(catalog, job)]
    await services.scheduler.ensure_all(JOB_TASK, [(job.id, job.org_id) for job in ready])


def _survey(tx: Tx) -> tuple[list[Purchase], list[Purchase]]:
    query = purchases.select(
        purchases.c.finished_at.is_(None), purchases.c.is_job | (purchases.c.lease_until <= tx.now)
    )
    found = purchases.all(tx, query.order_by(purchases.c.id))
    if not found:
        return [], []
    agents = load_agent_contexts(tx, {purchase.agent_id for purchase in found})
    of_orgs = wallets.select(wallets.c.org_id.in_({purchase.org_id for purchase in found}))
    by_org = {wallet.org_id: wallet for wallet in wallets.all(tx, of_orgs)}
    due = [
        purchase
        for purchase in found
        if has_lapsed(purchase, now=tx.now)
        or why_job_must_end(
            purchase, by_org[purchase.org_id], agents[purchase.agent_id], now=tx.now
        )
    ]
    return due, [job for job in found if job.lease is None]


async def delete_expired(services: Services) -> None:
    """In small commits, so that purchases go on between them."""
    for delete in (delete_old_results, delete_old_salts, delete_old_wholes):
        while await services.store.write(delete) == DELETIONS_A_COMMIT:
            if services.stopping:
                return
    await services.store.write(delete_old_samples)
    await services.store.write(delete_expired_counters)
    await asyncio.to_thread(
        delete_old_copies, sqlite_path(services.settings), now=services.store.clock()
    )

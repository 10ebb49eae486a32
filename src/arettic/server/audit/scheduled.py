"""The audit that runs by itself, in one process at a time, and alerts the operators."""

import asyncio
import time
from functools import partial

import structlog

from arettic.server import outbox
from arettic.server.audit import free_purchases, incremental, invariants
from arettic.server.audit.tables import LastAudit, last_audit
from arettic.server.clock import DAY, MINUTE
from arettic.server.services import Services
from arettic.server.store import Tx, upserts

AUDIT = "audit"
AUDIT_EVERY = 5 * MINUTE
SWEEP_SECONDS = 30
ALERT_AGAIN_AFTER = DAY
MAX_PROBLEMS_TOLD = 20
ORGS_A_STEP = 20
# While it has a backlog, the audit sleeps this many times as long as it works, to spare purchases.
REST_TO_WORK = 9
MAX_REST_SECONDS = 5
# An audit that has not finished after this long reports what it found, and the next continues.
MAX_AUDIT_SECONDS = 15 * 60

log = structlog.get_logger()


def attach(services: Services) -> None:
    services.scheduler.task(AUDIT, partial(_audit, services), at_once_per_key=1)
    services.scheduler.every(SWEEP_SECONDS, partial(_ask_if_due, services))


async def _ask_if_due(services: Services) -> None:
    if await services.store.read(_is_due):
        await services.scheduler.ensure(AUDIT, AUDIT, key=AUDIT)


def _is_due(tx: Tx) -> bool:
    last = last_audit.first(tx)
    return last is None or last.ended_at + AUDIT_EVERY <= tx.now


async def _audit(services: Services, _subject_id: str) -> None:
    store, deadline = services.store, time.monotonic() + MAX_AUDIT_SECONDS
    if not await store.read(_is_due):
        return
    problems = await store.read(invariants.breaches, invariants.OF_TOTALS)
    unread = await store.read(incremental.orgs_with_changes)
    while unread and (began := time.monotonic()) < deadline:
        step = await store.read(incremental.take_step, unread[:ORGS_A_STEP])
        await store.write(incremental.move_checkpoints, step.checkpoints)
        problems += step.problems
        # An org with a long backlog goes to the back, so that the others are not left unread.
        unread = unread[ORGS_A_STEP:] + step.unfinished
        if services.stopping:
            return
        if unread:
            await _rest(since=began)
    problems += await _audit_free_purchases(services, deadline)
    if services.stopping:
        return
    if problems:
        log.error("the ledger is not in order", problems=problems[:MAX_PROBLEMS_TOLD])
    await store.write(_record, problems)


async def _audit_free_purchases(services: Services, deadline: float) -> list[str]:
    problems: list[str] = []
    after_id: str | None = ""
    while after_id is not None and not services.stopping and (began := time.monotonic()) < deadline:
        step = await services.store.read(free_purchases.take_step, after_id)
        if step.passed_ids:
            await services.store.write(free_purchases.unmark, step.passed_ids)
        problems += step.problems
        if after_id := step.last_id:
            await _rest(since=began)
    return problems


async def _rest(*, since: float) -> None:
    await asyncio.sleep(min((time.monotonic() - since) * REST_TO_WORK, MAX_REST_SECONDS))


def _record(tx: Tx, problems: list[str]) -> None:
    last = last_audit.first(tx)
    alerted_at = last.alerted_at if last and problems else None
    if problems and (alerted_at is None or alerted_at + ALERT_AGAIN_AFTER <= tx.now):
        _tell_operators(tx, problems)
        alerted_at = tx.now
    upserts.save(tx, last_audit, LastAudit(AUDIT, tx.now, len(problems), alerted_at))


def _tell_operators(tx: Tx, problems: list[str]) -> None:
    listed = "".join(f"- {problem}\n" for problem in problems[:MAX_PROBLEMS_TOLD])
    body = (
        f"The audit of {tx.settings.public_url} found:\n\n{listed}\n"
        "For a check of everything, run: arettic admin audit\n"
        "To stop an org from buying meanwhile, run: arettic admin org freeze ORG_ID\n\n"
        "This email is sent again each day until the ledger is in order.\n"
    )
    outbox.email_operators(tx, subject="The ledger is not in order", body=body)

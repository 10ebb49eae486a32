"""The commits that move a sheet on. Each is made under the org's wallet lock.

A batch is recorded before it is bought, under a key that only it may draw on the allowance with.
Whoever finds a record, after a crash too, looks for the purchase with that key: if there is one it
is collected, and if not the record is withdrawn, after which it can no longer be bought.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from arettic.rules.base import Json
from arettic.server.accounts.principals import AgentContext, load_agent_contexts
from arettic.server.approvals.allowances import expect_request
from arettic.server.clock import SECOND
from arettic.server.ledger.transfers import lock_wallets
from arettic.server.purchases.hold.idempotency import earlier_purchases
from arettic.server.purchases.models import ItemAnswer
from arettic.server.purchases.recovery import release_unstarted
from arettic.server.purchases.responses import item_responses, stored_items
from arettic.server.purchases.run.lease import lease_seconds
from arettic.server.purchases.tables import Purchase
from arettic.server.sheets import storage
from arettic.server.sheets.batching import Batch
from arettic.server.sheets.collect import collect
from arettic.server.sheets.report import Report
from arettic.server.sheets.tables import Sheet, WaitingFor, sheets
from arettic.server.store import Tx, new_id

_BATCH = TypeAdapter(Batch)


class LeaseLost(Exception):
    """Another runner has the sheet now."""


@dataclass(frozen=True, slots=True)
class Lease:
    sheet_id: str
    org_id: str
    token: str
    # The runner before may have bought answers that it did not get to enter in their rows.
    has_unsaved_answers: bool


def load(tx: Tx, sheet_id: str) -> tuple[Sheet, AgentContext]:
    (sheet,) = sheets.all(tx, sheets.select(sheets.c.id == sheet_id))
    return sheet, load_agent_contexts(tx, [sheet.agent_id])[sheet.agent_id]


def claim(tx: Tx, sheet_id: str) -> Lease | None:
    found = sheets.first(tx, sheets.c.id == sheet_id)
    if found is None:
        return None
    with locked(tx, found.org_id, sheet_id) as sheet:
        if sheet.finished_at is not None or sheet.wake_at > tx.now:
            return None
        has_unsaved_answers = not _is_idle(sheet)
        sheet.lease, sheet.started_at = new_id(), sheet.started_at or tx.now
        sheet.status = "running" if sheet.status == "queued" else sheet.status
        _extend(tx, sheet)
        return Lease(sheet.id, sheet.org_id, sheet.lease, has_unsaved_answers)


def renew(tx: Tx, lease: Lease) -> None:
    with _leased(tx, lease):
        pass


def save_pages(tx: Tx, lease: Lease, pages: Sequence[storage.Page], report: Report) -> bool:
    """False if a page has been rewritten meanwhile, so that the round must be planned again."""
    with _leased(tx, lease) as sheet:
        if saved := storage.rewrite_pages(tx, sheet.id, pages):
            sheet.report = report.added_to(sheet.report)
        return saved


def record_batch(tx: Tx, lease: Lease, batch: Batch) -> str | None:
    """The idempotency key to buy it under. None if the sheet has been cancelled."""
    with _leased(tx, lease) as sheet:
        if sheet.cancelled_at is not None:
            return None
        sheet.request_count += 1
        sheet.sealed_request = tx.vault.seal(batch, owner=f"{sheet.id} request")
        expect_request(tx, sheet.id, _key(sheet))
        return _key(sheet)


def close_batch(
    tx: Tx, lease: Lease, test_answers: Sequence[ItemAnswer] | None = None
) -> Purchase | None:
    """Collects or withdraws the recorded batch. If its job is still open, that is returned."""
    with _leased(tx, lease) as sheet:
        job = _job(tx, sheet)
        if job and job.finished_at is None:
            return job
        if recorded := tx.vault.unseal(sheet.sealed_request, owner=f"{sheet.id} request"):
            batch = _BATCH.validate_python(recorded)
            if job:
                tries, results = stored_items(tx, job)
                answers = item_responses(job, tries, results)
                waited = {attempt.item_index for attempt in tries if attempt.waits}
                collect(tx, sheet, batch, answers, receipt_id=job.id, waited=waited)
            elif test_answers:
                collect(tx, sheet, batch, test_answers)
        if job and job.cancelled_at is not None and sheet.cancelled_at is None:
            sheet.cancelled_at, sheet.message = job.cancelled_at, "One of its jobs was cancelled."
        sheet.sealed_request = None
        expect_request(tx, sheet.id, None)
        return None


def mark_running(tx: Tx, lease: Lease) -> None:
    with _leased(tx, lease) as sheet:
        if sheet.cancelled_at is None:
            sheet.status, sheet.waiting_for, sheet.message = "running", None, None


def suspend(
    tx: Tx, lease: Lease, *, until: int, waiting: tuple[WaitingFor, str] | None = None
) -> None:
    with _leased(tx, lease) as sheet:
        if waiting and sheet.cancelled_at is None:
            sheet.status, (sheet.waiting_for, sheet.message) = "waiting", waiting
        sheet.lease, sheet.wake_at = None, until if sheet.cancelled_at is None else tx.now


def finish(tx: Tx, lease: Lease, message: str | None) -> None:
    with _leased(tx, lease) as sheet:
        if sheet.cancelled_at is None:
            sheet.message = message
        _end(tx, sheet)


def cancel(tx: Tx, *, org_id: str, sheet_id: str, message: str) -> None:
    """Nothing more is held from here on. The runner collects what was mid-call, and ends it."""
    with locked(tx, org_id, sheet_id) as sheet:
        if sheet.finished_at is not None or sheet.cancelled_at is not None:
            return
        sheet.cancelled_at, sheet.message = tx.now, message
        sheet.wake_at = sheet.wake_at if sheet.lease else tx.now
        expect_request(tx, sheet.id, None)
        job = _job(tx, sheet)
        if _is_idle(sheet):
            _end(tx, sheet)
    if job:
        release_unstarted(tx, org_id=org_id, purchase_id=job.id, cause="cancelled")


def start_over_without(tx: Tx, sheet: Sheet, is_erased: Callable[[Json], bool]) -> None:
    """Under the lock, once someone has been erased from an open sheet's rows.

    Its runner may still have them in memory, so it loses its lease, and the next one goes on as
    after a crash. Their items keep their places in the recorded batch, with nothing in them.
    """
    owner = f"{sheet.id} request"
    if recorded := tx.vault.unseal(sheet.sealed_request, owner=owner):
        batch = _BATCH.validate_python(recorded)
        items = tuple(
            replace(item, raw={}, input={}, holder=None) if is_erased(item.input) else item
            for item in batch.items
        )
        sheet.sealed_request = tx.vault.seal(replace(batch, items=items), owner=owner)
    if sheet.lease:
        sheet.lease, sheet.wake_at = new_id(), tx.now
        expect_request(tx, sheet.id, None)


@contextmanager
def locked(tx: Tx, org_id: str, sheet_id: str) -> Iterator[Sheet]:
    with lock_wallets(tx, [org_id]):
        (sheet,) = sheets.all(tx, sheets.select(sheets.c.id == sheet_id))
    yield sheet
    sheets.update(tx, [sheet])


@contextmanager
def _leased(tx: Tx, lease: Lease) -> Iterator[Sheet]:
    with locked(tx, lease.org_id, lease.sheet_id) as sheet:
        if sheet.lease != lease.token:
            raise LeaseLost
        _extend(tx, sheet)
        yield sheet


def _is_idle(sheet: Sheet) -> bool:
    return sheet.lease is None and sheet.sealed_request is None


def _end(tx: Tx, sheet: Sheet) -> None:
    sheet.status = "done" if sheet.cancelled_at is None else "cancelled"
    sheet.finished_at, sheet.lease, sheet.waiting_for = tx.now, None, None


def _extend(tx: Tx, sheet: Sheet) -> None:
    sheet.wake_at = tx.now + int(lease_seconds(tx.settings) * SECOND)


def _key(sheet: Sheet) -> str:
    return f"sheet:{sheet.id}:{sheet.request_count}"


def _job(tx: Tx, sheet: Sheet) -> Purchase | None:
    if sheet.sealed_request is None:
        return None
    claimed = sheet.agent_id, _key(sheet)
    job = earlier_purchases(tx, [claimed]).get(claimed)
    # The agent may have used this very key for a purchase of its own.
    return job if job and job.allowance_id == sheet.id else None

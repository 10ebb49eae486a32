"""Runs an upload, or its pilot, once and for no more than the price that its owner was shown."""

from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from arettic.server.accounts import audit_log
from arettic.server.accounts.spending_agents import spending_agent
from arettic.server.approvals.decide import decide
from arettic.server.clock import MINUTE
from arettic.server.errors import Code, Refusal
from arettic.server.services import Services
from arettic.server.sheets.create import create_sheet
from arettic.server.sheets.tables import sheets
from arettic.server.sheets.uploads.quotes import last_pilot
from arettic.server.sheets.uploads.requests import LoadedUpload, loaded
from arettic.server.sheets.uploads.setup import Extent, Setup, Start
from arettic.server.sheets.uploads.storage import changing
from arettic.server.store import Tx

# A start that has made no sheet in this time was cut short by a crash.
LONGEST_START = 5 * MINUTE
# A sheet's idempotency key is this, its extent, its upload's id and a revision, joined by colons.
KEY_PREFIX = "dashboard"


@dataclass(frozen=True, slots=True)
class Consent:
    """What an owner saw when they pressed the button."""

    actor: str
    extent: Extent
    revision: int
    # The reason for an approval, if the button said that it gives one.
    approves: str | None


async def start_upload(
    services: Services, *, org_id: str, upload_id: str, consent: Consent
) -> None:
    """Doing it again changes nothing."""
    store = services.store
    async with loaded(services, org_id=org_id, upload_id=upload_id) as upload:
        setup = await store.write(_begin, org_id, upload_id, consent)
        if setup is None:
            return
        reason = None
        try:
            reason = await _create(services, org_id, LoadedUpload(setup, upload.content), consent)
        finally:
            await store.write(_end, org_id, upload_id, consent.extent, reason)
    if reason:
        message = "The agent's limits now ask for an approval, so nothing has been started."
        raise Refusal(Code.approval_mismatch, message)


def uploads_of_pilots(tx: Tx, sheet_ids: list[str]) -> dict[str, str]:
    """For each of these sheets that is a pilot, the id of its upload."""
    key = sheets.c.idempotency_key
    query = select(sheets.c.id, key).where(
        sheets.c.id.in_(sheet_ids), key.startswith(f"{KEY_PREFIX}:pilot:")
    )
    return {row.id: row.idempotency_key.split(":")[2] for row in tx.execute(query)}


def _begin(tx: Tx, org_id: str, upload_id: str, consent: Consent) -> Setup | None:
    """None if it has been started already."""
    with changing(tx, org_id=org_id, upload_id=upload_id) as setup:
        if setup.sheet_id or (consent.extent == "pilot" and setup.pilot_id):
            return None
        pilot, other = last_pilot(tx, setup), setup.start
        is_as_shown = setup.revision == consent.revision and consent.extent in setup.quotes
        # A price from before the pilot leaves out what the pilot took from the limit on spend.
        is_outdated = pilot and pilot.finished_at and setup.quoted_after != pilot.id
        if is_outdated or not (setup.choices and is_as_shown):
            message = "The choices or the price have changed, so nothing was started. Look again."
            raise Refusal(Code.idempotency_conflict, message)
        key = f"{KEY_PREFIX}:{consent.extent}:{upload_id}:{setup.revision}"
        # Two sheets that ran at the same time would each buy the first rows.
        if (pilot and not pilot.finished_at) or (
            other and other.idempotency_key != key and tx.now < other.at + LONGEST_START
        ):
            message = "A pilot or a run of this file is under way. Let it finish, or cancel it."
            raise Refusal(Code.request_in_progress, message)
        setup.start = Start(consent.extent, setup.choices, key, tx.now)
    return setup


async def _create(
    services: Services, org_id: str, upload: LoadedUpload, consent: Consent
) -> str | None:
    """Gives the reason for an approval that is needed, where the owner has not given it."""
    store, start = services.store, upload.setup.start
    assert start, "`_begin` has recorded the start"
    agent = await store.read(spending_agent, org_id, start.choices.agent_id)
    shown = int(upload.setup.quotes[start.extent]["max_charge"]["credits"])
    request = await upload.request(
        start.choices, start.extent, max_spend=shown, idempotency_key=start.idempotency_key
    )
    answer = await create_sheet(services, agent, request)
    if answer["status"] == "approval_required":
        if answer["reason"] != consent.approves:
            return answer["reason"]
        approval_id = answer["approval_id"]
        # Another owner may have decided it from their email. Their decision then stands.
        with suppress(Refusal):
            await store.write(
                decide, approval_id=approval_id, org_id=org_id, approve=True, actor=consent.actor
            )
        approved = request.model_copy(update={"approval_id": approval_id})
        answer = await create_sheet(services, agent, approved)
    if answer["status"] == "approval_required":
        return answer["reason"]
    if answer["status"] != "quote" and "replayed" not in answer:
        # A sheet names only its agent, so the log says who pressed the button.
        await store.write(
            audit_log.record,
            actor=consent.actor,
            org_id=org_id,
            action="sheet.started",
            subject=agent.id,
            detail=f"sheet {answer['sheet_id']}",
        )
    return None


def _end(tx: Tx, org_id: str, upload_id: str, extent: Extent, approval_reason: str | None) -> None:
    with changing(tx, org_id=org_id, upload_id=upload_id) as setup:
        setup.start = None
        if approval_reason and extent in setup.quotes:
            setup.quotes[extent] |= {"approval_required": True, "approval_reason": approval_reason}

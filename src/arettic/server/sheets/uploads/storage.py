"""Keeps uploads encrypted, for a day after their last change, and only so many for each org."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter
from sqlalchemy import select

from arettic.server.clock import DAY
from arettic.server.errors import Code, Refusal
from arettic.server.ledger.transfers import lock_wallets
from arettic.server.sheets.file_parts import joined_parts, sealed_parts
from arettic.server.sheets.tables import sheets
from arettic.server.sheets.uploads.setup import Pilot, Preview, Setup
from arettic.server.sheets.uploads.tables import (
    SheetUpload,
    SheetUploadPart,
    sheet_upload_parts,
    sheet_uploads,
)
from arettic.server.store import Tx, new_id

KEPT_FOR = DAY
MAX_UPLOADS_AN_ORG = 10
MAX_MIB_AN_ORG = 100

_SETUP = TypeAdapter(Setup)


def add_upload(tx: Tx, *, org_id: str, setup: Setup, content: bytes) -> str:
    with lock_wallets(tx, [org_id]):
        sizes = [len(content), *(upload.size for upload, _ in open_uploads(tx, org_id))]
    if len(sizes) > MAX_UPLOADS_AN_ORG or sum(sizes) > MAX_MIB_AN_ORG * 2**20:
        raise Refusal(
            Code.payload_too_large,
            f"An org can keep {MAX_UPLOADS_AN_ORG} drafts, of {MAX_MIB_AN_ORG} MiB in all. "
            "Run or discard one, and upload this file again.",
        )
    upload_id = new_id()
    sealed_setup = tx.vault.seal(setup, owner=upload_id)
    sheet_uploads.insert(
        tx, [SheetUpload(upload_id, org_id, len(content), tx.now + KEPT_FOR, sealed_setup)]
    )
    for number, sealed in sealed_parts(tx.vault, upload_id, content):
        sheet_upload_parts.insert(tx, [SheetUploadPart(upload_id, number, sealed)])
    return upload_id


def open_uploads(tx: Tx, org_id: str) -> list[tuple[SheetUpload, Setup]]:
    """Those that have not been run, newest first."""
    columns = sheet_uploads.c
    query = sheet_uploads.select(
        columns.org_id == org_id, columns.size > 0, columns.expires_at > tx.now
    )
    found = sheet_uploads.all(tx, query.order_by(columns.id.desc()))
    return [(one, setup) for one in found if (setup := _opened(tx, one)) and not setup.sheet_id]


def read_setup(tx: Tx, *, org_id: str, upload_id: str) -> Setup:
    return _find(tx, org_id, upload_id)[1]


def read_with_content(tx: Tx, *, org_id: str, upload_id: str) -> tuple[Setup, bytes]:
    setup = read_setup(tx, org_id=org_id, upload_id=upload_id)
    return setup, _content(tx, upload_id)


def stored_upload(tx: Tx, upload: SheetUpload) -> tuple[object, bytes]:
    """Its setup as JSON, and its file, even if it has expired."""
    return tx.vault.unseal(upload.sealed_setup, owner=upload.id), _content(tx, upload.id)


def _content(tx: Tx, upload_id: str) -> bytes:
    parts = sheet_upload_parts.c
    query = select(parts.sealed_content).where(parts.upload_id == upload_id).order_by(parts.number)
    return joined_parts(tx.vault, upload_id, tx.execute(query).scalars())


@contextmanager
def changing(tx: Tx, *, org_id: str, upload_id: str) -> Iterator[Setup]:
    with lock_wallets(tx, [org_id]):
        upload, setup = _find(tx, org_id, upload_id)
    yield setup
    if setup.sheet_id:
        # Only the way to the sheet is kept, for a browser that goes back to the upload's pages.
        setup = Setup("", Preview("", None, []), sheet_id=setup.sheet_id)
        upload.size = 0
        _delete_parts(tx, upload_id)
    upload.sealed_setup = tx.vault.seal(setup, owner=upload_id)
    upload.expires_at = tx.now + KEPT_FOR
    sheet_uploads.update(tx, [upload])


def discard_upload(tx: Tx, *, org_id: str, upload_id: str) -> None:
    with lock_wallets(tx, [org_id]):
        _find(tx, org_id, upload_id)
    delete_upload(tx, upload_id)


def delete_an_expired_upload(tx: Tx) -> bool:
    """False once there was none left."""
    has_expired = sheet_uploads.c.expires_at <= tx.now
    query = select(sheet_uploads.c.id).where(has_expired).limit(1).with_for_update()
    if upload_id := tx.execute(query).scalar():
        delete_upload(tx, upload_id)
    return upload_id is not None


def _find(tx: Tx, org_id: str, upload_id: str) -> tuple[SheetUpload, Setup]:
    columns = sheet_uploads.c
    upload = sheet_uploads.first(
        tx, columns.id == upload_id, columns.org_id == org_id, columns.expires_at > tx.now
    )
    setup = _opened(tx, upload) if upload else None
    if upload is None or setup is None:
        message = "There is no such draft. One is kept for a day after its last change."
        raise Refusal(Code.not_found, message)
    return upload, setup


def _opened(tx: Tx, upload: SheetUpload) -> Setup | None:
    """The setup, with a start taken as done if its sheet exists, as it may be after a crash."""
    stored = tx.vault.unseal(upload.sealed_setup, owner=upload.id)
    if stored is None:
        return None
    setup, key = _SETUP.validate_python(stored), sheets.c.idempotency_key
    if start := setup.start:
        of_agent = sheets.c.agent_id == start.choices.agent_id
        if sheet := sheets.first(tx, key.is_not(None), key == start.idempotency_key, of_agent):
            setup.start = None
            if start.extent == "pilot":
                setup.pilot = Pilot(sheet.id, start.choices)
            else:
                setup.sheet_id = sheet.id
    return setup


def delete_upload(tx: Tx, upload_id: str) -> None:
    _delete_parts(tx, upload_id)
    tx.execute(sheet_uploads.table.delete().where(sheet_uploads.c.id == upload_id))


def _delete_parts(tx: Tx, upload_id: str) -> None:
    tx.execute(sheet_upload_parts.table.delete().where(sheet_upload_parts.c.upload_id == upload_id))

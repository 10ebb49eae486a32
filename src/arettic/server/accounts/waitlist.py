"""People who have asked for an account on a server that takes them by invitation."""

from arettic.server.accounts import audit_log
from arettic.server.accounts.tables import Applicant, waitlist
from arettic.server.errors import not_found
from arettic.server.fields import Email, Note, Request
from arettic.server.store import Tx, new_id, upserts
from arettic.server.store.paging import Paging, page


class Application(Request):
    email: Email
    note: Note = ""


def join_waitlist(tx: Tx, request: Application) -> None:
    """Someone who is on the waitlist already keeps their place."""
    upserts.insert_if_absent(tx, waitlist, Applicant(new_id(), request.email, request.note, tx.now))


def list_waitlist(tx: Tx, paging: Paging) -> tuple[list[Applicant], str | None]:
    rows, next_cursor = page(tx, waitlist.select(), waitlist.c.id, paging)
    return waitlist.of(rows), next_cursor


def dismiss_applicant(tx: Tx, *, applicant_id: str, actor: str) -> Applicant:
    applicant = waitlist.first(tx, waitlist.c.id == applicant_id)
    if applicant is None:
        raise not_found("applicant")
    leave_waitlist(tx, applicant.email)
    audit_log.record(
        tx, actor=actor, org_id=None, action="waitlist.dismissed", subject=applicant.email
    )
    return applicant


def leave_waitlist(tx: Tx, email: str) -> None:
    tx.execute(waitlist.table.delete().where(waitlist.c.email == email))

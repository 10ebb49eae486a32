"""Puts a message in the outbox. It leaves only if the caller's transaction commits."""

from collections.abc import Mapping

from sqlalchemy import bindparam, select

from arettic.server.accounts.people import operator_emails, owner_emails
from arettic.server.clock import timestamp
from arettic.server.outbox.tables import Delivery, Email, Event, deliveries, emails, webhooks
from arettic.server.store import Tx, new_id

_LISTENING = select(webhooks.c.id).where(
    webhooks.c.org_id == bindparam("org_id"), webhooks.c.disabled_reason.is_(None)
)


def send_email(tx: Tx, *, to: str, subject: str, body: str) -> None:
    """Queues a plain-text email to one address."""
    email_id = new_id()
    sealed = tx.vault.seal({"to": to, "subject": subject, "body": body}, owner=email_id)
    emails.insert(tx, [Email(email_id, sealed, created_at=tx.now, due_at=tx.now)])


def email_owners(tx: Tx, org_id: str, *, subject: str, body: str) -> None:
    for address in owner_emails(tx, org_id):
        send_email(tx, to=address, subject=subject, body=body)


def email_operators(tx: Tx, *, subject: str, body: str) -> None:
    for address in operator_emails(tx):
        send_email(tx, to=address, subject=subject, body=body)


def emit(tx: Tx, *, org_id: str, event: Event, data: Mapping[str, object]) -> None:
    """Queues an event for each of the org's endpoints. `data` holds no input and no result."""
    body = {"type": event, "timestamp": timestamp(tx.now), "data": dict(data)}
    for webhook_id in tx.execute(_LISTENING, {"org_id": org_id}).scalars().all():
        delivery_id = new_id()
        delivery = Delivery(
            id=delivery_id,
            webhook_id=webhook_id,
            org_id=org_id,
            event=event,
            sealed_body=tx.vault.seal(body, owner=delivery_id),
            created_at=tx.now,
            due_at=tx.now,
        )
        deliveries.insert(tx, [delivery])

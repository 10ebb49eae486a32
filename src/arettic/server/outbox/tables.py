from sqlalchemy import Column, Index, Integer, LargeBinary, Table, Text

from arettic.server.store import Id, Moment, metadata

# Mail that is still to be sent. A row goes as soon as a mail server has taken it.
emails = Table(
    "emails",
    metadata,
    Column("id", Id, primary_key=True),
    Column("sealed_message", LargeBinary, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("due_at", Moment, nullable=False),
    Index("emails_due", "due_at"),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Id, primary_key=True),
    Column("org_id", Id, nullable=False),
    Column("url", Text, nullable=False),
    Column("sealed_secret", LargeBinary, nullable=False),
    Column("created_at", Moment, nullable=False),
    # Null while the endpoint takes events.
    Column("disabled_reason", Text),
    Index("webhooks_of_org", "org_id"),
)

# One event for one endpoint. There is no foreign key, so that an endpoint removed at the same
# moment cannot fail the purchase that emits the event.
webhook_deliveries = Table(
    "webhook_deliveries",
    metadata,
    Column("id", Id, primary_key=True),
    Column("webhook_id", Id, nullable=False),
    Column("org_id", Id, nullable=False),
    Column("event", Text, nullable=False),
    Column("sealed_body", LargeBinary, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("status", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    # Null unless the status is `pending`.
    Column("due_at", Moment),
    Column("last_attempt_at", Moment),
    Column("last_http_status", Integer),
    Column("last_error", Text),
    Index("webhook_deliveries_due", "due_at", "webhook_id"),
    Index("webhook_deliveries_of_webhook", "webhook_id", "due_at"),
    Index("webhook_deliveries_of_org", "org_id", "id"),
    Index("webhook_deliveries_by_age", "created_at"),
)

"""Email and webhooks, written with the change that causes them and sent after it."""

from arettic.server.outbox.dispatcher import Dispatcher
from arettic.server.outbox.endpoints import (
    AddedWebhook,
    NewWebhook,
    WebhookAnswer,
    WebhookList,
    add_webhook,
    list_webhooks,
    remove_webhook,
)
from arettic.server.outbox.history import DeliveryAnswer, DeliveryPage, list_deliveries, resend
from arettic.server.outbox.tables import Event
from arettic.server.outbox.write import email_operators, email_owners, emit, send_email

__all__ = [
    "AddedWebhook",
    "DeliveryAnswer",
    "DeliveryPage",
    "Dispatcher",
    "Event",
    "NewWebhook",
    "WebhookAnswer",
    "WebhookList",
    "add_webhook",
    "email_operators",
    "email_owners",
    "emit",
    "list_deliveries",
    "list_webhooks",
    "remove_webhook",
    "resend",
    "send_email",
]

"""The org's endpoints, and the log of what was sent to them."""

from arettic.server import outbox
from arettic.server.api.operation import Call, NoFields, Operations
from arettic.server.fields import Identifier, Request
from arettic.server.store.paging import Paging

operation = Operations("org")


class WebhookId(Request):
    webhook_id: Identifier


class DeliveryId(Request):
    delivery_id: Identifier


class DeliverySearch(Paging):
    webhook_id: Identifier | None = None


@operation("POST", "/v1/org/webhooks", status=201)
async def add_org_webhook(call: Call, asked: outbox.NewWebhook) -> outbox.AddedWebhook:
    """Add an endpoint, which gets every event. Its signing secret is shown this once."""
    return await outbox.add_webhook(
        call.store, call.services.network, org_id=call.org_id, asked=asked, actor=call.actor
    )


@operation("GET", "/v1/org/webhooks")
async def list_org_webhooks(call: Call, asked: NoFields) -> outbox.WebhookList:
    """All of the org's endpoints. There are 10 at most."""
    return await call.store.read(outbox.list_webhooks, org_id=call.org_id)


@operation("DELETE", "/v1/org/webhooks/{webhook_id}")
async def remove_org_webhook(call: Call, asked: WebhookId) -> outbox.WebhookAnswer:
    """Remove an endpoint and its deliveries, sent or not."""
    return await call.store.write(
        outbox.remove_webhook, org_id=call.org_id, webhook_id=asked.webhook_id, actor=call.actor
    )


@operation("GET", "/v1/org/deliveries")
async def list_org_deliveries(call: Call, asked: DeliverySearch) -> outbox.DeliveryPage:
    """The webhook deliveries of the last 30 days, newest first."""
    return await call.store.read(
        outbox.list_deliveries, org_id=call.org_id, paging=asked, webhook_id=asked.webhook_id
    )


@operation("POST", "/v1/org/deliveries/{delivery_id}/resend")
async def resend_org_delivery(call: Call, asked: DeliveryId) -> outbox.DeliveryAnswer:
    """Send an event again, under the same `webhook-id`."""
    return await call.store.write(
        outbox.resend, org_id=call.org_id, delivery_id=asked.delivery_id, actor=call.actor
    )

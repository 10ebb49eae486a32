"""`arettic admin webhook add`."""

from typing import Annotated, Literal

import typer

from arettic.cli.admin.context import AnId, run_with_services
from arettic.cli.groups import admin_webhook
from arettic.cli.output import AsJson, report


@admin_webhook.command()
def add(
    org_id: AnId,
    url: Annotated[str, typer.Argument(help="A public http or https address.", show_default=False)],
    format: Annotated[
        Literal["standard", "slack"],
        typer.Option(help="slack posts readable messages to a Slack incoming webhook."),
    ] = "standard",
    as_json: AsJson = False,
) -> None:
    """Send an org's events to a URL, and show the secret that signs them."""
    from arettic.server import outbox
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.fields import parse
    from arettic.server.services import Services

    async def check_and_add(services: Services) -> outbox.AddedWebhook:
        request = parse(outbox.NewWebhook, {"url": url, "format": format})
        return await outbox.add_webhook(
            services.store, services.network, org_id=org_id, request=request, actor=OPERATOR
        )

    added = run_with_services(check_and_add, as_json=as_json)
    sentence = f"Webhook {added['webhook_id']} sends events to {added['url']}"
    if format == "standard":
        sentence += f"\nIts signing secret is shown only this once: {added['secret']}"
    report(added, sentence, as_json=as_json)

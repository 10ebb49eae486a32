"""`arettic open`: the dashboard, signed in, with no mail server."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from arettic.cli.admin.context import transaction
from arettic.cli.groups import app
from arettic.cli.output import AsJson, report

if TYPE_CHECKING:
    from arettic.server.store import Tx


@app.command("open")
def open_dashboard(
    email: Annotated[
        str | None, typer.Argument(help="Who to sign in as. By default, the operator.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Open the dashboard, signed in. Run it where the server's settings are."""
    import webbrowser

    from arettic.server.accounts import audit_log
    from arettic.server.accounts.sessions import LINK_LIFE, issue_link
    from arettic.server.clock import MINUTE

    with transaction(as_json=as_json) as tx:
        email = _known(tx, email) if email else _operator(tx)
        url = tx.settings.public_url + issue_link(tx, email=email)
        audit_log.record(
            tx, actor=audit_log.OPERATOR, org_id=None, action="sign_in.link_made", subject=email
        )
    sentence = f"This link signs in {email}, once, within {LINK_LIFE // MINUTE} minutes:\n{url}"
    report({"url": url, "email": email}, sentence, as_json=as_json)
    if sys.stdout.isatty() and not as_json:
        webbrowser.open(url)


def _known(tx: Tx, typed: str) -> str:
    from arettic.server.accounts.sessions import may_sign_in
    from arettic.server.admin.first_start import LOCAL_OWNER
    from arettic.server.errors import Code, Refusal
    from arettic.server.fields import AnEmail, parse

    email = typed if typed == LOCAL_OWNER else parse(AnEmail, {"email": typed}).email
    if not may_sign_in(tx, email):
        raise Refusal(Code.not_found, f"{email} has no account and no invitation here.")
    return email


def _operator(tx: Tx) -> str:
    from arettic.server.accounts.people import operator_emails
    from arettic.server.admin.first_start import LOCAL_OWNER
    from arettic.server.errors import Code, Refusal

    match sorted(operator_emails(tx)):
        case [only]:
            return only
        case several if LOCAL_OWNER in several:
            return LOCAL_OWNER
        case []:
            raise Refusal(
                Code.not_found,
                "There is no operator yet. Start the server with `arettic serve`, "
                "or name one with `arettic admin operator add EMAIL`.",
            )
        case several:
            message = f"Say which operator: `arettic open EMAIL`, with one of {', '.join(several)}."
            raise Refusal(Code.invalid_input, message)

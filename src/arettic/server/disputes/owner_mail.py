"""Tells an org's owners what became of its disputes."""

from arettic.server import outbox
from arettic.server.accounts.orgs import get_org
from arettic.server.disputes.tables import Dispute, disputes
from arettic.server.money import in_dollars
from arettic.server.store import Tx


def mail_owners(tx: Tx, decided: Dispute) -> None:
    """Waits for a receipt's last open dispute, so that 500 bounces do not make 500 emails."""
    of_receipt = disputes.c.receipt_id == decided.receipt_id
    if disputes.first(tx, of_receipt, disputes.c.decided_at.is_(None)):
        return
    found = disputes.all(tx, disputes.select(of_receipt))
    upheld = [one for one in found if one.status == "upheld"]
    outcome = f"a dispute was {decided.status}"
    if len(found) > 1:
        outcome = f"{len(upheld):,} of a receipt's {len(found):,} disputes were upheld"
    refund = in_dollars(sum(one.charged for one in upheld))
    name = get_org(tx, decided.org_id).name
    # The note may quote the result, so it stays on the page and out of the mail.
    body = (
        f"For {name}, {outcome}. "
        f"{f'{refund} went back to its balance.' if upheld else 'The charge stands.'}\n\n"
        "The evidence and the operator's note are here:\n\n"
        f"{tx.settings.public_url}/orgs/{decided.org_id}/disputes"
    )
    outbox.email_owners(tx, decided.org_id, subject=f"{name}: {outcome}", body=body)

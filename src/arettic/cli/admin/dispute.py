"""`arettic admin dispute`."""

import json

from arettic.cli.admin.context import AnId, Note, transaction
from arettic.cli.groups import admin_dispute
from arettic.cli.output import AsJson, report
from arettic.cli.terminal import amount


@admin_dispute.command("list")
def list_disputes(as_json: AsJson = False) -> None:
    """The open disputes, the most urgent first."""
    from arettic.server.disputes.read import open_disputes, view

    with transaction(as_json=as_json) as tx:
        waiting = [view(dispute) for dispute in open_disputes(tx)]
    lines = [
        f"{d['dispute_id']}  by {d['decide_by']}  {d['tool_id']}  {d['reason']}" for d in waiting
    ]
    report({"disputes": waiting}, "\n".join(lines) or "No dispute is open.", as_json=as_json)


@admin_dispute.command()
def show(dispute_id: AnId, as_json: AsJson = False) -> None:
    """A dispute, beside the stored input and result."""
    from arettic.server.disputes.read import find_dispute, stored_copy, view

    with transaction(as_json=as_json) as tx:
        dispute = find_dispute(tx, dispute_id, org_id=None)
        copy = stored_copy(tx, dispute)
    fields = {**view(dispute), "input": copy.input, "result": copy.result}
    # As JSON, so that a buyer's or a vendor's text cannot drive the terminal.
    lines = [f"{name:<14}{json.dumps(value)}" for name, value in fields.items()]
    report(fields, "\n".join(lines), as_json=as_json)


@admin_dispute.command()
def uphold(dispute_id: AnId, note: Note = "", as_json: AsJson = False) -> None:
    """Refund the disputed item."""
    _decide(dispute_id, uphold=True, note=note, as_json=as_json)


@admin_dispute.command()
def reject(dispute_id: AnId, note: Note = "", as_json: AsJson = False) -> None:
    """Let the charge stand."""
    _decide(dispute_id, uphold=False, note=note, as_json=as_json)


def _decide(dispute_id: str, *, uphold: bool, note: str, as_json: bool) -> None:
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.disputes.decide import decide
    from arettic.server.fields import ANote, parse

    with transaction(as_json=as_json) as tx:
        note = parse(ANote, {"note": note}).note
        decided = decide(tx, dispute_id=dispute_id, uphold=uphold, note=note, actor=OPERATOR)
    outcome = f"the org gets back {amount(decided['refunded'])}" if uphold else "the charge stands"
    report(decided, f"The dispute is {decided['status']}: {outcome}.", as_json=as_json)

"""`arettic admin approval`."""

from arettic.cli.admin.context import AnId, Note, transaction
from arettic.cli.groups import admin_approval
from arettic.cli.output import AsJson, report


@admin_approval.command()
def approve(approval_id: AnId, note: Note = "", as_json: AsJson = False) -> None:
    """Approve a purchase. The agent then sends it again with the approval's id."""
    _decide(approval_id, approve=True, note=note, as_json=as_json)


@admin_approval.command()
def reject(approval_id: AnId, note: Note = "", as_json: AsJson = False) -> None:
    """Turn a purchase down."""
    _decide(approval_id, approve=False, note=note, as_json=as_json)


def _decide(approval_id: str, *, approve: bool, note: str, as_json: bool) -> None:
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.approvals.decide import decide
    from arettic.server.approvals.read import view
    from arettic.server.fields import ANote, parse

    with transaction(as_json=as_json) as tx:
        note = parse(ANote, {"note": note}).note
        approval = decide(
            tx, approval_id=approval_id, org_id=None, approve=approve, note=note, actor=OPERATOR
        )
        decided = view(tx, approval)
    report(decided, f"The purchase is {approval.state}.", as_json=as_json)

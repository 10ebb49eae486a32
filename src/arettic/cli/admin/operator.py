"""`arettic admin operator`."""

from arettic.cli.admin.context import transaction
from arettic.cli.groups import admin_operator
from arettic.cli.output import AsJson, report


@admin_operator.command("add")
def add_operator(email: str, as_json: AsJson = False) -> None:
    """Let a person use the operator console. They are emailed about disputes and failed audits."""
    _set_operator(email, is_operator=True, as_json=as_json)


@admin_operator.command("remove")
def remove_operator(email: str, as_json: AsJson = False) -> None:
    """Take the operator console away from a person."""
    _set_operator(email, is_operator=False, as_json=as_json)


def _set_operator(email: str, *, is_operator: bool, as_json: bool) -> None:
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.accounts.people import set_operator
    from arettic.server.fields import AnEmail, parse

    with transaction(as_json=as_json) as tx:
        email = parse(AnEmail, {"email": email}).email
        set_operator(tx, email=email, is_operator=is_operator, actor=OPERATOR)
    sentence = f"{email} is {'an' if is_operator else 'not an'} operator."
    report({"email": email, "operator": is_operator}, sentence, as_json=as_json)

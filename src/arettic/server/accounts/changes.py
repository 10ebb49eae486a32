"""The log of who changed what."""

from arettic.server.accounts.tables import Change, changes
from arettic.server.store import Tx, new_id

# Actors other than people, who appear as their email address.
OPERATOR = "operator (shell)"
SERVER = "server"


def record(
    tx: Tx, *, actor: str, org_id: str | None, action: str, subject: str, detail: str = ""
) -> None:
    """`action` reads `thing.verb`, such as `agent.created`. `subject` is the thing's id."""
    changes.insert(tx, [Change(new_id(), tx.now, actor, org_id, action, subject, detail)])

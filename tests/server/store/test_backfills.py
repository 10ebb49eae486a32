"""What migration 0012 works out from the records that were there before it."""

import pytest
from sqlalchemy import MetaData, select

from arettic.server.clock import DAY, HOUR
from arettic.server.settings import Settings
from arettic.server.store.engines import first_transaction
from arettic.server.store.migrate import migrate

MONDAY, TUESDAY = 20_000 * DAY, 20_001 * DAY
BLANKS = {int: 0, bool: False, bytes: b"", str: ""}


class Before:
    """A database of format 0011, to which rows are added by naming only the columns that matter."""

    def __init__(self, connection):
        migrate(connection, to="0011")
        self._connection = connection
        self._reflect()
        for org_id in ("acme", "globex"):
            self.add("orgs", id=org_id)

    def add(self, name, **values):
        required = [one for one in self._tables[name].c if not (one.nullable or one.server_default)]
        blanks = {column.name: BLANKS[column.type.python_type] for column in required}
        self._connection.execute(self._tables[name].insert().values(blanks | values))

    def upgrade(self):
        migrate(self._connection, to="0012")
        self._reflect()

    def read(self, name, *columns):
        return set(self._connection.execute(select(*self._tables[name].c[columns])))

    def _reflect(self):
        metadata = MetaData()
        metadata.reflect(self._connection)
        self._tables = metadata.tables


@pytest.fixture
def before(new_database, engine):
    with first_transaction(Settings(**new_database(engine))) as connection:
        yield Before(connection)


def test_cancels_and_refunds_are_added_to_the_day_that_their_item_ended(before):
    for agent_id in ("scout", "clerk"):
        before.add("agents", id=agent_id, org_id="acme", mode="live")
    items = [
        ("scout", "q3", "hunter", MONDAY, "cancelled", 0),
        ("scout", "q3", "hunter", TUESDAY - 1, "cancelled", 0),
        ("scout", None, "hunter", MONDAY + HOUR, "cancelled", 0),
        ("scout", "q3", "hunter", MONDAY + HOUR, "no_result", 0),
        ("scout", "q3", "hunter", MONDAY + HOUR, None, 7),
        ("scout", "q4", "hunter", MONDAY + HOUR, None, 5),
        ("scout", "q3", "hunter", TUESDAY, "cancelled", 0),
        ("scout", "q3", "exa", MONDAY, None, 10),
        ("clerk", None, "hunter", MONDAY, "no_result", 0),
    ]
    for number, (agent_id, label, tool_id, at, reason, refunded) in enumerate(items):
        its = {"id": str(number), "org_id": "acme"}
        before.add("purchases", **its, agent_id=agent_id, label=label, item_count=1)
        ended = {"state": "ended", "status": "failed" if reason else "passed", "reason": reason}
        before.add(
            "attempts", **its, **ended, purchase_id=its["id"], tool_id=tool_id, settled_at=at
        )
        if refunded:
            ids = dict.fromkeys(["dispute_id", "receipt_id", "execution_id"], its["id"])
            before.add("refunds", **ids, credits=refunded)
    of_days = {
        ("scout", "hunter", MONDAY, 3, 12),
        ("scout", "hunter", TUESDAY, 1, 0),
        ("scout", "exa", MONDAY, 0, 10),
        ("clerk", "hunter", MONDAY, 0, 0),
    }
    of_labels = {
        ("scout", "hunter", MONDAY, "q3", 2, 7),
        ("scout", "hunter", MONDAY, "q4", 0, 5),
        ("scout", "hunter", TUESDAY, "q3", 1, 0),
        ("scout", "exa", MONDAY, "q3", 0, 10),
    }
    tables = {
        "daily_usage": (("agent_id", "tool_id", "day"), of_days),
        "label_usage": (("agent_id", "tool_id", "day", "label"), of_labels),
    }
    for name, (key, rows) in tables.items():
        for row in rows:
            before.add(name, org_id="acme", **dict(zip(key, row, strict=False)))

    before.upgrade()
    for name, (key, rows) in tables.items():
        assert before.read(name, *key, "cancelled_count", "dispute_refunds") == rows


def test_an_invitation_is_void_unless_its_sender_still_owns_that_org(before):
    roles = {
        "owner": ("acme", "owner"),
        "demoted": ("acme", "member"),
        "moved": ("globex", "owner"),
    }
    for name in (*roles, "removed"):
        before.add("people", id=name, email=f"{name}@acme.test")
        sent = {"invited_by": f"{name}@acme.test", "expires_at": TUESDAY, "role": "member"}
        before.add("invitations", id=name, org_id="acme", token_hash=name, email=name, **sent)
    for name, (org_id, role) in roles.items():
        before.add("memberships", org_id=org_id, person_id=name, role=role)

    before.upgrade()
    assert before.read("invitations", "id", "expires_at") == {
        ("owner", TUESDAY),
        *((name, 0) for name in ("demoted", "moved", "removed")),
    }

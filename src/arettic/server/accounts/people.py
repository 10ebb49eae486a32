"""People, and the orgs that they belong to."""

from sqlalchemy import select

from arettic.server.accounts import audit_log
from arettic.server.accounts.tables import Membership, Person, Role, memberships, people
from arettic.server.store import Tx, new_id, upserts


def ensure_person(tx: Tx, email: str) -> Person:
    """`email` is already cleaned, as the `Email` field does it."""
    upserts.insert_if_absent(tx, people, Person(new_id(), email, created_at=tx.now))
    return people.all(tx, people.select(people.c.email == email))[0]


def set_operator(tx: Tx, *, email: str, is_operator: bool, actor: str) -> None:
    person = ensure_person(tx, email)
    tx.execute(
        people.table.update().where(people.c.id == person.id).values(is_operator=is_operator)
    )
    action = "operator.added" if is_operator else "operator.removed"
    audit_log.record(tx, actor=actor, org_id=None, action=action, subject=email)


def add_member(tx: Tx, *, org_id: str, person_id: str, role: Role) -> None:
    """Someone who is a member already keeps the role that they have."""
    upserts.insert_if_absent(tx, memberships, Membership(org_id, person_id, role, tx.now))


def owner_emails(tx: Tx, org_id: str) -> list[str]:
    query = (
        select(people.c.email)
        .join(memberships.table)
        .where(memberships.c.org_id == org_id, memberships.c.role == "owner")
    )
    return list(tx.execute(query).scalars())


def operator_emails(tx: Tx) -> list[str]:
    return list(tx.execute(select(people.c.email).where(people.c.is_operator)).scalars())

"""Who belongs to an org, and as what. An org always keeps an owner."""

from dataclasses import dataclass

from sqlalchemy import select

from arettic.server.accounts import audit_log
from arettic.server.accounts.oauth.tables import connections
from arettic.server.accounts.tables import Role, invitations, memberships, orgs, people
from arettic.server.errors import Code, Refusal, not_found
from arettic.server.store import Tx


@dataclass(frozen=True, slots=True)
class OrgAccess:
    """One of a person's orgs."""

    org_id: str
    name: str
    role: Role


@dataclass(frozen=True, slots=True)
class OrgMember:
    """One of an org's people."""

    person_id: str
    email: str
    role: Role
    joined_at: int


def accesses_of(tx: Tx, person_id: str) -> list[OrgAccess]:
    query = (
        select(orgs.c.id, orgs.c.name, memberships.c.role)
        .join(memberships.table)
        .where(memberships.c.person_id == person_id)
        .order_by(memberships.c.created_at, orgs.c.id)
    )
    return [OrgAccess(*row) for row in tx.execute(query)]


def list_members(tx: Tx, org_id: str) -> list[OrgMember]:
    query = (
        select(people.c.id, people.c.email, memberships.c.role, memberships.c.created_at)
        .join(memberships.table)
        .where(memberships.c.org_id == org_id)
        .order_by(people.c.email)
    )
    return [OrgMember(*row) for row in tx.execute(query)]


def set_role(tx: Tx, *, org_id: str, person_id: str, role: Role, actor: str) -> OrgMember:
    member = _lock_member(tx, org_id, person_id, stays_an_owner=role == "owner")
    tx.execute(
        memberships.table.update()
        .where(memberships.c.org_id == org_id, memberships.c.person_id == person_id)
        .values(role=role)
    )
    if role != "owner":
        _end_invitations_and_consents(tx, org_id, member.email)
    audit_log.record(
        tx,
        actor=actor,
        org_id=org_id,
        action="member.role_set",
        subject=member.email,
        detail=audit_log.from_to(member.role, role),
    )
    return member


def remove_member(tx: Tx, *, org_id: str, person_id: str, actor: str) -> OrgMember:
    member = _lock_member(tx, org_id, person_id, stays_an_owner=False)
    tx.execute(
        memberships.table.delete().where(
            memberships.c.org_id == org_id, memberships.c.person_id == person_id
        )
    )
    _end_invitations_and_consents(tx, org_id, member.email)
    audit_log.record(tx, actor=actor, org_id=org_id, action="member.removed", subject=member.email)
    return member


def lock_org(tx: Tx, org_id: str) -> None:
    """Serialises changes to an org's members, so that two owners cannot remove each other."""
    tx.execute(orgs.select(orgs.c.id == org_id).with_for_update(key_share=True))


def lock_as_owner(tx: Tx, *, org_id: str, email: str) -> None:
    """Keeps an owner from being removed while their change lets someone else into the org."""
    lock_org(tx, org_id)
    if not any(one.email == email and one.role == "owner" for one in list_members(tx, org_id)):
        raise Refusal(Code.forbidden, "Only an owner of this org can do that.")


def _end_invitations_and_consents(tx: Tx, org_id: str, email: str) -> None:
    """Ends a former owner's invitations, and their consents whose code has not been exchanged.

    Sessions and approval links need nothing, because each use of one looks at the membership.
    """
    sent = (invitations.c.org_id == org_id) & (invitations.c.invited_by == email)
    tx.execute(invitations.table.delete().where(sent))
    tx.execute(
        connections.table.update()
        .where(connections.c.org_id == org_id, connections.c.approved_by == email)
        .where(connections.c.refreshed_at.is_(None), connections.c.ended_at.is_(None))
        .values(ended_at=tx.now)
    )


def _lock_member(tx: Tx, org_id: str, person_id: str, *, stays_an_owner: bool) -> OrgMember:
    lock_org(tx, org_id)
    members = {member.person_id: member for member in list_members(tx, org_id)}
    member = members.pop(person_id, None)
    if member is None:
        raise not_found("member")
    if not stays_an_owner and all(other.role != "owner" for other in members.values()):
        raise Refusal(Code.forbidden, "An org needs an owner. Make someone else one first.")
    return member

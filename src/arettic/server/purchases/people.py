"""The people in an attempt: how it is tied to them, and how those who opted out are left out."""

from collections.abc import Collection, Iterable

from arettic.rules import Identity, TaskType
from arettic.rules.base import Json
from arettic.rules.immutable import immutable
from arettic.server.accounts.person_hashes import hashes_of
from arettic.server.purchases.tables import Attempt, AttemptPerson, attempt_people
from arettic.server.store import Tx
from arettic.server.store.vault import Vault

SOMEONE_LEFT_OUT = "Someone has since been taken out of this result for their privacy."


@immutable
class People:
    """The hashes of those whom an input names, and of each person in its result."""

    asked: frozenset[str]
    found: dict[Identity, frozenset[str]]

    # Both together.
    hashes: frozenset[str]


def people_of(
    vault: Vault,
    task: TaskType,
    input: Json | None,
    result: Json | None = None,
    *also: str | None,
) -> People:
    """`also` takes an attempt's `person_hash`, which is all there is where no input was stored."""
    asked = task.people_asked_about(input) if input else []
    found = task.people_in(input, result) if input and result else []
    of_found = {person: hashes_of(vault, [person]) for person in found}
    of_asked = frozenset(filter(None, also))
    for person in asked:
        of_asked |= of_found.get(person) or hashes_of(vault, [person])
    return People(of_asked, of_found, of_asked.union(*of_found.values()))


def result_without(
    task: TaskType, input: Json | None, result: Json, people: People, listed: Collection[str]
) -> Json | None:
    """The same object if nobody in it is listed, and None if nobody else is in it."""
    if not people.asked.isdisjoint(listed):
        return None
    gone = [person for person, hashes in people.found.items() if not hashes.isdisjoint(listed)]
    return task.without_people(input, result, gone) if input and gone else result


def links_of(
    vault: Vault,
    task: TaskType,
    attempt: Attempt,
    result: Json | None,
    people: People | None = None,
) -> list[AttemptPerson]:
    """For an attempt that has just ended. One that knows only an address needs no link.

    Its own row has that hash, so such a purchase writes nothing more.
    `people` are those of its input and this result, if the caller has them already.
    """
    if people is None or not vault.can_unseal(attempt.sealed_input):
        people = people_of(
            vault, task, vault.unseal(attempt.sealed_input, owner=attempt.id), result
        )
    hashes = people.hashes if attempt.sealed_result else people.asked
    if hashes == {attempt.person_hash}:
        return []
    return [AttemptPerson(attempt.id, one) for one in hashes]


def delete_links(tx: Tx, attempt_ids: Iterable[str]) -> None:
    if ids := list(attempt_ids):
        tx.execute(attempt_people.table.delete().where(attempt_people.c.attempt_id.in_(ids)))

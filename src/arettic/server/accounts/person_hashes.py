"""The hashes that stand for a person in rows that are not encrypted.

A person has one for their address, one for their name at their company, and one for their profile.
Each is made in two steps. The digest has no key, so that the opt-out list outlives a secret reset.
The hash is the digest under the server's key, and is all that a purchase stores.
"""

import hashlib
from collections.abc import Iterable
from functools import lru_cache

from arettic.rules import Identity
from arettic.rules.normalize.v1.domains import company_of
from arettic.rules.normalize.v1.text import words
from arettic.server.store.vault import Vault

# What stands between the two names in an address that spells them out.
SEPARATORS = ("", ".", "_", "-")
CACHED_PEOPLE = 512


# A purchase asks for these several times, between its hold and its settlement.
@lru_cache(maxsize=CACHED_PEOPLE)
def person_hash(vault: Vault, email: str) -> str:
    return keyed(vault, address_digest(email))


def hashes_of(vault: Vault, people: Iterable[Identity]) -> frozenset[str]:
    return frozenset().union(*[_hashes_of_one(vault, person) for person in people])


def forget_cached_people() -> None:
    """So that someone who has been erased does not stay in any process's memory."""
    person_hash.cache_clear()
    _hashes_of_one.cache_clear()


def keyed(vault: Vault, digest: str) -> str:
    return vault.keyed_hash("person", digest)


def address_digest(email: str) -> str:
    """`ada+news@` is the same as `Ada@`. The first release's attempts hold this digest as it is."""
    local, _, domain = email.lower().rpartition("@")
    return _digest(f"{local.partition('+')[0]}@{domain}")


def digests_covered_by(person: Identity) -> set[str]:
    """Every digest that a request about this person can have.

    Beside their own, these are of the name that their address spells and of the addresses that
    spell their name. An initial is not enough: `dreed@` may as well be David as Dana.
    """
    digests = _digests_but_the_address(person)
    if person.email:
        digests.add(address_digest(person.email))
        mailbox, _, host = person.email.rpartition("@")
        if company := company_of(host):
            digests.add(_name_digest(words(mailbox.partition("+")[0]), company))
            for order in _orders(person.full_name):
                digests |= {address_digest(f"{one.join(order)}@{host}") for one in SEPARATORS}
    return digests


@lru_cache(maxsize=CACHED_PEOPLE)
def _hashes_of_one(vault: Vault, person: Identity) -> frozenset[str]:
    hashes = {keyed(vault, digest) for digest in _digests_but_the_address(person)}
    return frozenset((hashes | {person_hash(vault, person.email)}) if person.email else hashes)


def _digests_but_the_address(person: Identity) -> set[str]:
    digests = set()
    if person.profile:
        digests.add(_digest(f"profile {person.profile}"))
    # Webmail is nobody's company, so a name there could be anyone's.
    if person.full_name and person.domain and (company := company_of(person.domain)):
        digests |= {_name_digest(order, company) for order in _orders(person.full_name)}
    return digests


def _orders(full_name: str | None) -> set[tuple[str, ...]]:
    """A name as it is written, without its middle names, and with its surname first."""
    parts = tuple(words(full_name or ""))
    return {parts, (parts[0], parts[-1]), (parts[-1], parts[0])} if len(parts) > 1 else set()


def _name_digest(parts: Iterable[str], company: str) -> str:
    return _digest(f"name {''.join(parts)} {company}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()

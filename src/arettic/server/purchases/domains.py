"""The keyed hash by which an owner finds what was bought about a domain."""

from functools import lru_cache

from arettic.rules.base import Subject
from arettic.rules.normalize.v1.domains import registered_domain
from arettic.rules.normalize.v1.urls import host_of
from arettic.server.store.vault import Vault


@lru_cache(maxsize=512)
def domain_hash(vault: Vault, host: str) -> str:
    """The same for a domain and all its subdomains."""
    return vault.keyed_hash("domain", registered_domain(host))


def subject_domain_hash(vault: Vault, subject: Subject) -> str | None:
    host = host_of(subject.url) if subject.url else subject.domain
    return domain_hash(vault, host) if host else None

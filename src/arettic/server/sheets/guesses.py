"""When a company's pattern may give a colleague's address, which would verify all the same."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from arettic.rules.base import Json
from arettic.server.purchases.patterns.shapes import MailDomain
from arettic.server.sheets.quantities import folded, span_of_cell
from arettic.server.sheets.row import Row, values_of

ONE_NAME_PATTERNS = ("{first}", "{last}")
# In a larger company, a first or a last name is too often shared.
MAX_STAFF_FOR_ONE_NAME = 25


def contested(people: Iterable[tuple[Row, Json]], domains: Mapping[str, MailDomain]) -> set[str]:
    """The addresses that several of these people have, or would get from the pattern.

    Each person is a row and its cleaned `find_email` input.
    """
    names = defaultdict[str, set[str]](set)
    for row, person in people:
        if domain := domains.get(person["domain"]):
            address = values_of(row).by_field.get("email") or _guess(person, domain)
            names[address.lower()].add(folded(f"{person['first_name']} {person['last_name']}"))
    return {address for address, claimants in names.items() if len(claimants) > 1}


def is_doubtful(row: Row, person: Json, domain: MailDomain, contested: set[str]) -> bool:
    if domain.pattern in ONE_NAME_PATTERNS:
        values = values_of(row).by_field
        size = values.get("employee_count") or values.get("employee_range") or ""
        if (span := span_of_cell(str(size), whole=True)) and span[0] > MAX_STAFF_FOR_ONE_NAME:
            return True
    return _guess(person, domain) in contested


def is_one_name(address: str, full_name: str) -> bool:
    return address.partition("@")[0] in folded(full_name).split()


def _guess(person: Json, domain: MailDomain) -> str:
    """Empty if the pattern gives none."""
    mailbox = domain.guess(first=person["first_name"], last=person["last_name"])
    return f"{mailbox}@{person['domain']}" if mailbox else ""

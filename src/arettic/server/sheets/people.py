"""The people in a sheet's row, and the row without some of them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from arettic.rules import Identity
from arettic.rules.normalize.v1.domains import vendor_domain
from arettic.rules.normalize.v1.urls import profile_of, vendor_linkedin_url
from arettic.server.accounts.person_hashes import hashes_of
from arettic.server.sheets import reasons
from arettic.server.sheets.graph import GRAPH, is_about_company
from arettic.server.sheets.row import Answer, Row, values_of
from arettic.server.store.vault import Vault


def person_in(fields: Mapping[str, Any]) -> Identity:
    """The person in fields that may not have been cleaned."""
    text = {name: value.strip() for name, value in fields.items() if isinstance(value, str)}
    email = text["email"] if "@" in text.get("email", "") else None
    parts = [text[part] for part in ("first_name", "last_name") if text.get(part)]
    domain, profile = (
        text.get("domain") or (email or "").rpartition("@")[2],
        text.get("linkedin_url"),
    )
    name = " ".join(parts) if len(parts) == 2 else text.get("full_name")
    return Identity(
        email=email,
        full_name=name,
        domain=vendor_domain(domain) if domain else None,
        profile=profile_of(vendor_linkedin_url(profile)) if profile else None,
    )


class RowPeople:
    """The hashes of the row's own person, and of each one in a list that was found for it."""

    def __init__(self, vault: Vault, row: Row) -> None:
        self._row, values = row, values_of(row).by_field
        people = {person_in(values)}
        # A found address takes the place of an invalid one, which may be the one that is listed.
        if row.cells.get("email") != values.get("email"):
            people.add(person_in(row.cells))
        self.own = hashes_of(vault, people)
        found = row.answers.get("find_people")
        self._listed = [
            (entry, hashes_of(vault, [person_in({"domain": values.get("domain"), **entry})]))
            for entry in ((found and found.result) or {}).get("people", ())
        ]

    @property
    def hashes(self) -> frozenset[str]:
        return self.own.union(*(hashes for _, hashes in self._listed))

    def leave_out(self, unwanted: Collection[str]) -> None:
        """Changes the row. Its own cells are the org's, and stay."""
        row = self._row
        left = [entry for entry, hashes in self._listed if hashes.isdisjoint(unwanted)]
        if not self.own.isdisjoint(unwanted) or (self._listed and not left):
            _drop_what_was_bought(row)
        elif len(left) < len(self._listed):
            row.answers["find_people"] = replace(
                row.answers["find_people"], result={"people": left}
            )


def _drop_what_was_bought(row: Row) -> None:
    """What was bought about the row's company stays, and so do the charges."""
    for task, answer in row.answers.items():
        if task == "find_people" or (task in GRAPH and not is_about_company(task)):
            row.answers[task] = withheld(answer)
    row.status, row.reason = "incomplete", reasons.OPTED_OUT


def withheld(answer: Answer) -> Answer:
    return Answer("failed", "opted_out", charged=answer.charged)

"""The first pass rule of find_people, with the input as it was released."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from arettic.rules.base import Json, PassRule, Verdict, decided
from arettic.rules.normalize.v1.domains import vendor_domain
from arettic.rules.normalize.v1.fields import Input, between
from arettic.rules.normalize.v1.text import clean_text, tidy, vendor_text
from arettic.rules.normalize.v1.urls import profile_of, vendor_linkedin_url
from arettic.rules.normalize.v2.companies import name_fits_domain, same_company
from arettic.rules.normalize.v2.fields import Domain
from arettic.rules.normalize.v2.names import clean_first_name, clean_last_name, read_name
from arettic.rules.normalize.v2.people import can_be_named
from arettic.rules.normalize.v2.spelling import plain, script_of
from arettic.rules.normalize.v2.typed_names import unescaped
from arettic.rules.tasks.find_people.titles_v1.fit import Role

DEFAULT_PEOPLE = 3
MAX_PEOPLE = 10
MAX_ROLE_LENGTH = 200
MAX_ENTRIES_READ = 100

_HIDDEN_NAMES = frozenset({"linkedinmember", "linkedinuser", "privateprofile"})


def clean_role(value: object) -> str:
    # This refuses control characters, and a role that is blank or too long.
    clean_text(value, limit=MAX_ROLE_LENGTH, multiline=True)
    # Titles pasted one to a line are alternatives.
    role, before = "; ".join(filter(None, map(tidy, str(value).splitlines()))), None
    while role != before:
        before = role
        role = tidy(unescaped(role))
        role = role.strip("\"'“”‘’,; ")
    if not Role.read(role).wanted:
        raise ValueError("must name a job that people have now, such as head of sales")
    return clean_text(role, limit=MAX_ROLE_LENGTH)


class FindPeopleInput(Input):
    domain: Domain = Field(description="The company's domain, such as example.com.")
    role: Annotated[str, BeforeValidator(clean_role)] = Field(
        description="The job in plain words, such as head of sales, or CEO or founder."
    )
    n: Annotated[int, Field(ge=1, le=MAX_PEOPLE), between(1, MAX_PEOPLE)] = Field(
        DEFAULT_PEOPLE, description=f"How many people, from 1 to {MAX_PEOPLE}."
    )


class FoundPerson(BaseModel):
    full_name: str = Field(description="The person's name.")
    first_name: str = Field(description="Their first name.")
    last_name: str = Field(description="Their last name.")
    title: str = Field(description="Their job title.")
    linkedin_url: str | None = Field(description="Their LinkedIn profile.")


class FindPeopleResult(BaseModel):
    people: list[FoundPerson] = Field(description="At most n distinct people.")


class FindPeopleV1(PassRule):
    version = "v1"
    passes_if = (
        "There are n distinct people, at that company now, whose titles fit the role. Fewer is "
        "partial, and is charged pro rata."
    )
    input_model = FindPeopleInput
    result_model = FindPeopleResult
    taken_on_trust = "that the provider's records placed these people at the company"

    def judge(self, input: Json, vendor_result: Json) -> Verdict:
        wanted, entries = input["n"], vendor_result.get("people")
        entries = entries[:MAX_ENTRIES_READ] if isinstance(entries, list) else []
        people: list[Json] = []
        for person in _fitting(input, entries):
            if not any(_are_one_person(person, other) for other in people):
                people.append(person)
            if len(people) == wanted:
                break
        found, result = len(people), {"people": people}
        if 0 < found < wanted:
            return Verdict("partial", f"results:{found}/{wanted}", result, found, wanted)
        return decided(result, None if people else "no_result")


def _fitting(input: Json, entries: list[object]) -> Iterator[Json]:
    role, domain = Role.read(input["role"]), input["domain"]
    for entry in entries:
        if not isinstance(entry, dict) or not _works_at(domain, entry):
            continue
        title = vendor_text(entry.get("title"))
        if title and role.fits(title, domain=domain) and (name := _name(entry)):
            yield {
                "full_name": " ".join(name),
                "first_name": name[0],
                "last_name": name[1],
                "title": title,
                "linkedin_url": profile_of(vendor_linkedin_url(entry.get("linkedin_url"))),
            }


def _works_at(domain: str, entry: Json) -> bool:
    """An entry may give `is_current`, `company_domain` and `company`, which are not delivered."""
    if entry.get("is_current") is False:
        return False
    if employer := vendor_domain(entry.get("company_domain")):
        return same_company(domain, employer)
    company = vendor_text(entry.get("company"))
    return company is None or name_fits_domain(company, domain)


def _name(entry: Json) -> tuple[str, str] | None:
    """None for a name that is masked or cut to an initial, as nobody could be reached by it."""
    first, last, whole = (
        vendor_text(entry.get(field)) for field in ("first_name", "last_name", "full_name")
    )
    written = f"{first} {last}" if first and last else whole
    if written is None or "*" in written or plain(written) in _HIDDEN_NAMES:
        return None
    try:
        name = (
            (clean_first_name(first), clean_last_name(last)) if first and last else read_name(whole)
        )
    except ValueError:
        return None
    return None if script_of(name[1]) == "LATIN" and len(plain(name[1])) < 2 else name


def _are_one_person(one: Json, other: Json) -> bool:
    if plain(one["full_name"]) == plain(other["full_name"]):
        return True
    if one["linkedin_url"] and other["linkedin_url"]:
        return bool(one["linkedin_url"] == other["linkedin_url"])
    if script_of(one["full_name"]) != script_of(other["full_name"]):
        return False
    return can_be_named(one["full_name"], first=other["first_name"], last=other["last_name"])

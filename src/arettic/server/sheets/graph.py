"""Which of a row's fields each task type needs, and which it gives. The planner walks this."""

from collections.abc import Mapping
from dataclasses import dataclass

# By field, what a person would call it.
FIELDS = {
    "company": "Company",
    "domain": "Website",
    "industry": "Industry",
    "employee_count": "Employees",
    "employee_range": "Size",
    "country": "Country",
    "description": "Description",
    "company_linkedin_url": "Company LinkedIn",
    "full_name": "Full name",
    "first_name": "First name",
    "last_name": "Last name",
    "title": "Job title",
    "location": "Location",
    "linkedin_url": "LinkedIn",
    "email": "Email",
    "email_status": "Email status",
    "phone": "Phone",
    "phone_type": "Phone type",
}
_NAMES = list(FIELDS)
COMPANY_FIELDS = tuple(_NAMES[: _NAMES.index("full_name")])
# Only a purchase can give a status or a type, whatever a column claims.
READABLE_FIELDS = tuple(name for name in FIELDS if name not in ("email_status", "phone_type"))


@dataclass(frozen=True, slots=True)
class Node:
    # Any one of these sets of fields is enough.
    needs: tuple[tuple[str, ...], ...]
    # By the row's field, the result's field that fills it.
    gives: Mapping[str, str]
    # Those that no passing result lacks.
    always_gives: tuple[str, ...]
    # What it finds, for sentences such as "No website was found".
    noun: str
    # What it needs, for sentences such as "It takes a company name".
    takes: str
    # Sent too, where the row has them.
    also_sends: tuple[str, ...] = ()
    # All rows of one company share the result.
    is_about_company: bool = False
    # Whether it may be bought only because another task needs what it gives.
    leads_on: bool = True

    @property
    def input_fields(self) -> tuple[str, ...]:
        return (*dict.fromkeys(name for one in self.needs for name in one), *self.also_sends)


def _same(*fields: str) -> dict[str, str]:
    return {name: name for name in fields}


_A_PERSON = (("email",), ("linkedin_url",), ("full_name", "domain"))
_A_PERSON_IN_WORDS = "an email address, a LinkedIn profile, or a name and a company"
_NAME_PARTS = ("first_name", "last_name")

# Where two task types could give a field in as few steps, the earlier one is tried first.
GRAPH = {
    "find_domain": Node(
        needs=(("company",),),
        also_sends=("country",),
        gives=_same("domain"),
        always_gives=("domain",),
        noun="website",
        takes="a company name",
        is_about_company=True,
    ),
    "enrich_company": Node(
        needs=(("domain",),),
        gives=_same("industry", "employee_count", "employee_range", "country", "description")
        | {"company": "name", "company_linkedin_url": "linkedin_url"},
        always_gives=("company",),
        noun="company record",
        takes="a company's name or website",
        is_about_company=True,
    ),
    "find_people": Node(
        needs=(("domain",),),
        gives=_same("full_name", *_NAME_PARTS, "title", "linkedin_url"),
        always_gives=("full_name", *_NAME_PARTS, "title"),
        noun="person in this role",
        takes="a company's name or website",
        is_about_company=True,
    ),
    "verify_email": Node(
        needs=(("email",),),
        gives={"email_status": "status"},
        always_gives=("email_status",),
        noun="verdict on the email address",
        takes="an email address",
        leads_on=False,
    ),
    "find_email": Node(
        needs=(("full_name", "domain"),),
        also_sends=_NAME_PARTS,
        gives={"email": "email", "email_status": "verification_status"},
        always_gives=("email", "email_status"),
        noun="verified email address",
        takes="a person's name and their company",
        leads_on=False,
    ),
    "enrich_person": Node(
        needs=_A_PERSON,
        also_sends=_NAME_PARTS,
        gives=_same("full_name", "title", "company", "location", "linkedin_url")
        | {"domain": "company_domain"},
        always_gives=("full_name", "title", "company"),
        noun="record of this person",
        takes=_A_PERSON_IN_WORDS,
    ),
    "find_phone": Node(
        needs=_A_PERSON,
        also_sends=_NAME_PARTS,
        gives={"phone": "phone", "phone_type": "type"},
        always_gives=("phone",),
        noun="phone number",
        takes=_A_PERSON_IN_WORDS,
        leads_on=False,
    ),
}

# A row that has all the fields of one of these sets has what the task would be bought for.
FILLED_BY = {
    "enrich_company": (
        {"company", "industry", "country", "employee_count"},
        {"company", "industry", "country", "employee_range"},
    ),
    "enrich_person": ({"full_name", "title", "company"},),
}


def is_about_company(task: str) -> bool:
    return task in GRAPH and GRAPH[task].is_about_company


def givers(target: str) -> list[str]:
    """A target is a field, or the name of a task whose whole result is wanted."""
    return [task for task, node in GRAPH.items() if target == task or target in node.gives]

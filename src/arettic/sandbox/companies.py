"""Simulated companies and their staff, on which all the simulated vendors agree.

Every name is a company's, at a domain that ends in `.example`. All else follows from a hash of
that domain. Other domains have no staff, and the vendors give stock answers for them.
"""

import random
import re
from dataclasses import dataclass
from functools import lru_cache

from arettic.rules.normalize.v2.companies import company_words
from arettic.rules.normalize.v2.spelling import plain

ENDING = ".example"
MAX_LABEL_LENGTH = 63
CACHED_COMPANIES = 1024
# The share of the staff whose phone number the vendors know.
KNOWN_PHONES = 0.7

PATTERNS = {
    "first.last": "{first}.{last}",
    "flast": "{first[0]}{last}",
    "first": "{first}",
    "first_last": "{first}_{last}",
}
# How companies write addresses, in per cent. At a `mixed` one each person has any of the patterns,
# and a `catch_all` one accepts every address.
STYLES = {"first.last": 45, "flast": 20, "first": 10, "first_last": 5, "mixed": 10, "catch_all": 10}

_TITLES = (
    "Chief Executive Officer", "Head of Sales", "VP Sales", "Sales Director, EMEA",
    "Assistant to the Head of Sales", "Account Executive", "Sales Manager", "Co-Founder & CTO",
    "VP Engineering", "Senior Software Engineer", "Software Engineer", "Chief Financial Officer",
    "Financial Controller", "Head of Marketing", "Marketing Manager", "Head of Operations",
    "Head of People", "Recruiter", "Product Manager", "Head of Customer Success",
)  # fmt: skip
_FIRST_NAMES = (
    "Amara", "Bruno", "Chloe", "Diego", "Elena", "Farid", "Greta", "Hiro", "Ingrid", "José",
    "Keiko", "Lars", "Mira", "Nikhil", "Olga", "Pedro", "Quinn", "Rosa", "Stefan", "Tariq", "Uma",
    "Victor", "Wanda", "Yusuf", "Zoë",
)  # fmt: skip
_LAST_NAMES = (
    "Abbott", "Bergman", "Castillo", "Dubois", "Eriksen", "Fischer", "Gupta", "Holt", "Ivanov",
    "Jansen", "Kowalski", "Lindqvist", "Moreau", "Nakamura", "O'Brien", "Petrov", "Reyes", "Sato",
    "Thornton", "Underwood", "Vargas", "Whitfield", "Yilmaz", "Zielinski",
)  # fmt: skip
_SIZES = (24, 35, 48, 60, 85, 120, 240, 450, 900, 3200)
_INDUSTRIES = ("Software", "Manufacturing", "Logistics", "Healthcare", "Retail", "Insurance")
_COUNTRIES = ("United States", "United States", "Canada", "United Kingdom", "Germany")
_AREA_CODES = (202, 212, 312, 415, 512, 617)


@dataclass(frozen=True, slots=True)
class Employee:
    first_name: str
    last_name: str
    title: str
    email: str
    linkedin_url: str
    phone: str | None

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.last_name}"


@dataclass(frozen=True, slots=True)
class Company:
    name: str
    domain: str
    employee_count: int
    industry: str
    country: str
    # One of `STYLES`.
    address_style: str
    staff: tuple[Employee, ...]

    def named(self, first_name: str, last_name: str) -> Employee | None:
        name = plain(first_name + last_name)
        return next((one for one in self.staff if plain(one.full_name) == name), None)

    def with_address(self, email: str) -> Employee | None:
        return next((one for one in self.staff if one.email == email.lower()), None)


def domain_for(company: str) -> str:
    """`Acme Robotics, Inc.` is at acme-robotics.example."""
    return ("-".join(company_words(company))[:MAX_LABEL_LENGTH].rstrip("-") or "x") + ENDING


@lru_cache(CACHED_COMPANIES)
def company_at(domain: str) -> Company | None:
    if not domain.endswith(ENDING):
        return None
    label, chance = domain.removesuffix(ENDING), random.Random(domain)
    [style] = chance.choices(list(STYLES), list(STYLES.values()))
    # Distinct first names and distinct last names keep the addresses distinct in every pattern.
    firsts, lasts = (chance.sample(names, len(_TITLES)) for names in (_FIRST_NAMES, _LAST_NAMES))
    staff = []
    for first, last, title in zip(firsts, lasts, _TITLES, strict=True):
        pattern = chance.choice(list(PATTERNS)) if style == "mixed" else style
        parts = {"first": plain(first), "last": plain(last)}
        mailbox = PATTERNS.get(pattern, PATTERNS["first.last"]).format(**parts)
        profile = f"https://www.linkedin.com/in/{parts['first']}-{parts['last']}-at-{label}"
        # Numbers from 555-0100 to 555-0199 are kept for fiction.
        phone = f"+1{chance.choice(_AREA_CODES)}55501{chance.randrange(100):02}"
        known = phone if chance.random() < KNOWN_PHONES else None
        staff.append(Employee(first, last, title, f"{mailbox}@{domain}", profile, known))
    return Company(
        name=label.replace("-", " ").title(),
        domain=domain,
        employee_count=chance.choice(_SIZES),
        industry=chance.choice(_INDUSTRIES),
        country=chance.choice(_COUNTRIES),
        address_style=style,
        staff=tuple(staff),
    )


def company_known_by(email_or_profile: str) -> Company | None:
    """The company in an employee's address, or in the handle of their profile."""
    if "@" in email_or_profile:
        return company_at(email_or_profile.rpartition("@")[2])
    label = re.search("-at-([a-z0-9-]+)$", email_or_profile)
    return company_at(label[1] + ENDING) if label else None


def employee_known_by(email_or_profile: str) -> Employee | None:
    company = company_known_by(email_or_profile)
    if company is None or "@" in email_or_profile:
        return company.with_address(email_or_profile) if company else None
    handle = email_or_profile.rpartition("/")[2]
    return next((one for one in company.staff if one.linkedin_url.endswith(f"/{handle}")), None)


def staff_at(domain: str, words: set[str]) -> tuple[Employee, ...]:
    """A search gives everyone at the domain, whatever the role. The pass rule picks among them."""
    company = company_at(domain) or company_at(domain.partition(".")[0] + ENDING)
    assert company is not None
    if "notfound" in words:
        return ()
    # The first three include two heads of sales.
    return company.staff[:3] if "partial" in words else company.staff

"""The second pass rule of enrich_person: the record must be shown to be the person asked for."""

import re
from contextlib import suppress
from urllib.parse import unquote

from arettic.rules.base import Json, Verdict, decided
from arettic.rules.normalize.v1.domains import company_of
from arettic.rules.normalize.v1.urls import profile_of
from arettic.rules.normalize.v2.companies import name_fits_domain, same_company
from arettic.rules.normalize.v2.mailboxes import fits
from arettic.rules.normalize.v2.names import read_name
from arettic.rules.normalize.v2.people import Person, can_be_named
from arettic.rules.tasks.enrich_person.input import EnrichPersonInput
from arettic.rules.tasks.enrich_person.v1 import EnrichPersonV1

# LinkedIn's own id for a member, which cannot be compared with the handle that they chose.
_MEMBER_ID = re.compile(r"/in/AC[ow]AA")
# What LinkedIn adds to a handle that is taken.
_HANDLE_NUMBER = re.compile(r"-[a-f]*[0-9][0-9a-f]*$")
# Credentials are often run into a handle, as in danareedcpa.
_HANDLE_CREDENTIAL = re.compile(r"(?:cfa|cfp|cpa|esq|mba|md|phd|pmp)$")
_NICKNAME = re.compile(r'[("“]([^()"“”]{2,40})[)"”]')


class EnrichPersonV2(EnrichPersonV1):
    version = "v2"
    passes_if = (
        "The record has a name, a title and a company, and is the person asked for: it has their "
        "name or profile, or its name fits their address, or its company their address's domain."
    )
    input_model = EnrichPersonInput

    def judge(self, input: Json, vendor_result: Json) -> Verdict:
        # With nothing asked, v1 only shapes the record and sees that it is complete.
        verdict = super().judge({}, vendor_result)
        if verdict.status == "failed" or verdict.result is None:
            return verdict
        return decided(verdict.result, mismatch(input, verdict.result))


def is_other_profile(asked: str | None, found: str | None) -> bool:
    if not asked or not found or asked == found:
        return False
    return bool(_MEMBER_ID.search(asked)) == bool(_MEMBER_ID.search(found))


def mismatch(input: Json, result: Json) -> str | None:
    """Why a record with a name is not shown to be the person asked for, if it is not."""
    first, last = input.get("first_name"), input.get("last_name")
    if not can_be_named(result["full_name"], first=first, last=last):
        return "mismatch:name"
    email, profile = input.get("email"), input.get("linkedin_url")
    found = profile_of(result["linkedin_url"])
    if profile and profile == found:
        return None
    if is_other_profile(profile, found):
        return "mismatch:linkedin_url"
    if first and last:
        return None
    if (email and _fits_address(input, result)) or (profile and _fits_profile(profile, result)):
        return None
    return "mismatch:email" if email else "mismatch:linkedin_url"


def _works_at(domain: str, result: Json) -> bool:
    """Webmail is nobody's employer."""
    found = result["company_domain"]
    if company_of(domain) and found and same_company(domain, found):
        return True
    return name_fits_domain(result["company"], domain)


def _fits_address(input: Json, result: Json) -> bool:
    mailbox, _, domain = input["email"].rpartition("@")
    if any(_works_at(one, result) for one in {domain, input.get("domain", domain)}):
        return True
    # A record that gives the address back as the name shows nothing.
    is_echo = "@" in result["full_name"].split()[0]
    return not is_echo and any(fits(mailbox, person) for person in _readings(result["full_name"]))


def _fits_profile(profile: str, result: Json) -> bool:
    if _MEMBER_ID.search(profile):
        return False
    handle = _HANDLE_NUMBER.sub("", unquote(profile.rpartition("/")[2])[:100])
    handles = {handle, _HANDLE_CREDENTIAL.sub("", handle)}
    return any(fits(one, person) for one in handles for person in _readings(result["full_name"]))


def _readings(full_name: str) -> list[Person]:
    """The names that a person may go by: their first and last, a middle name, or a nickname."""
    parts = full_name.partition(",")[0].split()
    readings = [Person.named(" ".join(parts[:-1]), " ".join(parts[-1:]))]
    with suppress(ValueError):
        first, last = read_name(full_name)
        readings = [Person.named(first, last), *(readings if len(parts) > 2 else [])]
        if aside := _NICKNAME.search(full_name):
            readings += [Person.named(aside[1], last), Person.named(first, aside[1])]
    return readings

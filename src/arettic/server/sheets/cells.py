"""Cleans a row's own cells, so that the planner starts only from what can be used."""

import re
from collections.abc import Mapping
from contextlib import suppress

from arettic.rules import TASK_TYPES
from arettic.rules.base import InvalidInput
from arettic.rules.normalize.v1.text import is_placeholder
from arettic.server.sheets.row import SEVERAL_ADDRESSES, Row
from arettic.spreadsheets.contents import SOCIAL_PAGE, Content, address_in

# By field, a task that takes it alone, and whose cleaning therefore tells if a cell is usable.
CHECKED_AS = {"domain": "enrich_company", "email": "verify_email", "linkedin_url": "enrich_person"}
WEB_ADDRESS_STARTS = ("http://", "https://", "www.")

_ADDRESS = re.compile(r"\w@[\w-]++\.\w")


def clean_cells(row: Row, headers: Mapping[str, str]) -> None:
    """Changes the row. A cell that cannot be used is taken out, and is looked for instead."""
    for field, text in list(row.cells.items()):
        row.cells[field] = text = " ".join(text.split())
        if is_placeholder(text) and not _is_a_real_word(field, text):
            del row.cells[field]
        elif field in CHECKED_AS:
            try:
                row.cells[field] = _cleaned(field, text)
            except InvalidInput as invalid:
                del row.cells[field]
                has_several = field == "email" and len(_ADDRESS.findall(text)) > 1
                problem = SEVERAL_ADDRESSES if has_several else invalid.problems[0][1]
                row.problems[field] = f"The cell under “{headers[field]}” {problem}"
    _take_website_from_company(row)


def _take_website_from_company(row: Row) -> None:
    """A list of companies often has a link or a domain where nobody typed the name."""
    text = row.cells.get("company", "")
    is_link = text.lower().startswith(WEB_ADDRESS_STARTS)
    # With capitals, `Acme.Inc` is only a name, and `Booking.com` is both a name and a domain.
    is_plain = is_link or text.islower()
    is_domain = (is_plain or text.lower().endswith(".com")) and address_in(text) is Content.DOMAIN
    is_website = is_domain or (is_link and not SOCIAL_PAGE.match(text))
    if is_website and "domain" not in row.cells:
        with suppress(InvalidInput):
            row.cells["domain"] = _cleaned("domain", text)
            if is_plain:
                del row.cells["company"]


def _cleaned(field: str, text: str) -> str:
    cleaned: str = TASK_TYPES[CHECKED_AS[field]].clean({field: text})[field]
    return cleaned


def _is_a_real_word(field: str, text: str) -> bool:
    """Na and Null are surnames, and NA is Namibia."""
    return field in ("first_name", "last_name", "country") and text.isalpha()

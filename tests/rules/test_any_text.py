"""Made-up inputs and answers, built from the words that each parser looks for."""

from contextlib import suppress
from datetime import date

import jsonschema
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arettic.rules import TASK_TYPES, InvalidInput
from arettic.rules.normalize.v2.dates import vendor_date
from arettic.rules.tasks.extract_url.focus import GAP, best_passages
from tests.support.fuzz import built_from, tries

COMPANIES = built_from(
    *(
        "Acme",
        "acme.com",
        "The ",
        "Inc.",
        "GmbH",
        "& Co",
        "S.A.",
        "&amp;",
        "&#0;",
        "&#xD800;",
        "&lt;",
    ),
    *("<b>", "(UK)", "“", "”", "®", "株式会社", "ООО", "dba", "www.", "3M", "Stealth", "|"),
)
COUNTRIES = built_from("US", "uk", "NA", "Korea", "the ", "Côte d'Ivoire", "001", "ZZ", most=2)
TITLES = built_from(
    *("VP", "Head", " of ", "Sales", "CEO", "co-founder", " or ", " and ", "/", ";", "not ", "ex-"),
    *("former", "Assistant to ", " at ", "Acme", "C-level", "Sr.", "&amp;", "&#10;", "&#0;", "|"),
)
NAMES = built_from(
    *(
        "Dana",
        "Reed",
        "DANA",
        "D.",
        "Dr.",
        "van der ",
        "O'",
        "Jr",
        "III",
        ", ",
        "PhD",
        "née ",
        "bin ",
    ),
    *("(she/her)", "“Dee”", "José", "Müller", "Иван", "王", "伟", "محمد", " | ", " at ", "&amp;"),
    most=6,
)
MAILBOXES = built_from("dana", "reed", "d", "r", ".", "_", "+", "1", "info", "mueller", most=4)
PHONES = built_from(
    "+", "00", "1", "44", "(0)", "202", "555", "0123", "20 7946", "800", "tel:", "/"
)
SITES = built_from(
    *("https://", "www.", "*.", "acme", ".com", ".co.uk", "acme.com", "xn--", "münchen", "/", ":"),
    *(
        "linkedin.com/in/",
        "linkedin.com/company/",
        "google.com/url?q=",
        "%2F",
        "@",
        ";",
        "github.io",
    ),
    most=5,
)
DATES = built_from(
    *("2025", "0000", "9999", "1", "01", "02", "29", "31", "-", "/", "2025-01-31", "T", "Z", ":"),
    *("Jan", "February", "Fri, ", "31 Jan 2025", "00:00", "+0100", "GMT", "days ago", "9" * 20),
    most=6,
)
PAGES = built_from(
    *(
        "# ",
        "\n\n",
        "Acme makes anvils in Ohio. ",
        "Our anvils are forged by hand. " * 9,
        "Sign in",
    ),
    *("404", "Page not found", "Subscribe to continue", "Just a moment...", "We use cookies", "| "),
    *(
        "[Home](/)",
        "](",
        "![",
        "```",
        "- ",
        "© 2025",
        "Loading…",
        "ページが見つかりません",
        "。",
        "x" * 300,
    ),
    most=14,
)
ADDRESSES = st.builds("{}@acme.com".format, MAILBOXES)


def with_a_few(good, **fields):
    """A good record in which one or two fields are made up, so that the rest is still reached."""
    changes = st.one_of([st.tuples(st.just(name), fields[name]) for name in fields])
    return st.lists(changes, min_size=1, max_size=2).map(lambda pairs: good | dict(pairs))


DANA = {"full_name": "Dana Reed", "domain": "acme.com"}
RECORD = {"full_name": "Dana Reed", "title": "VP Sales", "company": "Acme"}
ABOUT_A_PERSON = {"full_name": NAMES, "company": COMPANIES, "company_domain": SITES}
ABOUT_A_PERSON |= {"linkedin_url": SITES, "title": TITLES, "email": ADDRESSES}
PEOPLE = with_a_few(DANA, full_name=NAMES, first_name=NAMES, last_name=NAMES, email=ADDRESSES)
PEOPLE |= st.just(DANA)
ENTRIES = with_a_few(RECORD, first_name=NAMES, last_name=NAMES, **ABOUT_A_PERSON)
HITS = with_a_few(
    {"url": "https://acme.com/", "published": "2025-01-31"}, url=SITES, published=DATES
)
# By task type, its inputs and its vendors' answers.
CASES = {
    "find_domain": (
        with_a_few({"company": "Acme"}, company=COMPANIES, country=COUNTRIES),
        with_a_few({"domain": "acme.com", "name": "Acme"}, domain=SITES, name=COMPANIES),
    ),
    "find_people": (
        with_a_few({"domain": "acme.com", "role": "sales"}, role=TITLES, n=st.integers(1, 3)),
        st.fixed_dictionaries({"people": st.lists(ENTRIES, max_size=3)}),
    ),
    "find_phone": (
        PEOPLE,
        with_a_few(RECORD | {"phone": "+12025550123"}, phone=PHONES, country=COUNTRIES)
        | with_a_few(RECORD | {"phone": "+12025550123"}, **ABOUT_A_PERSON),
    ),
    "find_email": (
        with_a_few(DANA, full_name=NAMES, first_name=NAMES, last_name=NAMES),
        st.fixed_dictionaries({"email": ADDRESSES, "verification_status": st.just("valid")}),
    ),
    "enrich_person": (PEOPLE, with_a_few(RECORD, **ABOUT_A_PERSON)),
    "web_search": (
        with_a_few(
            {"query": "anvils", "n": 2},
            include_domains=SITES | st.lists(SITES, max_size=2),
            exclude_domains=SITES,
            published_after=DATES,
            published_before=DATES,
            country=COUNTRIES,
        ),
        st.fixed_dictionaries({"results": st.lists(HITS, max_size=3)}),
    ),
    "extract_url": (
        with_a_few({"url": "acme.com/a", "max_chars": 200}, focus=TITLES, offset=st.integers(0, 9)),
        st.fixed_dictionaries({"content": PAGES}, optional={"title": PAGES, "url": SITES}),
    ),
}


@pytest.mark.parametrize("task_type", CASES)
@tries(80)
@given(data=st.data())
def test_any_input_cleans_to_itself_and_any_answer_is_judged_alike_again(task_type, data):
    task, (raw, answer) = TASK_TYPES[task_type], map(data.draw, CASES[task_type])
    input = task.clean(task.example)
    with suppress(InvalidInput):
        input = task.clean(raw)
    assert task.clean(input) == input
    task.subject(input)

    verdict = task.check(input, answer)
    jsonschema.Draft202012Validator(task.result_schema).validate(verdict.result)
    assert b"\\u0000" not in orjson.dumps([input, verdict.result]).replace(b"\\\\", b"")
    if verdict.status != "failed":
        # Otherwise an honest receipt would fail offline verification.
        again = task.rule.recheck(input, verdict.result)
        assert again is None or (again.status, again.reason) == (verdict.status, verdict.reason)


@tries(200)
@given(DATES)
def test_any_date_is_read_as_a_day_that_exists_or_not_at_all(text):
    if day := vendor_date(text):
        assert vendor_date(day) == date.fromisoformat(day).isoformat() == day


@tries(30)
@given(PAGES.filter(str.strip), PAGES | TITLES, st.integers(200, 700))
def test_any_focus_gives_pieces_of_the_page_in_order_and_within_the_limit(page, focus, max_chars):
    chosen, position = best_passages(page, focus, max_chars), 0
    assert 0 < len(chosen) <= max_chars
    for piece in chosen.split(GAP):
        position = page.index(piece, position) + len(piece)

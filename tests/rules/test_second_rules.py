"""What the v2 rules refuse that v1 charged for, and what they deliver that v1 refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arettic.rules import TASK_TYPES
from arettic.rules.normalize.v2.companies import name_fits_domain, same_company_name
from arettic.rules.normalize.v2.sites import is_shared_site
from benchmarks.verdicts.sets import enrich_company, enrich_person, find_email, names, web_search
from tests.rules.strategies import typed_text
from tests.rules.test_inputs import problems

DANA = {"first_name": "Dana", "last_name": "Reed", "domain": "acme.com"}
PERSON = {"title": "CTO", "company": "Globex", "company_domain": "globex.com"}
# The tuning cases that the rules still get wrong. They count in `make verdicts`.
KNOWN_MISTAKES = {"Jan de Vries: janet.devries@acme.nl", "Thaddeus Okonkwo: tad.okonkwo@acme.com"}


def check(task_type, raw, answer, version="v2"):
    task = TASK_TYPES[task_type]
    return task.rule_at(version).check(task.clean(raw), answer)


def found(email, status="valid"):
    return {"email": email, "verification_status": status}


@pytest.mark.parametrize("cases", [names, find_email, enrich_person, enrich_company, web_search])
def test_the_tuning_cases_get_their_labels(cases):
    trials = list(cases.trials("tuning"))
    assert trials
    assert {trial.label for trial in trials if trial.is_mistake} <= KNOWN_MISTAKES


@pytest.mark.parametrize(
    ("task_type", "raw", "answer", "reason"),
    [
        ("find_email", DANA, found("dana.reed@globex.com"), "mismatch:domain"),
        ("find_email", DANA, found("info@acme.com"), "mismatch:name"),
        ("find_email", DANA, found("tom.okafor@acme.com"), "mismatch:name"),
        (
            "enrich_person",
            {"email": "dana.reed@acme.com"},
            PERSON | {"full_name": "Tom Okafor"},
            "mismatch:email",
        ),
        (
            "enrich_person",
            {"linkedin_url": "linkedin.com/in/dana-reed"},
            PERSON | {"full_name": "Tom Okafor"},
            "mismatch:linkedin_url",
        ),
        (
            "enrich_person",
            DANA | {"first_name": "Joe"},
            PERSON | {"full_name": "Joanna Reed"},
            "mismatch:name",
        ),
        (
            "enrich_company",
            {"domain": "acme.com"},
            dict.fromkeys(("name", "domain", "description"), "acme.com") | {"industry": "Other"},
            "missing:description",
        ),
        (
            "web_search",
            {"query": "anvils", "n": 1},
            {"results": [{"url": "https://www.google.com/aclk?sa=l"}]},
            "no_result",
        ),
    ],
)
def test_what_v1_charged_for_is_now_free(task_type, raw, answer, reason):
    assert check(task_type, raw, answer, "v1").status == "passed"
    verdict = check(task_type, raw, answer)
    assert (verdict.status, verdict.reason) == ("failed", reason)


@pytest.mark.parametrize("flag", [True, "true", "Yes", 1])
def test_an_accepted_catch_all_is_half_a_result(flag):
    accept = {"accept_catch_all": flag}
    for verdict in (
        check("find_email", DANA | accept, found("dana@acme.com", "catch_all")),
        check("verify_email", {"email": "a@acme.com"} | accept, {"status": "catch_all"}, "v1"),
    ):
        assert (verdict.status, verdict.reason) == ("partial", "status:catch_all")
        assert (verdict.found, verdict.wanted) == (1, 2)
    stranger = check("find_email", DANA | accept, found("info@acme.com", "catch_all"))
    assert stranger.status == "failed"


@pytest.mark.parametrize(
    ("task_type", "defaults"),
    [
        ("find_email", {"accept_catch_all": False}),
        ("verify_email", {"accept_catch_all": "false"}),
        ("web_search", {"topic": "General", "include_domains": [], "country": None}),
    ],
)
def test_a_new_field_at_its_default_leaves_the_input_as_it_was(task_type, defaults):
    task = TASK_TYPES[task_type]
    assert task.clean(task.example | defaults) == task.rule_at("v1").clean(task.example)


@pytest.mark.parametrize(
    ("task_type", "field", "value", "says"),
    [
        ("enrich_company", "domain", "facebook.com/acme", "page on facebook.com"),
        ("find_email", "domain", "https://de.linkedin.com/company/acme", "page on linkedin.com"),
        ("enrich_company", "domain", "www.yelp.co.uk/biz/acme", "page on yelp.co.uk"),
        ("enrich_company", "domain", "sites.google.com/view/acme", "page on google.com"),
        ("verify_email", "accept_catch_all", "perhaps", "true or false"),
        ("web_search", "include_domains", ["acme.com", "acme"], "entry 2"),
        ("web_search", "published_after", "03/04/2025", "year first"),
        ("web_search", "published_before", "2025-02-30", "must be a date"),
        ("web_search", "country", "Atlantis", "name or code"),
        ("web_search", "topic", "finance", "general or news"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(task_type, field, value, says):
    assert says in problems(task_type, TASK_TYPES[task_type].example | {field: value})[field]


@pytest.mark.parametrize("typed", ["https://www.linkedin.com/", "linkedin.com/en-us"])
def test_a_network_is_itself_a_company(typed):
    assert TASK_TYPES["enrich_company"].clean({"domain": typed}) == {"domain": "linkedin.com"}


@pytest.mark.parametrize("task_type", ["web_search", "find_domain"])
@pytest.mark.parametrize(
    ("typed", "code"), [("de", "DE"), ("Germany", "DE"), ("UK", "GB"), ("NA", "NA"), ("N/A", None)]
)
def test_a_country_is_read_alike_in_every_input(task_type, typed, code):
    task = TASK_TYPES[task_type]
    assert task.clean(task.example | {"country": typed}).get("country") == code


def test_filters_that_leave_nothing_are_refused():
    dates = {"published_after": "2025-02-01", "published_before": "2025-01-01"}
    sites = {"include_domains": ["eu.acme.com"], "exclude_domains": "acme.com"}
    refused = problems("web_search", {"query": "anvils"} | dates | sites)
    assert refused.keys() == {"published_before", "exclude_domains"}


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({}, "abcd"),
        ({"include_domains": "ACME.com, globex.com"}, "abd"),
        ({"exclude_domains": ["*.acme.com"]}, "cd"),
        ({"published_after": "2025-03-01"}, "bc"),
        ({"published_before": "2025/3/1"}, "ab"),
    ],
)
def test_a_result_outside_the_filters_is_dropped_before_counting(filters, kept):
    hits = [
        {"title": "a", "url": "https://acme.com/", "published": "2024-12-31T23:00:00Z"},
        {"title": "b", "url": "https://google.com/url?q=https://eu.acme.com/"}
        | {"published": "Sat, 01 Mar 2025 10:00:00 GMT"},
        {"title": "c", "url": "https://notacme.com/", "published": "Apr 2, 2025"},
        {"title": "d", "url": "https://globex.com/", "published": "2 days ago"},
    ]
    raw = {"query": "anvils"} | filters
    verdict = check("web_search", raw, {"results": hits})
    assert "".join(hit["title"] for hit in verdict.result["results"]) == kept
    assert verdict.reason == f"results:{len(kept)}/5"
    assert check("web_search", raw, verdict.result) == verdict
    task = TASK_TYPES["web_search"]
    assert task.clean(raw).keys() & set(task.tool_options) == filters.keys()


def test_one_good_way_to_name_a_person_is_enough():
    task = TASK_TYPES["enrich_person"]
    navigator = {"linkedin_url": "https://www.linkedin.com/sales/lead/ACwAAA1,NAME_SEARCH"}
    assert task.clean({"email": "dana@acme.com"} | navigator) == {"email": "dana@acme.com"}
    assert task.clean(DANA | {"email": "dana at acme"}) == DANA
    assert problems("enrich_person", navigator | {"email": "dana"}).keys() == {"email", *navigator}
    both = task.clean({"email": "dana@gone.test", "linkedin_url": "linkedin.com/in/dana"})
    assert task.subject(both).domain is None


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("Dr. Dana", "Reed, PMP"),
        ("Dana (Dee)", "Reed Jr. (she/her)"),
        ("<b>Dana</b>\r\n", "Reed&nbsp;MBA 🚀"),
        ('Dana "Dee"', "Reed - Open to work"),
    ],
)
def test_a_name_in_two_fields_is_read_like_a_whole_one(first, last):
    assert TASK_TYPES["find_email"].clean(DANA | {"first_name": first, "last_name": last}) == DANA


def test_an_input_is_also_known_by_how_the_first_release_cleaned_it():
    task = TASK_TYPES["find_email"]
    raw = {"full_name": "Dana Reed, PMP", "domain": "acme.com"}
    misread = DANA | {"first_name": "PMP", "last_name": "Dana Reed"}
    assert list(task.cleanings(raw)) == [DANA, misread]
    assert list(task.cleanings(raw, since="v2")) == list(task.cleanings(DANA)) == [DANA]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Acme, Inc.", "ACME Group", True),
        ("Müller & Söhne GmbH", "Mueller and Soehne", True),
        ("IBM", "International Business Machines Corp.", True),
        ("Acme", "Acme Dental", False),
        ("Acme Ltd", "Globex Ltd", False),
    ],
)
def test_company_names_agree_but_for_legal_form_and_spelling(one, other, same):
    assert same_company_name(one, other) == same_company_name(other, one) == same


def test_a_shared_site_is_no_companys_own():
    assert all(map(is_shared_site, ["gmail.com", "uk.linkedin.com", "yelp.de"]))
    assert not is_shared_site("acme.com")
    assert name_fits_domain("Bücher AG", "xn--bcher-kva.de")


@settings(max_examples=300)
@given(
    typed_text, typed_text, st.from_regex(r"[a-z0-9]{1,9}([._-][a-z]{1,9}){0,3}", fullmatch=True)
)
def test_any_name_in_a_record_gets_a_verdict(name, company, mailbox):
    answer = {"full_name": name, "title": "CTO", "company": company}
    for raw in (
        DANA,
        {"email": f"{mailbox}@acme.com"},
        {"linkedin_url": f"linkedin.com/in/{mailbox}"},
    ):
        verdict = check("enrich_person", raw, answer)
        assert check("enrich_person", raw, verdict.result).status == verdict.status

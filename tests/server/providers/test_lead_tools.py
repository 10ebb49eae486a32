"""The mocks, simulated vendors and adapters of find_domain, find_people and find_phone."""

import pytest

from arettic.sandbox.companies import company_at
from tests.server.providers.wire_formats import PHONE, TOOL_FORMATS

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("word", "outcomes"),
    [
        ("notfound", ["no_result"] * 3),
        ("error", ["provider_error"] * 3),
        ("timeout", ["timeout"] * 3),
        ("partial", ["passed", "results:2/3", "passed"]),
    ],
)
async def test_a_trigger_decides_each_mocks_outcome(bench_with, word, outcomes):
    bench = bench_with()
    assert outcomes == [
        await bench.outcome("mock-find-domain", company=f"{word.title()}, Inc."),
        await bench.outcome("mock-find-people", domain=f"{word}.com", role="CEO"),
        await bench.outcome("mock-find-phone", email=f"{word}@example.com"),
    ]


@pytest.mark.parametrize(
    "role",
    [
        *("Director, Sales", "VP or Head of IT", "sales, not managers", "leadership", "beekeepers"),
        *(
            "CEO at Globex",
            "people in HR",
            "Head of Sales, EMEA",
            "R&D / QA",
            "営業部長",
            "interns",
        ),
        *("assistant to the CEO", "marketing leaders in Europe", "C++ developer"),
    ],
)
async def test_the_mock_finds_ten_people_for_a_role(bench_with, role):
    found = await bench_with().result("mock-find-people", domain="acme.com", role=role, n=10)
    assert len(found["people"]) == 10


@pytest.mark.parametrize("vendor", ["hunter", "exa", "prospeo"])
async def test_the_simulated_vendors_agree_from_a_name_to_a_number(bench_with, sandbox, vendor):
    bench = bench_with(providers=sandbox.settings("prospeo"))
    domain = (await bench.result(f"{vendor}-find-domain", company="Acme Robotics, Inc."))["domain"]
    company = company_at(domain)
    record = await bench.result("hunter-enrich-company", domain=domain)
    assert (record["name"], record["employee_count"]) == ("Acme Robotics", company.employee_count)

    found = await bench.result(f"{vendor}-find-people", domain=domain, role="head of sales")
    for person in found["people"]:
        named = {"full_name": person["full_name"], "domain": domain}
        employee = company.named(person["first_name"], person["last_name"])
        reply = await bench.call("zerobounce-find-email", **named)
        assert reply.vendor_result == {"email": employee.email}
        for email, status in ((employee.email, "valid"), (f"x{employee.email}", "invalid")):
            assert (await bench.result("neverbounce-verify-email", email=email))["status"] == status
        job = await bench.result("hunter-enrich-person", linkedin_url=person["linkedin_url"])
        assert job["title"] == person["title"]
        outcome = await bench.outcome("prospeo-find-phone", **named)
        assert outcome == ("passed" if employee.phone else "no_result")


async def test_two_companies_that_fit_equally_are_no_answer(bench_at_fake, fake):
    domains = ("flymercury.com", "mercurybank.de")
    fake.answers((200, {"data": [{"domain": one, "company_name": "Mercury"} for one in domains]}))
    assert await bench_at_fake.outcome("hunter-find-domain", company="Mercury") == "no_result"
    found = await bench_at_fake.result("hunter-find-domain", company="Mercury", country="DE")
    assert found["domain"] == "mercurybank.de"


async def test_apollo_is_paid_to_match_only_people_whose_titles_fit(bench_at_fake, fake):
    people = [{"id": one, "title": one} for one in ("Sales Intern", "VP Sales", "CRO", "SVP Sales")]
    match = {"name": "Mira Holt", "title": "CRO", "organization": {"primary_domain": "globex.com"}}
    fake.answers((200, {"people": people}), (200, {"matches": [match, None]}))
    asked = {"domain": "example.com", "role": "head of sales", "n": 2}
    assert await bench_at_fake.outcome("apollo-find-people", **asked) == "no_result"
    assert fake.received[1].body == {"details": [{"id": "VP Sales"}, {"id": "CRO"}]}


async def test_apollo_is_asked_again_until_the_number_is_ready(bench_at_fake, fake):
    found = (200, TOOL_FORMATS["apollo-find-phone"].found)
    fake.answers(found, (404, {"error_code": "result_pending", "retry_after_seconds": 0}), found)
    assert (await bench_at_fake.result("apollo-find-phone"))["phone"] == PHONE
    assert [request.method for request in fake.received] == ["POST", "GET", "GET"]


async def test_people_data_labs_is_given_a_countrys_name(bench_at_fake, fake):
    fake.answers((200, TOOL_FORMATS["peopledatalabs-find-domain"].found))
    await bench_at_fake.result("peopledatalabs-find-domain", company="Example Works", country="KR")
    assert fake.received[0].query["country"] == "south korea"

import pytest

from arettic.rules import TASK_TYPES, Subject


def subject(task_type, **raw):
    task = TASK_TYPES[task_type]
    return task.subject(task.clean(raw))


@pytest.mark.parametrize(
    ("domain", "region"),
    [
        ("acme.de", "DE"),
        ("acme.co.uk", "GB"),
        ("acme.com.co", "CO"),
        ("пример.рф", "RU"),
        *[(f"acme.{ending}", "GLOBAL") for ending in ("com", "io", "ai", "co", "eu", "test")],
    ],
)
def test_the_region_is_the_domains_country(domain, region):
    assert subject("enrich_company", domain=domain).region == region
    assert subject("verify_email", email=f"ada@{domain}").region == region
    assert subject("extract_url", url=f"{domain}/about").region == region


@pytest.mark.parametrize(
    ("domain", "company"),
    [
        ("eng.acme.co.uk", "acme.co.uk"),
        ("eng.acme.test", "acme.test"),
        ("ada.github.io", "ada.github.io"),
        ("gmail.com", None),
        ("yahoo.co.jp", None),
        ("outlook.acme.com", "acme.com"),
    ],
)
def test_people_count_toward_their_company_but_not_toward_webmail(domain, company):
    assert subject("find_email", full_name="Ada King", domain=domain).company_domain == company
    assert subject("enrich_person", email=f"ada@{domain}").company_domain == company


def test_a_webmail_address_does_not_hide_the_company_beside_it():
    person = subject("enrich_person", email="ada@gmail.com", domain="acme.com")
    assert (person.email, person.company_domain) == ("ada@gmail.com", "acme.com")


def test_only_the_email_tasks_need_a_domain_that_takes_mail():
    needs_mail = [n for n, task in TASK_TYPES.items() if subject(n, **task.example).needs_mail]
    assert needs_mail == ["find_email", "verify_email"]


def test_a_page_is_named_for_the_address_check():
    url = "http://[::1]:8000/"
    assert subject("extract_url", url=url) == Subject(field="url", url=url)

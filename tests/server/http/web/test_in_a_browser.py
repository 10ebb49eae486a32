"""The pages in Chromium: an owner's first day, and how every page looks and reads."""

import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.api_clients import Agent, emails, unique
from tests.support.browser import NARROW, chromium, tab
from tests.support.oauth import Connector
from tests.support.page_checks import faults_of
from tests.support.page_routes import page_addresses, parameters
from tests.support.people import emailed_link, operator_of
from tests.support.receiver import WebhookReceiver
from tests.support.sample_org import furnish
from tests.support.server import Server
from tests.support.stripe import StripeStandIn

pytestmark = pytest.mark.slow

# States of a page that its route alone does not reach.
MORE_PUBLIC_PAGES = ["/docs?q=webhook", "/docs/quickstart", "/nowhere"]


@pytest.fixture(scope="module")
def server(prepared_database):
    with ExitStack() as stack:
        stripe = stack.enter_context(StripeStandIn())
        server = Server(stack, prepared_database("sqlite"), stripe=stripe.settings)
        stripe.webhook_url = f"{server.url}/webhooks/stripe"
        server.receiver = stack.enter_context(WebhookReceiver())
        yield server
        assert server.audit() == []


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def click(page, name, role="button"):
    page.get_by_role(role, name=re.compile(f"^{name}")).first.click()


def test_an_owners_first_day(server, browser):
    email = unique("owner")
    with (
        tab(browser, server) as page,
        tab(browser, server, signed_in_as=operator_of(server).email) as console,
    ):
        main = page.locator("main")
        page.goto("/waitlist")
        page.get_by_label("Email").fill(email)
        click(page, "Join the waitlist")
        expect(main).to_contain_text("You are on the waitlist")
        console.goto("/operator/waitlist")
        console.get_by_role("row", name=email).get_by_role("button", name="Let in").click()

        page.goto(emailed_link(server, email, "/sign-in"))
        page.get_by_label("Email").fill(email)
        click(page, "Email me a link")
        page.goto(emailed_link(server, email, "/sign-in/"))
        click(page, "Sign in")
        page.get_by_label("Name").fill("Acme")
        click(page, "Create org")

        click(page, "Create an agent", "link")
        page.get_by_label("Name").fill("Scout")
        page.get_by_role("radio", name="Live").check()
        page.get_by_label("Approval threshold").fill("0.01")
        click(page, "Create agent")
        assert faults_of(page, "key") == []
        key = page.locator(".snippet pre").first.inner_text()

        click(page, "Try it in the playground", "link")
        page.get_by_role("textbox", name="Email").fill(unique())
        click(page, "Buy")
        assert faults_of(page, "answer") == []
        click(page, "See the receipt", "link")
        receipt = page.url

        agent, inputs = Agent(server.org(), None, key, server.url), emails("ada", "bob")
        approval_id = agent.buy(inputs=inputs)["approval_id"]
        with tab(browser, server, viewport=NARROW) as phone:
            phone.goto(emailed_link(server, email, "/approve/"))
            click(phone, "Approve")
            expect(phone.locator("main")).to_contain_text(f"Approved by {email}")
        bought = agent.buy(inputs=inputs, approval_id=approval_id)
        assert bought["summary"]["passed"] == 2

        page.goto(receipt)
        click(page, "Dispute this result", "link")
        page.get_by_label("Evidence").fill("It bounced.")
        click(page, "Open dispute")
        expect(main).to_contain_text("The dispute is open")
        console.goto("/operator/disputes")
        console.locator("tbody a").first.click()
        click(console, "Uphold and refund")
        expect(console.locator("main")).to_contain_text("went back")
        page.reload()
        expect(main).to_contain_text("It was upheld")

        click(page, "Top-ups", "link")
        click(page, "Pay by card")
        click(page, "Pay$")
        expect(main).to_contain_text("$25.00")
        assert agent.balance()["total"] == 25_000 + 1_000 - 14


def test_a_jobs_page_follows_it_to_its_end(server, browser):
    org, inputs = server.org(), emails("ada", "gate")
    queued = org.agent().buy(inputs=inputs, as_job=True)
    with tab(browser, server, signed_in_as=org.owner) as page:
        page.goto(f"/orgs/{org.id}/jobs/{queued['job_id']}")
        expect(page.locator("main")).to_contain_text("1 of 2")
        server.vendors.open_gate(inputs[1]["email"])
        expect(page.get_by_role("link", name="See the results")).to_be_visible()


def test_on_a_phone_the_menu_is_opened_and_followed_by_keyboard(server, browser):
    org = server.org()
    with tab(browser, server, signed_in_as=org.owner, viewport=NARROW) as page:
        page.goto(f"/orgs/{org.id}/ledger")
        expect(page.get_by_role("link", name="Webhooks")).to_be_hidden()
        page.get_by_role("button", name="Menu").press("Enter")
        expect(page.get_by_role("link", name="Activity")).to_be_in_viewport()
        assert faults_of(page, "menu") == []
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("Overview")


@pytest.fixture(scope="module")
def tours(server):
    """Who visits which addresses. Between them they visit every page route."""
    empty, full = server.org(credits=0), server.org()
    addresses = page_addresses(full, furnish(full, server.receiver))
    Connector(full).connect()
    tours = {
        "public": (None, [*MORE_PUBLIC_PAGES]),
        "empty": (empty.owner, []),
        "full": (full.owner, []),
        "console": (operator_of(server).email, []),
    }
    for route, address in addresses.items():
        is_owners = route.startswith(("/orgs", "/consent"))
        tour = "console" if route.startswith("/operator") else "full" if is_owners else "public"
        tours[tour][1].append(address)
        if is_owners and parameters(route) == {"org_id"}:
            tours["empty"][1].append(route.format(org_id=empty.id))
    return tours


@pytest.mark.parametrize("tour", ["public", "empty", "full", "console"])
def test_every_page_fits_its_window_and_is_accessible(server, browser, tours, tour):
    email, addresses = tours[tour]
    faults = []
    with tab(browser, server, signed_in_as=email) as page:
        for address in addresses:
            assert page.goto(address).ok != (address == "/nowhere"), address
            assert urlsplit(page.url).path == urlsplit(address).path, "it led to another page"
            faults += faults_of(page, tour)
    assert not faults, "\n".join(faults)

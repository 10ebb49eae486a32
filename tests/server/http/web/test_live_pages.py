"""In Chromium: a page that refreshes itself disturbs nothing, and Back sends no form again."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.api_clients import unique
from tests.support.browser import chromium, tab
from tests.support.receiver import WebhookReceiver
from tests.support.server import Server
from tests.support.stripe import StripeStandIn

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(prepared_database):
    with ExitStack() as stack:
        stripe = stack.enter_context(StripeStandIn())
        yield Server(stack, prepared_database("sqlite"), stripe=stripe.settings)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def test_a_refresh_keeps_what_was_typed_opened_and_focused(server, browser):
    org = server.org()
    with tab(browser, server, signed_in_as=org.owner) as page, WebhookReceiver() as receiver:
        org.post("/v1/org/topups", credits=10_000)
        page.goto(f"/orgs/{org.id}/top-ups")
        page.get_by_label("Amount").fill("40")
        page.get_by_role("link", name="Finish paying").focus()
        org.post("/v1/org/topups", credits=15_000)
        expect(page.locator("tbody tr")).to_have_count(2)
        expect(page.get_by_label("Amount")).to_have_value("40")
        expect(page.get_by_role("row", name="$10.00").get_by_role("link")).to_be_focused()

        receiver.status, receiver.headers = 503, {"Retry-After": "3600"}
        org.post("/v1/org/webhooks", url=receiver.url)
        org.agent(threshold=0).buy()
        page.goto(f"/orgs/{org.id}/webhooks")
        delivery = page.get_by_role("row", name="approval.requested")
        expect(delivery).to_contain_text(receiver.url)
        delivery.get_by_text("1 attempt").click()
        receiver.status, receiver.headers = 200, {}
        (failed,) = org.get("/v1/org/deliveries")["deliveries"]
        org.post(f"/v1/org/deliveries/{failed['delivery_id']}/resend")
        expect(delivery).to_contain_text("Delivered")
        expect(delivery.get_by_role("listitem")).to_contain_text(["answered 503", "answered 200"])
        expect(delivery.get_by_role("listitem")).to_have_count(2)
        expect(delivery.get_by_text("2 attempts")).to_be_focused()


def test_back_shows_the_page_again_and_sends_no_form(server, browser):
    org = server.org()
    agent = org.agent()
    with tab(browser, server, signed_in_as=org.owner) as page:
        page.goto(f"/orgs/{org.id}/playground")
        page.get_by_role("textbox", name="Email").fill(unique())
        page.get_by_role("button", name="Buy").click()
        page.get_by_role("link", name="See the receipt").click()
        expect(page.get_by_role("link", name="Download signed receipt")).to_be_visible()
        spent = agent.balance()["spent"]
        page.go_back()
        expect(page.locator("#answer")).to_contain_text('"status": "valid"')
        assert agent.balance()["spent"] == spent > 0

        page.goto(f"/orgs/{org.id}/webhooks")
        page.get_by_label("Send balance.low").fill("lots")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("alert")).to_be_visible()
        page.get_by_role("link", name="Ledger").click()
        expect(page.get_by_role("heading", name="Ledger")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("heading", name="Webhooks")).to_be_visible()

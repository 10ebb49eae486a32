"""What an owner does from the dashboard, and sees there."""

import csv
import io
import re

import pytest

from tests.support.api_clients import Agent, credits, emails, http_client, unique
from tests.support.audit_log import actions
from tests.support.concurrency import calls_about
from tests.support.pages import broken_links, follow, html, press, rows, text
from tests.support.people import member_of, operator_of, owner_of
from tests.support.receiver import WebhookReceiver
from tests.support.sample_org import furnish
from tests.support.waiting import wait_until

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def owner(org):
    return owner_of(org)


@pytest.fixture
def page(org, owner):
    """`page("agents")` opens that page of the org, as its owner."""
    return lambda path="", **query: owner.get(f"/orgs/{org.id}/{path}".rstrip("/"), **query)


def shown_agent(org, response):
    return Agent(org, None, re.search(r"sk_\w+", text(response))[0], org.server.url)


def test_an_agent_is_made_limited_given_a_new_key_and_stopped(org, owner, page):
    made = press(owner, page("agents/new"), "Create agent", name="Scout", mode="live")
    first = shown_agent(org, made)
    details = follow(owner, made, "Done")
    assert first.key not in details.text
    assert first.buy()["status"] == "passed"

    press(owner, details, "Save", budget="0.010", threshold="never")
    assert first.buy()["reason"] == "over_budget"

    second = shown_agent(org, press(owner, details, "Replace key"))
    assert second.balance()["spent"] == 7
    press(owner, details, "Revoke")
    for agent in (first, second):
        wait_until(lambda agent=agent: agent.http.get("/v1/balance").status_code == 401)
    changes = ["agent.created", "agent.updated", "agent.key_rotated", "agent.revoked"]
    assert actions(org) == [*changes, "approval.rejected"]


@pytest.mark.parametrize("typed", ["1250.5", "$1,250.50", " 1250.500 USD", "1250.50\u00a0$"])
def test_dollars_are_read_as_people_type_them(org, owner, page, agent, typed):
    press(owner, page(f"agents/{agent.id}"), "Save", budget=typed)
    assert credits(org.get(f"/v1/org/agents/{agent.id}")["budget"]) == 1_250_500


@pytest.mark.parametrize("typed", ["1,50", "-5", "0.0001", "1e3", "", "9" * 18])
def test_a_doubtful_amount_is_refused_and_the_form_kept(org, owner, page, agent, typed):
    refused = press(owner, page(f"agents/{agent.id}"), "Save", name="Renamed", budget=typed)
    assert (refused.status_code, "Budget must be" in text(refused)) == (400, True)
    assert 'value="Renamed"' in refused.text
    assert actions(org) == []


@pytest.mark.both_databases
def test_the_overview_adds_up_what_was_and_was_not_charged(org, page):
    org.agent(name="Scout").buy(inputs=emails("ada", "bob", "unknown"))
    org.agent(name="Clerk").buy("zerobounce-verify-email")
    overview = page()
    assert "Balance $100.98" in text(overview)
    assert "Charged, 30 days $0.02 For 3 results" in text(overview)
    assert "Not charged, 30 days $0.007 1 failed attempt" in text(overview)
    assert rows(overview)[:4] == [
        ["Scout", "$0.007", "$0.014"],
        ["Clerk", "$0.00", "$0.006"],
        ["hunter-verify-email", "$0.007", "$0.014"],
        ["zerobounce-verify-email", "$0.00", "$0.006"],
    ]


def test_the_playground_quotes_then_buys_once_however_often_its_form_is_sent(owner, page, agent):
    form, typed = page("playground"), {"email": unique(), "tool_id": "hunter-verify-email"}
    assert "At most $0.007" in text(press(owner, form, "Get a quote", **typed))
    assert agent.balance()["spent"] == 0

    bought, again = (press(owner, form, "Buy", **typed) for _ in range(2))
    assert ("Charged $0.007" in text(bought), "sent before" in text(again)) == (True, True)
    assert agent.balance()["spent"] == 7
    assert typed["email"] in text(follow(owner, bought, "See the receipt"))


def test_the_playground_keeps_to_the_agents_limits(org, owner, page):
    agent = org.agent(threshold=0)
    request = press(owner, page("playground"), "Buy", email=unique())
    assert (agent.balance()["spent"], "It needs an approval" in text(request)) == (0, True)
    press(owner, follow(owner, request, "Review it in a new tab"), "Approve")
    assert "Charged $" in text(press(owner, request, "Use the approval"))


def test_a_receipt_shows_every_attempt_and_can_be_disputed_once(org, owner, page, agent):
    withheld = {"email": unique("unknown")}
    bought = agent.buy(inputs=[*emails("hunter-unknown"), withheld], fallback=True)
    receipt = page(f"receipts/{bought['receipt_id']}")
    assert rows(receipt)[:2] == [
        [
            "hunter-verify-email",
            "Failed The mail server would not say whether the address exists. status:unknown",
            "$0.00",
        ],
        ["zerobounce-verify-email", "Passed", "$0.006"],
    ]
    assert text(receipt).count("Dispute this result") == 1

    form = follow(owner, receipt, "Dispute this result")
    assert "The dispute is open" in text(press(owner, form, "Open dispute", reason="bounced"))
    assert press(owner, form, "Open dispute").status_code == 409
    assert [one["reason"] for one in org.get("/v1/org/disputes")["disputes"]] == ["bounced"]
    signed = follow(owner, receipt, "Download signed receipt")
    assert signed.json() == agent.receipt(bought)


@pytest.mark.both_databases
def test_receipts_are_searched_and_exported_as_text(org, owner, page):
    agent = org.agent(name="=HYPERLINK(1)")
    agent.buy(idempotency_key="+wanted")
    agent.buy(input={"email": unique("unknown")})
    found = press(owner, page("receipts"), "Search", search=" +wanted ")
    assert [row[3] for row in rows(found)] == ["Passed"]
    assert [row[3] for row in rows(page("receipts", outcome="released"))] == ["Failed"]

    exported = follow(owner, found, "Export CSV").content.decode("utf-8-sig")
    _header, cells = csv.reader(io.StringIO(exported))
    assert "'+wanted" in cells
    assert [cell for cell in cells if cell.startswith(("=", "+"))] == []


def test_a_job_is_followed_and_cancelled(server, owner, page, agent):
    inputs = emails(*["gate"] * 10)
    addresses = [one["email"] for one in inputs]
    queued = agent.buy(inputs=inputs, as_job=True)
    wait_until(lambda: len(calls_about(server, *addresses)) == 8)
    running = page(f"jobs/{queued['job_id']}")
    assert ("0 of 10" in text(running), "data-live" in running.text) == (True, True)

    press(owner, running, "Cancel job")
    for address in addresses:
        server.vendors.open_gate(address)
    agent.wait_for_job(queued)
    ended = owner.get(running.url)
    assert "Passed 8 Failed 0 Cancelled 2 After 8 ran Charged $0.056" in text(ended)
    assert "data-live" not in ended.text


def test_an_org_key_is_shown_once_and_revoked(server, owner, page):
    made = press(owner, page("keys"), "Create key", name="Billing")
    key = re.search(r"ok_\w+", text(made))[0]
    software = server.closing(http_client(server.url, key))
    assert software.get("/v1/org/balance").is_success
    assert key not in page("keys").text
    press(owner, page("keys"), "Revoke")
    wait_until(lambda: software.get("/v1/org/balance").status_code == 401)


def test_a_webhook_is_added_and_its_delivery_resent(org, owner, page):
    with WebhookReceiver() as receiver:
        added = press(owner, page("webhooks"), "Add endpoint", url=receiver.url)
        secret = re.search(r"whsec_\S+", text(added))[0]
        org.agent(threshold=0).buy()
        wait_until(lambda: "Delivered" in text(page("webhooks")))
        press(owner, page("webhooks"), "Resend")
        wait_until(lambda: len(receiver.requests) == 2)
    assert {one.verified(secret)["type"] for one in receiver.requests} == {"approval.requested"}
    assert secret not in page("webhooks").text
    assert "/events" not in member_of(org).get(added.url).text


@pytest.mark.both_databases
def test_roles_change_at_once_and_an_org_keeps_an_owner(org, owner, page):
    member, home = member_of(org), f"/orgs/{org.id}"
    promoted = press(owner, page("members"), "Make owner")
    assert member.get(f"{home}/agents/new").status_code == 200

    press(owner, follow(owner, promoted, "Leave"), "Leave")
    assert owner.get(home).status_code == 404
    own = follow(member, member.get(f"{home}/members"), "Leave")
    assert "You are the only owner" in text(own)
    assert member.post(f"{own.url}/remove").status_code == 403
    assert member.get(f"{home}/agents/new").status_code == 200


def test_without_stripe_the_page_says_to_ask_the_operator(page):
    assert "Ask the operator for credits" in text(page("top-ups"))


def test_a_member_is_offered_no_change(server, org):
    with WebhookReceiver() as receiver:
        furnish(org, receiver)
    member, forms = member_of(org), set()

    def note_buttons(response):
        sent = html(response).xpath("//form[@method='post'][.//button]")
        forms.update(form.action for form in sent)

    assert broken_links(member, f"/orgs/{org.id}", within="/orgs/", see=note_buttons) == []
    own = follow(member, member.get(f"/orgs/{org.id}/members"), "Leave")
    assert forms == {f"{server.url}/sign-out", f"{own.url}/remove"}


@pytest.mark.both_databases
def test_every_page_opens_under_a_strict_policy_and_keeps_text_as_text(server):
    name = "<xss onload='x'>\"{{7*7}}"
    org, pages = server.org(name=name), []
    with WebhookReceiver() as receiver:
        ids = furnish(org, receiver, name=name)
    operator = operator_of(server)
    assert broken_links(owner_of(org), "/", within="/orgs/", see=pages.append) == []
    for path in ("orgs/{org_id}", "disputes/{dispute_id}", "disputes", "audit-log"):
        pages.append(operator.get(f"/operator/{path.format(**ids)}"))

    assert sum(name in text(one) for one in pages) > 10
    for one in pages:
        assert html(one).xpath("//xss | //*[@onload] | //*[@style] | //script[not(@src)]") == []
        assert "default-src 'self'" in one.headers["Content-Security-Policy"]

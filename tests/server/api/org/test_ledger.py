"""The balance, the ledger, usage and statements, over four months of one org's life."""

from collections import Counter
from contextlib import ExitStack
from decimal import Decimal

import pytest

from arettic.server.ledger.funding import grant_credits
from tests.support.api_clients import credits, emails
from tests.support.concurrency import held_at_the_vendor
from tests.support.people import operator_of
from tests.support.reading import download, every, problem
from tests.support.server import Server
from tests.support.stripe import StripeStandIn

pytestmark = pytest.mark.slow

MONTHS = ["2030-11", "2030-12", "2031-01", "2031-02", "2031-03"]


@pytest.fixture(scope="module")
def org(prepared_database, engine):
    with ExitStack() as stack:
        stripe = stack.enter_context(StripeStandIn())
        server = Server(stack, prepared_database(engine), stripe=stripe.settings)
        stripe.webhook_url = f"{server.url}/webhooks/stripe"
        yield live_through_four_months(server, stripe)
        assert server.audit() == []


def live_through_four_months(server, stripe):
    server.clock.stop_at("2030-12-30T12:00:00Z")
    org = server.org(credits=500)
    scout, clerk = org.agent(name="Scout"), org.agent(name="Clerk")
    checkout = stripe.checkout_at(org.post("/v1/org/topups", credits=2000)["checkout_url"])
    stripe.send(checkout.completed())
    disputed = scout.buy(inputs=emails("ada", "ada", "unknown"))
    clerk.buy("exa-web-search", input={"query": "partial"})
    server.org(name="Neighbour").agent().buy()

    server.clock.stop_at("2030-12-31T23:59:59.999Z")
    (slow,) = emails("gate")
    with held_at_the_vendor(server, slow["email"], lambda: scout.buy(input=slow)):
        server.clock.stop_at("2031-01-01T00:00:00Z")

    dispute = org.post("/v1/org/disputes", receipt_id=disputed["receipt_id"], reason="bounced")
    operator_of(server).post(f"/operator/disputes/{dispute['dispute_id']}", decision="uphold")
    stripe.send(checkout.refunded(50))

    server.clock.stop_at("2031-03-10T08:00:00Z")
    for status in ("needs_response", "won"):
        stripe.send(checkout.dispute("updated", status))
    # With these, a statement is longer than the piece of it that is read at a time.
    with server.store.transaction() as tx:
        for _ in range(1000):
            grant_credits(tx, org_id=org.id, credits=1, actor="test")
    return org


def statement(org, month):
    return download(org, f"/v1/org/statements/{month}")


def test_the_balance_is_what_the_ledger_adds_up_to(org):
    entries, accounts = every(org, "/v1/org/ledger", "entries", limit=200), Counter()
    for entry in reversed(entries):
        accounts[entry["source"]] -= credits(entry["amount"])
        accounts[entry["target"]] += credits(entry["amount"])
        assert credits(entry["target_balance"]) == accounts[entry["target"]]

    assert [entry["number"] for entry in entries] == list(range(len(entries), 0, -1))
    balance = org.get("/v1/org/balance")
    assert {name: credits(balance[name]) for name in ("trial", "paid", "held")} == {
        name: accounts[name] for name in ("trial", "paid", "held")
    }
    assert (credits(balance["total"]), balance["org_id"]) == (3982, org.id)


def test_each_statement_adds_up_and_opens_where_the_last_one_closed(org):
    closed_at, closings = "0", []
    for month in MONTHS:
        opening, *rows, closing = statement(org, month)
        assert (opening["kind"], opening["balance"]) == ("opening_balance", closed_at)
        running = int(closed_at)
        for row in rows:
            running += int(row["change"])
            assert (int(row["balance"]), row["time"][:7]) == (running, month)
            assert Decimal(row["change_usd"]) * 1000 == int(row["change"])
        assert (closing["kind"], int(closing["balance"])) == ("closing_balance", running)
        assert Decimal(closing["balance_usd"]) * 1000 == running
        closed_at = closing["balance"]
        closings.append(running)
    assert closings == [0, 3482, 2982, 2982, 3982]


def test_the_statements_have_every_ledger_entry_once(org):
    stated = [
        (int(row["entry"]), row["time"], row["kind"], row["credits"], row["reference"] or None)
        for month in MONTHS
        for row in statement(org, month)[1:-1]
    ]
    assert stated == [
        (one["number"], one["created_at"], one["kind"], one["amount"]["credits"], one["reference"])
        for one in reversed(every(org, "/v1/org/ledger", "entries", limit=200))
    ]


def test_a_hold_over_the_months_end_is_charged_in_the_month_of_its_capture(org):
    *_, hold, closing = statement(org, "2030-12")
    opening, capture, *_ = statement(org, "2031-01")
    assert (hold["kind"], hold["change"], closing["held"], opening["held"]) == (
        "hold",
        "0",
        "7",
        "7",
    )
    assert [capture[name] for name in ("kind", "change", "agent", "tool_id", "held")] == [
        *("capture", "-7", "Scout", "hunter-verify-email", "0")
    ]


def test_a_month_that_is_misspelt_or_has_not_begun_is_refused(org):
    for month in ("2031-04", "2031-13", "2031-3", "march", "0000-01"):
        assert problem(org.http.get(f"/v1/org/statements/{month}")).startswith("month:")


def test_usage_splits_the_same_spend_by_day_agent_and_tool(org):
    usage = org.get("/v1/org/usage", since="2030-12-29", until="2031-01-01")

    def charged(rows, name):
        return [(row[name], credits(row["charged"])) for row in rows]

    total = usage["total"]
    assert (credits(total["charged"]), credits(total["refunded"])) == (25, 13)
    assert (total["charged_attempts"], total["failed_attempts"]) == (4, 1)
    assert charged(usage["agents"], "name") == [("Scout", 21), ("Clerk", 4)]
    assert charged(usage["tools"], "tool_id") == [
        ("hunter-verify-email", 21),
        ("exa-web-search", 4),
    ]
    assert [amount for _, amount in charged(usage["days"], "day")] == [0, 18, 0, 7]
    for day in usage["days"]:
        for split in (day["by_agent"], day["by_tool"]):
            assert sum(map(credits, split.values())) == credits(day["charged"])


def test_usage_covers_the_last_30_days_and_at_most_366(org):
    usage = org.get("/v1/org/usage")
    assert (usage["since"], usage["until"], len(usage["days"])) == ("2031-02-09", "2031-03-10", 30)
    assert len(org.get("/v1/org/usage", since="2030-03-10")["days"]) == 366
    for query in ({"since": "2030-03-09"}, {"since": "2031-03-11"}, {"until": "0001-01-01"}):
        assert "366 days" in problem(org.http.get("/v1/org/usage", params=query))
    assert len(org.get("/v1/org/usage", until="9999-12-31")["days"]) == 30


def test_a_range_of_days_includes_both_of_its_ends(org):
    def count(**days):
        return len(every(org, "/v1/org/receipts", "receipts", **days))

    assert count(since="2030-12-30", until="2030-12-30") == 2
    assert (count(until="2030-12-29"), count(since="2031-01-02")) == (0, 0)
    assert count(since="0001-01-01", until="9999-12-31") == 3

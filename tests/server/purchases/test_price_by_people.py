"""A vendor that bills `find_people` by the person is not sold at one price whatever `n` is."""

import json
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.api_clients import credits, error_code
from tests.support.server import Server
from tests.support.sheets import new_domain, run_sheet

BY_THE_PERSON, BY_THE_SEARCH = "peopledatalabs-find-people", "hunter-find-people"
NAMES = (
    "Ada Byron",
    "Grace Hopper",
    "Alan Turing",
    "Edsger Dijkstra",
    "Donald Knuth",
    "Niklaus Wirth",
)


class SixPeople(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        people = [{"full_name": name, "job_title": "Head of Sales"} for name in NAMES]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"status": 200, "data": people}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def org(prepared_database):
    with ExitStack() as stack:
        vendor = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), SixPeople))
        threading.Thread(target=vendor.serve_forever, args=[0.01], daemon=True).start()
        stack.callback(vendor.shutdown)
        url = f"http://127.0.0.1:{vendor.server_port}"
        account = {"api_key": "key", "base_url": url, "requests_per_second": 0}
        providers = dict.fromkeys(("peopledatalabs", "hunter"), account)
        server = Server(stack, prepared_database("sqlite"), providers=providers)
        yield server.org()
        assert server.audit() == []


def wanted(n):
    return {"domain": new_domain(), "role": "head of sales", "n": n}


@pytest.mark.parametrize(
    ("tool_id", "n", "price"),
    [(BY_THE_PERSON, 1, 1260), (BY_THE_PERSON, 10, 4200), (BY_THE_SEARCH, 10, 37)],
)
def test_the_price_grows_past_the_people_that_it_covers(org, tool_id, n, price):
    assert credits(org.agent().buy(tool_id, input=wanted(n), dry_run=True)["max_charge"]) == price


def test_the_cap_applies_to_that_price_and_each_person_found_costs_the_same(org):
    agent = org.agent(threshold="never")
    refused = agent.execute(BY_THE_PERSON, input=wanted(10), max_price=4199)
    assert error_code(refused) == "price_above_max"
    assert credits(agent.buy(BY_THE_PERSON, input=wanted(10))["charged"]) == 6 * 420


@pytest.mark.parametrize("by_task", [True, False])
def test_a_sheet_quotes_that_price_and_ends_within_it(org, by_task):
    agent = org.agent_with_policy(allowed_tools=[BY_THE_PERSON], threshold="never")
    if by_task:
        request = {"rows": [wanted(6)], "task_type": "find_people", "columns": {"n": "n"}}
    else:
        people = {"role": "head of sales", "n": 6}
        request = {"rows": [{"Website": new_domain()}], "people": people}
    assert run_sheet(agent, **request).charged == 6 * 420

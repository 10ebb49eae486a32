"""A shared server on which tools are scored, paused and repriced. Each test finds it unused."""

import csv
from itertools import count

import pytest

from arettic.server.catalog import tables as catalog
from arettic.server.catalog.snapshot import Catalog
from arettic.server.scoring import rollups
from arettic.server.scoring import tables as scoring
from arettic.server.scoring.lock import take_lock
from arettic.server.services import Services
from arettic.server.tool_health import pauses, per_call
from tests.support.waiting import wait_until

# No test buys this tool. Once a new price of it shows, so does all that was written before.
MARKER = "serper-web-search"
MARKS = count(1000)


class Operator:
    """Each of these returns once the server sells by what it did."""

    def __init__(self, server, folder):
        self.server, self._folder = server, folder
        self._specs = Services(server.store).providers.specs

    def tool(self, *arguments):
        report = self.server.admin("tool", *arguments)
        self.wait_for_catalog()
        return report

    def file(self, *rows):
        path = self._folder / "cases.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return path

    def verifier_cases(self, *triggers, domain="acme.test"):
        """Rows for addresses that are all known to be valid."""
        return [(f"{trigger}.{at}@{domain}", "valid") for at, trigger in enumerate(triggers)]

    def benchmark(self, cases, *options):
        """Benchmarks verifiers."""
        path = self.file(("email", "expected_status"), *cases)
        report = self.server.admin("benchmark", path, "--task", "verify_email", "-y", *options)
        self.wait_for_catalog()
        return report

    def catch_up(self, tool_id):
        """Does the server's next round of bookkeeping, for a test to see it change nothing."""
        with self.server.store.transaction() as tx:
            _count_every_call(tx)
            tool = Catalog(tx, self._specs).get(tool_id)
            pauses.pause_if_due(tx, tool)
            per_call.decide(tx, tool)
        self.wait_for_catalog()

    def wait_for_catalog(self):
        mark = self.server.admin("tool", "price", MARKER, next(MARKS))["price_per_success"]
        wait_until(lambda: self.shown(MARKER)["tool"]["price_per_success"] == mark)

    def shown(self, tool_id):
        return self.server.http.get(f"/v1/tools/{tool_id}").json()

    def forget_everything(self):
        forget_tools(self.server)
        self.wait_for_catalog()


def forget_tools(server):
    """Deletes what the server has been told and has learned about its tools, but for the mocks."""
    specs = Services(server.store).providers.specs
    real = [spec.id for spec in specs.values() if not spec.is_mock]
    with server.store.transaction() as tx:
        _count_every_call(tx)
        for records in (
            *(catalog.tool_states, catalog.org_pauses, catalog.per_call_pricing, catalog.scores),
            *(scoring.daily_calls, scoring.recent_calls, scoring.earnings),
            scoring.benchmark_stats,
        ):
            tx.execute(records.table.delete().where(records.c.tool_id.in_(real)))


def _count_every_call(tx):
    take_lock(tx)
    while rollups.has_uncounted(tx):
        rollups.count_calls(tx)


@pytest.fixture
def operator(shared_servers, engine, tmp_path):
    operator = Operator(shared_servers(engine, "scoring"), tmp_path)
    yield operator
    operator.forget_everything()
    operator.server.end_test()


@pytest.fixture
def own_operator(own_server, engine, tmp_path):
    """For a test that moves the clock, or needs other settings."""
    return lambda **settings: Operator(own_server(engine, **settings), tmp_path)

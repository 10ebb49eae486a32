"""Real server processes on a real database, with vendors, DNS and mail simulated on loopback.

`server` is shared, so a test makes its own org there and changes nothing that is global. A test
that pauses a tool, moves the clock or kills a node asks `own_server()` for one. When a test ends,
the orgs that it touched are audited, and each server is audited in full before it stops.
"""

import json
import os
import uuid
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from sqlalchemy import select

from arettic.sandbox.dns import SandboxDns
from arettic.sandbox.server import environment
from arettic.sandbox.vendors import SandboxVendors
from arettic.server.accounts.keys import issue_org_key
from arettic.server.accounts.people import set_operator
from arettic.server.admin.onboarding import NewOrg, create_org
from arettic.server.audit import find_problems, incremental, invariants
from arettic.server.ledger.tables import wallets
from arettic.server.settings import Settings
from arettic.server.store import Store
from tests.support.api_clients import Org, http_client
from tests.support.clock import MovableClock
from tests.support.invoke import invoke
from tests.support.mail import MailSink
from tests.support.node import Node, launch_forked
from tests.support.waiting import servers_in_use

_running = set()


class Server:
    def __init__(self, stack, database, *, workers=1, launch=launch_forked, **overrides):
        self._stack, self._launch = stack, launch
        self.vendors = stack.enter_context(SandboxVendors())
        self.dns = stack.enter_context(SandboxDns())
        self.mail = stack.enter_context(MailSink())
        self.data_dir = Path(database["data_dir"])
        self.clock = MovableClock(self.data_dir / "clock")
        limits = {"requests_per_minute": 1_000_000} | overrides.pop("limits", {})
        settings = {
            **database,
            "providers": self.vendors.settings(),
            "dns_server": self.dns.address,
            "private_networks": "127.0.0.1/32",
            "smtp_url": self.mail.url,
            "limits": limits,
            **overrides,
        }
        # The variables that the server runs with, for commands that a test starts beside it.
        self.env = os.environ | environment(settings)
        self.nodes = []
        # The addresses of the operators that tests have signed in as.
        self.operators = []
        self._audited = set()
        self._is_suspended = False
        _running.add(self)
        stack.callback(_running.discard, self)
        stack.callback(servers_in_use.discard, self)
        self.use()
        self.node = self.add_node(workers=workers)
        self.url = self.node.url
        self.env |= {"ARETTIC_PUBLIC_URL": settings.get("public_url", self.url)}
        self.settings = Settings.model_validate({"public_url": self.url} | settings)
        # For setting up what no route sets up, and for looking at what no route shows.
        self.store = self.open_store()
        self.http = self.closing(http_client(self.url))

    def open_store(self):
        return self.closing(Store(self.settings, self.clock))

    def closing(self, thing):
        return self._stack.enter_context(closing(thing))

    def add_node(self, *, workers=1):
        log_path = self.data_dir / f"node-{len(self.nodes)}.log"
        node = Node(
            self.env, clock=self.clock, log_path=log_path, workers=workers, launch=self._launch
        )
        self.nodes.append(node)
        self._stack.callback(node.kill)
        return node.start()

    def use(self):
        """A fixture that keeps a server from one module to the next hands it out through this."""
        servers_in_use.add(self)
        if self._is_suspended:
            self._is_suspended = False
            for node in self.nodes:
                node.wake()
        return self

    def suspend(self):
        self._is_suspended = True
        for node in self.nodes:
            node.stall()

    def sweep_now(self):
        for node in self.nodes:
            node.sweep_now()

    def org(self, *, credits=100_000, name="Acme", plan="payg"):
        """An org with its 1,000 trial credits. With `credits=0` it has never topped up."""
        self.use()
        owner = f"owner.{uuid.uuid4().hex[:10]}@acme.test"
        with self.store.transaction() as tx:
            created = create_org(tx, NewOrg(name=name, owner=owner, plan=plan), actor="test")
            _, key = issue_org_key(tx, org_id=created.id, name="Tests", actor="test")
        org = Org(self, created.id, key, owner)
        if credits:
            org.credit(credits)
        return org

    def cli(self, *arguments, env=None, input=None):
        """Runs a command here, on real time. A change to a tool shows at the next sweep."""
        return invoke(*arguments, env=self.env | (env or {}), input=input)

    def admin(self, *arguments):
        result = self.cli("admin", *arguments, "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    def audit(self):
        with self.store.snapshot() as tx:
            return find_problems(tx)

    def audit_changes(self):
        """Audits the orgs whose ledger has grown since the last call, and everyone's totals."""
        with self.store.snapshot() as tx:
            ledgers = set(tx.execute(select(wallets.c.org_id, wallets.c.transfer_count)))
            changed = [org_id for org_id, _ in ledgers - self._audited]
            self._audited = ledgers
            problems = invariants.breaches(tx, invariants.OF_TOTALS)
            for org_id in changed:
                problems += incremental.take_step(tx, [org_id]).problems
            return problems

    def end_test(self):
        """Leaves a shared server for the next test. Each operator left would get all its alerts."""
        while self.operators:
            with self.store.transaction() as tx:
                set_operator(tx, email=self.operators.pop(), is_operator=False, actor="test")
        assert self.audit_changes() == []


def pytest_itemcollected(item):
    if "own_server" in item.fixturenames:
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def _forget_servers_in_use():
    yield
    servers_in_use.clear()


@pytest.fixture(autouse=True, scope="module")
def _suspend_kept_servers():
    """An idle server's sweeps take 3% of a core, and each pytest process keeps a dozen servers."""
    yield
    for server in _running:
        server.suspend()


@pytest.fixture(scope="session")
def shared_servers(prepared_database):
    """One for each database and use, started when it is first needed, and kept."""
    started = {}
    with ExitStack() as stack:

        def on(engine, use="shared"):
            if (engine, use) not in started:
                started[engine, use] = Server(stack, prepared_database(engine))
            return started[engine, use].use()

        yield on
        assert {name: found for name, one in started.items() if (found := one.audit())} == {}


@pytest.fixture
def server_group():
    """Which tests share `server`. Those that read a whole database name a group of their own."""
    return "shared"


@pytest.fixture
def server(shared_servers, engine, server_group):
    server = shared_servers(engine, server_group)
    yield server
    server.end_test()


@pytest.fixture
def sqlite_server(shared_servers, server_group):
    """For a test of a client or a page, to which the database makes no difference."""
    server = shared_servers("sqlite", server_group)
    yield server
    server.end_test()


@pytest.fixture
def own_server(prepared_database):
    """`own_server(engine, **settings)`. The engine is SQLite unless the test names one."""
    started = []
    with ExitStack() as stack:

        def start(engine="sqlite", *, database=None, **settings):
            started.append(Server(stack, database or prepared_database(engine), **settings))
            return started[-1]

        yield start
        for one in started:
            assert one.audit() == []


@pytest.fixture
def org(server):
    return server.org()


@pytest.fixture
def agent(org):
    return org.agent()

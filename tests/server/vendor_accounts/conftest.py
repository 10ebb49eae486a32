"""One server for each database, whose vendors are off until a test stores a key."""

import uuid
from contextlib import ExitStack, closing

import pytest

from arettic.sandbox.vendors import SandboxVendors
from arettic.server.catalog.tables import org_pauses, tool_states
from arettic.server.outbox.tables import emails
from arettic.server.scoring.tables import earnings
from arettic.server.vendor_accounts.tables import stored_keys, vendor_calls
from tests.server.vendor_accounts.gateway import Gateway
from tests.support.people import operator_of
from tests.support.server import Server
from tests.support.waiting import wait_until

KEY_IN_SETTINGS = "prospeo-key-in-the-settings"
MARKER = "serper-web-search"


def new_key():
    return f"vendor-key-{uuid.uuid4().hex}"


class Site:
    """The server as its operator uses it. Each change returns once every node sells by it."""

    def __init__(self, server, gateway, vendors):
        self.server, self.gateway, self.vendors = server, gateway, vendors
        self._marks = iter(range(1000, 1_000_000))

    def set_key(self, vendor, key=None):
        key = key or new_key()
        result = self.server.cli("admin", "vendor", "key", vendor, input=f"{key}\n")
        assert result.exit_code == 0, result.output
        self.catch_up()
        return key

    def listed(self, vendor):
        vendors = self.server.admin("vendor", "list")["vendors"]
        return next(one for one in vendors if one["vendor"] == vendor)

    def subjects_mailed(self, address):
        """Once all the mail that is on its way has been sent."""

        def is_all_sent():
            with self.server.store.snapshot() as tx:
                return emails.first(tx) is None

        wait_until(is_all_sent)
        return [message["Subject"] for message in self.server.mail.to(address)]

    def catch_up(self):
        mark = self.server.admin("tool", "price", MARKER, next(self._marks))["price_per_success"]
        for node in self.server.nodes:
            wait_until(lambda node=node: self._marked_price(node) == mark)

    def _marked_price(self, node):
        shown = self.server.http.get(f"{node.url}/v1/tools/{MARKER}").json()
        return shown["tool"]["price_per_success"]

    def reset(self):
        self.catch_up()
        with self.server.store.transaction() as tx:
            for records in (stored_keys, vendor_calls, tool_states, org_pauses, earnings):
                tx.execute(records.table.delete())
        self.catch_up()


@pytest.fixture(scope="package")
def sites(prepared_database):
    started = {}
    with ExitStack() as stack:

        def on(engine):
            if engine not in started:
                vendors = stack.enter_context(SandboxVendors())
                gateway = stack.enter_context(closing(Gateway(vendors.url)))
                off = {"base_url": gateway.url, "requests_per_second": 0}
                providers = dict.fromkeys(("hunter", "zerobounce", "neverbounce", "exa"), off)
                providers["prospeo"] = off | {"api_key": KEY_IN_SETTINGS}
                server = Server(
                    stack, prepared_database(engine), providers=providers, log_level="debug"
                )
                started[engine] = Site(server, gateway, vendors)
            return started[engine]

        yield on
        assert [site.server.audit() for site in started.values()] == [[]] * len(started)


@pytest.fixture
def site(sites, engine):
    site = sites(engine)
    site.server.use()
    site.reset()
    yield site
    site.server.end_test()


@pytest.fixture
def org(site):
    return site.server.org()


@pytest.fixture
def operator(site):
    return operator_of(site.server)

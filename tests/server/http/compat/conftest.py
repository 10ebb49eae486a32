from contextlib import ExitStack

import pytest

from arettic.sandbox.vendors import SandboxVendors
from tests.server.http.compat.tavily_stand_in import tavily_stand_in
from tests.support.server import Server

NO_READER = {"extract_url": False}


@pytest.fixture(autouse=True)
def _no_tracing(monkeypatch):
    """With a developer's own settings, LangChain would send every call to its service."""
    for prefix in ("LANGSMITH", "LANGCHAIN"):
        monkeypatch.setenv(f"{prefix}_TRACING", "false")
        monkeypatch.setenv(f"{prefix}_TRACING_V2", "false")


@pytest.fixture(scope="session")
def tavily_settings():
    with tavily_stand_in() as url:
        yield {"api_key": "a-key", "base_url": url, "requests_per_second": 0}


@pytest.fixture(scope="session")
def one_vendor_servers(prepared_database, tavily_settings):
    """By vendor, a server that has no other tool on, not even the built-in reader."""
    started = {}
    with ExitStack() as stack:
        vendors = stack.enter_context(SandboxVendors())
        settings = {"exa": vendors.settings()["exa"], "tavily": tavily_settings}

        def with_only(vendor, engine="sqlite"):
            if (vendor, engine) not in started:
                providers = {vendor: settings[vendor]}
                server = Server(
                    stack, prepared_database(engine), providers=providers, builtin=NO_READER
                )
                server.vendors = vendors
                started[vendor, engine] = server
            return started[vendor, engine].use()

        yield with_only
        assert [problem for server in started.values() for problem in server.audit()] == []


@pytest.fixture
def on_exa(one_vendor_servers):
    """An agent whose searches cost 10 credits, and whose pages cost 2."""
    return one_vendor_servers("exa").org().agent()


@pytest.fixture
def on_tavily(one_vendor_servers):
    """An agent whose searches cost 12 credits, and whose pages cost 3."""
    return one_vendor_servers("tavily").org().agent()

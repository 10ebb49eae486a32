from functools import partial

import pytest

from arettic.rules import TASK_TYPES
from arettic.server.net import Network
from arettic.server.providers.account import Account, Limits
from arettic.server.providers.builtin import builtin_tools
from arettic.server.providers.caller import Caller
from arettic.server.providers.context import CallContext
from arettic.server.settings import Settings
from tests.server.net.sites import ALLOWED, dns, private_site, site
from tests.server.providers.builtin.mail_host import mail_host_at

__all__ = ["dns", "private_site", "site"]


class Tools:
    """The built-in tools, between the cleaning and the pass rule that a purchase puts them in."""

    def __init__(self, settings):
        self.network = Network(settings)
        self._caller = Caller(settings.limits.call_timeout_seconds)
        self.runs = {
            tool.spec.task_type: partial(self.run, tool)
            for tool in builtin_tools(settings, self.network)
        }

    async def run(self, tool, input, org_id="org"):
        reply = await self._caller.call(tool, Account("", Limits()), input, CallContext(org_id))
        assert reply.problem is None
        return reply.vendor_result

    async def verdict(self, task_type, **raw):
        task = TASK_TYPES[task_type]
        input = task.clean(raw)
        return task.check(input, await self.runs[task_type](input))

    async def status(self, email):
        return (await self.runs["verify_email"]({"email": email}))["status"]


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def one_event_loop():
    """Parser processes belong to an event loop, and take a second to start."""


@pytest.fixture
async def mail_host():
    async with mail_host_at(ALLOWED) as host:
        yield host


@pytest.fixture
async def make_tools(one_event_loop, dns, mail_host):
    made = []

    def make(timeout_seconds=30, **builtin):
        settings = Settings(
            dns_server=dns.address,
            private_networks=f"{ALLOWED}/32, 127.0.0.3/32",
            limits={"call_timeout_seconds": timeout_seconds},
            builtin={
                "smtp_hello_name": "verify.example.com",
                "smtp_sender": "verify@example.com",
                "smtp_port": mail_host.port,
                **builtin,
            },
        )
        made.append(Tools(settings))
        return made[-1]

    yield make
    for tools in made:
        await tools.network.close()


@pytest.fixture
def tools(make_tools):
    return make_tools()

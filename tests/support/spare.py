"""A second shared server, for tests that change a tool or move the clock forward.

Its tools are put back as they were after each test. Its clock is not, so a test there may count on
nothing about the date.
"""

import pytest

from arettic.rules import TASK_TYPES
from arettic.server.catalog.tables import PerCallPricing, per_call_pricing, tool_states
from tests.support.tool_operator import forget_tools
from tests.support.waiting import wait_until


class Tools:
    """Changes tools as the operator does, and returns once the server sells by the change."""

    def __init__(self, server):
        self._server = server
        self._probe = server.org().agent()
        self._as_they_were = {}

    def pause(self, tool_id):
        self._change(tool_id, "pause")

    def resume(self, tool_id):
        self._change(tool_id, "resume")

    def set_price(self, tool_id, credits):
        self._change(tool_id, "price", credits)

    def charge_per_call(self, agent, tool_id, *, cost):
        """What a high fail rate leads to, without its hundreds of calls."""
        self._as_they_were.setdefault(tool_id, _quote(self._probe, tool_id))
        before = _quote(agent, tool_id)
        self._server.admin("tool", "cost", tool_id, cost)
        with self._server.store.transaction() as tx:
            per_call_pricing.insert(tx, [PerCallPricing(agent.org.id, tool_id, tx.now, tx.now)])
        wait_until(lambda: _quote(agent, tool_id) != before)

    def restore(self):
        # A test that moves the clock past a Monday leaves scores, which would reorder the tools.
        forget_tools(self._server)
        with self._server.store.transaction() as tx:
            tx.execute(tool_states.table.delete())
        wait_until(lambda: not self._scored())
        wait_until(
            lambda: all(_quote(self._probe, one) == was for one, was in self._as_they_were.items())
        )

    def _scored(self):
        tools = self._server.http.get("/v1/tools").json()["tools"]
        return [one for one in tools if one["score"] and not one["tool_id"].startswith("mock")]

    def _change(self, tool_id, command, *arguments):
        before = _quote(self._probe, tool_id)
        self._as_they_were.setdefault(tool_id, before)
        self._server.admin("tool", command, tool_id, *arguments)
        wait_until(lambda: _quote(self._probe, tool_id) != before)


def _quote(agent, tool_id):
    (task,) = [one for name, one in TASK_TYPES.items() if tool_id.endswith(name.replace("_", "-"))]
    return agent.execute(tool_id, input=task.example, dry_run=True).json()


@pytest.fixture
def spare(shared_servers, engine):
    """The server. `spare.tools` changes its tools."""
    server = shared_servers(engine, "spare")
    server.tools = Tools(server)
    yield server
    server.tools.restore()
    server.end_test()

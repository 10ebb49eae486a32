"""Agents with what the first release lacked: an org's own vendor keys, and a policy."""

from functools import partial

from tests.model.lookups import VERIFIER, vendor_of
from tests.support.api_clients import Agent, credits
from tests.support.waiting import wait_until

OWN_KEY_PRICE = 2
# The org's other tools are the operator's, so a fallback crosses from one key to the other.
OWN_KEYS = ("hunter", "neverbounce")
# Every tool that orders name, and one of the two verifiers that could stand in.
ALLOWED_TOOLS = ["hunter-verify-email", VERIFIER, "hunter-find-email", "exa-web-search"]


class Policies:
    """The two daily limits run out midway, and their agents go on racing for the last of them."""

    def __init__(self, own_keys, by_credits, by_items, *, purchases):
        self._own_keys, self._by_credits, self._by_items = own_keys, by_credits, by_items
        self._daily_budget, self._daily_items = max(1, purchases // 5), max(1, purchases // 100)
        self.weights = {own_keys: 12, by_credits: 2, by_items: 2}

    def apply(self, ledger, nodes):
        for vendor in OWN_KEYS:
            path, key = f"/v1/org/vendor-keys/{vendor}", {"api_key": f"own-{vendor}-key"}
            self._own_keys.org.http.put(path, json=key).raise_for_status()
            ledger.set_price(self._own_keys.org, vendor, OWN_KEY_PRICE)
        for agent, limit in (
            (self._by_credits, {"daily_budget": self._daily_budget}),
            (self._by_items, {"daily_items": self._daily_items}),
        ):
            agent.org.change(agent, allowed_tools=ALLOWED_TOOLS, **limit)
        # Until every node has read the new keys, an order could be priced either way.
        for node in nodes:
            agent = Agent(self._own_keys.org, None, self._own_keys.key, node.url)
            wait_until(partial(_has_own_prices, agent))

    def breaches(self, ledger):
        if (spent := ledger.spent_by(self._by_credits)) > self._daily_budget:
            yield f"{spent} credits were spent under a daily_budget of {self._daily_budget}"
        if (items := ledger.judged_for[self._by_items]) > self._daily_items:
            yield f"{items} items were bought under a daily_items of {self._daily_items}"
        for agent in (self._by_credits, self._by_items):
            if forbidden := ledger.tools_tried[agent] - set(ALLOWED_TOOLS):
                yield f"{forbidden} served an agent whose policy leaves it out"


def _has_own_prices(agent):
    tool_ids = [one for one in ALLOWED_TOOLS if "verify" in one and vendor_of(one) in OWN_KEYS]
    quotes = (agent.buy(tool_id, dry_run=True) for tool_id in tool_ids)
    return all(credits(quote["max_charge"]) == OWN_KEY_PRICE for quote in quotes)

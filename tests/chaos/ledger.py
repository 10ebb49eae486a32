"""The client's own ledger: what it was told, at its own prices, against what the server holds."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import orjson

from tests.model.lookups import TOOLS, Lookup, vendor_of
from tests.support.api_clients import credits

# Under faults any item may end in one of these, for nothing.
MISHAPS = ("interrupted", "cancelled", "timeout", "provider_error")
PAGE_SIZE = 200


@dataclass(frozen=True)
class Entry:
    agent: object
    receipt_id: str
    charged: int
    # Of the items as they were delivered.
    fingerprint: int


class Ledger:
    def __init__(self, agents, *, note):
        """`note` writes a line down, with the time."""
        self._note = note
        self._agents = list(agents)
        # Any agent of an org can read its balance and its receipts.
        self._readers = {agent.org: agent for agent in agents}
        self._opening = {org: agent.balance()["total"] for org, agent in self._readers.items()}
        self._prices = {
            tool_id: _quote(self._agents[0], tool_id, Lookup(task_type, "ada", 0))
            for task_type, tool_ids in TOOLS.items()
            for tool_id in tool_ids
        }
        # By org and vendor, where the org has a key of its own.
        self._own_prices = {}
        self.judged_for, self.tools_tried = Counter(), defaultdict(set)
        self.entries = {}
        # The keys of the orders with an item that a crash or a stall cut short.
        self.interrupted = set()
        self.problems = []
        self.counts = Counter()

    def complain(self, problem):
        self.problems.append(problem)
        self._note(problem)

    def set_price(self, org, vendor, price):
        self._own_prices[org, vendor] = price

    def spent_by(self, agent):
        return sum(entry.charged for entry in self.entries.values() if entry.agent is agent)

    def record(self, order, answer):
        """Takes the answer of a purchase that has ended: its first, a replay, or its job's."""
        items = answer.get("items", [answer])
        delivered = [
            [item.get(field) for field in ("status", "reason", "result")] for item in items
        ]
        fingerprint = hash(orjson.dumps(delivered, option=orjson.OPT_SORT_KEYS))
        entry = Entry(order.agent, answer["receipt_id"], credits(answer["charged"]), fingerprint)
        if first := self.entries.get(order.key):
            self.counts["repeats"] += 1
            if first != entry:
                self.complain(f"{order.key} was answered in two ways: {first}, {entry}")
            return
        self.entries[order.key] = entry
        self.counts["jobs"] += "job_id" in answer
        pairs = zip(order.lookups, items, strict=True)
        # Another tool stands in for a paused one, but only where the order allows a fallback.
        tool_id = answer["tool_id"] if order.fallback else order.tool_id
        owed = sum(self._owed(order, tool_id, lookup, item) for lookup, item in pairs)
        if owed != entry.charged:
            self.complain(f"{order.key} was charged {entry.charged}, and owes {owed}")

    def _owed(self, order, tool_id, lookup, item):
        tried = [attempt["tool_id"] for attempt in item.get("attempts", [])] or [tool_id]
        verdict, outcome = lookup.verdict(tried[-1]), (item["status"], item.get("reason"))
        self.counts.update(["items", item.get("reason") if outcome[1] in MISHAPS else "judged"])
        if outcome[1] == "interrupted":
            self.interrupted.add(order.key)
        self.judged_for[order.agent] += outcome[1] not in MISHAPS
        self.tools_tried[order.agent].update(tried)
        own_price = self._own_prices.get((order.agent.org, vendor_of(tried[-1])))
        self.counts["own-key items"] += own_price is not None
        self.counts["fallbacks"] += len(tried) - 1
        self.counts["reused"] += "reused_from" in item

        if item["status"] == "failed":
            is_right = "result" not in item and outcome[1] in (verdict.reason, *MISHAPS)
        else:
            is_right = lookup.subject.encode() in orjson.dumps(item.get("result")) and (
                order.reuse
                if "reused_from" in item
                else outcome == (verdict.status, verdict.reason)
            )
        if not is_right:
            self.complain(f"{order.key} has a wrong item for {lookup}: {item}")
        if item["status"] == "failed" or "reused_from" in item:
            return 0
        return verdict.charge(self._prices[tried[-1]] if own_price is None else own_price)

    def held(self):
        return sum(agent.balance()["held"] for agent in self._readers.values())

    def differences(self):
        """Asks the server for every receipt and balance. Nothing may be in flight."""
        found = []
        for org, reader in self._readers.items():
            mine = [entry for entry in self.entries.values() if entry.agent.org is org]
            found += _compare_receipts(mine, receipts_of(reader))
            balance = reader.balance()
            left = self._opening[org] - sum(entry.charged for entry in mine)
            if balance["held"]:
                found.append(f"left held: {balance['held']} credits of org {org.id}")
            if balance["total"] != left or left < 0:
                found.append(f"org {org.id} has {balance['total']} credits, and should have {left}")
        for agent in self._agents:
            spent = self.spent_by(agent)
            told = agent.get("/v1/balance")
            counted, budget = credits(told["agent_spent_month"]), credits(told["agent_budget"])
            if counted != spent or spent > budget:
                found.append(f"agent {agent.id} spent {spent} of {budget}, counted as {counted}")
        return found


def _quote(agent, tool_id, lookup):
    return credits(agent.buy(tool_id, input=lookup.input, dry_run=True)["max_charge"])


def receipts_of(agent):
    """What each of the org's receipts charges."""
    charges, position = {}, {}
    while True:
        page = agent.get("/v1/receipts", limit=PAGE_SIZE, **position)
        charges |= {one["receipt_id"]: credits(one["charged"]) for one in page["receipts"]}
        if page["next_cursor"] is None:
            return charges
        position = {"cursor": page["next_cursor"]}


def _compare_receipts(entries, theirs):
    mine = {entry.receipt_id: entry.charged for entry in entries}
    for receipt_id, charged in mine.items():
        if theirs.get(receipt_id) != charged:
            yield f"lost: receipt {receipt_id} of {charged} credits is now {theirs.get(receipt_id)}"
    # Every order has a key and was followed to its end, so any other receipt is a second one.
    for receipt_id in theirs.keys() - mine.keys():
        yield f"charged twice: receipt {receipt_id} answers no order"

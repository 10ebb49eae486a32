"""The model's account of the data that release 0.3.0 left: three open jobs and an approval.

The model is given only the requests that were made. It works out from them what each balance, spend
and hold must be, so the upgraded database is checked like any other.
"""

import json
from dataclasses import dataclass, field
from datetime import datetime

from tests.model.admission import admit
from tests.model.ledger import MINUTE, Agent, Order, Org
from tests.model.lookups import Lookup
from tests.support.paths import ROOT

OPEN_WORK = ROOT / "tests/compatibility/folders/0001-open-work"
DOMAIN = "acme.test"
PRICES = {"hunter-find-email": 37, "exa-web-search": 10}
TASK_TYPES = {"email": "verify_email", "full_name": "find_email", "query": "web_search"}
WORDS = ("hunter-unknown", "unknown", "partial")
# Its purchases were made over a few seconds, which the model takes to be one moment. Time jumps by
# whole minutes, so with the half minute no limit is ever met within those seconds.
DOWNTIME = 5 * MINUTE + MINUTE // 2


@dataclass(frozen=True)
class WrittenLookup(Lookup):
    """One whose input was not made up by the model."""

    written: dict = field(compare=False)

    @property
    def input(self):
        return self.written

    @property
    def subject(self):
        return self.trigger if self.task_type == "web_search" else DOMAIN


def read_notes(engine):
    return json.loads((OPEN_WORK / engine / "answers.json").read_text())


def written_at(notes):
    return round(datetime.fromisoformat(notes["written_at"]).timestamp() * 1000)


def replay(ledger, notes, *, org_id, agent_id):
    """Admits that release's requests to the model alone, and gives the agent that made them."""
    org = Org(org_id, "payg")
    org.top_up(100_000)
    agent = Agent(agent_id, org, budget=50_000, threshold=100)
    requests = [request for request, _ in notes["purchases"] + notes["jobs"]]
    for request in (*requests, notes["waiting"]):
        lookups = tuple(map(_lookup, request.get("inputs") or [request["input"]]))
        order = Order(
            agent,
            lookups,
            request.get("tool_id", "hunter-verify-email"),
            key=request.get("idempotency_key"),
            max_tools=2 if request.get("fallback") else 1,
            as_job=request.get("as_job", False),
        )
        admit(ledger, order)
    return agent


def _lookup(input):
    name, text = next(iter(input.items()))
    trigger = next((word for word in WORDS if text.startswith(word)), "ada")
    return WrittenLookup(TASK_TYPES[name], trigger, text, input)

"""What the clients ask for."""

import itertools
from dataclasses import dataclass
from functools import cached_property

from tests.model.lookups import TOOLS, Lookup

# Each table gives its choices their weights.
TASK_TYPES = {"verify_email": 80, "find_email": 10, "web_search": 10}
# A vendor may fail, hang, send a web page for JSON, or find an address that does not exist.
_ANY_TASK = {"ada": 800, "notfound": 40, "flaky": 10, "error": 10, "garbage": 10, "timeout": 2}
TRIGGERS = {
    "verify_email": _ANY_TASK | {"invalid": 40, "unknown": 40, "hunter-unknown": 80},
    "find_email": _ANY_TASK | {"invalid": 80, "hunter-notfound": 80},
    "web_search": _ANY_TASK | {"partial": 160},
}
# More than 25 inputs make a job.
SIZES = {1: 900, 3: 70, 12: 20, 40: 10}

FALLBACK_SHARE = 0.3
REUSE_SHARE = 0.1
# Small orders are jobs too, so that some are under way whenever a vendor goes down.
AS_JOB_SHARE = 0.05
# Orders with `reuse` draw their inputs from this many, so that they meet.
POPULAR_INPUTS = 100
# Enough an item for any verifier to stand in, and for every tool asked for.
CAP_CREDITS_AN_ITEM = 500


@dataclass(frozen=True)
class Order:
    agent: object
    key: str
    tool_id: str
    lookups: tuple[Lookup, ...]
    fallback: bool = False
    reuse: bool = False
    as_job: bool = False

    @cached_property
    def body(self):
        inputs = [lookup.input for lookup in self.lookups]
        return {
            "tool_id": self.tool_id,
            **({"input": inputs[0]} if len(inputs) == 1 else {"inputs": inputs}),
            "idempotency_key": self.key,
            "max_price": CAP_CREDITS_AN_ITEM * len(inputs),
            "fallback": self.fallback,
            "reuse": self.reuse,
            "as_job": self.as_job,
        }


def orders(random, agents):
    """Without end. `agents` gives each its weight, and more may be added to it."""

    def pick(weights):
        return random.choices(list(weights), list(weights.values()))[0]

    serials = itertools.count(POPULAR_INPUTS)
    for number in itertools.count():
        task_type, reuse = pick(TASK_TYPES), random.random() < REUSE_SHARE
        lookups = tuple(
            Lookup(
                task_type,
                pick(TRIGGERS[task_type]),
                random.randrange(POPULAR_INPUTS) if reuse else next(serials),
            )
            for _ in range(pick(SIZES))
        )
        fallback, as_job = random.random() < FALLBACK_SHARE, random.random() < AS_JOB_SHARE
        tool_id = TOOLS[task_type][0]
        yield Order(pick(agents), f"order-{number}", tool_id, lookups, fallback, reuse, as_job)

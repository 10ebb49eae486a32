"""What all the steps share."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from hypothesis import strategies as st

from arettic.server.purchases import background
from arettic.server.purchases.jobs.run import run_job
from tests.model import people, settlement
from tests.model import strategies as draws
from tests.model.strategies import weighted
from tests.model.world import World

EVERY_CALL = 1000
# How many of the waiting calls a step lets through.
ANSWERS = weighted({EVERY_CALL: 4, 0: 2, 1: 1, 3: 1})
FIRST_OR_LAST = st.sampled_from([0, -1])
RECENT = 6
STEPS = {}


def recent(things):
    return st.sampled_from(things[::-1][:RECENT])


@dataclass(frozen=True)
class Step:
    take: Callable
    when: Callable
    # By the name of an argument, what it is drawn from.
    arguments: dict


def step(*, when=lambda self: True, **arguments):
    """Marks a method as a step. It is given Hypothesis's `data`, and then its drawn arguments."""

    def register(method):
        STEPS[method.__name__] = Step(method, when, arguments)
        return method

    return register


class Steps:
    def __init__(self, database):
        self.world = World(database)
        self.ledger = self.world.ledger
        self._keys = (f"key-{number}" for number in itertools.count())
        self._orders, self._payments = [], []

    def _sweep(self):
        had_no_fault = self.world.run(background.sweep(self.world.services))
        self.world.compare()
        for purchase in self.ledger.purchases if had_no_fault else []:
            settlement.check_swept(self.ledger, purchase)
        people.uphold_overdue_disputes(self.world)
        self.world.compare()
        self.world.run(background.delete_expired(self.world.services))
        self.world.compare()

    def _order(self, data, **shape):
        order = data.draw(draws.orders(self.world.agents, key=next(self._keys), **shape))
        self._orders.append(order)
        return order

    def _buy(self, data, *orders):
        self.world.buy(*orders)
        self._answer(data, data.draw(ANSWERS))

    def _run_job(self, data, job):
        self.world.run(run_job(self.world.services, job.id))
        self.world.compare()
        self._answer(data, data.draw(ANSWERS))

    def _answer(self, data, count):
        position = data.draw(FIRST_OR_LAST)
        for _ in range(count):
            if not self.world.process.calls:
                return
            self.world.answer(position)

    def _fail_calls(self, problem, count):
        self.ledger.trouble = problem
        for _ in range(count):
            if self.world.process.calls:
                self.world.process.fail(0, problem)
                self.world.compare()
        self.ledger.trouble = None

    def _set_budget(self, agent, budget):
        people.set_limits(self.world, agent, budget, agent.threshold)
        self.world.compare()

    def _open_jobs(self):
        return [one for one in self.ledger.purchases if one.order.is_job and one.is_open]

"""Agents buy, ask again and use approvals."""

import math
from dataclasses import replace

from hypothesis import strategies as st

from tests.model import people
from tests.model import strategies as draws
from tests.model.ledger import DAY
from tests.model.steps.base import ANSWERS, Steps, recent, step
from tests.model.strategies import rarely, weighted


class BuyingSteps(Steps):
    @step()
    def buy_one(self, data):
        self._buy(data, self._order(data, sizes={1: 1}))

    @step()
    def buy_a_batch(self, data):
        self._buy(data, self._order(data, sizes={2: 3, 3: 2, 6: 1}))

    @step(runs_now=st.booleans())
    def buy_as_a_job(self, data, runs_now):
        self.world.buy(self._order(data, sizes={2: 4, 4: 4, 10: 3, 26: 1}, as_job=True))
        if runs_now and self._open_jobs():
            self._run_job(data, self._open_jobs()[-1])

    @step(same_key=st.booleans())
    def race(self, data, same_key):
        order = self._order(data, sizes={1: 2, 2: 1})
        rivals = [order if same_key else replace(order, key=next(self._keys)) for _ in range(2)]
        self._buy(data, order, *rivals)

    @step()
    def buy_to_the_last_credit_of_a_budget(self, data):
        order = self._order(data, sizes={1: 2, 2: 1})
        order = replace(order, max_tools=3, max_price=250 * len(order.lookups))
        offers = self.ledger.offers(order.agent.org, order.task_type)
        amount = data.draw(st.sampled_from(offers)).price * len(order.lookups) if offers else 0
        budget, agent = order.agent.budget, order.agent
        self._set_budget(agent, agent.spent[self.ledger.month] + amount)
        self._buy(data, order)
        self._set_budget(agent, budget)

    @step(stays=rarely(True, otherwise=False, one_in=3))
    def buy_under_a_policy(self, data, stays):
        order = self._order(data, sizes={1: 2, 2: 2, 3: 1}, as_job=data.draw(st.booleans()))
        agent, day = order.agent, self.ledger.now // DAY
        people.set_policy(
            self.world,
            agent,
            data.draw(draws.ALLOWED_TOOLS),
            agent.spent[day] + data.draw(draws.DAILY_CREDITS_LEFT),
            agent.items_asked[day] + data.draw(draws.DAILY_ITEMS_LEFT),
            data.draw(draws.LIFETIMES),
        )
        self.world.compare()
        self._buy(data, order, replace(order, key=next(self._keys)))
        if not stays:
            people.set_policy(self.world, agent, None, math.inf, math.inf, math.inf)

    @step(vendor=weighted({"hunter": 3, "exa": 1}))
    def buy_with_an_own_key(self, data, vendor):
        order = self._order(data, sizes={1: 2, 3: 1}, as_job=data.draw(st.booleans()))
        # Most sequences have to stay with the operator's keys, since only those move credits.
        if data.draw(rarely(True, otherwise=False, one_in=3)):
            people.bring_key(self.world, order.agent.org, vendor)
            self.world.compare()
        self._buy(data, order)

    @step(when=lambda self: self._orders)
    def ask_again(self, data):
        order = data.draw(recent(self._orders))
        changes = [
            {},
            {"key": next(self._keys), "reuse": True},
            {"lookups": order.lookups[:1] * 2},
            {"max_price": 7},
            {"agent": data.draw(st.sampled_from(self.world.agents))},
        ]
        self._buy(
            data, replace(order, **changes[data.draw(weighted({0: 4, 1: 4, 2: 1, 3: 1, 4: 1}))])
        )

    @step(
        when=lambda self: self._approvals(),
        approve=weighted({True: 4, False: 1, None: 1}),
        copies=st.integers(1, 2),
    )
    def use_an_approval(self, data, approve, copies):
        approval = data.draw(recent(self._approvals()))
        if approve is not None:
            people.decide_approval(self.world, approval, approve=approve)
            self.world.compare()
        order = replace(approval.order, approval=approval)
        self._buy(data, *(replace(order, key=next(self._keys)) for _ in range(copies)))

    @step(when=lambda self: self.world.process.calls)
    def vendors_answer(self, data):
        self._answer(data, data.draw(ANSWERS.filter(bool)))

    def _approvals(self):
        return [one for one in self.ledger.approvals if one.tool_id != "sheet"]

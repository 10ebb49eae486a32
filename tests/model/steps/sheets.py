"""Agents run sheets, which go on between the other steps."""

from dataclasses import replace

from hypothesis import strategies as st

from tests.model import people, settlement, sheets
from tests.model import strategies as draws
from tests.model.steps.base import EVERY_CALL, Steps, recent, step
from tests.model.strategies import rarely, weighted

# How many purchases and calls a step lets a sheet make.
SHEET_STEPS = weighted({EVERY_CALL: 3, 0: 1, 1: 2, 3: 1})


class SheetSteps(Steps):
    @step()
    def run_a_sheet(self, data):
        self._create(data, self._sheet_order(data))

    @step(limit=st.sampled_from(["threshold", "budget"]), meanwhile=draws.MEANWHILE)
    def have_a_sheet_approved(self, data, limit, meanwhile):
        order = self._sheet_order(data)
        agent, spent = order.agent, order.agent.spent[self.ledger.month]
        limits = agent.budget, agent.threshold
        lowered = (agent.budget, 1) if limit == "threshold" else (spent + 1, agent.threshold)
        people.set_limits(self.world, agent, *lowered)
        self._create(data, order)
        for approval in [one for one in self._sheet_approvals() if one.order is order]:
            people.decide_approval(self.world, approval, approve=True)
            if meanwhile == "its price rises":
                people.set_price(self.world, order.tool_id, self.ledger.prices[order.tool_id] + 3)
            elif meanwhile == "its budget is cut":
                self._set_budget(agent, spent + 7)
            self._create(data, replace(order, approval=approval))
        people.set_limits(self.world, agent, *limits)

    @step(when=lambda self: self._sheet_approvals(), approve=weighted({True: 3, False: 1, None: 1}))
    def use_a_sheets_approval(self, data, approve):
        approval = data.draw(recent(self._sheet_approvals()))
        if approve is not None:
            people.decide_approval(self.world, approval, approve=approve)
        changes = [{}, {"key": next(self._keys)}, {"max_spend": 10**6}]
        change = changes[data.draw(weighted({0: 2, 1: 2, 2: 1}))]
        self._create(data, replace(approval.order, approval=approval, **change))

    @step(fault=draws.SHEET_FAULTS)
    def a_sheet_meets_a_fault(self, data, fault):
        """At any one of its commits. Its lease then lapses, and another runner takes over."""
        self.world.store.arm(fault)
        order = self._sheet_order(data)
        self._create(data, order, steps=EVERY_CALL)
        for sheet in [one for one in self._open_sheets() if one.order is order]:
            self.ledger.now += settlement.LEASE
            self._sweep()
            self._run(data, sheet)

    @step(steps=st.integers(0, 4))
    def cancel_a_new_sheet(self, data, steps):
        self._create(data, self._sheet_order(data), steps=steps)
        for sheet in self._open_sheets()[-1:]:
            sheets.cancel(self.world, sheet)
            sheets.carry_on(self.world, data.draw(SHEET_STEPS))

    @step(
        when=lambda self: self._open_sheets(),
        cancels=rarely(True, otherwise=False, one_in=5),
        wait=draws.SHEET_WAITS,
    )
    def run_or_cancel_a_sheet(self, data, cancels, wait):
        sheet = data.draw(recent(self._open_sheets()))
        if cancels:
            sheets.cancel(self.world, sheet)
        self.ledger.now += wait
        self._run(data, sheet)

    def _sheet_order(self, data):
        return data.draw(draws.sheet_orders(self.world.agents, key=next(self._keys)))

    def _create(self, data, order, steps=None):
        self.world.compare()
        count = len(self.ledger.sheets)
        sheets.create(self.world, order)
        for sheet in self.ledger.sheets[count:]:
            self._run(data, sheet, steps)

    def _run(self, data, sheet, steps=None):
        sheets.start_runner(self.world, sheet)
        sheets.carry_on(self.world, data.draw(SHEET_STEPS) if steps is None else steps)

    def _open_sheets(self):
        return [one for one in self.ledger.sheets if not one.is_finished]

    def _sheet_approvals(self):
        return [one for one in self.ledger.approvals if one.tool_id == "sheet"]

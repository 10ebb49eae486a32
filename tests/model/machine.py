"""All the steps that Hypothesis strings together, and what must hold between and after them."""

import sys

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from arettic.server.purchases.jobs.views import ItemRange, get_job
from tests.model import checks, people, settlement, sheet_checks, sheets
from tests.model import strategies as draws
from tests.model.steps.base import EVERY_CALL, STEPS, Steps, step
from tests.model.steps.buying import BuyingSteps
from tests.model.steps.owners import OwnersSteps
from tests.model.steps.sheets import SheetSteps
from tests.model.steps.waiting import WaitingSteps
from tests.model.strategies import weighted

POOR = 200
TOPS_UP = weighted({True: 1, False: 2})


class PurchaseMachine(BuyingSteps, WaitingSteps, SheetSteps, OwnersSteps, RuleBasedStateMachine):
    def __init__(self, database, *, turn, on_end):
        Steps.__init__(self, database)
        RuleBasedStateMachine.__init__(self)
        self._turn, self._on_end = turn, on_end

    @rule(data=st.data(), skip=st.sampled_from(range(32)))
    def take_a_step(self, data, skip):
        """Hypothesis favours small draws, so they count on from the last step taken.

        With a rule for each step, many of its sequences would only repeat the first rule.
        """
        self._turn += 1 + skip
        # An org that stayed poor would have most of the steps that are left refused.
        paying = self.world.orgs[0]
        if paying.trial + paying.paid < POOR and data.draw(TOPS_UP, "tops up"):
            people.grant(self.world, paying, 900)
        names = [name for name in sorted(STEPS) if STEPS[name].when(self)]
        note(name := names[self._turn % len(names)])
        arguments = STEPS[name].arguments
        STEPS[name].take(self, data, **{one: data.draw(arguments[one], one) for one in arguments})
        self.ledger.happened[f"step {name}"] += 1

    @step(jump=draws.JUMPS, sweeps_run=st.booleans())
    def time_passes(self, data, jump, sweeps_run):
        """No lease is renewed meanwhile, so to a purchase that is mid-call this is a stall."""
        self.ledger.now += jump
        if sweeps_run:
            self._sweep()

    @step(fault=draws.FAULTS)
    def a_commit_will_fail(self, data, fault):
        self.world.store.arm(fault)

    @invariant()
    def the_ledgers_agree(self):
        self.world.compare()
        self.world.audit()

    def teardown(self):
        try:
            if sys.exception() is None:
                self._wind_down()
                self._on_end(self.ledger)
        finally:
            for line in self.world.process.log if sys.exception() else ():
                if "exception" in line and "outage.Unavailable" not in line["exception"]:
                    note(f"The server logged: {line['event']}\n{line['exception']}")
            self.world.process.close()

    def _wind_down(self):
        """Left in peace, the server ends every hold, and its jobs read as the model's."""
        self.world.store.fault = None
        sheets.carry_on(self.world, EVERY_CALL)
        self.ledger.now += settlement.LONGEST_WAIT
        self._sweep()
        sheets.carry_on(self.world, EVERY_CALL)
        self._end_sheets()
        self.world.assert_all_ended()
        self.the_ledgers_agree()
        with self.world.store.snapshot() as tx:
            for job in (one for one in self.ledger.purchases if one.order.is_job):
                shown = get_job(
                    tx, org_id=job.org.id, agent_id=None, job_id=job.id, items=ItemRange()
                )
                checks.check_delivery(self.ledger, job, shown)

    def _end_sheets(self):
        """Each runs to its end, or else has a cause to wait and is cancelled."""
        world = self.world
        for sheet in self._open_sheets():
            sheets.start_runner(world, sheet)
            sheets.carry_on(world, EVERY_CALL)
            if not sheet.is_finished:
                sheet_checks.check_cause_to_wait(self.ledger, sheet)
                self.ledger.happened["sheets left waiting"] += 1
                sheets.cancel(world, sheet)
                sheets.start_runner(world, sheet)
                sheets.carry_on(world, EVERY_CALL)

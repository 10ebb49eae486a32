"""Vendors fail and come back, and jobs wait for them."""

from dataclasses import replace

from hypothesis import strategies as st

from arettic.server.purchases.jobs.run import run_job
from arettic.server.purchases.jobs.views import cancel_job
from tests.model import people
from tests.model import strategies as draws
from tests.model.ledger import HOUR, MINUTE
from tests.model.lookups import vendor_of
from tests.model.steps.base import ANSWERS, EVERY_CALL, Steps, recent, step
from tests.model.strategies import rarely, weighted


class WaitingSteps(Steps):
    @step(
        when=lambda self: self.world.process.calls, problem=draws.TROUBLES, count=st.integers(1, 9)
    )
    def a_vendor_is_in_trouble(self, data, problem, count):
        self._fail_calls(problem, count)

    @step(problem=draws.TROUBLES, wait=weighted({MINUTE: 3, 0: 1, 3 * HOUR: 1}))
    def a_job_meets_trouble(self, data, problem, wait):
        self.world.buy(self._order(data, sizes={2: 1, 10: 1}, as_job=True))
        for job in self._open_jobs()[-1:]:
            self.world.run(run_job(self.world.services, job.id))
            self.world.compare()
            self._fail_calls(problem, EVERY_CALL)
            self.ledger.now += wait
            self._run_job(data, job)

    @step(when=lambda self: self._open_jobs(), cancels=rarely(True, otherwise=False, one_in=3))
    def run_or_cancel_a_job(self, data, cancels):
        job = data.draw(recent(self._open_jobs()))
        if not cancels:
            self._run_job(data, job)
        elif self.world.write(cancel_job, org_id=job.org.id, agent_id=None, job_id=job.id):
            job.is_cancelled = True
            self.world.compare()
            assert all(attempt.state != "waiting" for attempt in job.attempts.values())

    @step(state=draws.STOPPED_STATES, wait=draws.STOPPAGES, ran=st.booleans())
    def a_job_waits_for_an_account(self, data, state, wait, ran):
        order = self._order(data, sizes={2: 2, 10: 1}, as_job=True)
        self.world.buy(replace(order, max_price=None, reuse=False, dry_run=False))
        for job in self._open_jobs()[-1:]:
            offer = job.tries(0)[0].offer
            account = vendor_of(offer.tool_id), job.org if offer.is_own_key else None
            if account[0] not in draws.STOPPABLE_VENDORS:
                return
            if ran:
                self.world.run(run_job(self.world.services, job.id))
                self.world.compare()
            self._set_account_state(*account, state)
            self._run_job(data, job)
            self._sweep()
            self.ledger.now += wait
            self._sweep()
            self._set_account_state(*account, "ok")
            self.ledger.now += MINUTE
            self._see_it_go_on(data, job)

    @step(vendor=st.sampled_from(draws.STOPPABLE_VENDORS))
    def an_account_stops_or_comes_back(self, data, vendor):
        with_keys = [org for org in self.world.orgs if vendor in org.own_keys]
        org = data.draw(st.sampled_from([*with_keys, None]))
        is_stopped = (vendor, org) in self.ledger.stopped_accounts
        # Most steps need tools that work, so only one account is left stopped at a time.
        for account in list(self.ledger.stopped_accounts):
            self._set_account_state(*account, "ok")
        if not is_stopped:
            self._set_account_state(vendor, org, data.draw(draws.STOPPED_STATES))

    def _set_account_state(self, vendor, org, state):
        people.set_account_state(self.world, vendor, org, state)
        self.world.compare()

    def _see_it_go_on(self, data, job):
        """Its longest back-off has passed, so it runs unless something else has stopped it."""
        states = [attempt.state for attempt in job.attempts.values()]
        is_paused = any(self.ledger.is_paused(job.org, one.offer) for one in job.attempts.values())
        self.world.run(run_job(self.world.services, job.id))
        self.world.compare()
        if "waiting" in states and "started" not in states and not (is_paused or job.is_shaken):
            after = [attempt.state for attempt in job.attempts.values()]
            assert after != states, "a job did not go on when its vendor was back"
            self.ledger.happened["jobs that went on after a wait"] += 1
        self._answer(data, data.draw(ANSWERS))

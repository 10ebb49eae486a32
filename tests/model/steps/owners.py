"""Owners, the operator and Stripe act."""

from hypothesis import strategies as st

from tests.model import people
from tests.model import strategies as draws
from tests.model.steps.base import Steps, recent, step
from tests.model.strategies import weighted


class OwnersSteps(Steps):
    @step(when=lambda self: self._disputable(), uphold=weighted({True: 2, False: 1, None: 2}))
    def dispute(self, data, uphold):
        purchase = data.draw(recent(self._disputable()))
        people.dispute(
            self.world, purchase, data.draw(st.integers(0, len(purchase.order.lookups) - 1))
        )
        self.world.compare()
        if uphold is not None and self.ledger.disputed():
            disputed = data.draw(recent(self.ledger.disputed()))
            people.decide_dispute(self.world, *disputed, uphold=uphold)

    @step(is_new=st.booleans())
    def stripe_reports(self, data, is_new):
        if is_new or not self._payments:
            org = data.draw(weighted(dict(zip(self.world.orgs, (5, 1, 1), strict=False))))
            self._payments += filter(None, [people.start_checkout(self.world, org)])
        events = {
            (people.report_paid,): 4,
            (people.report_refund, 200): 1,
            (people.report_refund, 500): 1,
            (people.report_chargeback, "needs_response"): 1,
            (people.report_chargeback, "won"): 1,
            (people.report_chargeback, "lost"): 1,
        }
        for report, *details in data.draw(st.lists(weighted(events), min_size=1, max_size=3)):
            self.world.compare()
            if self._payments:
                report(self.world, data.draw(recent(self._payments)), *details)

    @step()
    def change_the_rules(self, data):
        orgs, agents = st.sampled_from(self.world.orgs), st.sampled_from(self.world.agents)
        changes = [
            st.tuples(st.just(people.grant), st.just(self.world.orgs[0]), st.just(900)),
            st.tuples(st.just(people.set_limits), agents, draws.BUDGETS, draws.THRESHOLDS),
            st.tuples(st.just(people.set_price), draws.TOOL_IDS, draws.PRICES),
            st.tuples(st.just(people.toggle_pause), draws.PAUSABLE),
            st.tuples(st.just(people.charge_per_call), orgs, draws.TOOL_IDS),
            st.tuples(st.just(people.opt_out), draws.PEOPLE),
            st.tuples(st.just(people.toggle_freeze), orgs),
            st.tuples(st.just(people.revoke), st.sampled_from(self.world.agents[1:])),
        ]
        change, *arguments = data.draw(
            st.sampled_from(changes[:-2] * 3 + changes[-2:]).flatmap(lambda s: s)
        )
        change(self.world, *arguments)

    @step(email=draws.ERASED_PEOPLE)
    def erase_someone(self, data, email):
        people.erase(self.world, data.draw(draws.one_of(self.world.agents)).org, email)

    def _disputable(self):
        """Kept under the limit on undecided disputes, which the model leaves out."""
        if len(self.ledger.disputed()) >= people.MAX_UNDECIDED_DISPUTES:
            return []
        return [one for one in self.ledger.purchases if one.charged and not one.is_open]

"""The server and the model side by side. Each method does one thing to both, and compares them."""

import math
from decimal import Decimal

from sqlalchemy import text

from arettic.rules.base import Subject
from arettic.server.accounts.agents import NewAgent, create_agent
from arettic.server.accounts.principals import load_agent_contexts
from arettic.server.admin.onboarding import NewOrg, create_org
from arettic.server.audit import find_problems
from arettic.server.catalog import manage
from arettic.server.ledger.funding import grant_credits
from arettic.server.purchases.execute import execute
from arettic.server.purchases.request import ExecuteRequest
from tests.model import checks, first_release, settlement, sheet_checks
from tests.model.admission import admit
from tests.model.ledger import COST, Agent, Ledger, Org
from tests.model.process import Process, outcome_of

ACTOR = "model"
# 22:00 UTC on 31 January 2031, so that the day and the month soon turn.
START = 1_927_663_200_000
# Verifiers fit under the trial limit. The others use up the trial credits in a few purchases.
PRICES = {
    "hunter-verify-email": 7,
    "zerobounce-verify-email": 6,
    "neverbounce-verify-email": 12,
    "hunter-find-email": 150,
    "zerobounce-find-email": 200,
    "exa-web-search": 93,
}
DOMAINS = [Subject(domain=name, needs_mail=True) for name in ("c0.test", first_release.DOMAIN)]
# What the model follows of each table.
COLUMNS = {
    "approvals": "id",
    "purchases": "id, first_waited_at",
    "sheets": "id, max_charge, cancelled_at, finished_at",
    "attempts": "id, purchase_id, item_index, number, tool_id, price, own_key, state, status,"
    " reason, charged, reused_attempt_id, waits, not_before, sealed_result IS NOT NULL AS is_kept",
}
QUERIES = {name: text(f"SELECT {COLUMNS[name]} FROM {name} ORDER BY id") for name in COLUMNS}


class World:
    def __init__(self, database):
        self.ledger = Ledger(START, dict(PRICES))
        self.process = Process(database, lambda: self.ledger.now)
        self.services, self.store = self.process.services, self.process.store
        # Requests that have not been answered yet, with what the model expects of each.
        self._waiting = []
        self._background = []
        self._receipts_checked, self._attempts_seen = set(), set()
        self._commits_compared = self._faults_compared = 0
        self._audited_at = None
        # The agents that release 0.3.0 made.
        earlier = [self._take_over_open_work()] if database.is_upgraded else []
        with self.store.transaction() as tx:
            for tool_id, price in self.ledger.prices.items():
                tool = self.services.catalog.get(tool_id)
                manage.set_price(tx, tool, manage.NewPrice(credits=price), actor=ACTOR)
                manage.set_cost(tx, tool, manage.NewCost(credits=Decimal(COST)), actor=ACTOR)
            paying, on_trial = _org(tx, "payg"), _org(tx, "pro")
            grant_credits(tx, org_id=paying.id, credits=800, actor=ACTOR)
            paying.top_up(800)
            self.orgs = [paying, on_trial, *(agent.org for agent in earlier)]
            self.agents = [
                _agent(tx, paying, budget=100_000, threshold=math.inf),
                _agent(tx, paying, budget=900, threshold=190),
                _agent(tx, on_trial, budget=100_000, threshold=15),
                *earlier,
            ]
            self._buyers = load_agent_contexts(tx, [agent.id for agent in self.agents])
        self.process.wait_for(self.services.refresh_catalog())

    def buyer(self, agent):
        return self._buyers[agent.id]

    def look_up_domains(self):
        """With DNS answered from memory, nothing but a vendor keeps a request waiting."""
        self.process.wait_for(self.services.network.problems(DOMAINS))

    def buy(self, *orders):
        """Orders of one shape, which arrive together and so are held in one commit."""
        self.look_up_domains()
        tasks = self.process.start(
            *(execute(self.services, self.buyer(one.agent), _request(one)) for one in orders)
        )
        for order, task in zip(orders, tasks, strict=True):
            if self.store.landings[0]:
                self.expect(task, admit(self.ledger, order))
            else:
                assert outcome_of(task) == "unavailable"
        self.compare()

    def expect(self, task, expected):
        self._waiting.append((task, expected))

    def answer(self, position):
        self.process.answer(position)
        self.compare()

    def run(self, background_work):
        """Gives whether it ran with no fault. Call `compare` once the model has caught up."""
        self._background += self.process.start(background_work)
        return not self.store.was_struck

    def write(self, function, *arguments, refused=None, **keywords):
        """One transaction, which the model expects to be `refused` or not. Gives if it landed."""
        (task,) = self.process.start(self.store.write(function, *arguments, **keywords))
        outcome = outcome_of(task)
        code = outcome if isinstance(outcome, str) else None
        assert code == refused or (code == "unavailable" and self.store.was_struck and not refused)
        return any(self.store.landings)

    def change_catalog(self, function, *arguments, **keywords):
        has_landed = self.write(function, *arguments, **keywords)
        self.process.wait_for(self.services.refresh_catalog())
        return has_landed

    def rows(self, query):
        with self.store.snapshot() as tx:
            return tx.execute(text(query)).all()

    def compare(self):
        ledger, store = self.ledger, self.store
        was_struck = store.was_struck or self._faults_compared != store.fault_count
        self._faults_compared = store.fault_count
        if was_struck:
            for purchase in ledger.purchases:
                purchase.is_shaken |= purchase.is_open
            for sheet in ledger.sheets:
                sheet.is_shaken |= not sheet.is_finished
        if self._commits_compared != self.store.commit_count:
            self._commits_compared = self.store.commit_count
            self._follow_the_database()
        for task, expected in self._waiting:
            if task.done() and not (outcome_of(task) == "unavailable" and was_struck):
                checks.check_answer(ledger, expected, outcome_of(task))
        self._waiting = [(task, expected) for task, expected in self._waiting if not task.done()]
        for task in self._background:
            if task.done() and outcome_of(task) == "unavailable":
                assert was_struck, "background work broke off with no fault"
        self._background = [task for task in self._background if not task.done()]

    def audit(self):
        """The dearer checks, which follow a whole step that has changed anything."""
        ledger = self.ledger
        if self._audited_at == (moment := (self.store.commit_count, ledger.now)):
            return
        self._audited_at = moment
        ended = {purchase for purchase in ledger.purchases if not purchase.is_open}
        with self.store.snapshot() as tx:
            for agent in self.agents:
                checks.check_balance(tx, ledger, agent)
            for purchase in ended - self._receipts_checked:
                checks.check_receipt(tx, purchase)
            assert find_problems(tx) == []
        self._receipts_checked = ended

    def assert_all_ended(self):
        assert not self._waiting, "a request was never answered"
        assert not self._background, "a runner never ended"
        assert not any(one.is_open for one in self.ledger.purchases), "a hold was never ended"
        assert all(one.is_finished for one in self.ledger.sheets), "a sheet never ended"

    def _follow_the_database(self):
        ledger = self.ledger
        with self.store.snapshot() as tx:
            approvals, purchases, sheets, attempts = (
                {row.id: row for row in tx.execute(query).all()} for query in QUERIES.values()
            )
            _learn_ids(ledger.approvals, approvals, "approvals")
            _learn_ids(ledger.purchases, purchases, "purchases")
            _learn_ids(ledger.sheets, sheets, "sheets")
            sheet_checks.follow_cancels(ledger, sheets)
            changed = [row for row in attempts.values() if row not in self._attempts_seen]
            self._attempts_seen = set(attempts.values())
            settlement.follow(ledger, changed)
            assert len(attempts) == sum(len(one.attempts) for one in ledger.purchases)
            settlement.follow_waits(ledger, purchases)
            sheet_checks.follow_ends(tx, ledger, sheets)

    def _take_over_open_work(self):
        ledger, notes = self.ledger, first_release.read_notes(self.store.engine.dialect.name)
        ledger.now, ledger.prices = first_release.written_at(notes), PRICES | first_release.PRICES
        (ids,) = self.rows("SELECT DISTINCT org_id, agent_id FROM purchases")
        agent = first_release.replay(ledger, notes, org_id=ids.org_id, agent_id=ids.agent_id)
        self._follow_the_database()
        ledger.now += first_release.DOWNTIME
        return agent


def _learn_ids(records, rows, table):
    """From the database, since a crash may have taken the answer that had them."""
    assert len(rows) == len(records), f"the server has {len(rows)} {table}, not {len(records)}"
    known = {record.id for record in records}
    new_ids = [one for one in rows if one not in known]
    for record, record_id in zip([one for one in records if not one.id], new_ids, strict=True):
        record.id = record_id


def _org(tx, plan):
    request = NewOrg(name=plan, owner=f"{plan}@acme.test", plan=plan)
    return Org(create_org(tx, request, actor=ACTOR).id, plan)


def _agent(tx, org, *, budget, threshold):
    request = NewAgent(name="Scout", mode="live", budget=budget, threshold=as_setting(threshold))
    agent, _ = create_agent(tx, org_id=org.id, request=request, actor=ACTOR)
    return Agent(agent.id, org, budget, threshold)


def as_setting(threshold):
    return "never" if threshold == math.inf else threshold


def _request(order):
    inputs = [lookup.input for lookup in order.lookups]
    return ExecuteRequest(
        **({"input": inputs[0]} if len(inputs) == 1 else {"inputs": inputs}),
        **({"tool_id": order.tool_id} if order.tool_id else {"task_type": order.task_type}),
        **({"fallback": True, "max_tools": order.max_tools} if order.max_tools > 1 else {}),
        idempotency_key=order.key,
        max_price=order.max_price,
        approval_id=order.approval and order.approval.id,
        reuse=order.reuse,
        skip_invalid=order.skip_invalid,
        as_job=order.as_job,
        dry_run=order.dry_run,
    )

"""The second commit of a purchase: ends an attempt, and opens whatever follows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from arettic.rules import TASK_TYPES
from arettic.rules.immutable import immutable
from arettic.server.accounts.opt_outs import ask_who_opted_out
from arettic.server.accounts.principals import ask_for_agents
from arettic.server.catalog.snapshot import Catalog
from arettic.server.purchases.jobs.waiting import send_back
from arettic.server.purchases.order import AttemptOutcome, Finished, PendingAttempt, unchecked_fail
from arettic.server.purchases.people import People, people_of, result_without
from arettic.server.purchases.recovery import why_job_must_end
from arettic.server.purchases.run.lease import extend_lease, is_held_by
from arettic.server.purchases.settle.fallback import can_open_fallback, open_fallback
from arettic.server.purchases.settle.quota import give_quota_back
from arettic.server.purchases.tables import Attempt, Purchase
from arettic.server.purchases.unit_of_work import UnitOfWork, unit_of_work
from arettic.server.store import Tx


@immutable
class AttemptResult:
    """An attempt that has been made."""

    work: PendingAttempt
    outcome: AttemptOutcome
    # Every tool that has been called about the item, in this attempt or an earlier one.
    tried: tuple[str, ...]
    catalog: Catalog


@immutable
class SettleRequest:
    """What a purchase's runner asks for. One with neither part only renews the lease."""

    purchase: Purchase
    lease: str
    report: AttemptResult | None = None
    # A job's item to mark as started, unless the reported item falls back.
    upcoming: PendingAttempt | None = None


@dataclass(slots=True)
class SettleResult:
    """What the runner may go on to."""

    # The lease is lost, or the job has to wait or to end. No other item may start.
    stops: bool = False
    fallback: PendingAttempt | None = None
    started: bool = False
    # The upcoming item is on the opt-out list, so no vendor may be asked about it.
    opted_out: bool = False
    finished: Finished | None = None


def settle(tx: Tx, steps: Sequence[SettleRequest]) -> list[SettleResult]:
    with unit_of_work(tx, {step.purchase.org_id for step in steps}) as unit:
        batch = _SettleBatch(unit, steps)
        settled = [batch.take(step) for step in steps]
    for step, result in zip(steps, settled, strict=True):
        result.finished = unit.finished.get(step.purchase.id)
    return settled


def _people_in(tx: Tx, step: SettleRequest) -> Iterator[tuple[str, People]]:
    task = TASK_TYPES[step.purchase.task_type]
    if report := step.report:
        work, outcome = report.work, report.outcome
        addresses = work.attempt.person_hash, outcome.person_hash
        yield (
            work.attempt.id,
            people_of(tx.vault, task, work.input, outcome.verdict.result, *addresses),
        )
    if upcoming := step.upcoming:
        address = upcoming.attempt.person_hash
        yield upcoming.attempt.id, people_of(tx.vault, task, upcoming.input, None, address)


class _SettleBatch:
    def __init__(self, unit: UnitOfWork, steps: Sequence[SettleRequest]) -> None:
        self.unit, self.tx = unit, unit.tx
        # By attempt, for each one that the steps name.
        self.people = dict(named for step in steps for named in _people_in(self.tx, step))
        # The list may have grown since the hold, and a finder's result is only now known.
        hashes = (one for people in self.people.values() for one in people.hashes)
        opted_out = ask_who_opted_out(self.tx, hashes)
        # Only fallbacks and jobs need their agent, so most commits do not read any.
        named = [step.purchase for step in steps]
        agent_ids = {one.agent_id for one in named if one.is_job or one.max_tools > 1}
        agents = ask_for_agents(self.tx, agent_ids) if agent_ids else ()
        self.purchases, self.attempts = unit.load_open(
            purchase_ids={purchase.id for purchase in named}, attempt_ids=self.people
        )
        self.opted_out = set(opted_out)
        self.agents = {agent.id: agent for agent in agents}

    def take(self, step: SettleRequest) -> SettleResult:
        purchase = self.purchases.get(step.purchase.id)
        if purchase is None or not is_held_by(purchase, step.lease, now=self.tx.now):
            return SettleResult(stops=True)
        extend_lease(self.tx, purchase)
        if step.report and (fallback := self._end(purchase, step.report)):
            return SettleResult(fallback=fallback)
        if purchase.is_job and (purchase.waiting_for or self._must_end(purchase)):
            return SettleResult(stops=True)
        return self._start(step.upcoming.attempt) if step.upcoming else SettleResult()

    def _end(self, purchase: Purchase, report: AttemptResult) -> PendingAttempt | None:
        attempt, outcome = self.attempts.get(report.work.attempt.id), report.outcome
        if attempt is None or attempt.state != "started":
            return None  # This step ran before, in a commit whose answer was lost.
        if self._has_opted_out(attempt):
            outcome = self._without_opted_out(purchase, report)
        if outcome.verdict.reason == "opted_out":
            attempt.sealed_input = None
        work = PendingAttempt(attempt, report.work.input)
        if purchase.is_job and outcome.setback and not self._goes_elsewhere(purchase, work, report):
            send_back(self.tx, purchase, attempt, outcome)
            return None
        if outcome.checked:
            purchase.waits = None
        people = self.people[attempt.id] if outcome is report.outcome else None
        self.unit.end_attempt(purchase, attempt, outcome, people)
        fallback = None
        if purchase.max_tools > 1:
            fallback = open_fallback(
                self.unit,
                purchase,
                work,
                agent=self.agents[purchase.agent_id],
                catalog=report.catalog,
                tried=report.tried,
            )
        if outcome.setback and not outcome.setback.was_called:
            give_quota_back(self.unit, purchase, attempt, item_ends=fallback is None)
        if fallback is None:
            self.unit.end_item(purchase, attempt)
        return fallback

    def _has_opted_out(self, attempt: Attempt) -> bool:
        return not self.opted_out.isdisjoint(self.people[attempt.id].hashes)

    def _without_opted_out(self, purchase: Purchase, report: AttemptResult) -> AttemptOutcome:
        """What is left of a list of people is judged again, so that only it is charged for."""
        task, work, outcome = TASK_TYPES[purchase.task_type], report.work, report.outcome
        result, people = outcome.verdict.result, self.people[work.attempt.id]
        if result and (left := result_without(task, work.input, result, people, self.opted_out)):
            verdict = task.rule_at(purchase.check_version).check(work.input, left)
            return replace(outcome, verdict=verdict)
        return replace(unchecked_fail("opted_out"), person_hash=outcome.person_hash)

    def _goes_elsewhere(self, job: Purchase, work: PendingAttempt, report: AttemptResult) -> bool:
        """No other tool can help a withdrawn call, or an address that awaits its verifier."""
        setback = report.outcome.setback
        if job.max_tools == 1 or setback is None or setback.cause is None or setback.found:
            return False
        return can_open_fallback(
            self.unit,
            job,
            work,
            agent=self.agents[job.agent_id],
            catalog=report.catalog,
            tried=report.tried,
        )

    def _must_end(self, job: Purchase) -> bool:
        wallet, agent = self.unit.ledger.wallets[job.org_id], self.agents[job.agent_id]
        return why_job_must_end(job, wallet, agent, now=self.tx.now) is not None

    def _start(self, upcoming: Attempt) -> SettleResult:
        attempt = self.attempts.get(upcoming.id)
        if attempt is None:
            return SettleResult()
        attempt.state = "started"
        return SettleResult(started=True, opted_out=self._has_opted_out(attempt))

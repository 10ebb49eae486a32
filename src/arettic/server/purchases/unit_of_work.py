"""One transaction's changes to purchases: made in memory under lock, and written together.

Holding, settling, cancelling and recovering all go through here, so a hold can be placed in one
way and can end in one way.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from arettic.rules import TASK_TYPES
from arettic.rules.base import VerdictWithWhole
from arettic.rules.hashing import digest
from arettic.server.approvals.allowances import drawn_counter
from arettic.server.clock import DAY
from arettic.server.errors import invariant
from arettic.server.ledger.budgets import count_spend
from arettic.server.ledger.counters import Counters
from arettic.server.ledger.tables import Account, Kind
from arettic.server.ledger.transfers import Ledger
from arettic.server.money import pro_rata_rounded_up
from arettic.server.purchases.hold.limits import count_toward_trial_limit
from arettic.server.purchases.order import AttemptOutcome, Finished
from arettic.server.purchases.people import People, links_of
from arettic.server.purchases.retention import delete_salts, salt_of
from arettic.server.purchases.settle.metrics import count_attempt
from arettic.server.purchases.settle.receipt import issue_receipts
from arettic.server.purchases.settle.usage import Usage
from arettic.server.purchases.tables import (
    Attempt,
    AttemptPerson,
    Purchase,
    attempt_people,
    attempts,
    purchases,
)
from arettic.server.purchases.wholes.storage import save_wholes, whole_to_store
from arettic.server.purchases.wholes.tables import StoredWhole
from arettic.server.store import Tx
from arettic.server.store.prepared import Prepared, among

_PURCHASES = Prepared(purchases.select(among(purchases.c.id, "ids")))
_ATTEMPTS = Prepared(attempts.select(among(attempts.c.id, "ids")))


class UnitOfWork:
    def __init__(self, tx: Tx, org_ids: Collection[str]) -> None:
        self.tx = tx
        self.ledger = Ledger(tx, org_ids)
        self.counters = Counters(tx)
        # The purchases that got their receipts. It is filled when the unit of work closes.
        self.finished: dict[str, Finished] = {}
        self._usage = Usage()
        self._new_purchases: list[Purchase] = []
        self._purchases: list[Purchase] = []
        # The purchases that have a transfer in this unit.
        self._moved_for: set[str] = set()
        self._new_attempts: list[Attempt] = []
        self._attempts: list[Attempt] = []
        self._wholes: list[StoredWhole] = []
        self._links: list[AttemptPerson] = []

    def load_open(
        self, *, purchase_ids: Collection[str] = (), attempt_ids: Collection[str] = ()
    ) -> tuple[dict[str, Purchase], dict[str, Attempt]]:
        """Whatever is loaded here, or added, is written when the unit of work closes."""
        tx = self.tx
        named_purchases = purchases.ask(tx, _PURCHASES, ids=purchase_ids) if purchase_ids else ()
        named_attempts = attempts.ask(tx, _ATTEMPTS, ids=attempt_ids) if attempt_ids else ()
        open_purchases = {p.id: p for p in named_purchases if p.finished_at is None}
        open_attempts = {a.id: a for a in named_attempts if a.state != "ended"}
        self._purchases += open_purchases.values()
        self._attempts += open_attempts.values()
        return open_purchases, open_attempts

    def load_open_purchases(self, ids: Collection[str]) -> dict[str, Purchase]:
        return self.load_open(purchase_ids=ids)[0]

    def load_open_attempts(self, ids: Collection[str]) -> dict[str, Attempt]:
        return self.load_open(attempt_ids=ids)[1]

    def add_purchase(self, purchase: Purchase) -> None:
        self._new_purchases.append(purchase)

    def add_attempt(self, attempt: Attempt) -> None:
        self._new_attempts.append(attempt)

    def place_hold(self, purchase: Purchase, credits: int) -> None:
        wallet = self.ledger.wallets[purchase.org_id]
        # Trial credits go first, so an org keeps what it paid for as long as possible.
        trial = min(wallet.trial, credits)
        self._move(purchase, "hold", trial, "trial", "held")
        self._move(purchase, "hold", credits - trial, "paid", "held")
        purchase.held_trial += trial
        purchase.held_paid += credits - trial
        self._count_spend(purchase, credits)
        count_toward_trial_limit(wallet, credits, now=self.tx.now)

    def end_attempt(
        self,
        purchase: Purchase,
        attempt: Attempt,
        outcome: AttemptOutcome,
        people: People | None = None,
    ) -> None:
        """Captures what the outcome costs, and releases the rest of the attempt's price."""
        invariant(attempt.state != "ended", "a hold ends once")
        verdict, now = outcome.verdict, self.tx.now
        attempt.state, attempt.settled_at = "ended", now
        attempt.status, attempt.reason = verdict.status, verdict.reason
        attempt.latency_ms = outcome.latency_ms
        attempt.unbilled = outcome.checked and not outcome.billed
        if attempt.own_key:
            # The roll-ups count only what the operator's verifier cost.
            attempt.measured = outcome.verification is not None and not attempt.own_verifier
        else:
            attempt.measured = (
                attempt.number == 1
                and (outcome.latency_ms is not None or verdict.reason == "provider_error")
                and bool(self.ledger.wallets[purchase.org_id].topped_up)
            )
        self._capture_and_release(purchase, attempt, _charge(attempt, outcome))
        self._store_result(purchase, attempt, outcome)
        task = TASK_TYPES[purchase.task_type]
        self._links += links_of(self.tx.vault, task, attempt, verdict.result, people)
        self._usage.add(purchase, attempt, now=now)
        count_attempt(self.tx.metrics, attempt)

    def end_item(self, purchase: Purchase, last_attempt: Attempt) -> None:
        """Counts an input whose last attempt has ended."""
        purchase.passed_count += last_attempt.status == "passed"
        purchase.partial_count += last_attempt.status == "partial"
        purchase.failed_count += last_attempt.status == "failed"
        if purchase.settled_count == purchase.item_count:
            invariant(purchase.held_trial == purchase.held_paid == 0, "nothing stays held")
            purchase.finished_at, purchase.lease, purchase.lease_until = self.tx.now, None, None

    def close(self) -> None:
        ended = [p for p in self._new_purchases + self._purchases if p.finished_at is not None]
        for purchase in ended:
            if not purchase.amount or purchase.id not in self._moved_for:
                purchase.awaits_audit = True
        purchases.insert(self.tx, self._new_purchases)
        purchases.update(self.tx, self._purchases)
        attempts.insert(self.tx, self._new_attempts)
        attempts.update(self.tx, self._attempts)
        attempt_people.insert(self.tx, self._links)
        delete_salts(self.tx, [purchase.id for purchase in ended if purchase.loses_salt])
        save_wholes(self.tx, self._wholes)
        self.ledger.write()
        self.counters.write()
        self._usage.write(self.tx)
        self.finished = issue_receipts(self.tx, ended, self._new_attempts + self._attempts)

    def _capture_and_release(self, purchase: Purchase, attempt: Attempt, charge: int) -> None:
        release = attempt.price - charge
        invariant(charge >= 0 and release >= 0, "a capture fits inside its hold")
        attempt.charged, attempt.charged_trial = charge, min(purchase.held_trial, charge)
        purchase.held_trial -= attempt.charged_trial
        purchase.held_paid -= charge - attempt.charged_trial
        released_paid = min(purchase.held_paid, release)
        purchase.held_paid -= released_paid
        purchase.held_trial -= release - released_paid
        purchase.charged += charge
        purchase.released += release
        self._move(purchase, "capture", charge, "held", "captured")
        if release:
            self._move(purchase, "release", released_paid, "held", "paid")
            self._move(purchase, "release", release - released_paid, "held", "trial")
            self._count_spend(purchase, -release)

    def _count_spend(self, purchase: Purchase, credits: int) -> None:
        if not credits:
            return
        count_spend(self.counters, purchase.agent_id, credits, at=purchase.created_at)
        if purchase.allowance_id:
            self.counters.add(drawn_counter(purchase.allowance_id), credits)

    def _store_result(self, purchase: Purchase, attempt: Attempt, outcome: AttemptOutcome) -> None:
        """A reused item stores its own copy, which may outlive the original."""
        vault, now = self.tx.vault, self.tx.now
        if original := outcome.reuses:
            attempt.reused_from, attempt.reused_attempt_id = original.purchase_id, original.id
        attempt.keep_until = now + purchase.keep_days * DAY
        attempt.person_hash = outcome.person_hash or attempt.person_hash
        attempt.sealed_result = None  # A waiting item may have kept an address to be verified.
        # A check costs the operator whatever its verdict, so the tool's margin counts each one.
        attempt.verified_by = outcome.verification.tool_id if outcome.verification else None
        result = outcome.verdict.result
        # A failed result that cost nothing is never written down, so it cannot leak.
        if result is None or (attempt.status == "failed" and not attempt.charged):
            return
        attempt.sealed_result = vault.seal(result, owner=attempt.id)
        attempt.result_hash = digest(result, salt_of(vault, purchase, now=now))
        attempt.reusable = attempt.status == "passed" and original is None
        if isinstance(verdict := outcome.verdict, VerdictWithWhole):
            task = TASK_TYPES[purchase.task_type]
            self._wholes.append(whole_to_store(self.tx, task, attempt, verdict.whole))
        if attempt.reusable and (verification := outcome.verification):
            attempt.verified_hash = verification.input_hash

    def _move(
        self, purchase: Purchase, kind: Kind, credits: int, source: Account, target: Account
    ) -> None:
        if not credits:
            return
        self._moved_for.add(purchase.id)
        self.ledger.move(
            purchase.org_id, kind, credits, source=source, target=target, reference=purchase.id
        )


def _charge(attempt: Attempt, outcome: AttemptOutcome) -> int:
    verdict = outcome.verdict
    if not outcome.checked:
        return 0
    if attempt.pricing_mode == "per_call":
        return attempt.price
    if verdict.status == "failed":
        return 0
    return pro_rata_rounded_up(attempt.price, found=verdict.found, wanted=verdict.wanted)


@contextmanager
def unit_of_work(tx: Tx, org_ids: Collection[str]) -> Iterator[UnitOfWork]:
    unit = UnitOfWork(tx, org_ids)
    yield unit
    unit.close()

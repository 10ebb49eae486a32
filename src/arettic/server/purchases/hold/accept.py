"""Turns an order that no limit refuses into a purchase, its attempts and its hold."""

from collections.abc import Collection, Mapping

from arettic.rules.hashing import digest
from arettic.rules.immutable import immutable
from arettic.server.accounts.principals import AgentContext
from arettic.server.clock import month_of
from arettic.server.purchases.domains import subject_domain_hash
from arettic.server.purchases.hold.pricing import Pricing
from arettic.server.purchases.notes import add_notes
from arettic.server.purchases.order import Order, PendingAttempt, Reusable, reuse_of, unchecked_fail
from arettic.server.purchases.run.lease import extend_lease
from arettic.server.purchases.tables import Attempt, Purchase
from arettic.server.purchases.unit_of_work import UnitOfWork
from arettic.server.purchases.validate import Item
from arettic.server.store import new_id
from arettic.server.store.vault import Vault


@immutable
class Held:
    purchase: Purchase
    # Items that need no vendor have ended already, and are not here.
    work: list[PendingAttempt]


def accept(
    unit: UnitOfWork,
    order: Order,
    agent: AgentContext,
    pricing: Pricing,
    *,
    reuse: bool,
    reused: Mapping[str, Reusable],
    opted_out: Collection[str],
) -> Held:
    purchase = _purchase(order, agent, pricing, reuse=reuse, now=unit.tx.now)
    purchase.sealed_salt = unit.tx.vault.seal(order.hash_salt, owner=purchase.id)
    if not purchase.is_job:
        purchase.lease, purchase.started_at = new_id(), unit.tx.now
        extend_lease(unit.tx, purchase)
    unit.add_purchase(purchase)
    unit.place_hold(purchase, pricing.amount)

    work = []
    for item in order.items:
        attempt = _first_attempt(purchase, item, pricing, order.hash_salt)
        unit.add_attempt(attempt)
        if item.problems:
            attempt.price, outcome = 0, unchecked_fail("invalid_input")
            add_notes(attempt, {"message": "; ".join(item.problems)})
        elif item.input_hash in reused:
            attempt.price, outcome = 0, reuse_of(reused[item.input_hash])
            # The input says whom the copied result is about.
            _store_input(unit.tx.vault, attempt, item)
        elif not item.people.isdisjoint(opted_out):
            outcome = unchecked_fail("opted_out")
        else:
            if reuse and item.input_hash in order.to_copy:
                attempt.price, attempt.reused_attempt_id = 0, order.to_copy[item.input_hash]
            _store_input(unit.tx.vault, attempt, item)
            work.append(PendingAttempt(attempt, item.input))
            continue
        unit.end_attempt(purchase, attempt, outcome)
        unit.end_item(purchase, attempt)
    return Held(purchase, work)


def _store_input(vault: Vault, attempt: Attempt, item: Item) -> None:
    attempt.sealed_input = vault.seal(item.input, owner=attempt.id)
    attempt.domain_hash = subject_domain_hash(vault, item.subject)


def _purchase(
    order: Order, agent: AgentContext, pricing: Pricing, *, reuse: bool, now: int
) -> Purchase:
    request = order.request
    return Purchase(
        id=order.purchase_id,
        org_id=agent.org_id,
        agent_id=agent.id,
        idempotency_key=request.idempotency_key,
        request_hash=order.identity.hash,
        salted_request_hash=digest(order.identity.form, order.hash_salt),
        names_tool=request.tool_id is not None,
        tool_id=pricing.offer.tool.id,
        own_key=pricing.offer.tool.own_key,
        own_verifier=pricing.offer.tool.own_verifier,
        substituted_for=pricing.substituted_for,
        task_type=order.task.name,
        check_version=order.task.version,
        plan=agent.plan,
        is_batch=request.is_batch,
        is_job=request.runs_as_job,
        item_count=len(order.items),
        amount=pricing.amount,
        item_cap=pricing.item_cap,
        item_ceiling=pricing.item_ceiling,
        max_charge=pricing.max_charge,
        max_tools=request.tools_to_try,
        explains=request.fallback and request.max_tools is not None,
        reuse=reuse,
        approval_id=request.approval_id,
        allowance_id=order.draw.allowance_id if order.draw else None,
        is_fallback=order.draw.is_fallback if order.draw else None,
        label=request.label,
        keep_days=agent.keep_days,
        month=month_of(now),
        created_at=now,
    )


def _first_attempt(purchase: Purchase, item: Item, pricing: Pricing, salt: str) -> Attempt:
    return Attempt(
        id=new_id(),
        purchase_id=purchase.id,
        org_id=purchase.org_id,
        item_index=item.index,
        number=1,
        tool_id=purchase.tool_id,
        provider=pricing.offer.tool.spec.provider,
        own_key=purchase.own_key,
        own_verifier=purchase.own_verifier,
        price=pricing.offer.price,
        pricing_mode=pricing.offer.pricing_mode,
        input_hash=item.input_hash,
        salted_input_hash=digest(item.input, salt),
        region=item.subject.region,
        state="waiting" if purchase.is_job else "started",
        person_hash=item.person_hash,
    )

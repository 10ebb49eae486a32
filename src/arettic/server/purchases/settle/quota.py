"""An item that is released before any call gives its share of the day's quotas back."""

from arettic.rules import TASK_TYPES
from arettic.server.catalog.tool import costs_the_operator_nothing
from arettic.server.clock import start_of_day
from arettic.server.ledger.budgets import day_items_counter
from arettic.server.purchases.hold.limits import daily_quotas
from arettic.server.purchases.tables import Attempt, Purchase
from arettic.server.purchases.unit_of_work import UnitOfWork


def give_quota_back(
    unit: UnitOfWork, purchase: Purchase, attempt: Attempt, *, item_ends: bool = True
) -> None:
    """For an attempt that ends with no call under way. One that had a call earlier gets nothing."""
    tx = unit.tx
    input = tx.vault.unseal(attempt.sealed_input, owner=attempt.id)
    if attempt.waits or input is None or start_of_day(purchase.created_at) < start_of_day(tx.now):
        return
    # If another tool has had the item or will have it, only this vendor's share is unused.
    is_whole = item_ends and attempt.number == 1 and not purchase.is_fallback
    subject = TASK_TYPES[purchase.task_type].subject(input)
    is_free = costs_the_operator_nothing(purchase.task_type, attempt.own_key, attempt.own_verifier)
    for quota in daily_quotas(
        tx,
        purchase.org_id,
        provider=None if is_free else attempt.provider,
        calls=[] if attempt.reused_attempt_id else [subject],
        new_items=1,
    ):
        if is_whole or quota.counter.startswith("provider:"):
            unit.counters.add(quota.counter, -min(quota.wanted, unit.counters.used(quota.counter)))
    if is_whole:
        own = day_items_counter(purchase.agent_id, at=tx.now)
        unit.counters.add(own, -min(1, unit.counters.used(own)))

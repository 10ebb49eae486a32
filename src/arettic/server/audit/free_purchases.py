"""Audits the purchases that began or ended with no transfer, such as those at a price of 0.

The ledger does not lead to these, so each is marked when it ends, and unmarked once it has passed.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select, text

from arettic.server.audit import invariants
from arettic.server.clock import MINUTE
from arettic.server.purchases.tables import purchases
from arettic.server.store import Tx

PURCHASES_A_STEP = 200
# A purchase's transfers may be written by nodes whose clocks differ a little.
CLOCK_MARGIN = 5 * MINUTE

_MARKED_IN_RANGE = """
    WITH purchases AS MATERIALIZED (
        SELECT * FROM {real}purchases
        WHERE awaits_audit AND id BETWEEN :first AND :last AND org_id = :org_id
    ),
    transfers AS MATERIALIZED (
        SELECT * FROM {real}transfers WHERE org_id = :org_id AND at BETWEEN :since AND :until
            AND reference IN (SELECT id FROM purchases)
    )
"""


@dataclass(frozen=True, slots=True)
class Step:
    problems: list[str]
    passed_ids: list[str]
    # Where the next step begins. None if no marked purchase is left.
    last_id: str | None


def take_step(tx: Tx, after_id: str) -> Step:
    # The condition repeats that of the partial index `purchases_awaiting_audit`.
    marked = tx.execute(
        select(*purchases.c["id", "org_id", "created_at", "finished_at"])
        .where(text("awaits_audit"), purchases.c.id > after_id)
        .order_by(purchases.c.id)
        .limit(PURCHASES_A_STEP)
    ).all()
    by_org = defaultdict(list)
    for purchase in marked:
        by_org[purchase.org_id].append(purchase)
    problems, passed_ids = [], []
    for org_id, some in by_org.items():
        found = invariants.breaches_among_purchases(
            tx,
            _MARKED_IN_RANGE,
            org_id=org_id,
            first=some[0].id,
            last=some[-1].id,
            since=min(one.created_at for one in some) - CLOCK_MARGIN,
            until=max(one.finished_at for one in some) + CLOCK_MARGIN,
        )
        problems += found
        passed_ids += [] if found else [one.id for one in some]
    return Step(problems, passed_ids, marked[-1].id if len(marked) == PURCHASES_A_STEP else None)


def unmark(tx: Tx, purchase_ids: Sequence[str]) -> None:
    passed = purchases.table.update().where(purchases.c.id.in_(purchase_ids))
    tx.execute(passed.values(awaits_audit=None))

"""Audits what an org has done since its checkpoint, without reading its older history.

A checkpoint never moves past a problem, so every later audit finds that problem again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import or_, select

from arettic.server.audit import invariants
from arettic.server.audit.running_balances import ACCOUNTS, read_segment
from arettic.server.audit.tables import Checkpoint, checkpoints
from arettic.server.ledger.tables import wallets
from arettic.server.store import Tx, upserts

TRANSFERS_A_STEP = 2000

# Selects the purchases that ended within a range of one org's transfers, and all their rows. An
# index of transfers by purchase would slow every purchase, so the search is bounded by the
# purchases' start and end times instead. One with no transfer at either time is left to
# `free_purchases`.
_ENDED_IN_RANGE = """
    WITH ended AS MATERIALIZED (
        SELECT DISTINCT p.id, p.created_at, p.finished_at
        FROM {real}transfers AS t JOIN {real}purchases AS p ON p.id = t.reference
        WHERE t.org_id = :org_id AND t.number > :after AND t.number <= :until
            AND p.finished_at = t.at AND p.amount > 0
    ),
    edges AS MATERIALIZED (
        SELECT number FROM {real}transfers WHERE org_id = :org_id
            AND at IN (SELECT created_at FROM ended UNION SELECT finished_at FROM ended)
    ),
    purchases AS MATERIALIZED (SELECT * FROM {real}purchases WHERE id IN (SELECT id FROM ended)),
    transfers AS MATERIALIZED (
        SELECT * FROM {real}transfers WHERE org_id = :org_id
            AND number BETWEEN (SELECT MIN(number) FROM edges) AND (SELECT MAX(number) FROM edges)
            AND reference IN (SELECT id FROM ended)
    )
"""


@dataclass(slots=True)
class AuditBatch:
    problems: list[str] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    # The orgs in which no problem has been found so far, and which have more transfers to read.
    unfinished: list[str] = field(default_factory=list)


def orgs_with_changes(tx: Tx) -> list[str]:
    differs = (
        wallets.c[column].is_distinct_from(checkpoints.c[column])
        for column in ("transfer_count", *ACCOUNTS)
    )
    query = select(wallets.c.org_id).outerjoin(
        checkpoints.table, checkpoints.c.org_id == wallets.c.org_id
    )
    return list(tx.execute(query.where(or_(*differs))).scalars())


def take_step(tx: Tx, org_ids: Sequence[str]) -> AuditBatch:
    """Audits a bounded amount, shared evenly between these orgs."""
    step = AuditBatch()
    for wallet in wallets.all(tx, wallets.select(wallets.c.org_id.in_(org_ids))):
        stored = checkpoints.first(tx, checkpoints.c.org_id == wallet.org_id)
        start = stored or Checkpoint(wallet.org_id)
        segment = read_segment(tx, start, wallet, at_most=TRANSFERS_A_STEP // len(org_ids))
        if problems := segment.problems or _of_purchases(tx, start, segment.reached):
            step.problems += problems
            continue
        step.checkpoints.append(segment.reached)
        if not segment.is_last:
            step.unfinished.append(wallet.org_id)
    return step


def move_checkpoints(tx: Tx, moved: Sequence[Checkpoint]) -> None:
    for checkpoint in moved:
        upserts.save(tx, checkpoints, checkpoint)


def _of_purchases(tx: Tx, start: Checkpoint, end: Checkpoint) -> list[str]:
    return invariants.breaches_among_purchases(
        tx,
        _ENDED_IN_RANGE,
        org_id=start.org_id,
        after=start.transfer_count,
        until=end.transfer_count,
    )

"""The lock that lets one process at a time write roll-ups, and what is decided from them."""

from arettic.server.scoring.tables import ScoringLock, scoring_lock
from arettic.server.store import Tx, upserts


def take_lock(tx: Tx) -> ScoringLock:
    """The lock is held until the commit. No purchase takes it, so none waits for it."""
    return upserts.lock_or_insert(tx, scoring_lock, ScoringLock(id="scores", week=""))

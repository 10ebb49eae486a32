"""A tool pauses itself in an outage, and when it sells at a loss.

One org's calls can pause it only for that org. It is paused for all when other orgs' calls say the
same, or when a probe fails too.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

import structlog
from sqlalchemy import select

from arettic.server import outbox
from arettic.server.accounts.audit_log import SERVER
from arettic.server.catalog import manage
from arettic.server.catalog.tables import OrgPause, PausedBy, ToolState, org_pauses, tool_states
from arettic.server.catalog.tool import Tool
from arettic.server.clock import MINUTE
from arettic.server.scoring.lock import take_lock
from arettic.server.scoring.rollups import SLOT, outage_counts_since
from arettic.server.scoring.tables import recent_calls
from arettic.server.store import Tx
from arettic.server.tool_health.losses import Share, losses_by_org

OUTAGE_WINDOW = 5 * MINUTE
OUTAGE_MIN_CALLS = 20
# What the other orgs must add, so that one stray error does not confirm an outage.
OUTAGE_MIN_OTHER_CALLS = 5
OUTAGE_PAUSE = MINUTE
LOSS_MIN_CALLS = 500

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Pause:
    cause: PausedBy
    # None pauses the tool for every org.
    org_id: str | None = None
    # The tool is a verifier, and lost money checking for a finder on the org's own key.
    is_for_own_key: bool = False


def pauses_due(tx: Tx, tool: Tool) -> list[Pause]:
    state = tool_states.first(tx, tool_states.c.tool_id == tool.id) or ToolState(tool.id)
    if state.is_paused(now=tx.now):
        return []
    of_tool = org_pauses.select(org_pauses.c.tool_id == tool.id)
    latest = {pause.org_id: pause for pause in org_pauses.all(tx, of_tool)}
    losses, own_key_losses = losses_by_org(tx, tool, since=state.counting_since)
    errors = _errors(tx, state, latest)
    if _all_agree(losses, min_calls=LOSS_MIN_CALLS, min_other_calls=LOSS_MIN_CALLS):
        return [Pause("loss")]
    if _all_agree(errors, min_calls=OUTAGE_MIN_CALLS, min_other_calls=OUTAGE_MIN_OTHER_CALLS):
        return [Pause("outage")]
    due = {org: Pause("outage", org) for org in errors if errors[org].triggers(OUTAGE_MIN_CALLS)}
    # Among several orgs, one that loses money is moved to per-call pricing instead.
    if len(losses) == 1:
        due |= {org: Pause("loss", org) for org in losses if losses[org].triggers(LOSS_MIN_CALLS)}
    # An own key is never priced per call, so there the org is paused however many others there are.
    for org, loss in own_key_losses.items():
        if loss.triggers(LOSS_MIN_CALLS):
            due[org] = Pause("loss", org, is_for_own_key=True)
    return [due[org] for org in due if not (org in latest and latest[org].is_paused(now=tx.now))]


def pause_if_due(tx: Tx, tool: Tool) -> list[Pause]:
    """Checks again under the locks, since another node or the operator may have acted first."""
    take_lock(tx)
    manage.lock_state(tx, tool)
    due = pauses_due(tx, tool)
    for pause in due:
        impose(tx, tool, pause)
    return due


def impose(tx: Tx, tool: Tool, pause: Pause) -> None:
    until = tx.now + OUTAGE_PAUSE if pause.cause == "outage" else None
    if pause.org_id is None:
        manage.pause(tx, tool, by=pause.cause, until=until, actor=SERVER)
    else:
        manage.pause_for_org(tx, OrgPause(tool.id, pause.org_id, pause.cause, until), actor=SERVER)
    log.warning("a tool paused itself", tool_id=tool.id, cause=pause.cause, org_id=pause.org_id)
    if pause.cause == "loss":
        _tell_operators(tx, tool, pause)


def _all_agree(shares: Mapping[str, Share], *, min_calls: int, min_other_calls: int) -> bool:
    """Whether the threshold is passed, and still is whichever org's calls are left out."""
    total = sum(shares.values(), Share())
    return total.triggers(min_calls) and all(
        (total - share).triggers(min_other_calls) for share in shares.values()
    )


def _errors(tx: Tx, state: ToolState, latest: Mapping[str, OrgPause]) -> dict[str, Share]:
    since = max(tx.now - OUTAGE_WINDOW, outage_counts_since(state))
    slots = select(*recent_calls.c["org_id", "slot", "calls", "errors"]).where(
        recent_calls.c.tool_id == state.tool_id, recent_calls.c.slot >= since
    )
    shares: dict[str, Share] = defaultdict(Share)
    for org_id, slot, calls, errors in tx.execute(slots):
        # An org whose own pause has ended starts with a clean record.
        ended_at = latest[org_id].paused_until if org_id in latest else None
        if ended_at is None or not slot + SLOT <= ended_at <= tx.now:
            shares[org_id] += Share(calls, errors - Decimal(calls) / 2)
    return shares


def _tell_operators(tx: Tx, tool: Tool, pause: Pause) -> None:
    whom = f" for org {pause.org_id}" if pause.org_id else ""
    calls = "its checks for that org's own finder" if pause.is_for_own_key else "its calls"
    body = (
        f"{tool.id} has paused itself{whom}. Since it was last resumed or repriced, {calls} have "
        "cost more than they earned, counting refunds and any verifier's cost. It lists at "
        f"{tool.listed_price} credits a success, and a call costs you {tool.cost or 0}.\n\n"
        "It stays paused until you resume it:\n\n"
        f"    arettic admin tool price {tool.id} CREDITS\n"
        f"    arettic admin tool resume {tool.id}\n"
    )
    outbox.email_operators(tx, subject=f"{tool.id} is paused: it loses money", body=body)

"""Changes to an account's state. Each is made under the row's lock, so one node sends the mail."""

from dataclasses import dataclass, replace

import structlog

from arettic.server.accounts import audit_log
from arettic.server.clock import DAY, MINUTE, SECOND
from arettic.server.providers.context import OPERATOR
from arettic.server.store import Tx, upserts
from arettic.server.vendor_accounts.mail import tell_of_pause
from arettic.server.vendor_accounts.snapshot import VendorAccount
from arettic.server.vendor_accounts.tables import REFUSED, AccountHealth, State, account_health

# A refused key is tried seldom, since some vendors block an address that keeps sending one.
PROBE_EVERY = MINUTE
PROBE_WHILE_DOWN_EVERY = 10 * SECOND
# A vendor that goes down again this soon is still in the same incident.
OUTAGE_OVER_AFTER = 10 * MINUTE

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Finding:
    """What a call or a probe has shown of an account."""

    state: State
    # The tool that was called, if one was.
    tool_id: str | None = None
    stops_all_tools: bool = True


def record_finding(tx: Tx, account: VendorAccount, finding: Finding) -> None:
    health = _lock(tx, account)
    if finding.state == "ok":
        _change_state(tx, health, "ok")
    else:
        _pause(tx, account, health, finding)
    account_health.update(tx, [health])


def record_credits(tx: Tx, account: VendorAccount, credits_left: float | None) -> None:
    health = _lock(tx, account)
    # A check that could not reach the vendor leaves the last figure standing.
    health.credits_left = health.credits_left if credits_left is None else repr(credits_left)
    health.checked_at = tx.now
    account_health.update(tx, [health])


def claim_probe(tx: Tx, account: VendorAccount) -> bool:
    """True for the one process that is to make the probe that is due."""
    health = _lock(tx, account)
    if not is_probe_due(health, now=tx.now):
        return False
    health.next_probe_at = tx.now + _probe_interval(health.state)
    account_health.update(tx, [health])
    return True


def is_probe_due(health: AccountHealth, *, now: int) -> bool:
    return health.state != "ok" and health.next_probe_at <= now


def answer_ends_incident(health: AccountHealth, tool_id: str, *, now: int) -> bool:
    """A probe may pass while a tool still fails, so only that tool's answer ends an incident."""
    if health.state != "ok" or health.mailed_state is None:
        return False
    is_over = health.mailed_state != "down" or health.since + OUTAGE_OVER_AFTER <= now
    return is_over and health.tool_id in (None, tool_id)


def end_incident(tx: Tx, account: VendorAccount, tool_id: str) -> None:
    health = _lock(tx, account)
    if answer_ends_incident(health, tool_id, now=tx.now):
        account_health.update(tx, [replace(health, tool_id=None, mailed_state=None)])


def _pause(tx: Tx, account: VendorAccount, health: AccountHealth, finding: Finding) -> None:
    was_paused = health.state != "ok"
    if health.state in REFUSED and finding.state == "down":
        return  # An outage says nothing new of a key or of its credit.
    if not was_paused and health.since + DAY <= tx.now:
        health.mailed_state = None
    is_second_tool = was_paused and health.tool_id != finding.tool_id
    health.stops_all_tools = finding.stops_all_tools or is_second_tool
    health.tool_id = finding.tool_id or health.tool_id
    health.next_probe_at = tx.now + _probe_interval(finding.state)
    _change_state(tx, health, finding.state)
    # An outage that turns out to be an empty account is news, since someone has to act on it.
    if health.mailed_state is None or (health.mailed_state == "down" and finding.state != "down"):
        health.mailed_state = finding.state
        tell_of_pause(tx, account, health)


def _change_state(tx: Tx, health: AccountHealth, state: State) -> None:
    if state == health.state:
        return
    health.state, health.since = state, tx.now
    log.warning("a vendor account changed", vendor=health.vendor, owner=health.owner, state=state)
    audit_log.record(
        tx,
        actor=audit_log.SERVER,
        org_id=None if health.owner == OPERATOR else health.owner,
        action="vendor.resumed" if state == "ok" else "vendor.paused",
        subject=health.vendor,
        detail="" if state == "ok" else state,
    )


def _probe_interval(state: State) -> int:
    return PROBE_WHILE_DOWN_EVERY if state == "down" else PROBE_EVERY


def _lock(tx: Tx, account: VendorAccount) -> AccountHealth:
    new = AccountHealth(account.owner, account.vendor, account.fingerprint)
    health = upserts.lock_or_insert(tx, account_health, new)
    return health if health.fingerprint == account.fingerprint else new

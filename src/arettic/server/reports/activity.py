"""An org's audit log in words. The log itself keeps ids, field names and credits."""

import re
from dataclasses import dataclass

from arettic.server.accounts.audit_log import list_changes
from arettic.server.accounts.tables import Change
from arettic.server.money import in_dollars
from arettic.server.reports.names import Named, names_of
from arettic.server.store import Tx
from arettic.server.store.paging import Paging

# `{}` stands for the name of the change's subject.
SENTENCES = {
    "agent.created": "Created the agent {}",
    "agent.updated": "Changed the agent {}",
    "agent.key_rotated": "Replaced the key of {}",
    "agent.revoked": "Revoked the agent {}",
    "approval.approved": "Approved {}",
    "approval.rejected": "Rejected {}",
    "client.connected": "Connected a client as {}",
    "client.disconnected": "Disconnected the client of {}",
    "dispute.opened": "Disputed {}",
    "dispute.upheld": "Upheld the dispute of {}",
    "dispute.rejected": "Rejected the dispute of {}",
    "job.cancelled": "Cancelled the job {}",
    "member.invited": "Invited {}",
    "member.invitation_withdrawn": "Withdrew the invitation to {}",
    "member.joined": "Joined the org",
    "member.removed": "Removed {} from the org",
    "member.role_set": "Changed the role of {}",
    "org.created": "Created the org",
    "org.credited": "Granted credits",
    "org.exported": "Exported the org's data",
    "org.frozen": "Froze the org",
    "org.unfrozen": "Lifted the freeze",
    "org.keep_days_set": "Set how long data is kept",
    "org.low_balance_set": "Set the low-balance level",
    "org.plan_set": "Changed the plan",
    "org_key.created": "Created the org key {}",
    "org_key.revoked": "Revoked the org key {}",
    "person.erased": "Erased a person from the org's data",
    "playground.used": "Bought in the playground as {}",
    "sheet.cancelled": "Cancelled the sheet {}",
    "sheet.started": "Started a sheet as {}",
    "topup.started": "Started a top-up",
    "topup.processing": "Noted that a top-up is being paid",
    "topup.paid": "Credited a top-up",
    "topup.expired": "Closed a top-up that was not paid",
    "topup.failed": "Closed a top-up whose payment failed",
    "topup.clawed_back": "Took back credits for a reversed payment",
    "topup.restored": "Restored credits for a payment",
    "topup.chargeback_opened": "Noted that a chargeback was opened",
    "topup.chargeback_closed": "Noted that a chargeback was closed",
    "vendor.paused": "Stopped using the org's key for {}",
    "vendor.resumed": "Went back to the org's key for {}",
    "vendor_key.set": "Set the org's key for {}",
    "vendor_key.removed": "Removed the org's key for {}",
    "webhook.added": "Added a webhook endpoint",
    "webhook.disabled": "Disabled a webhook endpoint",
    "webhook.removed": "Removed a webhook endpoint",
    "webhook.resent": "Sent an event again",
}
AGENT_SETTINGS = {
    "name": "Name",
    "mode": "Mode",
    "budget": "Monthly budget",
    "threshold": "Approval threshold",
    "reuse_by_default": "Never pay twice",
    "allowed_task_types": "Tasks",
    "allowed_tools": "Tools",
    "daily_budget": "Daily budget",
    "daily_items": "Items a day",
    "expires_at": "Expires",
}
_SETTING = re.compile(rf"(?:^|, )({'|'.join(AGENT_SETTINGS)}): ")
_ID = re.compile(r"(?:receipt |sheet )?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")
_CREDITS = re.compile(r"\b([0-9]{1,13}) credits\b")


@dataclass(frozen=True, slots=True)
class Activity:
    at: int
    actor: Named
    # The words before and after the subject's name.
    before: str
    subject: Named | None
    after: str
    detail: Named


def list_activity(tx: Tx, *, org_id: str, paging: Paging) -> tuple[list[Activity], str | None]:
    changes, next_cursor = list_changes(tx, paging, org_id=org_id)
    references = [one for c in changes for one in (c.actor, c.subject, *_ID.findall(c.detail))]
    names = names_of(tx, org_id, references)
    return [_in_words(change, names) for change in changes], next_cursor


def _in_words(change: Change, names: dict[str, Named]) -> Activity:
    sentence = SENTENCES.get(change.action) or re.sub(r"[._]", " ", change.action).capitalize()
    if change.action == "member.removed" and change.actor == change.subject:
        sentence = "Left the org"
    before, has_subject, after = sentence.partition("{}")
    subject = names.get(change.subject) if has_subject else None
    made = _ID.fullmatch(change.detail)
    detail = names[made[1]] if made else Named(_detail(change))
    return Activity(change.at, names[change.actor], before, subject, after, detail)


def _detail(change: Change) -> str:
    detail = change.detail
    match change.action:
        case "agent.created" | "agent.updated" if _SETTING.match(detail):
            _, *parts = _SETTING.split(detail)
            return " · ".join(map(_setting, parts[::2], parts[1::2]))
        case "agent.key_rotated" | "agent.revoked" | "org_key.created":
            # The detail is the name, which the sentence has already.
            return ""
        case "org.created" | "client.connected":
            return detail
        case "org.keep_days_set":
            return f"{detail} days"
        case "member.invited" | "member.joined" | "member.invitation_withdrawn":
            return "As an owner" if detail.endswith("owner") else "As a member"
        case "dispute.opened" | "vendor.paused":
            return detail.replace("_", " ").capitalize()
    return _CREDITS.sub(lambda found: in_dollars(int(found[1])), _ID.sub("", detail)).strip()


def _setting(name: str, values: str) -> str:
    """`values` is the new value, or the old and the new with an arrow between them."""
    if name in ("budget", "threshold", "daily_budget"):
        values = re.sub(r"\b[0-9]{1,13}\b", lambda found: in_dollars(int(found[0])), values)
    elif name == "reuse_by_default":
        # The first release's entries have these words.
        values = values.replace("True", "on").replace("False", "off")
    elif name == "allowed_task_types":
        values = re.sub(r"(?<=\w) (?=\w)", ", ", values).replace("_", " ")
    elif name == "expires_at":
        values = re.sub(r"T([0-9:]{5})[0-9:.]*Z", r" \1 UTC", values)
    return f"{AGENT_SETTINGS[name]}: {values}"

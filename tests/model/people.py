"""What owners, the operator and Stripe do, to the server and to the model."""

import math
from dataclasses import dataclass

from arettic.server.accounts import agents, opt_outs
from arettic.server.approvals import decide as approvals
from arettic.server.approvals.revoke import revoke_and_reject
from arettic.server.catalog import manage
from arettic.server.catalog.tables import PerCallPricing, per_call_pricing
from arettic.server.clock import timestamp
from arettic.server.disputes import decide as disputes
from arettic.server.disputes.open import NewDispute, open_dispute
from arettic.server.ledger import funding
from arettic.server.privacy.erase import erase_for_org
from arettic.server.providers.context import OPERATOR
from arettic.server.store import new_id
from arettic.server.topups.events import Event, apply_event
from arettic.server.topups.tables import TopUp, topups
from arettic.server.vendor_accounts import health, keys
from tests.model.ledger import DAY, WEEK, Org
from tests.model.lookups import VERIFIER, vendor_of
from tests.model.world import ACTOR, as_setting

TIME_TO_DECIDE = 2 * DAY
MAX_UNDECIDED_DISPUTES = 20
TOP_UP_CREDITS = 500


def decide_approval(world, approval, *, approve):
    refusals = {"pending": None, "expired": "approval_expired"}
    refused = refusals.get(approval.status(world.ledger.now), "approval_mismatch")
    fields = {"approval_id": approval.id, "org_id": None, "approve": approve, "actor": ACTOR}
    if world.write(approvals.decide, refused=refused, **fields):
        approval.is_over_budget = world.ledger.is_over_budget(approval)
        approval.state = "approved" if approve else "rejected"


def dispute(world, purchase, index):
    attempt, refused = purchase.tries(index)[-1], None
    if not attempt.charged:
        refused = "not_disputable"
    elif attempt.dispute:
        refused = "already_disputed"
    elif world.ledger.now >= attempt.ended_at + WEEK:
        refused = "dispute_window_closed"
    request = NewDispute(receipt_id=purchase.id, item_index=index, reason="wrong_result")
    if world.write(
        open_dispute, org_id=purchase.org.id, request=request, actor=ACTOR, refused=refused
    ):
        attempt.dispute, attempt.disputed_at = "open", world.ledger.now
        attempt.was_erased_before_dispute = attempt.is_erased


def decide_dispute(world, purchase, attempt, *, uphold):
    refused = None
    if attempt.dispute != "open":
        refused = "already_disputed"
    elif _is_overdue(world, attempt):
        refused = "dispute_window_closed"
    fields = {"dispute_id": _stored_disputes(world)[attempt.id].id, "uphold": uphold}
    if world.write(disputes.decide, actor=ACTOR, refused=refused, **fields):
        world.ledger.close_dispute(purchase, attempt, uphold=uphold)


def uphold_overdue_disputes(world):
    had_no_fault = world.run(disputes.uphold_overdue(world.services))
    stored = _stored_disputes(world)
    for purchase, attempt in world.ledger.disputed():
        is_due = attempt.dispute == "open" and _is_overdue(world, attempt)
        if is_due and (had_no_fault or stored[attempt.id].status == "upheld"):
            world.ledger.close_dispute(purchase, attempt, uphold=True)
        assert stored[attempt.id].status == attempt.dispute


def _is_overdue(world, attempt):
    return world.ledger.now >= attempt.disputed_at + TIME_TO_DECIDE


def _stored_disputes(world):
    return {row.execution_id: row for row in world.rows("SELECT * FROM disputes")}


def set_limits(world, agent, budget, threshold):
    request = agents.AgentChanges(budget=budget, threshold=as_setting(threshold))
    if _change_agent(world, agents.update_agent, agent, request=request):
        agent.budget, agent.threshold = budget, threshold


def set_policy(world, agent, tools, daily_budget, daily_items, lifetime):
    """None and infinity take a limit off."""
    expires_at = world.ledger.now + lifetime
    request = agents.AgentChanges(
        allowed_tools=sorted(tools) if tools else "any",
        daily_budget="unlimited" if daily_budget == math.inf else daily_budget,
        daily_items="unlimited" if daily_items == math.inf else daily_items,
        expires_at="never" if lifetime == math.inf else timestamp(expires_at),
    )
    known = world.services.catalog.tools
    if _change_agent(world, agents.update_agent, agent, request=request, tool_ids=known):
        agent.allowed_tools, agent.expires_at = tools, expires_at
        agent.daily_budget, agent.daily_items = daily_budget, daily_items


def revoke(world, agent):
    if _change_agent(world, revoke_and_reject, agent):
        agent.is_revoked = True
        for approval in world.ledger.approvals:
            if approval.order.agent is agent and approval.status(world.ledger.now) == "pending":
                approval.state = "rejected"


def _change_agent(world, function, agent, **fields):
    fields |= {"org_id": agent.org.id, "agent_id": agent.id, "actor": ACTOR}
    return world.write(function, refused="forbidden" if agent.is_revoked else None, **fields)


def grant(world, org, credits):
    if world.write(funding.grant_credits, org_id=org.id, credits=credits, actor=ACTOR):
        org.top_up(credits)


def toggle_freeze(world, org):
    frozen = "operator" not in org.freezes
    if world.write(funding.set_frozen, org_id=org.id, frozen=frozen, actor=ACTOR):
        org.freezes ^= {"operator"}


def set_price(world, tool_id, credits):
    tool = world.services.catalog.get(tool_id)
    if world.change_catalog(manage.set_price, tool, manage.NewPrice(credits=credits), actor=ACTOR):
        world.ledger.prices[tool_id] = credits


def toggle_pause(world, tool_id):
    is_paused = tool_id in world.ledger.paused
    function, fields = (manage.resume, {}) if is_paused else (manage.pause, {"by": "operator"})
    if world.change_catalog(function, world.services.catalog.get(tool_id), actor=ACTOR, **fields):
        world.ledger.paused ^= {tool_id}


def charge_per_call(world, org, tool_id):
    row = PerCallPricing(org.id, tool_id, world.ledger.now, world.ledger.now)
    if tool_id not in org.per_call_tools and world.change_catalog(per_call_pricing.insert, [row]):
        org.per_call_tools.add(tool_id)


def bring_key(world, org, vendor):
    """The verifier's key comes before a finder's, so that one verifier checks every address."""
    if vendor == "hunter" and vendor_of(VERIFIER) not in org.own_keys:
        vendor = vendor_of(VERIFIER)
    new, fields = keys.NewKey(api_key=f"own-{vendor}"), {"vendor": vendor, "owner": org.id}
    if vendor not in org.own_keys and world.change_catalog(
        keys.set_key, new, actor=ACTOR, **fields
    ):
        org.own_keys.add(vendor)


def set_account_state(world, vendor, org, state):
    """As a call or a probe would have found it. With no org, the account is the operator's."""
    account = world.services.catalog.accounts.get(vendor, org.id if org else OPERATOR)
    if world.change_catalog(health.record_finding, account, health.Finding(state)):
        stopped = world.ledger.stopped_accounts
        (stopped.discard if state == "ok" else stopped.add)((vendor, org))


def erase(world, org, email):
    """An erasure that a fault cuts short is run again, as its owner would."""
    ledger, who = world.ledger, opt_outs.Someone(email=email)
    ledger.erasing, is_done = (org, email), False
    for sheet in (one for one in ledger.sheets if one.order.agent.org is org):
        sheet.erased |= {lookup for lookup in sheet.order.lookups if lookup.subject == email}
    for purchase in (one for one in ledger.purchases if one.org is org):
        for attempt in purchase.attempts.values():
            attempt.is_erased |= attempt.lookup.subject == email
    while not is_done:
        is_done = world.run(erase_for_org(world.services, org_id=org.id, who=who, actor=ACTOR))
        world.compare()
    ledger.erasing = None
    for purchase in ledger.purchases:
        is_left = any(one.is_erased and one.state != "ended" for one in purchase.attempts.values())
        assert not is_left, "an erased item is still to be bought"


def opt_out(world, email):
    if world.write(opt_outs.add_opt_out, email=email, actor=ACTOR):
        world.ledger.opted_out.add(email)


@dataclass(eq=False)
class Payment:
    """A checkout, and what the server has been told of it. Stripe repeats and reorders events."""

    org: Org
    id: str
    is_paid: bool = False
    refunded: int = 0
    chargeback: str | None = None

    @property
    def standing_credits(self):
        is_taken = not self.is_paid or self.chargeback in ("needs_response", "lost")
        return 0 if is_taken else TOP_UP_CREDITS - self.refunded


def start_checkout(world, org):
    """None if its commit failed. It stores what Stripe would have answered."""
    topup_id, now = new_id(), world.ledger.now
    row = TopUp(topup_id, org.id, TOP_UP_CREDITS, f"cs_{topup_id}", "", now, now + DAY)
    return Payment(org, topup_id) if world.write(topups.insert, [row]) else None


def report_paid(world, payment):
    fields = {"id": f"cs_{payment.id}", "payment_status": "paid", "amount_total": _cents()}
    _report(world, payment, "checkout.session.completed", fields, is_paid=True)


def report_refund(world, payment, credits):
    """`credits` is the running total."""
    fields = {"id": f"ch_{payment.id}", "amount_refunded": _cents(credits)}
    _report(world, payment, "charge.refunded", fields, refunded=max(credits, payment.refunded))


def report_chargeback(world, payment, status):
    decision = payment.chargeback if payment.chargeback in ("won", "lost") else None
    status = decision if decision and status != "needs_response" else status
    fields = {"id": f"dp_{payment.id}", "amount": _cents(), "status": status}
    _report(world, payment, "charge.dispute.updated", fields, chargeback=decision or status)


def _cents(credits=TOP_UP_CREDITS):
    return credits // 10


def _report(world, payment, kind, fields, **news):
    thing = fields | {"payment_intent": f"pi_{payment.id}", "currency": "usd"}
    if not world.write(apply_event, Event(type=kind, created=0, data={"object": thing})):
        return
    before = payment.standing_credits
    vars(payment).update(news)
    if payment.is_paid:
        payment.org.top_up(payment.standing_credits - before)
        payment.org.freezes.discard(payment)
        if payment.chargeback == "needs_response":
            payment.org.freezes.add(payment)

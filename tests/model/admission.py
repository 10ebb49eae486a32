"""What the model says must become of a request."""

from dataclasses import dataclass, replace

from tests.model.ledger import DAY, Approval, Attempt, Purchase
from tests.model.lookups import TOOLS

MAX_PENDING_APPROVALS = 20
UNUSABLE_APPROVALS = {
    "used": "approval_mismatch",
    "rejected": "approval_rejected",
    "expired": "approval_expired",
}


@dataclass(frozen=True)
class Refused:
    # Where several apply, the server may give any.
    codes: set


@dataclass(frozen=True)
class Replayed:
    # A purchase or a sheet.
    earlier: object


@dataclass(frozen=True)
class Quoted:
    max_charge: int
    needs_approval: bool = False


def admit(ledger, order):
    """One of the three above, an `Approval`, or a new `Purchase`, whose hold it places."""
    agent, approval = order.agent, order.approval
    for earlier in ledger.purchases:
        if order.key and (earlier.order.agent, earlier.order.key) == (agent, order.key):
            return _repeat(order, earlier)

    to_buy = [one for one in order.lookups if one.is_valid and not _is_reused(ledger, order, one)]
    offer, ceiling = _terms(ledger, order, len(to_buy))
    amount = offer.price * len(to_buy)
    if codes := _objections(ledger, order, offer, amount):
        return Refused(codes)

    is_over_budget = not agent.can_afford(amount, month=ledger.month, at=ledger.now)
    if not (approval or order.sheet) and (is_over_budget or amount > agent.threshold):
        return ask_owners(ledger, order, offer.tool_id, amount)
    if approval and approval.state == "pending":
        return Quoted(amount, needs_approval=True) if order.dry_run else approval
    if ledger.is_over_quota(agent.org, offer, len(to_buy)):
        return Refused({"provider_quota"})
    if order.dry_run:
        return Quoted(ceiling * len(to_buy))
    return _accept(ledger, order, offer, to_buy, ceiling)


def _repeat(order, earlier):
    applies = {
        "idempotency_conflict": order.identity != earlier.order.identity,
        "price_above_max": order.max_price is not None and earlier.amount > order.max_price,
        "request_in_progress": earlier.is_open,
    }
    if codes := {code for code in applies if applies[code]}:
        return Refused(codes)
    return Quoted(0) if order.dry_run else Replayed(earlier)


def _is_reused(ledger, order, lookup):
    return order.reuse and ledger.reusable(order.agent.org, lookup, order.tool_id)


def _terms(ledger, order, count):
    """The offer that runs (a paused one, if none can), and the most that an item may cost."""
    org = order.agent.org
    if tool_id := order.approval.tool_id if order.approval else order.tool_id:
        offer = ledger.offer(org, tool_id)
    else:
        offer = _best(ledger, order)
    if order.max_tools == 1 or order.approval:
        return offer, offer.price

    cap = offer.price if order.max_price is None else order.max_price // max(count, 1)
    others = ledger.stand_ins(order.agent, order.task_type, cap=cap)
    if ledger.is_paused(org, offer) and others:
        offer = others[0]
    unasked = [other.price for other in others if other.price * count <= order.agent.threshold]
    return offer, offer.price if offer.is_per_call else max([offer.price, *unasked])


def _best(ledger, order):
    """Failing one that can run, a paused one that the agent may use, or else a forbidden one."""
    if offers := ledger.offers_to(order.agent, order.task_type):
        return offers[0]
    return ledger.offer(order.agent.org, max(TOOLS[order.task_type], key=order.agent.allows))


def _objections(ledger, order, offer, amount):
    agent = order.agent
    items_today = agent.items_asked[ledger.now // DAY] + order.new_items
    applies = {
        "unauthenticated": agent.is_stopped(ledger.now),
        "forbidden": not all(map(agent.allows, {order.tool_id or offer.tool_id, offer.tool_id})),
        "rate_limited": order.new_items and items_today > agent.daily_items,
        "invalid_input": not order.skip_invalid and not all(one.is_valid for one in order.lookups),
        "tool_paused": ledger.is_paused(agent.org, offer),
        "price_above_max": order.max_price is not None and amount > order.max_price,
    }
    if sheet := order.sheet:
        fits_budget = agent.can_afford(amount, month=ledger.month, at=ledger.now)
        applies["over_budget"] = not (fits_budget or sheet.may_pass_budget)
        applies["price_above_max"] |= amount > sheet.left
        applies["approval_mismatch"] = order.is_withdrawn
    codes = {code for code in applies if applies[code]} | ledger.shortfalls(order.agent.org, amount)
    if approval := order.approval:
        request = approval.order
        may_be_less = any(
            one.reuse or one.skip_invalid or not one.tool_id for one in (request, order)
        )
        fits = amount <= approval.amount if may_be_less else amount == approval.amount
        if not fits or (request.agent, request.identity) != (order.agent, order.identity):
            codes.add("approval_mismatch")
        if code := UNUSABLE_APPROVALS.get(approval.status(ledger.now)):
            codes.add(code)
    return codes


def ask_owners(ledger, order, tool_id, amount):
    """For a purchase or a sheet."""
    agent, now = order.agent, ledger.now
    still_open = ledger.open_approvals(agent)
    same = [
        one
        for one in still_open
        if (one.order.identity, one.tool_id, one.amount) == (order.identity, tool_id, amount)
    ]
    in_all = amount + sum(one.amount for one in still_open)
    is_over_budget = not agent.can_afford(in_all, month=ledger.month, at=now)
    if not same and sum(one.state == "pending" for one in still_open) >= MAX_PENDING_APPROVALS:
        return Refused({"over_budget" if is_over_budget else "rate_limited"})
    if order.dry_run:
        return Quoted(amount, needs_approval=True)
    if same:
        return same[0]
    ledger.approvals.append(Approval(order, tool_id, amount, now, is_over_budget))
    return ledger.approvals[-1]


def _accept(ledger, order, offer, to_buy, ceiling):
    amount = offer.price * len(to_buy)
    purchase = Purchase(order, amount, ceiling, ledger.month, ledger.now, worked_at=ledger.now)
    ledger.hold(purchase, offer, len(to_buy))
    order.agent.items_asked[ledger.now // DAY] += order.new_items
    if order.approval:
        order.approval.state = "used"
    for index, lookup in enumerate(order.lookups):
        priced = offer if lookup in to_buy else replace(offer, price=0)
        attempt = Attempt(lookup, priced, "waiting" if order.is_job else "started")
        purchase.attempts[index, 1] = attempt
        if not lookup.is_valid:
            ledger.end(purchase, attempt, "failed", "invalid_input")
        elif lookup not in to_buy:
            ledger.end(purchase, attempt, "passed")
        elif lookup.subject in ledger.opted_out:
            ledger.end(purchase, attempt, "failed", "opted_out")
    ledger.purchases.append(purchase)
    return purchase

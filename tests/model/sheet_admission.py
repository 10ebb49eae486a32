"""What the model says must become of a request for a sheet."""

import math
from dataclasses import dataclass, field

from tests.model.admission import UNUSABLE_APPROVALS, Refused, Replayed, ask_owners
from tests.model.ledger import Agent, Approval
from tests.model.lookups import TOOLS, Lookup

# What a per-call tool is taken to pass, when tools are put in order of price.
PASS_RATE = 0.75


@dataclass(frozen=True)
class SheetOrder:
    agent: Agent
    # One for each row.
    lookups: tuple[Lookup, ...]
    tool_id: str
    max_tools: int = 1
    max_spend: int | None = None
    key: str | None = None
    approval: Approval | None = None
    dry_run: bool = False

    @property
    def identity(self):
        return "sheet", self.lookups, self.tool_id, self.max_tools, self.max_spend


@dataclass(eq=False)
class Sheet:
    order: SheetOrder
    tool_ids: list[str]
    max_charge: int
    may_pass_budget: bool
    made_at: int
    id: str | None = None
    jobs: list = field(default_factory=list, repr=False)
    # The look-ups whose person has been erased from its rows.
    erased: set = field(default_factory=set)
    is_cancelled: bool = False
    is_finished: bool = False
    # Whether a commit failed while it was open.
    is_shaken: bool = False
    # Whether any purchase has been refused since its runner last began.
    was_refused: bool = False

    @property
    def charged(self):
        return sum(job.charged for job in self.jobs)

    @property
    def left(self):
        held = sum(job.held_trial + job.held_paid for job in self.jobs)
        return self.max_charge - self.charged - held

    @property
    def open_jobs(self):
        return [job for job in self.jobs if job.is_open]

    def tries(self, lookup):
        return [one for job in self.jobs for one in job.attempts.values() if one.lookup == lookup]

    def cancel(self):
        self.is_cancelled = True
        for job in self.open_jobs:
            job.is_cancelled = True


def admit_sheet(ledger, order):
    """`Refused`, `Replayed`, an `Approval`, or a new `Sheet`. No credits are held for it yet."""
    agent, approval = order.agent, order.approval
    for earlier in ledger.sheets:
        if order.key and (earlier.order.agent, earlier.order.key) == (agent, order.key):
            is_same = earlier.order.identity == order.identity
            return Replayed(earlier) if is_same else Refused({"idempotency_conflict"})
    if codes := _objections(ledger, order):
        return Refused(codes)

    offers = _offers(ledger, order)
    amount = _quote(ledger, order, offers)
    if approval is None:
        is_over_budget = not agent.can_afford(amount, month=ledger.month, at=ledger.now)
        if is_over_budget or amount > agent.threshold:
            return ask_owners(ledger, order, "sheet", amount)
    elif approval.state == "pending":
        return approval
    else:
        approval.state, amount = "used", min(amount, approval.amount)
    may_pass_budget = approval is not None and approval.is_over_budget
    tool_ids = [offer.tool_id for offer in offers]
    ledger.sheets.append(Sheet(order, tool_ids, amount, may_pass_budget, ledger.now))
    return ledger.sheets[-1]


def _objections(ledger, order):
    agent, approval = order.agent, order.approval
    applies = {
        "unauthenticated": agent.is_stopped(ledger.now),
        "forbidden": not agent.allows(order.tool_id),
        "credits_frozen": agent.org.is_frozen,
    }
    if approval:
        is_for_it = (approval.order.agent, approval.order.identity) == (agent, order.identity)
        applies["approval_mismatch"] = not is_for_it
        if code := UNUSABLE_APPROVALS.get(approval.status(ledger.now)):
            applies[code] = True
    return {code for code in applies if applies[code]}


def _offers(ledger, order):
    """The named tool, and then the best of the others, of which paused ones come last."""
    org = order.agent.org
    others = [
        ledger.offer(org, tool_id)
        for tool_id in TOOLS[order.lookups[0].task_type]
        if tool_id != order.tool_id and order.agent.allows(tool_id)
    ]
    others.sort(key=lambda offer: (ledger.is_paused(org, offer), offer.price, offer.tool_id))
    chosen = others[: order.max_tools - 1]
    chosen.sort(key=lambda offer: offer.price / (PASS_RATE if offer.is_per_call else 1))
    return [ledger.offer(org, order.tool_id), *chosen]


def _quote(ledger, order, offers):
    """Every paid miss and the dearest pass, for each look-up that the org has not stored."""
    most = sum(offer.price for offer in offers if offer.is_per_call)
    most += max((offer.price for offer in offers if not offer.is_per_call), default=0)
    only_tool = order.tool_id if order.max_tools == 1 else None
    new = {one for one in order.lookups if not ledger.reusable(order.agent.org, one, only_tool)}
    return min(most * len(new), math.inf if order.max_spend is None else order.max_spend)

"""The model's ledger: plain objects in memory. They share no code with the server."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fractions import Fraction

from tests.model.lookups import TOOLS, VERIFIER, Lookup, vendor_of

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

MULTIPLIERS = {"payg": Fraction("1.5"), "pro": Fraction("1.35")}
# What a call to any tool costs the operator, for per-call pricing.
COST = 3
PROVIDER_DAILY_ITEMS = 40


@dataclass(eq=False, repr=False)
class Org:
    id: str
    plan: str
    trial: int = 1000
    paid: int = 0
    topped_up: bool = False
    # Why it is frozen, other than for debt: `operator`, or a top-up that is being charged back.
    freezes: set = field(default_factory=set)
    per_call_tools: set = field(default_factory=set)
    # The vendors that it has a key of its own with. Their tools then cost it nothing.
    own_keys: set = field(default_factory=set)
    # Pairs of time and credits.
    holds: list = field(default_factory=list)
    # By day and vendor.
    items_sent: Counter = field(default_factory=Counter)

    def __repr__(self):
        return f"<org {self.id[-4:]} on {self.plan}>"

    @property
    def is_frozen(self):
        return bool(self.freezes) or self.paid < 0

    def top_up(self, credits):
        self.paid += credits
        self.topped_up = True


@dataclass(eq=False, repr=False)
class Agent:
    id: str
    org: Org
    budget: int
    threshold: float
    is_revoked: bool = False
    # None allows every tool.
    allowed_tools: frozenset | None = None
    daily_budget: float = math.inf
    daily_items: float = math.inf
    expires_at: float = math.inf
    # By month, and by the number of the day.
    spent: Counter = field(default_factory=Counter)
    items_asked: Counter = field(default_factory=Counter)

    def __repr__(self):
        return f"<agent {self.id[-4:]} of {self.org}>"

    def _repr_pretty_(self, printer, _is_cycle):
        """Hypothesis would print every field, for every order in a failing sequence."""
        printer.text(repr(self))

    def is_stopped(self, now):
        return self.is_revoked or now >= self.expires_at

    def allows(self, tool_id):
        return self.allowed_tools is None or tool_id in self.allowed_tools

    def can_afford(self, credits, *, month, at):
        left = min(self.budget - self.spent[month], self.daily_budget - self.spent[at // DAY])
        return credits == 0 or credits <= left


@dataclass(frozen=True)
class Offer:
    price: int
    tool_id: str
    is_per_call: bool
    is_own_key: bool = False


@dataclass(eq=False)
class Approval:
    order: "Order"
    tool_id: str
    amount: int
    asked_at: int
    # With the agent's other open approvals, it would pass a budget.
    is_over_budget: bool
    state: str = "pending"
    id: str | None = None

    def status(self, now):
        is_open = self.state in ("pending", "approved")
        return "expired" if is_open and now >= self.asked_at + DAY else self.state


@dataclass(frozen=True)
class Order:
    agent: Agent
    lookups: tuple[Lookup, ...]
    # None asks for the task type's best.
    tool_id: str | None
    key: str | None = None
    max_price: int | None = None
    # More than one means `fallback`.
    max_tools: int = 1
    reuse: bool = False
    skip_invalid: bool = False
    as_job: bool = False
    dry_run: bool = False
    approval: Approval | None = None
    # The sheet that it is a purchase of, and whether another of its tools has had the inputs.
    sheet: object = field(default=None, repr=False)
    is_fallback: bool = False
    # Its sheet no longer wants it.
    is_withdrawn: bool = False

    @property
    def new_items(self):
        return 0 if self.is_fallback else len(self.lookups)

    @property
    def task_type(self):
        return self.lookups[0].task_type

    @property
    def identity(self):
        return self.tool_id, self.lookups

    @property
    def is_job(self):
        return self.as_job or len(self.lookups) > 25


@dataclass(eq=False)
class Attempt:
    lookup: Lookup
    offer: Offer
    state: str
    id: str | None = None
    status: str | None = None
    reason: str | None = None
    charged: int = 0
    charged_trial: int = 0
    ended_at: int | None = None
    # The attempt whose result this one delivers: itself, or the one that it reuses.
    source: "Attempt | None" = None
    dispute: str | None = None
    disputed_at: int | None = None
    # How often a job's item has gone back to waiting after a call, and until when it then waits.
    waits: int = 0
    not_before: int = 0
    # Whether its tool is one of those that the item has tried.
    counts_as_tried: bool = True
    is_erased: bool = False
    # The server cannot tell such a result again, so its dispute rules out no other.
    was_erased_before_dispute: bool = False


@dataclass(eq=False)
class Purchase:
    order: Order
    amount: int
    # The most that one item may cost.
    ceiling: int
    month: str
    made_at: int
    worked_at: int
    id: str | None = None
    held_trial: int = 0
    held_paid: int = 0
    # By the item's index and the attempt's number.
    attempts: dict = field(default_factory=dict)
    # Whether a commit failed while it was open.
    is_shaken: bool = False
    is_cancelled: bool = False
    # When a job first had to wait for a vendor.
    first_waited_at: int | None = None

    @property
    def org(self):
        return self.order.agent.org

    @property
    def is_open(self):
        return any(attempt.state != "ended" for attempt in self.attempts.values())

    @property
    def charged(self):
        return sum(attempt.charged for attempt in self.attempts.values())

    def count_spend(self, credits):
        for period in (self.month, self.made_at // DAY):
            self.order.agent.spent[period] += credits

    def tries(self, index):
        return [attempt for (item, _), attempt in self.attempts.items() if item == index]


@dataclass(eq=False)
class Ledger:
    now: int
    prices: dict
    paused: set = field(default_factory=set)
    # The accounts that cannot be used for now: a vendor, with an org or None for the operator.
    stopped_accounts: set = field(default_factory=set)
    # The problem that a vendor answers with in this step, whatever it was asked.
    trouble: str | None = None
    opted_out: set = field(default_factory=set)
    purchases: list = field(default_factory=list)
    approvals: list = field(default_factory=list)
    sheets: list = field(default_factory=list)
    # The org and the address that an erasure is under way for.
    erasing: tuple | None = None
    # The orgs that were frozen when this step began.
    were_frozen: set = field(default_factory=set)
    # Counts what cannot be read from the records afterwards.
    happened: Counter = field(default_factory=Counter)

    @property
    def month(self):
        return f"{datetime.fromtimestamp(self.now // 1000, UTC):%Y-%m}"

    def offer(self, org, tool_id):
        multiplier = MULTIPLIERS[org.plan]
        if vendor_of(tool_id) in org.own_keys:
            return Offer(0, tool_id, is_per_call=False, is_own_key=True)
        if tool_id in org.per_call_tools:
            return Offer(math.ceil(COST * multiplier), tool_id, is_per_call=True)
        price = math.ceil(self.prices[tool_id] * multiplier / MULTIPLIERS["payg"])
        return Offer(price, tool_id, is_per_call=False)

    def has_stopped_account(self, org, offer):
        owner = org if offer.is_own_key else None
        return (vendor_of(offer.tool_id), owner) in self.stopped_accounts

    def is_paused(self, org, offer):
        return offer.tool_id in self.paused or self.has_stopped_account(org, offer)

    def can_use(self, agent, tool_id):
        offer = self.offer(agent.org, tool_id)
        return agent.allows(tool_id) and not self.is_paused(agent.org, offer)

    def offers(self, org, task_type):
        """Of the tools that are not paused. No tool has a score, so the cheapest is the best."""
        offers = [self.offer(org, tool) for tool in TOOLS[task_type]]
        offers = [offer for offer in offers if not self.is_paused(org, offer)]
        return sorted(offers, key=lambda offer: (offer.price, offer.tool_id))

    def offers_to(self, agent, task_type):
        return [one for one in self.offers(agent.org, task_type) if agent.allows(one.tool_id)]

    def stand_ins(self, agent, task_type, *, cap):
        return [o for o in self.offers_to(agent, task_type) if o.price <= cap and not o.is_per_call]

    def shortfalls(self, org, credits):
        """The codes that could refuse a hold."""
        held_lately = sum(amount for at, amount in org.holds if at > self.now - HOUR)
        applies = {
            "credits_frozen": org.is_frozen,
            "insufficient_credits": credits > org.trial + org.paid,
            "trial_limit": not org.topped_up and held_lately + credits > 50,
        }
        return {code for code in applies if applies[code]}

    def is_over_quota(self, org, offer, items):
        sent = org.items_sent[self.now // DAY, vendor_of(offer.tool_id)]
        return not offer.is_own_key and sent + items > PROVIDER_DAILY_ITEMS

    def is_over_budget(self, approval):
        """What its agent has spent or asked for since counts too, until it is decided."""
        if approval.is_over_budget or approval.status(self.now) != "pending":
            return approval.is_over_budget
        agent = approval.order.agent
        in_all = sum(one.amount for one in self.open_approvals(agent))
        return not agent.can_afford(in_all, month=self.month, at=self.now)

    def open_approvals(self, agent):
        own = (one for one in self.approvals if one.order.agent is agent)
        return [one for one in own if one.status(self.now) in ("pending", "approved")]

    def reusable(self, org, lookup, tool_id):
        """With no tool named, any tool's will do. In the sandbox all passes at a lookup agree."""
        passes = [
            attempt
            for purchase in self.purchases
            for attempt in purchase.attempts.values()
            if purchase.org is org and attempt.source is attempt and attempt.status == "passed"
        ]
        disputed = (one for one in passes if one.dispute in ("open", "upheld"))
        wrong = {one.lookup for one in disputed if not one.was_erased_before_dispute}
        found = replace(lookup, task_type="find_email")
        is_verification = lookup.task_type == "verify_email" and tool_id in (None, VERIFIER)
        return [
            one
            for one in passes
            if (one.lookup == lookup and tool_id in (None, one.offer.tool_id))
            or (one.lookup == found and is_verification)
            if not one.dispute and not wrong & {lookup, one.lookup} and self.may_show(one)
        ]

    def disputed(self):
        return [
            (purchase, attempt)
            for purchase in self.purchases
            for attempt in purchase.attempts.values()
            if attempt.dispute
        ]

    def may_show(self, attempt):
        is_stored = self.now < attempt.ended_at + WEEK or attempt.dispute == "open"
        return is_stored and not attempt.is_erased and attempt.lookup.subject not in self.opted_out

    def hold(self, purchase, offer, items):
        org, credits = purchase.org, offer.price * items
        trial = min(org.trial, credits)
        org.trial -= trial
        org.paid -= credits - trial
        purchase.held_trial += trial
        purchase.held_paid += credits - trial
        purchase.count_spend(credits)
        org.holds.append((self.now, credits))
        if not offer.is_own_key:
            org.items_sent[self.now // DAY, vendor_of(offer.tool_id)] += items

    def give_quota_back(self, purchase, attempt, *, item_ends=True):
        if not attempt.waits and purchase.made_at // DAY == self.now // DAY:
            if not attempt.offer.is_own_key:
                purchase.org.items_sent[self.now // DAY, vendor_of(attempt.offer.tool_id)] -= 1
            is_first = any(attempt is one for (_, n), one in purchase.attempts.items() if n == 1)
            is_whole = item_ends and is_first and not purchase.order.is_fallback
            purchase.order.agent.items_asked[self.now // DAY] -= is_whole

    def end(self, purchase, attempt, status, reason=None, *, charge=0):
        """Trial credits are captured first, so paid ones are released first."""
        attempt.state, attempt.ended_at = "ended", self.now
        attempt.status, attempt.reason = status, reason
        attempt.charged, attempt.charged_trial = charge, min(charge, purchase.held_trial)
        purchase.held_trial -= attempt.charged_trial
        purchase.held_paid -= charge - attempt.charged_trial
        released = attempt.offer.price - charge
        paid = min(released, purchase.held_paid)
        purchase.held_paid -= paid
        purchase.held_trial -= released - paid
        purchase.org.paid += paid
        purchase.org.trial += released - paid
        purchase.count_spend(-released)

    def close_dispute(self, purchase, attempt, *, uphold):
        attempt.dispute = "upheld" if uphold else "rejected"
        if uphold:
            purchase.org.trial += attempt.charged_trial
            purchase.org.paid += attempt.charged - attempt.charged_trial
            purchase.count_spend(-attempt.charged)

"""The first commit of a purchase: decides each order in turn, and holds its price."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arettic.rules.base import Subject
from arettic.server.accounts.opt_outs import ask_who_opted_out
from arettic.server.accounts.principals import AgentContext, ask_for_agents
from arettic.server.approvals.allowances import covering_allowance
from arettic.server.approvals.request import ApprovalRequest
from arettic.server.approvals.tables import Allowance, Approval, Reason
from arettic.server.approvals.use import presented_approval, use_up
from arettic.server.catalog.allowed import refuse_unless_allowed
from arettic.server.errors import Code, Refusal
from arettic.server.ledger.budgets import counters_for_a_hold
from arettic.server.purchases.hold import limits
from arettic.server.purchases.hold.accept import Held, accept
from arettic.server.purchases.hold.asking import ask_owners
from arettic.server.purchases.hold.idempotency import (
    Claim,
    ask_for_earlier_purchases,
    refuse_unless_replayable,
)
from arettic.server.purchases.hold.policy import (
    WantedHold,
    check_limits,
    count_hold,
    refuse_unless_selling,
)
from arettic.server.purchases.hold.pricing import Pricing, price_order
from arettic.server.purchases.order import Order, Reusable
from arettic.server.purchases.reuse import Wanted, find_reusable
from arettic.server.purchases.tables import Purchase
from arettic.server.purchases.unit_of_work import UnitOfWork, unit_of_work
from arettic.server.purchases.validate import Item, refuse_bad_inputs
from arettic.server.store import Tx


@dataclass(frozen=True, slots=True)
class Repeat:
    of: Purchase


@dataclass(frozen=True, slots=True)
class Quoted:
    pricing: Pricing
    needs_approval: Reason | None


Decision = Held | Repeat | Quoted | Approval


def place_holds(tx: Tx, orders: Sequence[Order]) -> list[Decision | Refusal]:
    decisions: list[Decision | Refusal] = []
    with unit_of_work(tx, {order.agent.org_id for order in orders}) as unit:
        batch = _HoldBatch(unit, orders)
        for order in orders:
            try:
                decisions.append(batch.decide(order))
            except Refusal as refusal:
                decisions.append(refusal)
    return decisions


class _HoldBatch:
    """Reads all that the orders need at once. A refused order has changed nothing."""

    def __init__(self, unit: UnitOfWork, orders: Sequence[Order]) -> None:
        self.unit, self.tx = unit, unit.tx
        # An owner's change to a limit applies at once, so the cached agent will not do.
        agents = ask_for_agents(self.tx, {order.agent.id for order in orders})
        earlier = ask_for_earlier_purchases(self.tx, [_claim(order) for order in orders])
        people = (one for order in orders for item in order.items for one in item.people)
        opted_out = ask_who_opted_out(self.tx, people)
        unit.counters.load(self._likely_counters(orders))
        self.agents = {agent.id: agent for agent in agents}
        self.earlier, self.opted_out = dict(earlier), set(opted_out)

    def decide(self, order: Order) -> Decision:
        if earlier := self.earlier.get(_claim(order)):
            refuse_unless_replayable(order, earlier)
            return Repeat(earlier)

        request, agent, now = order.request, self.agents[order.agent.id], self.tx.now
        refuse_unless_selling(order.catalog, agent, now=now)
        refuse_unless_allowed(order.catalog, agent, order.task.name, request.tool_id)
        refuse_bad_inputs(request, order.items)
        approval = self._presented_approval(order, agent)
        reuse = bool(agent.reuse_by_default if request.reuse is None else request.reuse)
        reused = {**(self._reusable(order) if reuse else {}), **order.parts}
        free = {*reused, *(order.to_copy if reuse else ())}
        to_buy = [i for i in order.items if not i.problems and i.input_hash not in free]
        pricing = price_order(order, agent, to_buy, approval)

        quotas = self._quotas(order, pricing.offer.tool.quota_provider, to_buy)
        cost_varies = reuse or request.skip_invalid or request.tool_id is None or _reads_on(order)
        allowance = self._allowance(order, pricing.max_charge)
        hold = WantedHold(
            agent,
            pricing.amount,
            now,
            quotas,
            approval,
            cost_varies,
            allowance=allowance,
            new_items=_new_items(order),
        )
        if reason := check_limits(self.unit, order.catalog, hold):
            if approval:
                return Quoted(pricing, reason) if request.dry_run else approval
            return self._ask(order, hold, pricing, to_buy, reason)
        if request.dry_run:
            return Quoted(pricing, None)

        if approval:
            use_up(self.tx, approval)
        held = accept(
            self.unit, order, agent, pricing, reuse=reuse, reused=reused, opted_out=self.opted_out
        )
        count_hold(self.unit, hold)
        if request.idempotency_key is not None:
            self.earlier[_claim(order)] = held.purchase
        return held

    def _presented_approval(self, order: Order, agent: AgentContext) -> Approval | None:
        approval_id = order.request.approval_id
        if approval_id is None:
            return None
        return presented_approval(
            self.tx, approval_id=approval_id, agent=agent, is_for_request=order.identity.matches
        )

    def _allowance(self, order: Order, credits: int) -> Allowance | None:
        if order.draw is None:
            return None
        key = order.request.idempotency_key
        return covering_allowance(
            self.tx, self.unit.counters, order.draw, idempotency_key=key, credits=credits
        )

    def _reusable(self, order: Order) -> dict[str, Reusable]:
        valid = (item for item in order.items if not item.problems)
        inputs = {i.input_hash: i.input for i in valid if i.input_hash not in order.to_copy}
        wanted = Wanted(order.agent.org_id, order.task, order.request.tool_id, inputs)
        return find_reusable(self.tx, wanted)

    def _ask(
        self, order: Order, hold: WantedHold, pricing: Pricing, to_buy: list[Item], reason: Reason
    ) -> Quoted | Approval:
        approval_request = ApprovalRequest(
            agent=hold.agent,
            request_hash=order.identity.hash,
            tool_id=pricing.offer.tool.id,
            inputs=[item.input for item in to_buy],
            amount=hold.credits,
            amount_is_ceiling=hold.cost_varies,
            reason=reason,
        )
        asked = ask_owners(
            self.unit,
            approval_request,
            is_for_request=order.identity.matches,
            dry_run=order.request.dry_run,
        )
        return asked if isinstance(asked, Approval) else Quoted(pricing, asked)

    def _quotas(self, order: Order, provider: str | None, to_buy: list[Item]) -> list[limits.Quota]:
        quotas = limits.daily_quotas(
            self.tx,
            order.agent.org_id,
            provider=provider,
            calls=[item.subject for item in to_buy],
            new_items=_new_items(order),
        )
        if order.draw and order.draw.is_fallback:
            # Acceptable use counts people, and a fallback asks about the same people again.
            return [quota for quota in quotas if quota.code is not Code.aup_limit]
        return quotas

    def _likely_counters(self, orders: Sequence[Order]) -> Iterator[str]:
        for agent in {order.agent.id: order.agent for order in orders}.values():
            yield from counters_for_a_hold(agent, at=self.tx.now)
        subjects = defaultdict[tuple[str, str], list[Subject]](list)
        for order in orders:
            if tool := order.catalog.tools.get(order.request.tool_id or ""):
                subjects[order.agent.org_id, tool.spec.provider] += [i.subject for i in order.items]
        for (org_id, provider), calls in subjects.items():
            quotas = limits.daily_quotas(
                self.tx, org_id, provider=provider, calls=calls, new_items=len(calls)
            )
            yield from (quota.counter for quota in quotas)


def _reads_on(order: Order) -> bool:
    task, items = order.task, order.items
    return bool(task.part_fields) and any(task.reads_on(i.input) for i in items if not i.problems)


def _new_items(order: Order) -> int:
    return 0 if order.draw and order.draw.is_fallback else len(order.items)


def _claim(order: Order) -> Claim:
    return order.agent.id, order.request.idempotency_key

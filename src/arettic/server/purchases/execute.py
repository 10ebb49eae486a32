"""The one purchase path, which every interface calls."""

import asyncio

from arettic.rules import TaskType
from arettic.rules.base import Json
from arettic.server.accounts.principals import AgentContext
from arettic.server.approvals.allowances import Draw
from arettic.server.approvals.request import what_happens_next
from arettic.server.approvals.tables import Approval
from arettic.server.catalog.allowed import refuse_unless_allowed
from arettic.server.clock import timestamp
from arettic.server.fields import invalid_input
from arettic.server.money import money
from arettic.server.purchases.hold.accept import Held
from arettic.server.purchases.hold.decide import Quoted, Repeat, place_holds
from arettic.server.purchases.hold.idempotency import earlier_purchases
from arettic.server.purchases.identity import RequestIdentity
from arettic.server.purchases.jobs.long_answers import in_pages
from arettic.server.purchases.jobs.run import queue_job
from arettic.server.purchases.models import ApprovalRequired, Bought, ExecuteAnswer, Queued, Quote
from arettic.server.purchases.order import Order
from arettic.server.purchases.request import MAX_INLINE_INPUTS, ExecuteRequest
from arettic.server.purchases.responses import fresh_response, stored_page, stored_response
from arettic.server.purchases.reuse import Wanted, find_reusable
from arettic.server.purchases.run.runner import Runner
from arettic.server.purchases.tables import Purchase
from arettic.server.purchases.test_mode import execute_in_test_mode
from arettic.server.purchases.validate import (
    check_names,
    clean_inputs,
    task_type_named,
)
from arettic.server.purchases.wholes.parts import stored_parts
from arettic.server.services import Services

# A long batch costs the server much, and in a test or a dry run it costs the org nothing. So an
# org's take turns, and other orgs' requests get in between.
LONG_BATCHES_AT_ONCE_AN_ORG = 2


async def execute(
    services: Services, agent: AgentContext, request: ExecuteRequest, draw: Draw | None = None
) -> ExecuteAnswer:
    """A request with `draw` is a sheet's, and that sheet's runner sees to its job.

    A caller that can be cancelled uses `Services.run_shielded`, or its hold would be left to
    recovery. An HTTP request's own task is not cancelled when the client hangs up.
    """
    if len(request.raw_inputs) <= MAX_INLINE_INPUTS:
        return await _execute(services, agent, request, draw)
    turns = asyncio.Semaphore(LONG_BATCHES_AT_ONCE_AN_ORG)
    async with services.batch_slots.setdefault(agent.org_id, turns):
        return await _execute(services, agent, request, draw)


async def _execute(
    services: Services, agent: AgentContext, request: ExecuteRequest, draw: Draw | None
) -> ExecuteAnswer:
    task = await _task_type(services, agent, request)
    items = await clean_inputs(services.store.vault, task, request)
    if agent.mode == "test":
        agent.refuse_if_expired(services.store.clock())
        refuse_unless_allowed(services.catalog, agent, task.name, request.tool_id)
        return await execute_in_test_mode(services, agent, request, task, items)
    await check_names(services.network, request, items)
    identity = RequestIdentity(services.store.vault, request, task, [item.input for item in items])
    parts, to_copy = {}, {}
    if task.part_fields:
        valid = {item.input_hash: item.input for item in items if not item.problems}
        parts = await stored_parts(services, agent.org_id, task, valid)
        to_copy = await _long_results_to_reuse(services, agent, request, task, valid)
    order = Order(agent, request, task, items, identity, services.catalog, draw, parts, to_copy)
    return await _buy(services, order)


async def _task_type(services: Services, agent: AgentContext, request: ExecuteRequest) -> TaskType:
    if request.tool_id is None:
        return task_type_named(request.task_type or "")
    if request.tool_id not in services.catalog.tools and request.idempotency_key:
        # A repeat finds its purchase even if the operator has since taken the tool away.
        claim = agent.id, request.idempotency_key
        if earlier := (await services.store.read(earlier_purchases, [claim])).get(claim):
            return task_type_named(earlier.task_type)
    name = services.catalog.get(request.tool_id).spec.task_type
    if request.task_type not in (None, name):
        raise invalid_input([f"task_type: {request.tool_id} does {name}; send only one of the two"])
    return task_type_named(name)


async def _long_results_to_reuse(
    services: Services,
    agent: AgentContext,
    request: ExecuteRequest,
    task: TaskType,
    inputs: dict[str, Json],
) -> dict[str, str]:
    """Looks a few inputs up at a time, and keeps only the id of each attempt that it finds."""
    reuses = agent.reuse_by_default if request.reuse is None else request.reuse
    if not reuses or len(inputs) <= MAX_INLINE_INPUTS:
        return {}
    listed, originals = list(inputs.items()), {}
    for start in range(0, len(listed), MAX_INLINE_INPUTS):
        some = dict(listed[start : start + MAX_INLINE_INPUTS])
        wanted = Wanted(agent.org_id, task, request.tool_id, some)
        for key, found in (await services.store.read(find_reusable, wanted)).items():
            originals[key] = found.original.id
    return originals


async def _buy(services: Services, order: Order) -> ExecuteAnswer:
    decision = await services.store.batched(place_holds, order, org_id=order.agent.org_id)
    match decision:
        case Held(purchase) if purchase.is_job:
            if order.draw is None:
                await queue_job(services, purchase)
            return _queued(purchase, order.hash_salt)
        case Held():
            return await _run(services, decision, order.hash_salt)
        case Repeat(earlier) if order.request.dry_run:
            return {**_quote(order, earlier.tool_id, max_charge=0), "replayed": True}
        case Repeat(earlier):
            response = await _replay(services, order, earlier)
            response["replayed"] = True
            return response
        case Quoted(pricing, None):
            return _quote(order, pricing.offer.tool.id, max_charge=pricing.max_charge)
        case Quoted(pricing, reason) if reason:
            # An approved request does not fall back, so it cannot cost more than its own price.
            quote = _quote(order, pricing.offer.tool.id, max_charge=pricing.amount)
            return {**quote, "approval_required": True, "approval_reason": reason}
    assert isinstance(decision, Approval)
    return _approval_required(decision)


async def _replay(services: Services, order: Order, earlier: Purchase) -> Bought:
    """A sheet's runner keeps its own jobs small, and takes their items as a list."""
    if earlier.is_job and order.request.is_batch and order.draw is None:
        return await in_pages(
            lambda offset: services.store.read(stored_page, earlier, offset),
            offset=0,
            end=earlier.item_count,
        )
    return await services.store.read(stored_response, earlier.id, as_batch=order.request.is_batch)


async def _run(services: Services, held: Held, hash_salt: str) -> Bought:
    finished = await Runner(services, held.purchase, held.work).run() if held.work else None
    if finished:
        return fresh_response(services.store.vault, finished, salt=hash_salt)
    purchase = held.purchase
    return await services.store.read(stored_response, purchase.id, as_batch=purchase.is_batch)


def _quote(order: Order, tool_id: str, *, max_charge: int) -> Quote:
    return {
        "status": "quote",
        "tool_id": tool_id,
        "task_type": order.task.name,
        "items": len(order.items),
        "max_charge": money(max_charge),
        "approval_required": False,
    }


def _queued(job: Purchase, hash_salt: str) -> Queued:
    return {
        "status": "queued",
        "job_id": job.id,
        "hash_salt": hash_salt,
        "items": job.item_count,
        "max_charge": money(job.max_charge),
        "poll": f"/v1/jobs/{job.id}",
        "message": "The price is held and the job is queued. Poll it for progress and results.",
    }


def _approval_required(approval: Approval) -> ApprovalRequired:
    return {
        "status": "approval_required",
        "approval_id": approval.id,
        "reason": approval.reason,
        "amount": money(approval.amount),
        "expires_at": timestamp(approval.expires_at),
        "message": what_happens_next(approval),
    }

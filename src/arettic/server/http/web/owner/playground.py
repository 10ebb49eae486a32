"""Buying one result by hand, as one of the org's agents and under its limits."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from arettic.rules import TASK_TYPES, TaskType
from arettic.server.accounts import audit_log
from arettic.server.accounts.agent_names import agent_names
from arettic.server.accounts.principals import AgentContext
from arettic.server.accounts.spending_agents import active_agents, spending_agent
from arettic.server.errors import invariant
from arettic.server.fields import parse
from arettic.server.http.web.access import Member, Owner
from arettic.server.http.web.context import OrgPageContext
from arettic.server.http.web.owner.amounts import typed_credits
from arettic.server.http.web.owner.playground_run import Run, open_run, seal_run
from arettic.server.http.web.templating import credits_in
from arettic.server.purchases.execute import execute
from arettic.server.purchases.models import ExecuteAnswer
from arettic.server.purchases.request import ExecuteRequest
from arettic.server.purchases.responses import stored_response
from arettic.server.purchases.validate import task_type_named
from arettic.server.recommend import browse
from arettic.server.recommend.catalog_view import CatalogView

FIRST_TASK = "verify_email"

router = APIRouter(prefix="/playground")


@router.get("")
async def show_playground(ctx: Member) -> Response:
    answer = None
    with ctx.trying():
        if "run" in ctx.fields:
            answer = await _answer_of(ctx, open_run(ctx, ctx.fields["run"]))
    return await _page(ctx, answer)


@router.post("")
async def buy(ctx: Owner) -> Response:
    with ctx.trying():
        buyer = await _buyer(ctx)
        answer = await ctx.services.run_shielded(_buy_and_log(ctx, buyer, _request(ctx, buyer)))
        run = seal_run(ctx, answer, is_test=buyer.mode == "test")
        return ctx.redirect(f"{ctx.path}?run={run}#answer")
    return await _page(ctx)


async def _answer_of(ctx: OrgPageContext, run: Run) -> Mapping[str, Any]:
    ctx.fields = run.fields
    if run.answer is None:
        buyer = await _buyer(ctx)
        invariant(buyer.mode == "test", "opening a page buys nothing")
        return await execute(ctx.services, buyer, _request(ctx, buyer))
    if receipt_id := run.answer.get("receipt_id"):
        return {**await ctx.store.read(stored_response, receipt_id, as_batch=False), **run.answer}
    return run.answer


async def _buyer(ctx: OrgPageContext) -> AgentContext:
    agent_id = ctx.fields.get("agent_id", "")
    buyer: AgentContext = await ctx.store.read(spending_agent, ctx.org_id, agent_id)
    return buyer


async def _buy_and_log(
    ctx: OrgPageContext, buyer: AgentContext, request: ExecuteRequest
) -> ExecuteAnswer:
    """A receipt names only the agent, so the log says who pressed the button."""
    response = await execute(ctx.services, buyer, request)
    if (receipt_id := response.get("receipt_id")) and not response.get("replayed"):
        await ctx.store.write(
            audit_log.record,
            actor=ctx.actor,
            org_id=ctx.org_id,
            action="playground.used",
            subject=buyer.id,
            detail=f"receipt {receipt_id}",
        )
    return response


async def _page(ctx: OrgPageContext, answer: Mapping[str, Any] | None = None) -> Response:
    # The page starts with an agent that cannot spend.
    active = await ctx.store.read(active_agents, ctx.org_id, first="test")
    # No other agent takes the place of one that has been revoked, since the next click would buy.
    chosen = (one for one in active if ctx.fields.get("agent_id", one.id) == one.id)
    agent = next(chosen, None)
    buyer = agent and await ctx.store.read(spending_agent, ctx.org_id, agent.id)
    return ctx.render(
        "owner/playground.html",
        tasks=TASK_TYPES,
        task=_task(ctx),
        agents=active,
        agent_names=await ctx.store.read(agent_names, ctx.org_id),
        agent=agent,
        tools=_tools(ctx, buyer) if buyer else [],
        answer=answer,
        form_id=secrets.token_hex(16),
    )


def _tools(ctx: OrgPageContext, buyer: AgentContext) -> Sequence[Mapping[str, Any]]:
    catalog_view = CatalogView(ctx.services.catalog, ctx.org_id, buyer.plan, buyer.mode, buyer)
    wanted = parse(browse.ToolsRequest, {"task_type": _task(ctx).name})
    return browse.list_tools(catalog_view, wanted)


def _task(ctx: OrgPageContext) -> TaskType:
    return task_type_named(ctx.fields.get("task_type", FIRST_TASK))


def _request(ctx: OrgPageContext, buyer: AgentContext) -> ExecuteRequest:
    fields, task = ctx.fields, _task(ctx)
    request: dict[str, Any] = {
        "task_type": task.name,
        "tool_id": fields.get("tool_id"),
        "input": {name: fields[name] for name in task.input_fields if name in fields},
        "max_price": typed_credits(ctx, "max_price") if "max_price" in fields else None,
        "fallback": "max_tools" in fields,
        "max_tools": fields.get("max_tools"),
        "reuse": "reuse" in fields,
    }
    # The same form sent twice buys once. Edited and sent again, it is another purchase.
    sent = f"{fields.get('form_id') or secrets.token_hex(16)} {request!a}"
    once = f"playground-{hashlib.sha256(sent.encode()).hexdigest()[:24]}"
    if request["fallback"] and request["max_price"] is None:
        # The API's own default is the first tool's price, which rules out every dearer one.
        on_sale = (tool for tool in _tools(ctx, buyer) if tool["purchasable"])
        prices = (credits_in(tool["price_per_success"]) for tool in on_sale)
        request["max_price"] = max(prices, default=None)
    how = {"dry_run": "dry_run" in fields, "approval_id": fields.get("approval_id")}
    return parse(ExecuteRequest, request | how | {"idempotency_key": once})

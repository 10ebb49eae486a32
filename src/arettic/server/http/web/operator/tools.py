"""Each tool's health and margin, and changing its price, cost and pause."""

from decimal import Decimal

from fastapi import APIRouter
from starlette.responses import Response

from arettic.server.catalog import manage
from arettic.server.catalog.snapshot import Catalog
from arettic.server.catalog.tool import Tool
from arettic.server.fields import Request
from arettic.server.http.web.access import Operator
from arettic.server.http.web.context import PageContext
from arettic.server.http.web.operator.tool_status import (
    HEALTH_DAYS,
    finders_relying_on,
    tool_statuses,
)
from arettic.server.http.web.templating import plural

router = APIRouter(prefix="/tools")


class PriceForm(Request):
    price: manage.Price


class CostForm(Request):
    cost: manage.Cost = Decimal(0)


@router.get("")
async def list_tools(ctx: Operator) -> Response:
    statuses = await ctx.store.read(tool_statuses, await _catalog(ctx))
    real = [one for one in statuses.values() if not one.tool.spec.is_mock]
    return ctx.render("operator/tools.html", statuses=real, days=HEALTH_DAYS)


@router.get("/{tool_id}")
async def show_tool(ctx: Operator, tool_id: str) -> Response:
    catalog = await _catalog(ctx)
    tool = catalog.get(tool_id)
    statuses = await ctx.store.read(tool_statuses, catalog)
    return ctx.render(
        "operator/tool.html",
        status=statuses[tool.id],
        relying=finders_relying_on(catalog, tool),
        days=HEALTH_DAYS,
    )


@router.post("/{tool_id}/price")
async def set_price(ctx: Operator, tool_id: str) -> Response:
    tool = ctx.services.catalog.get(tool_id)
    with ctx.trying():
        price = manage.NewPrice(credits=ctx.parse(PriceForm).price)
        await ctx.store.write(manage.set_price, tool, price, actor=ctx.actor)
        return await _back(ctx, tool, f"It now lists at {plural(price.credits, 'credit')}.")
    return await show_tool(ctx, tool_id)


@router.post("/{tool_id}/cost")
async def set_cost(ctx: Operator, tool_id: str) -> Response:
    tool = ctx.services.catalog.get(tool_id)
    with ctx.trying():
        cost = manage.NewCost(credits=ctx.parse(CostForm).cost)
        await ctx.store.write(manage.set_cost, tool, cost, actor=ctx.actor)
        return await _back(
            ctx, tool, "The cost is saved." if cost.credits else "It now has no cost."
        )
    return await show_tool(ctx, tool_id)


@router.post("/{tool_id}/pause")
async def pause(ctx: Operator, tool_id: str) -> Response:
    tool = ctx.services.catalog.get(tool_id)
    await ctx.store.write(manage.pause, tool, by="operator", actor=ctx.actor)
    return await _back(ctx, tool, "Paused. Its jobs wait until you resume it.")


@router.post("/{tool_id}/resume")
async def resume(ctx: Operator, tool_id: str) -> Response:
    tool = ctx.services.catalog.get(tool_id)
    await ctx.store.write(manage.resume, tool, actor=ctx.actor)
    return await _back(ctx, tool, "Resumed.")


async def _back(ctx: PageContext, tool: Tool, notice: str) -> Response:
    """The console's warnings come from this process's catalog, so it is read again first."""
    await ctx.services.refresh_catalog()
    return ctx.redirect(f"/operator/tools/{tool.id}", notice)


async def _catalog(ctx: PageContext) -> Catalog:
    """Reads the database, since the cached catalog may not show the operator's last change yet."""
    catalog: Catalog = await ctx.store.read(Catalog, ctx.services.providers.specs)
    return catalog

"""The tools that do more than their routes, since their answers can be long or slow."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated, Any, cast

from pydantic import Field

from arettic.rules.base import Json
from arettic.rules.immutable import immutable
from arettic.server.api import purchases, receipts
from arettic.server.api.operation import ApiContext
from arettic.server.fields import WHOLE_NUMBER
from arettic.server.http.mcp.bounds import TARGET_SIZE, cut, fit, size_of
from arettic.server.http.mcp.buying import buy
from arettic.server.http.mcp.results import bounded_results
from arettic.server.purchases.jobs.long_answers import LongItems
from arettic.server.purchases.request import ExecuteRequest
from arettic.server.receipts.paging import receipt_page


@immutable
class ToolContext(ApiContext):
    until_hang_up: Callable[[], Awaitable[object]]


class JobRead(purchases.JobWait):
    result_offset: Annotated[int, Field(ge=0), WHOLE_NUMBER] = Field(
        0, description="From a cut result's free_call."
    )


async def execute(ctx: ToolContext, request: ExecuteRequest) -> Json:
    return await _bounded(await buy(ctx, request, ctx.until_hang_up), inputs=request.raw_inputs)


async def get_job(ctx: ToolContext, request: JobRead) -> Json:
    job = cast("Json", await purchases.get_job(ctx, request))
    return await _bounded(job, result_offset=request.result_offset)


async def get_receipt(ctx: ToolContext, request: receipts.ReceiptPage) -> Json:
    asked_for = await receipts.get_receipt(ctx, request)
    total = asked_for["summary"]["items"]
    rows = min(request.limit, total - request.offset)

    def render(count: int, _share: int = 0) -> Json:
        page = cast("Json", receipt_page(asked_for, offset=request.offset, limit=count))
        if count < rows:
            left, offset = total - page["next_offset"], page["next_offset"]
            page["cut"] = cut(
                f"{left} more items", "get_receipt", receipt_id=request.receipt_id, offset=offset
            )
        return page

    if size_of(asked_for) <= TARGET_SIZE:
        return cast("Json", asked_for)
    return render(*await asyncio.to_thread(fit, render, rows))


async def _bounded(answer: Json, *, inputs: Sequence[object] = (), result_offset: int = 0) -> Json:
    items: Any = answer.get("items")
    if is_long := isinstance(items, LongItems):
        # A page of a job holds far more than fits here, so the later pages are never read.
        answer = answer | {"items": items.first_page["items"]}
    if "check_version" not in answer:
        return answer  # It has no results: it is a quote, say, or a job that has not ended.
    if not (is_long or result_offset) and size_of(answer) <= TARGET_SIZE:
        return answer
    return await asyncio.to_thread(
        bounded_results, answer, inputs=inputs, result_offset=result_offset
    )

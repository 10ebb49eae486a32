"""Reads the fields of `execute`: its own, and those of its inputs.

The first release ignored every field that it did not know. A request that it stored, as a purchase
or an approval, is therefore read as it was then, or its repeat would be refused.
"""

import asyncio
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from arettic.rules import TASK_TYPES, TaskType
from arettic.rules.base import InvalidInput, Json
from arettic.rules.hashing import digest
from arettic.server.api.operation import ApiContext
from arettic.server.approvals.read import find_approval
from arettic.server.errors import Refusal
from arettic.server.field_names import Reading, first_names, known_as, read_fields
from arettic.server.purchases.hold.idempotency import earlier_purchases
from arettic.server.purchases.input_names import read_input
from arettic.server.purchases.request import MAX_INPUTS, ExecuteRequest
from arettic.server.store import Tx

FIELDS = tuple(ExecuteRequest.model_fields)
FIRST_RULES = "v1"


async def read_execute_fields(ctx: ApiContext, given: Json) -> Reading:
    reading = read_fields(given, FIELDS)
    if (task := _task_type(ctx, reading.fields)) is None:
        return reading
    reading.problems += [
        (name, "belongs inside the input, not beside it")
        for name in reading.ignored
        if known_as(name, task.input_fields)
    ]
    inputs = [read_input(task, raw) for raw in _inputs(reading.fields) if isinstance(raw, dict)]
    if ignored := [f"input.{name}" for one in inputs for name in one.ignored]:
        reading.ignored += first_names(ignored)
    if any(one.problems or one.is_respelt for one in (reading, *inputs)):
        return await _as_first_stored(ctx, task, given, reading) or reading
    return reading


def _task_type(ctx: ApiContext, fields: Json) -> TaskType | None:
    """None where the fields name none, which the purchase itself will refuse."""
    tool_id, name = fields.get("tool_id"), fields.get("task_type")
    if isinstance(tool_id, str) and (tool := ctx.services.catalog.tools.get(tool_id.strip())):
        name = tool.spec.task_type
    return TASK_TYPES.get(name.strip()) if isinstance(name, str) else None


def _inputs(fields: Json) -> list[Any]:
    inputs = fields.get("inputs")
    return inputs[:MAX_INPUTS] if isinstance(inputs, list) else [fields.get("input")]


async def _as_first_stored(
    ctx: ApiContext, task: TaskType, given: Json, today: Reading
) -> Reading | None:
    """The request as the first release read it, if that release stored this very request."""
    exact = {name: given[name] for name in FIELDS if name in given}
    try:
        request = ExecuteRequest.model_validate(exact)
    except ValidationError:
        return None
    if ctx.agent.mode == "test" or not (request.idempotency_key or request.approval_id):
        return None
    purchase_hash, approval_hash = await ctx.store.read(_stored_hashes, ctx, request)
    if not (purchase_hash or approval_hash):
        return None
    inputs = await asyncio.to_thread(_as_first_cleaned, task, request.raw_inputs)
    named = {"tool_id": request.tool_id} if request.tool_id else {"task_type": request.task_type}
    if digest({**named, "inputs": inputs}) != (purchase_hash or approval_hash):
        return None
    # An approval has yet to be spent, so a guard such as `dryRun` counts however it is spelt.
    options = exact if purchase_hash else today.fields
    known = task.rule_at(FIRST_RULES).input_model.model_fields
    raws = [
        raw if cleaned is raw else {name: raw[name] for name in known if name in raw}
        for raw, cleaned in zip(request.raw_inputs, inputs, strict=True)
    ]
    sent = {"input": raws[0]} if request.inputs is None else {"inputs": raws}
    return Reading(options | sent, today.ignored + [name for name, _ in today.problems])


def _stored_hashes(
    tx: Tx, ctx: ApiContext, request: ExecuteRequest
) -> tuple[str | None, str | None]:
    """The hashes of the purchase that has this key, and of the approval that is presented."""
    claim = ctx.agent.id, request.idempotency_key
    if purchase := earlier_purchases(tx, [claim]).get(claim):
        return purchase.request_hash, None
    with suppress(Refusal):
        if request.approval_id:
            return None, find_approval(tx, request.approval_id, org_id=ctx.org_id).request_hash
    return None, None


def _as_first_cleaned(task: TaskType, raws: list[Any]) -> list[Any]:
    """An input that could not be cleaned was hashed as it came."""
    inputs = list(raws)
    for index, raw in enumerate(raws):
        with suppress(InvalidInput):
            inputs[index] = task.rule_at(FIRST_RULES).clean(raw)
    return inputs

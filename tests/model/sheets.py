"""What is done with sheets, to the server and to the model."""

from arettic.server.purchases.execute import execute
from arettic.server.sheets import state
from arettic.server.sheets.create import create_sheet
from arettic.server.sheets.request import SheetRequest
from arettic.server.sheets.runner import run_sheet
from tests.model import sheet_checks
from tests.model.admission import Refused, admit
from tests.model.ledger import Order, Purchase
from tests.model.process import outcome_of
from tests.model.sheet_admission import admit_sheet


def create(world, order):
    request = SheetRequest(
        rows=[lookup.input for lookup in order.lookups],
        tool_id=order.tool_id,
        max_tools=order.max_tools,
        max_spend=order.max_spend,
        # The model does not remember misses from one sheet to the next.
        retry_misses=True,
        idempotency_key=order.key,
        approval_id=order.approval and order.approval.id,
    )
    (task,) = world.process.start(create_sheet(world.services, world.buyer(order.agent), request))
    if all(world.store.landings):
        world.expect(task, admit_sheet(world.ledger, order))
    else:
        assert outcome_of(task) == "unavailable"
    world.compare()


def start_runner(world, sheet):
    """It runs until it wants to buy, and lives on from step to step."""
    sheet.was_refused = False
    world.run(run_sheet(world.services, sheet.id))
    world.compare()


def let_runner_buy(world, position=0):
    """Makes the purchase that a runner has asked for, and then gives the runner its answer."""
    ask, ledger = world.process.asks[position], world.ledger
    sheet = next(one for one in ledger.sheets if one.id == ask.draw.allowance_id)
    order = _order_of(world, sheet, ask)
    world.look_up_domains()
    (task,) = world.process.start(execute(world.services, ask.agent, ask.request, ask.draw))
    if world.store.landings[0]:
        world.expect(task, expected := admit(ledger, order))
        if isinstance(expected, Purchase):
            sheet_checks.check_purchase(ledger, sheet, expected)
            sheet.jobs.append(expected)
        elif isinstance(expected, Refused):
            sheet.was_refused = True
            ledger.happened[f"sheets' purchases refused as {outcome_of(task)}"] += 1
    else:
        assert outcome_of(task) == "unavailable"
    world.compare()
    world.process.pass_on(ask, task)
    world.compare()


def cancel(world, sheet):
    fields = {"org_id": sheet.order.agent.org.id, "sheet_id": sheet.id, "message": "Cancelled."}
    if world.write(state.cancel, **fields) and not sheet.is_finished:
        sheet.cancel()
    world.compare()


def carry_on(world, steps):
    """Lets runners and vendors take so many steps, or as many as they have."""
    process = world.process
    for _ in range(steps):
        if process.calls:
            world.answer(0)
        elif process.asks:
            let_runner_buy(world)
        elif process.pauses:
            process.end_pauses()
            world.compare()
            if not (process.calls or process.asks):
                return
        else:
            return


def _order_of(world, sheet, ask):
    request = ask.request
    lookups = [
        next(one for one in sheet.order.lookups if one.input == input) for input in request.inputs
    ]
    # A runner that has taken over withdraws what the one before it had asked for.
    expected = {row.expected_key for row in world.rows("SELECT expected_key FROM allowances")}
    return Order(
        sheet.order.agent,
        tuple(lookups),
        request.tool_id,
        key=request.idempotency_key,
        max_price=request.max_price,
        reuse=True,
        skip_invalid=True,
        as_job=True,
        sheet=sheet,
        is_fallback=ask.draw.is_fallback,
        is_withdrawn=sheet.is_cancelled or request.idempotency_key not in expected,
    )

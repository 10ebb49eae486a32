"""The model bites: each story passes on today's source, and fails once its bug is planted.

`make planted-bugs` shows more, that Hypothesis finds such a story by itself.
"""

import sys
from contextlib import closing
from dataclasses import replace
from functools import reduce
from types import CodeType

import pytest

from arettic.server.purchases.background import sweep
from tests.model import people, sheets
from tests.model.ledger import HOUR, Order
from tests.model.lookups import Lookup
from tests.model.planted_bugs import BUGS, SOURCE
from tests.model.settlement import LEASE
from tests.model.sheet_admission import SheetOrder
from tests.model.world import World

pytestmark = pytest.mark.sqlite_only


def order(agent, trigger="ada", **options):
    return Order(agent, (Lookup("verify_email", trigger, 0),), "hunter-verify-email", **options)


def buy(world, request):
    world.buy(request)
    while world.process.calls:
        world.answer(0)


def use_an_approval_twice(world):
    agent = world.agents[0]
    people.set_limits(world, agent, agent.budget, 1)
    buy(world, order(agent))
    (approval,) = world.ledger.approvals
    people.decide_approval(world, approval, approve=True)
    for key in ("first", "second"):
        buy(world, replace(approval.order, approval=approval, key=key))


def fall_back_with_the_budget_lowered(world):
    agent = world.agents[0]
    world.buy(order(agent, "hunter-unknown", max_tools=3, max_price=250))
    people.set_limits(world, agent, 1, agent.threshold)
    while world.process.calls:
        world.answer(0)


def win_a_dispute_over_trial_credits(world):
    buy(world, order(world.agents[2]))
    people.dispute(world, world.ledger.purchases[0], 0)
    people.decide_dispute(world, *world.ledger.disputed()[0], uphold=True)


def report_a_refund_twice(world):
    payment = people.start_checkout(world, world.orgs[0])
    people.report_paid(world, payment)
    for _ in range(2):
        people.report_refund(world, payment, 200)


def answer_after_the_lease(world):
    world.buy(order(world.agents[0]))
    world.ledger.now += LEASE
    world.answer(0)


def sheet_order(agent):
    lookups = tuple(Lookup("verify_email", "ada", serial) for serial in range(3))
    return SheetOrder(agent, lookups, "hunter-verify-email")


def cancel_a_sheet_that_is_about_to_buy(world):
    sheets.create(world, sheet_order(world.agents[0]))
    (sheet,) = world.ledger.sheets
    sheets.start_runner(world, sheet)
    sheets.cancel(world, sheet)
    sheets.carry_on(world, 10)


def raise_the_price_of_an_approved_sheet(world):
    sheets.create(world, sheet_order(world.agents[2]))
    (approval,) = world.ledger.approvals
    people.decide_approval(world, approval, approve=True)
    people.set_price(world, "hunter-verify-email", 11)
    sheets.create(world, replace(approval.order, approval=approval))
    sheets.start_runner(world, world.ledger.sheets[0])
    sheets.carry_on(world, 10)


def wait_three_hours_for_an_account(world):
    world.buy(order(world.agents[0], as_job=True))
    people.set_account_state(world, "hunter", None, "no_credit")
    for _ in range(2):
        world.run(sweep(world.services))
        world.compare()
        world.ledger.now += 3 * HOUR


STORIES = {
    "An approval can be used twice": use_an_approval_twice,
    "A fallback ignores the budget": fall_back_with_the_budget_lowered,
    "A dispute refunds trial credits as paid ones": win_a_dispute_over_trial_credits,
    "A card refund that is reported twice is clawed back twice": report_a_refund_twice,
    "A stalled node settles after its lease has lapsed": answer_after_the_lease,
    "A cancelled sheet makes one more purchase": cancel_a_sheet_that_is_about_to_buy,
    "A sheet may spend more than was approved": raise_the_price_of_an_approved_sheet,
    "A job that waits for its vendor is given no longer": wait_three_hours_for_an_account,
}


def functions_in(code):
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and "<" not in constant.co_qualname:
            yield constant
            yield from functions_in(constant)


def plant(bug, monkeypatch):
    """Swaps the code of the one function that the bug changes, so that every importer gets it."""
    path = bug.file_in(SOURCE)
    right, wrong = (
        functions_in(compile(source, path, "exec"))
        for source in (path.read_text(), bug.planted_in(path.read_text()))
    )
    # A changed method comes after its class, which has changed with it.
    *_, changed = (new for old, new in zip(right, wrong, strict=True) if old != new)
    module = sys.modules["arettic.server." + bug.module.removesuffix(".py").replace("/", ".")]
    function = reduce(getattr, changed.co_qualname.split("."), module)
    monkeypatch.setattr(function, "__code__", changed)


def play(story, database):
    world = World(database)
    with closing(world.process):
        story(world)
        world.compare()
        world.audit()


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.name)
def test_the_model_catches_a_planted_bug(bug, fresh_database, monkeypatch):
    play(STORIES[bug.name], fresh_database())
    plant(bug, monkeypatch)
    with pytest.raises(AssertionError):
        play(STORIES[bug.name], fresh_database())

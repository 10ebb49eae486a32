"""Runs sequences, and counts what really happened in them."""

from collections import Counter

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.model.machine import PurchaseMachine
from tests.model.steps.base import STEPS

STEPS_A_SEQUENCE = 60
# A run in which nothing happened would agree with the model too. Even a short one has these.
COMMON_EVENTS = {
    "items ended as passed",
    "items ended as status:unknown",
    "items that fell back",
    "items on an own key",
    "jobs that went on after a wait",
    "purchases hit by a fault",
    "sequences after an upgrade",
    "sheets cancelled",
    "sheets done",
    "sheets hit by a fault",
    "sheets' draws on an approval",
}
RARE_EVENTS = {
    *(f"step {name}" for name in STEPS),
    *(f"approvals {state}" for state in ("used", "rejected")),
    *(f"items ended as {reason}" for reason in ("cancelled", "expired", "interrupted")),
    *(f"items ended as {reason}" for reason in ("opted_out", "tool_paused", "invalid_input")),
    *(f"items with a dispute {state}" for state in ("upheld", "rejected")),
    *(f"sheets' purchases refused as {code}" for code in ("over_budget", "approval_mismatch")),
    "items charged per call",
    "items reused",
    "items that waited",
    "jobs that waited for an account",
    "open items erased",
    "purchases under a policy",
    "sheets erased from",
    "sheets left waiting",
    "sheets stopped by their cap",
}


def missing_from(happened, besides=()):
    return sorted(event for event in {*COMMON_EVENTS, *besides} if not happened[event])


def run_sequences(fresh_database, *, count, from_seed, is_upgraded):
    """The same arguments give the same sequences, for as long as the source is the same."""
    happened = Counter()

    @seed(from_seed)
    def machine():
        database = fresh_database(is_upgraded=is_upgraded)
        return PurchaseMachine(
            database, turn=from_seed, on_end=lambda ledger: happened.update(_events(ledger))
        )

    options = settings(
        max_examples=count,
        stateful_step_count=STEPS_A_SEQUENCE,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        deadline=None,
        database=None,
    )
    run_state_machine_as_test(machine, settings=options)
    if is_upgraded:
        happened["sequences after an upgrade"] = happened["sequences"]
    return happened


def _events(ledger):
    yield "sequences"
    yield from ledger.happened.elements()
    for approval in ledger.approvals:
        of_what = "sheets' " if approval.tool_id == "sheet" else ""
        yield f"{of_what}approvals {approval.state}"
    for sheet in ledger.sheets:
        yield "sheets cancelled" if sheet.is_cancelled else "sheets done"
        yield from ["sheets hit by a fault"] * sheet.is_shaken
        yield from ["sheets erased from"] * bool(sheet.erased)
        yield from ["sheets' purchases"] * len(sheet.jobs)
        yield from ["sheets' draws on an approval"] * (
            len(sheet.jobs) if sheet.order.approval else 0
        )
    for purchase in ledger.purchases:
        yield "purchases"
        yield from ["jobs"] * purchase.order.is_job
        yield from ["purchases hit by a fault"] * purchase.is_shaken
        yield from ["purchases under a policy"] * (purchase.order.agent.allowed_tools is not None)
        for (_, number), attempt in purchase.attempts.items():
            yield from (f"items {word}" for word in _words_for(attempt, number))


def _words_for(attempt, number):
    applies = {
        "that fell back": number > 1,
        "that waited": attempt.waits > 0,
        "reused": attempt.source not in (None, attempt),
        "on an own key": attempt.offer.is_own_key,
        "charged per call": attempt.offer.is_per_call,
        "erased": attempt.is_erased,
        f"with a dispute {attempt.dispute}": attempt.dispute,
        f"ended as {attempt.reason or attempt.status}": True,
    }
    return [word for word in applies if applies[word]]

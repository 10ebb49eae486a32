"""What Hypothesis draws. The sets are small, so that inputs, keys and limits collide."""

import math
from functools import cache

from hypothesis import strategies as st

from tests.model.ledger import DAY, HOUR, MINUTE, WEEK, Order
from tests.model.lookups import TOOLS, VERIFIER, Lookup
from tests.model.process import Fault
from tests.model.settlement import JOB_LIFETIME, LEASE
from tests.model.sheet_admission import SheetOrder


def weighted(weights):
    """Hypothesis shrinks toward the first choice."""
    return st.sampled_from([choice for choice, weight in weights.items() for _ in range(weight)])


@cache
def rarely(value, *, otherwise, one_in):
    return weighted({otherwise: one_in - 1, value: 1})


TRIGGERS = {
    "verify_email": weighted(
        {"ada": 12, "hunter-unknown": 8, "zerobounce-unknown": 4, "unknown": 4, "notfound": 2}
        | {"hunter-error": 1}
    ),
    "find_email": weighted({"ada": 6, "hunter-notfound": 3, "invalid": 2, "hunter-claimed": 1}),
    "web_search": weighted({"ada": 3, "partial": 3, "notfound": 1}),
}
TASK_TYPES = weighted({"verify_email": 3, "find_email": 1, "web_search": 1})
TOOL_IDS = st.sampled_from([tool for tools in TOOLS.values() for tool in tools])
# With these two on, a request by task type always has a tool, and a finder has its verifier.
PAUSABLE = TOOL_IDS.filter(
    lambda tool: tool not in (VERIFIER, "zerobounce-find-email", "exa-web-search")
)
CAPS_AN_ITEM = weighted({None: 6, 250: 6, 12: 2, 7: 1, 6: 1})
PRICES = st.sampled_from([5, 7, 11, 13, 160])
THRESHOLDS = st.sampled_from([math.inf, 7, 14, 190])
BUDGETS = st.sampled_from([100_000, 1000, 200])
ALL_TOOLS = frozenset(tool for tools in TOOLS.values() for tool in tools)
ALLOWED_TOOLS = st.none() | st.sets(TOOL_IDS, min_size=1, max_size=2).map(ALL_TOOLS.difference)
# What a daily limit leaves, beyond what the agent has used that day.
DAILY_CREDITS_LEFT = st.sampled_from([math.inf, 7, 14, 200])
DAILY_ITEMS_LEFT = st.sampled_from([math.inf, 1, 3, 30])
LIFETIMES = weighted({math.inf: 4, MINUTE: 1, HOUR: 1})
PEOPLE = st.sampled_from(
    [Lookup("verify_email", trigger, 0).subject for trigger in ("ada", "hunter-unknown")]
)

# Every limit is met exactly, and missed by a millisecond.
SPANS = weighted({MINUTE: 2, LEASE: 4, HOUR: 2, JOB_LIFETIME: 2, DAY: 2, 2 * DAY: 2, WEEK: 1})
JUMPS = st.builds(int.__sub__, SPANS, rarely(1, otherwise=0, one_in=4))
TROUBLES = st.sampled_from(["too_fast", "outage", "no_credit"])
FAULTS = st.builds(Fault, weighted({0: 3, 1: 2, 2: 1, 4: 1}), st.booleans(), st.booleans())
SHEET_FAULTS = st.builds(Fault, st.integers(0, 24), st.booleans(), st.booleans())

# The verifier's account never stops, for the same reason that it is never paused.
STOPPABLE_VENDORS = ["hunter", "zerobounce", "exa"]
STOPPED_STATES = st.sampled_from(["no_credit", "down", "bad_key"])
STOPPAGES = weighted({3 * HOUR: 3, MINUTE: 2, DAY - MINUTE - 1: 1, DAY - MINUTE: 1, DAY: 1})
# No finder is asked about these two, so erasing one touches only verifications.
ERASED_PEOPLE = st.sampled_from(
    [Lookup("verify_email", "hunter-unknown", n).subject for n in (0, 1)]
)

SHEET_TASK_TYPES = weighted({"verify_email": 4, "find_email": 1})
SHEET_SIZES = weighted({2: 2, 4: 3, 7: 1})
SHEET_CAPS = weighted({None: 4, 7: 1, 20: 2, 320: 1})
SHEET_WAITS = weighted({MINUTE: 3, 0: 1, LEASE: 2})
# What happens between a sheet's approval and its start.
MEANWHILE = st.sampled_from(["nothing", "its price rises", "its budget is cut"])

MAX_TOOLS = weighted({1: 2, 2: 2, 3: 1})
FIRST_TOOLS = {task: st.sampled_from([tools[0], tools[0], *tools]) for task, tools in TOOLS.items()}


@cache
def _lookups(task_type, serials):
    return st.builds(Lookup, st.just(task_type), TRIGGERS[task_type], st.integers(0, serials - 1))


def one_of(agents):
    """The fourth is there only after an upgrade."""
    return weighted(dict(zip(agents, (3, 2, 1, 2), strict=False)))


def _happens(draw, *, one_in):
    return draw(rarely(True, otherwise=False, one_in=one_in))


@st.composite
def orders(draw, agents, *, sizes, key, as_job=False):
    task_type, size = draw(TASK_TYPES), draw(weighted(sizes))
    lookups = ([draw(_lookups(task_type, 2)) for _ in range(min(size, 6))] * size)[:size]
    if has_bad_input := _happens(draw, one_in=10):
        lookups.append(Lookup(task_type, "malformed", 0))
    cap = draw(CAPS_AN_ITEM)
    return Order(
        agent=draw(one_of(agents)),
        lookups=tuple(lookups),
        tool_id=None if _happens(draw, one_in=5) else draw(FIRST_TOOLS[task_type]),
        key=None if _happens(draw, one_in=6) else key,
        max_price=cap and cap * size,
        max_tools=draw(MAX_TOOLS),
        reuse=_happens(draw, one_in=3),
        skip_invalid=has_bad_input and not _happens(draw, one_in=4),
        as_job=as_job,
        dry_run=_happens(draw, one_in=12),
    )


@st.composite
def sheet_orders(draw, agents, *, key):
    """Some of their rows are what purchases ask about too, and the others are new to the org."""
    task_type = draw(SHEET_TASK_TYPES)
    return SheetOrder(
        agent=draw(one_of(agents)),
        lookups=tuple(draw(_lookups(task_type, 5)) for _ in range(draw(SHEET_SIZES))),
        tool_id=draw(FIRST_TOOLS[task_type]),
        max_tools=draw(MAX_TOOLS),
        max_spend=draw(SHEET_CAPS),
        key=None if _happens(draw, one_in=6) else key,
    )

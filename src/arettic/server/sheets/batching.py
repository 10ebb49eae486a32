"""Chooses which of the rows' needs to buy now, and groups them into purchases. Pure."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from arettic.rules.base import Json
from arettic.server.purchases.patterns.shapes import ADDRESSES_TO_TRUST_A_PATTERN
from arettic.server.sheets.goal import Goal
from arettic.server.sheets.needs import Need, future_lookups, usual_price
from arettic.server.sheets.row import values_of
from arettic.server.sheets.waterfall import PATTERN_TOOL, Option

# No more than a company's daily allowance of people, so that a batch can always be accepted.
MAX_ITEMS = 500
# A company that has shown no pattern after this many look-ups is taken to have none.
LOOKUPS_TO_LEARN_A_PATTERN = 8

Options = Mapping[str, Sequence[Option]]


@dataclass(frozen=True, slots=True)
class Item:
    hash: str
    raw: Json
    input: Json
    # The place of the first row that needs it.
    payer: tuple[int, int]
    # Whose address it is, where one is verified, so that it can teach the company's pattern.
    holder: str | None = None
    skipped: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Batch:
    """One purchase: one tool, and inputs that all differ."""

    task: str
    tool_id: str
    price: int
    is_fallback: bool
    # A saving is measured against this: the price of the tool that would otherwise have been used.
    compared_with: int
    items: tuple[Item, ...]

    def halves(self) -> list["Batch"]:
        half = len(self.items) // 2
        return [replace(self, items=self.items[:half]), replace(self, items=self.items[half:])]


def affordable(
    needs: Sequence[Need], goal: Goal, options: Options, *, cap: int, funds: int
) -> list[Need]:
    """As many rows as can be finished at the dearest prices, so that none is left half done.

    If not one can, the row that is cheapest to finish goes alone. It may pass `funds`, since its
    refusal is what makes the sheet wait, but it never passes `cap`.
    """
    room, reserved, chosen = min(cap, funds), set[Hashable](), []
    # Rows that have been started keep their place.
    for need in sorted(needs, key=lambda one: not (one.row.answers or one.is_fallback)):
        new = [one for one in future_lookups(need, goal, options) if one.key not in reserved]
        if (most := sum(one.most for one in new)) <= room:
            room -= most
            reserved.update(one.key for one in new)
            chosen.append(need)
    if chosen or not needs:
        return chosen
    least, at = min((_least(need, goal, options), at) for at, need in enumerate(needs))
    return [needs[at]] if least <= cap else []


def pattern_samples_first(needs: Sequence[Need]) -> list[Need]:
    """Holds back most of a company's people until its first few have shown its pattern.

    Those whose next finder is cheapest go first. Someone whom it has missed waits, since the
    pattern may then spare a dearer one.
    """
    going = Counter(
        need.asked.input["email"].rpartition("@")[2]
        for need in needs
        if need.asked.task == "verify_email"
    )
    held, seen = set[int](), set[str]()
    for at, need in sorted(enumerate(needs), key=lambda pair: _next_price(pair[1])):
        known = need.domain
        if known and not known.pattern and known.lookups < LOOKUPS_TO_LEARN_A_PATTERN:
            domain = need.asked.input["domain"]
            lacking = max(1, ADDRESSES_TO_TRUST_A_PATTERN - len(known.holders))
            if need.asked.hash in seen or going[domain] >= lacking:
                held.add(at)
                continue
            going[domain] += 1
            seen.add(need.asked.hash)
    return [need for at, need in enumerate(needs) if at not in held]


def batches(needs: Sequence[Need], goal: Goal, options: Options) -> Iterator[Batch]:
    groups = defaultdict[tuple[str, str, int, bool], dict[str, Item]](dict)
    for need in needs:
        if option := need.next_option:
            asked = need.asked
            items = groups[asked.task, option.tool.id, option.price, need.is_fallback]
            is_verified = asked.task == "verify_email"
            holder = values_of(need.row).by_field.get("full_name") if is_verified else None
            items.setdefault(
                asked.hash,
                Item(asked.hash, asked.raw, asked.input, need.row.place, holder, need.skipped),
            )
    for (task, tool_id, price, is_fallback), by_hash in groups.items():
        best = (one.price for one in options[task] if one.tool.id == goal.best_tools[task])
        compared = usual_price(options[task]) if tool_id == PATTERN_TOOL else next(best, price)
        listed = tuple(by_hash.values())
        for start in range(0, len(listed), MAX_ITEMS):
            yield Batch(task, tool_id, price, is_fallback, compared, listed[start:][:MAX_ITEMS])


def _least(need: Need, goal: Goal, options: Options) -> int:
    """What finishing the row costs if each look-up's first tool answers."""
    later = (
        usual_price(one.options)
        for one in future_lookups(need, goal, options)
        if one.turn is not None and one.task != need.asked.task
    )
    return _next_price(need) + sum(later)


def _next_price(need: Need) -> int:
    return need.next_option.price if need.next_option else 0

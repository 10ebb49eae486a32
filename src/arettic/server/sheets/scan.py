"""One scan of the pages of a sheet that have pending rows, in rounds of planning and buying."""

import time
from dataclasses import dataclass
from typing import Literal

from arettic.server.ledger.tables import wallets
from arettic.server.services import Services
from arettic.server.sheets import batching, state, storage
from arettic.server.sheets.advance import Advance, CleanInputs
from arettic.server.sheets.buying import Buyer
from arettic.server.sheets.goal import Goal
from arettic.server.sheets.report import Report
from arettic.server.store import Tx

PAGES_AT_ONCE = 5
# After this long a sheet goes to the back of its org's queue, so that a small one gets a turn.
TURN_SECONDS = 60

# Every row has ended; some could not be finished; or the scan is to be taken up again at once.
Ending = Literal["whole", "blocked", "paused"]


@dataclass(frozen=True, slots=True)
class _Round:
    changed: list[storage.Page]
    report: Report
    batches: list[batching.Batch]
    has_pending_rows: bool
    has_paused_tools: bool
    is_cancelled: bool


class Scan:
    def __init__(self, services: Services, lease: state.Lease, goal: Goal, buyer: Buyer) -> None:
        self._services, self._store = services, services.store
        self._lease, self._goal, self._buyer = lease, goal, buyer
        self._clean_inputs: CleanInputs = {}

    async def run(self) -> Ending:
        # The text of 500 web pages is too much to hold at once.
        count = 1 if self._goal.task == "extract_url" else PAGES_AT_ONCE
        is_whole, numbers, began = True, [-1], time.monotonic()
        while numbers := await self._store.read(
            storage.pending_pages, self._lease.sheet_id, after=numbers[-1], count=count
        ):
            self._clean_inputs.clear()
            last = await self._work_on(numbers)
            is_whole = is_whole and not last.has_pending_rows
            if self._services.stopping:
                return "paused"
            if last.is_cancelled:
                if not self._lease.has_unsaved_answers:
                    return "blocked"
            elif self._buyer.obstacles.stops_all:
                return "blocked"
            elif is_whole and time.monotonic() - began > TURN_SECONDS:
                return "paused"
        return "whole" if is_whole else "blocked"

    async def _work_on(self, numbers: list[int]) -> _Round:
        while True:
            round = await self._store.read(self._plan, numbers)
            if round.changed and not await self._store.write(
                state.save_pages, self._lease, round.changed, round.report
            ):
                continue
            if not round.batches or self._services.stopping:
                if round.has_paused_tools and not self._buyer.obstacles.stops_all:
                    self._buyer.obstacles.add_paused_tools()
                return round
            await self._buyer.buy(round.batches)

    def _plan(self, tx: Tx, numbers: list[int]) -> _Round:
        sheet, agent = state.load(tx, self._lease.sheet_id)
        goal, obstacles = self._goal, self._buyer.obstacles
        advance = Advance(
            tx,
            self._services.catalog,
            agent,
            goal,
            sheet_id=sheet.id,
            clean_inputs=self._clean_inputs,
        )
        advance.through(storage.read_pages(tx, sheet.id, numbers))
        needs = [
            need
            for need in advance.needs
            if sheet.cancelled_at is None
            and (option := need.next_option)
            and not obstacles.blocks(need.asked.task, option.tool.id, need.asked.input)
        ]
        cap = sheet.max_charge - sheet.charged
        (wallet,) = wallets.all(tx, wallets.select(wallets.c.org_id == sheet.org_id))
        funds = cap if sheet.is_test else max(0, wallet.available)
        needs = batching.affordable(needs, goal, advance.options, cap=cap, funds=funds)
        return _Round(
            changed=advance.changed,
            report=advance.report,
            batches=list(
                batching.batches(batching.pattern_samples_first(needs), goal, advance.options)
            ),
            has_pending_rows=bool(advance.needs),
            has_paused_tools=any(need.next_option is None for need in advance.needs),
            is_cancelled=sheet.cancelled_at is not None,
        )

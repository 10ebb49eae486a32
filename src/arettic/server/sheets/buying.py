"""Buys a sheet's batches through the purchase path, one at a time, each as a job."""

import asyncio
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from arettic.server.accounts.principals import AgentContext
from arettic.server.approvals.allowances import Draw
from arettic.server.errors import Code, Refusal
from arettic.server.purchases.execute import execute
from arettic.server.purchases.jobs.run import run_job
from arettic.server.purchases.recovery import release_unstarted
from arettic.server.purchases.request import ExecuteRequest
from arettic.server.purchases.tables import Purchase
from arettic.server.services import Services
from arettic.server.sheets import state
from arettic.server.sheets.batching import Batch
from arettic.server.sheets.goal import Goal
from arettic.server.sheets.obstacles import Obstacles
from arettic.server.sheets.tables import Sheet
from arettic.server.sheets.waterfall import PATTERN_TOOL, options_now

JOB_POLL_SECONDS = 0.1
MAX_JOB_POLL_SECONDS = 1


class JobWaits(Exception):
    """The sheet's job cannot go on for now, so the runner need not stay."""


class Buyer:
    def __init__(
        self, services: Services, lease: state.Lease, sheet: Sheet, agent: AgentContext, goal: Goal
    ) -> None:
        self._services, self._store, self._lease = services, services.store, lease
        self._label, self._agent, self._goal = sheet.label, agent, goal
        self._is_waiting = sheet.status == "waiting"
        self.obstacles = Obstacles()

    async def buy(self, batches: Iterable[Batch]) -> None:
        queue = deque(batches)
        while queue and not self._services.stopping:
            batch = self._without_blocked_items(queue.popleft())
            if not batch.items:
                continue
            key = await self._store.write(state.record_batch, self._lease, batch)
            if key is None:
                return
            now = self._store.clock()
            try:
                await self._make(batch, key)
            except Refusal as refusal:
                if refusal.code is Code.unavailable:
                    raise
                queue.extendleft(reversed(self.obstacles.add_refusal(batch, refusal, now=now)))
            await self.finish_open_batch()

    async def finish_open_batch(self) -> None:
        """Returns once no batch is on record. Raises `JobWaits` if that may take long."""
        pause = JOB_POLL_SECONDS
        while job := await self._store.write(state.close_batch, self._lease):
            if job.lease is None and not self._services.stopping:
                await run_job(self._services, job.id)
                job = await self._store.write(state.close_batch, self._lease)
                if job is None:
                    return
            if self._services.stopping or (job.lease is None and not await self._give_up(job)):
                raise JobWaits
            await asyncio.sleep(pause)
            pause = min(2 * pause, MAX_JOB_POLL_SECONDS)

    async def _make(self, batch: Batch, key: str) -> None:
        request = ExecuteRequest.model_validate(
            {
                "tool_id": batch.tool_id,
                "inputs": [item.raw for item in batch.items],
                "max_price": batch.price * len(batch.items),
                "idempotency_key": key,
                "reuse": True,
                "skip_invalid": True,
                "as_job": True,
                "label": self._label,
            }
        )
        draw = Draw(self._lease.sheet_id, batch.is_fallback)
        services = self._services
        answer = await services.run_shielded(execute(services, self._agent, request, draw))
        if self._is_waiting:
            self._is_waiting = False
            await self._store.write(state.mark_running, self._lease)
        if answer["status"] == "completed" and "test_mode" in answer:
            await self._store.write(state.close_batch, self._lease, answer["items"])

    def _without_blocked_items(self, batch: Batch) -> Batch:
        is_blocked = self.obstacles.blocks
        items = (one for one in batch.items if not is_blocked(batch.task, batch.tool_id, one.input))
        return replace(batch, items=tuple(items))

    async def _give_up(self, job: Purchase) -> bool:
        """Releases a job whose tool is paused, if another of the sheet's tools can go on."""
        options = options_now(self._services.catalog, self._agent, self._goal)[job.task_type]
        usable = {option.tool.id for option in options if option.is_usable}
        if job.tool_id in usable or not usable - {PATTERN_TOOL}:
            return False
        await self._store.write(
            release_unstarted, org_id=job.org_id, purchase_id=job.id, cause="expired"
        )
        return True

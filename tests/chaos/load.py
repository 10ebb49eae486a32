"""Clients that buy as fast as they can, and retry under the same key until they get an answer."""

import asyncio
import time
from collections import deque

import aiohttp
import orjson

CLIENTS = 48
# A client goes on to its next order while one that has met trouble, or is a job, is followed up.
MOST_OPEN_ORDERS = 4 * CLIENTS
TIMEOUT = aiohttp.ClientTimeout(total=8)
JOB_WAIT_SECONDS = 5
RETRY_PAUSE_SECONDS = 0.5
LONGEST_RETRY_PAUSE_SECONDS = 2
# An order that has no answer after this long is stuck.
PATIENCE_SECONDS = 300

# Shares of the orders that are: sent twice at once; followed by a repeat of a recent one; left
# alone once their first request goes wrong; and, of jobs, cancelled.
DOUBLED_SHARE = 0.05
REPEATED_SHARE = 0.05
ABANDONED_SHARE = 0.2
CANCELLED_SHARE = 0.2
RECENT_ORDERS = 500

WORTH_RETRYING = ("no_answer", "unavailable", "request_in_progress", "tool_paused")
OUT_OF_FUNDS = ("insufficient_credits", "over_budget", "approval_required", "rate_limited")


class Load:
    def __init__(self, session, urls, ledger, random):
        self._session, self._urls, self._ledger, self._random = session, urls, ledger, random
        self._recent = deque(maxlen=RECENT_ORDERS)
        # Orders that may or may not have been bought.
        self._in_doubt = []
        # The first release cannot wait for a job to end.
        self.is_upgraded = False
        # By node, the keys of the orders that it has been sent for the first time, unanswered.
        self.in_flight = {url: set() for url in urls}

    async def run(self, orders, *, until):
        places = asyncio.Semaphore(MOST_OPEN_ORDERS)

        async def client():
            while not until():
                await places.acquire()
                order, url = next(orders), self._random.choice(self._urls)
                if self._chance(DOUBLED_SHARE):
                    group.create_task(self._follow(order))
                self.in_flight[url].add(order.key)
                first = await self.send(order.agent, "POST", "/v1/execute", order.body, url)
                self.in_flight[url].discard(order.key)
                group.create_task(self._shop(order, first)).add_done_callback(leave)
                if first[0] in ("no_answer", "unavailable", "tool_paused"):
                    await asyncio.sleep(RETRY_PAUSE_SECONDS)

        def leave(_task):
            places.release()

        async with asyncio.TaskGroup() as group:
            for _ in range(CLIENTS):
                group.create_task(client())

    async def clear_doubts(self):
        async def client():
            while self._in_doubt:
                await self._follow(self._in_doubt.pop(), is_final=True)

        await asyncio.gather(*(client() for _ in range(CLIENTS)))

    async def _shop(self, order, first):
        await self._follow(order, first, abandons=self._chance(ABANDONED_SHARE))
        self._recent.append(order)
        if self._chance(REPEATED_SHARE):
            await self._follow(self._random.choice(self._recent))

    async def _follow(self, order, first=None, *, abandons=False, is_final=False):
        """Takes an order to its end, through whichever nodes answer."""
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, RETRY_PAUSE_SECONDS
        request, is_unsure = ("POST", "/v1/execute", order.body), False
        # A copy that was sent at the same time may have been bought after this one was declined.
        was_bought = first is None and order.key in self._ledger.entries
        state, answer = first or await self.send(order.agent, *request)
        while "receipt_id" not in answer:
            if time.monotonic() > deadline:
                self._ledger.complain(f"{order.key} is stuck at {state}: {answer}")
                return
            if state in ("queued", "running"):
                request = await self._ask_after_job(answer)
            elif state in WORTH_RETRYING:
                self._ledger.counts["retries"] += 1
                is_unsure = True
                if abandons:
                    self._in_doubt.append(order)
                    return
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_RETRY_PAUSE_SECONDS)
            elif state in OUT_OF_FUNDS and not was_bought:
                self._ledger.counts["declined"] += 1
                # A stalled node may yet wake up with an earlier copy, when there are funds again.
                if is_unsure and not is_final:
                    self._in_doubt.append(order)
                return
            else:
                self._ledger.complain(f"{order.key} got {answer} from {request[1]}")
                return
            state, answer = await self.send(order.agent, *request)
        self._ledger.record(order, answer)

    async def _ask_after_job(self, answer):
        """The next request about it."""
        job = f"/v1/jobs/{answer['job_id']}"
        if "poll" in answer and self._chance(CANCELLED_SHARE):
            await asyncio.sleep(self._random.uniform(0, RETRY_PAUSE_SECONDS))
            return "POST", f"{job}/cancel", {}
        if self.is_upgraded:
            return "GET", f"{job}?wait_seconds={JOB_WAIT_SECONDS}", None
        await asyncio.sleep(LONGEST_RETRY_PAUSE_SECONDS)
        return "GET", job, None

    async def send(self, agent, method, path, body, url=None):
        """The answer's status or error code, and the answer."""
        try:
            async with self._session.request(
                method,
                (url or self._random.choice(self._urls)) + path,
                data=None if body is None else orjson.dumps(body),
                headers={
                    "Authorization": f"Bearer {agent.key}",
                    "Content-Type": "application/json",
                },
                timeout=TIMEOUT,
            ) as response:
                answer = orjson.loads(await response.read())
        except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError, TimeoutError):
            return "no_answer", {}
        return answer["error"]["code"] if "error" in answer else answer.get("status"), answer

    def _chance(self, share):
        return self._random.random() < share

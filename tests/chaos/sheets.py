"""Clients that run one sheet after another, and the ledger that they keep of them."""

import asyncio
import itertools
import time

from tests.chaos.ledger import receipts_of
from tests.chaos.load import PATIENCE_SECONDS, RETRY_PAUSE_SECONDS, WORTH_RETRYING
from tests.model.lookups import Lookup
from tests.support.api_clients import credits

CLIENTS = 2
ROWS = 3, 20, 60
CANCELLED_SHARE = 0.15
POLL_SECONDS = 1
# A row's reason says this if its vendors were too slow, as they can be on a busy machine.
MISHAP = "run it again to retry"
MOST_MISHAPS_SHARE = 0.02
PATTERN_TOOL = "builtin-pattern-find-email"
# Whether each word's row is complete in the end. One tool's miss is the next tool's to answer.
OUTCOMES = {
    "verify_email": {"ada": True, "flaky": True, "hunter-unknown": True, "unknown": False},
    "find_email": {"ada": True, "flaky": True, "hunter-notfound": True},
}
REQUESTS = {
    "verify_email": {"task_type": "verify_email", "tool_id": "hunter-verify-email", "max_tools": 2},
    "find_email": {"want": ["email"]},
}


class Sheets:
    """The agent's org buys nothing else, so all its receipts are its sheets'."""

    def __init__(self, agent, ledger, random):
        self._agent, self._ledger, self._random = agent, ledger, random
        self._opening = agent.balance()["total"]
        self._serials = itertools.count()
        self._charged = 0
        # The list leaves the pattern finder out, since outside sheets it serves only when named.
        tools = [*agent.get("/v1/tools")["tools"], agent.get(f"/v1/tools/{PATTERN_TOOL}")["tool"]]
        self._prices = {one["tool_id"]: credits(one["price_per_success"]) for one in tools}

    async def run(self, load, *, until):
        async def client():
            while not until():
                try:
                    await self._run_one(load)
                except TimeoutError as stuck:
                    self._ledger.complain(str(stuck))

        await asyncio.gather(*(client() for _ in range(CLIENTS)))

    def differences(self):
        counts = self._ledger.counts
        if counts["rows that met a mishap"] > MOST_MISHAPS_SHARE * counts["rows of sheets"]:
            yield f"{counts['rows that met a mishap']} rows of sheets got no answer from a vendor"
        balance, in_receipts = self._agent.balance(), sum(receipts_of(self._agent).values())
        if balance["held"]:
            yield f"left held: {balance['held']} credits of sheets"
        if not self._charged == in_receipts == self._opening - balance["total"]:
            yield f"sheets charged {self._charged}, their receipts {in_receipts}, and {balance}"

    async def _run_one(self, load):
        random, deadline = self._random, time.monotonic() + PATIENCE_SECONDS
        task_type = random.choice(list(OUTCOMES))
        words = random.choices(list(OUTCOMES[task_type]), k=random.choice(ROWS))
        lookups = [Lookup(task_type, word, next(self._serials)) for word in words]
        key = f"sheet-{lookups[0].serial}"

        async def ask(method, path, body=None):
            while time.monotonic() < deadline:
                state, answer = await load.send(self._agent, method, path, body)
                if state not in WORTH_RETRYING:
                    assert "error" not in answer, f"{key} got {answer} from {path}"
                    return answer
                await asyncio.sleep(RETRY_PAUSE_SECONDS)
            raise TimeoutError(f"{key} is stuck")

        request = {"rows": [one.input for one in lookups], "idempotency_key": key}
        accepted = await ask("POST", "/v1/sheets", request | REQUESTS[task_type])
        path = accepted["poll"]
        if cancels := random.random() < CANCELLED_SHARE:
            await asyncio.sleep(random.random())
            await ask("POST", f"{path}/cancel", {})
        while not (sheet := await ask("GET", path))["finished_at"]:  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        rows = (await ask("GET", f"{path}/rows?limit={len(lookups)}"))["rows"]

        self._charged += credits(sheet["charged"])
        self._ledger.counts.update({"sheets": 1, "rows of sheets": len(rows)})
        problems = list(self._wrong_rows(lookups, rows, was_cancelled=cancels))
        owed = sum(credits(row["charged"]) for row in rows)
        if not owed == credits(sheet["charged"]) <= credits(accepted["max_charge"]):
            problems.append(f"was charged {sheet['charged']}, and its rows {owed}")
        for problem in problems:
            self._ledger.complain(f"{key} {problem}")

    def _wrong_rows(self, lookups, rows, *, was_cancelled):
        for lookup, row in zip(lookups, rows, strict=True):
            if was_cancelled and row["status"] == "pending":
                status = "pending"
            elif row["status"] == "incomplete" and MISHAP in row["reason"]:
                status = "incomplete"
                self._ledger.counts["rows that met a mishap"] += 1
            else:
                status = "complete" if OUTCOMES[lookup.task_type][lookup.trigger] else "incomplete"
            tools = {source["tool_id"] for source in row["sources"].values()}
            price = sum(self._prices[tool_id] for tool_id in tools)
            if (row["status"], credits(row["charged"])) != (status, price):
                yield f"has a wrong row for {lookup}: {row}"

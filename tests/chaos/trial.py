"""One run on one database: load and faults together, then the reckoning."""

import asyncio
import time
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

import aiohttp
from sqlalchemy import func, select

from arettic.server.clock import from_datetime
from arettic.server.purchases.tables import attempts
from tests.chaos import faults
from tests.chaos.first_release import ServerToUpgrade, agent_of
from tests.chaos.ledger import Ledger
from tests.chaos.load import Load
from tests.chaos.orders import orders
from tests.chaos.policies import OWN_KEY_PRICE, Policies
from tests.chaos.sheets import Sheets
from tests.model.lookups import VERIFIER
from tests.support.clock import MovableClock
from tests.support.databases import SECRET_KEY
from tests.support.postgres import Postgres

PLENTY = 10**9
LIMITS = {
    "recovery_seconds": faults.RECOVERY_SECONDS,
    "call_timeout_seconds": 2,
    "provider_daily_items": PLENTY,
    "org_daily_items": PLENTY,
}
# Budgets are monthly, so no run may cross the end of a month.
START = datetime(2031, 1, 1, tzinfo=UTC)
RICH_ORGS = 4
# How long the last holds get to end by themselves, with jobs that were abandoned among them.
DRAIN_SECONDS = 240
POLL_SECONDS = 0.05
DRAIN_POLL_SECONDS = 0.5
PROGRESS_SECONDS = 30
MOST_ON_THE_FIRST_RELEASE = 2000
LEAST_BETWEEN_FAULTS = 100
MUST_HAPPEN = ("made by 0.3.0", "sheets", "own-key items", "kills with purchases in flight")


@dataclass(frozen=True)
class Report:
    figures: dict[str, int]
    problems: list[str]


@dataclass(frozen=True)
class Buyers:
    # By agent, its share of the orders. Those under `policies` join after the upgrade.
    weights: dict
    policies: Policies
    of_sheets: object


def run_trial(engine, folder, *, kills, purchases, seed, say):
    """The servers' data and logs are left in `folder`, with a timeline of the faults."""
    with ExitStack() as stack:
        database, postgres = {"data_dir": str(folder)}, None
        if engine == "postgresql":
            folder.chmod(0o755)  # PostgreSQL may run as another user.
            postgres = Postgres(durable=True, parent=folder)
            stack.callback(postgres.stop, "fast")
            database |= {"database_url": postgres.create_database(), "secret_key": SECRET_KEY}
        clock = MovableClock(folder / "clock")
        clock.advance(from_datetime(START) - clock())
        settings = {"limits": LIMITS, "verifier": VERIFIER, "own_key_price": OWN_KEY_PRICE}
        server = ServerToUpgrade(stack, database, source=folder / "0.3.0", **settings)
        if postgres:
            server.add_node()
        timeline = stack.enter_context((folder / "timeline.txt").open("w", buffering=1))

        def note(line):
            # The logs have the first time, and the database the second.
            print(datetime.now(UTC).isoformat(), clock(), line, file=timeline)

        buyers = _buyers(server, purchases)
        ledger = Ledger([*buyers.weights, *buyers.policies.weights], note=note)
        trial = Trial(server, postgres, ledger, buyers, Random(seed), note=note, say=say)
        asyncio.run(trial.run(kills=kills, purchases=purchases))
        say("comparing every receipt and balance")
        return trial.report()


class Trial:
    def __init__(self, server, postgres, ledger, buyers, random, *, note, say):
        self._server, self._postgres, self._ledger, self._buyers = server, postgres, ledger, buyers
        self._random, self._note, self._say = random, note, say
        self._began = time.monotonic()
        self._faults = self._sheets = None

    async def run(self, *, kills, purchases):
        ledger, urls = self._ledger, [node.url for node in self._server.nodes]
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            load = Load(session, urls, ledger, self._random)
            self._faults = faults.Faults(self._server, self._postgres, load)
            plan = self._faults.plan(self._random, kills=kills)
            telling = asyncio.create_task(self._tell_of_progress())
            faulting = asyncio.create_task(self._upgrade_and_sabotage(load, plan, purchases))
            await load.run(orders(self._random, self._buyers.weights), until=faulting.done)
            await faulting
            # No one asks about the abandoned orders until the server has ended them by itself.
            if held := await asyncio.to_thread(_still_held, ledger):
                ledger.complain(f"left held: {held} credits, {DRAIN_SECONDS} s after the load")
            await load.clear_doubts()
            telling.cancel()

    def report(self):
        ledger, struck = self._ledger, self._faults.struck
        problems = [*reckon(self._server, ledger), *self._buyers.policies.breaches(ledger)]
        problems += self._sheets.differences()
        with self._server.store.snapshot() as tx:
            waited = tx.execute(select(func.count()).where(attempts.c.waits > 0)).scalar_one()
        figures = {
            **ledger.counts,
            "purchases": len(ledger.entries),
            "items that waited": waited,
            "kills with purchases in flight": sum(map(bool, struck)),
            "kills that cut a held item short": sum(
                bool(one & ledger.interrupted) for one in struck
            ),
            "seconds": round(time.monotonic() - self._began),
        }
        problems += [f"the run had no {name}" for name in MUST_HAPPEN if not figures.get(name)]
        return Report(figures, problems)

    async def _upgrade_and_sabotage(self, load, plan, purchases):
        # The first release is slow, and is only there to leave work open.
        await self._reach(min(purchases // 10, MOST_ON_THE_FIRST_RELEASE))
        self._ledger.counts["made by 0.3.0"] = len(self._ledger.entries)
        self._note("upgrade")
        await asyncio.to_thread(self._upgrade)
        load.is_upgraded = True
        self._buyers.weights.update(self._buyers.policies.weights)
        saboteur = asyncio.create_task(self._sabotage(plan, purchases))
        await asyncio.gather(saboteur, self._sheets.run(load, until=saboteur.done))

    def _upgrade(self):
        self._server.upgrade(self._random)
        self._buyers.policies.apply(self._ledger, self._server.nodes)
        self._sheets = Sheets(self._buyers.of_sheets, self._ledger, self._random)

    async def _sabotage(self, plan, purchases):
        ledger = self._ledger
        for number, (name, fault) in enumerate(plan, 1):
            # Faults are spread over the run, and each strikes a server that is selling again.
            on_schedule = purchases * number // (len(plan) + 1)
            await self._reach(max(on_schedule, len(ledger.entries) + LEAST_BETWEEN_FAULTS))
            if ledger.problems:
                return
            self._note(f"{name}: {[getattr(one, 'port', one) for one in fault.args]}")
            await asyncio.to_thread(fault)
            self._note("over")
            ledger.counts[name] += 1
        await self._reach(purchases)

    async def _reach(self, count):
        ledger = self._ledger
        while len(ledger.entries) < count and not ledger.problems:  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)

    async def _tell_of_progress(self):
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            ledger, seconds = self._ledger, time.monotonic() - self._began
            done = f"{len(ledger.entries):,} purchases and {ledger.counts['kills']} kills"
            self._say(f"{done} in {seconds:.0f} s, with {len(ledger.problems)} problems")


def reckon(server, ledger):
    problems = [*ledger.problems, *ledger.differences()]
    server.store.engine.dispose()  # Its connections may date from before a database crash.
    problems += [f"audit: {problem}" for problem in server.audit()]
    # Books in which nothing was sold would balance too.
    if ledger.counts["judged"] * 2 <= ledger.counts["items"]:
        problems.append("most items never got a verdict")
    return problems


def _buyers(server, purchases):
    """Two agents run out of funds midway, and go on racing for the last of them."""
    funds = max(1, purchases // 5)
    poor, with_keys, of_sheets, *rich = server.orgs(funds, *[PLENTY] * (2 + RICH_ORGS))
    weights = {agent_of(org, budget=PLENTY): 24 for org in rich}
    weights[agent_of(rich[0], budget=1000 + funds)] = 2
    weights[agent_of(poor, budget=PLENTY)] = 2
    later = [agent_of(org, budget=PLENTY) for org in (with_keys, rich[1], rich[2])]
    policies = Policies(*later, purchases=purchases)
    return Buyers(weights, policies, agent_of(of_sheets, budget=PLENTY))


def _still_held(ledger):
    deadline = time.monotonic() + DRAIN_SECONDS
    while (held := ledger.held()) and time.monotonic() < deadline:
        time.sleep(DRAIN_POLL_SECONDS)
    return held

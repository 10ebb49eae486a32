"""What a million purchases, all bought through the front door, do to a server."""

import time
from collections.abc import Iterator

from arettic.server.audit import incremental
from benchmarks.figures import Figure
from benchmarks.harness import Broker, Harness, vendor
from benchmarks.load import buy
from benchmarks.pages import slowest_page
from benchmarks.purchases import CONNECTIONS, in_turns, rate_ratio

# Long enough for every sweep and schedule of a minute or less to run, and to catch up beforehand.
IDLE_SECONDS = 65


def long_run(harness: Harness) -> Iterator[Figure]:
    with vendor() as vendor_url, harness.broker(vendor_url) as full:
        buyer, bought, resident = full.agents(), 0, []
        while bought < harness.stored:
            bought += len(buy(buyer, connections=CONNECTIONS, seconds=harness.seconds).latencies)
            resident.append(full.resident_mb())
        # The first quarter is left out: caches are still filling.
        early, late = resident[len(resident) // 4], resident[-1]
        yield Figure("resident MB, at its peak", max(resident), f"{bought:,} bought", at_most=220)
        basis = f"{late:.0f} and {early:.0f} MB"
        yield Figure("resident, at the end / a quarter in", late / early, basis, at_most=1.1)

        with harness.broker(vendor_url) as empty:
            _audit_what_is_new(full)
            time.sleep(IDLE_SECONDS)
            busy, calm = _idle_cpu_seconds(full, empty)
            basis = f"{busy:.2f} and {calm:.2f} s in {IDLE_SECONDS} s"
            yield Figure("idle CPU, full / empty", busy / calm, basis, at_most=1.25)
            runs = in_turns(harness, {"full": buyer, "empty": empty.agents()})
            yield rate_ratio("purchases, full / empty", runs["full"], runs["empty"], at_least=0.8)
            yield slowest_page(full, empty)


def _audit_what_is_new(broker: Broker) -> None:
    """The scheduled audit reads each purchase once, and is left behind by this rate of sales.

    This does the rest of its work without its rests, so that the server is really idle.
    """
    while True:
        with broker.store.snapshot() as tx:
            step = incremental.take_step(tx, incremental.orgs_with_changes(tx))
        if not step.checkpoints:
            return
        with broker.store.transaction() as tx:
            incremental.move_checkpoints(tx, step.checkpoints)


def _idle_cpu_seconds(*brokers: Broker) -> list[float]:
    before = [broker.cpu_seconds() for broker in brokers]
    time.sleep(IDLE_SECONDS)
    return [broker.cpu_seconds() - was for broker, was in zip(brokers, before, strict=True)]

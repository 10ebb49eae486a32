"""What is done to the servers. Each fault blocks until what it broke is running again."""

import math
import time
from functools import partial

# Short, so that a run sees many recoveries.
RECOVERY_SECONDS = 4
# Some stalls end while the node still has its leases, and some after it has lost them.
STALL_SECONDS = 0.5, 2 * RECOVERY_SECONDS
OUTAGE_SECONDS = 0, RECOVERY_SECONDS
KILLS_A_STALL = 4
KILLS_A_DATABASE_CRASH = 5
KILLS_A_VENDOR_OUTAGE = 10
VENDOR_OUTAGE_SECONDS = 1, 3
# How long a kill waits for its node to be making a purchase.
AIM_SECONDS = 2
AIM_POLL_SECONDS = 0.002


class Faults:
    def __init__(self, server, postgres, load):
        self._nodes, self._vendors = server.nodes, server.vendors
        self._postgres, self._load = postgres, load
        # For each kill, the keys of the new orders that its node had not answered.
        self.struck = []

    def plan(self, random, *, kills):
        """Pairs of a fault's name and its function, in random order."""

        def times(kills_each):
            return range(math.ceil(kills / kills_each))

        def node():
            return random.choice(self._nodes)

        plan = []
        for _ in times(KILLS_A_VENDOR_OUTAGE):
            status, seconds = random.choice([429, 503]), random.uniform(*VENDOR_OUTAGE_SECONDS)
            plan.append(("vendor outages", partial(self._fail_vendor, status, seconds, node())))
        plan += [("kills", partial(self._kill, node())) for _ in range(kills)]
        for _ in times(KILLS_A_STALL):
            plan.append(("stalls", partial(_stall, node(), random.uniform(*STALL_SECONDS))))
        for _ in times(KILLS_A_DATABASE_CRASH) if self._postgres else ():
            crash = partial(_crash_database, self._postgres, random.uniform(*OUTAGE_SECONDS))
            plan.append(("database crashes", crash))
        random.shuffle(plan)
        return plan

    def _kill(self, node):
        in_flight, deadline = self._load.in_flight[node.url], time.monotonic() + AIM_SECONDS
        while not in_flight and time.monotonic() < deadline:
            time.sleep(AIM_POLL_SECONDS)
        self.struck.append(set(in_flight))
        _kill_and_start(node)

    def _fail_vendor(self, status, seconds, node):
        """A node is killed at the end of it, while the items of its jobs are waiting."""
        self._vendors.fail("hunter", status)
        time.sleep(seconds)
        _kill_and_start(node)
        self._vendors.recover("hunter")


def _kill_and_start(node):
    assert node.process.poll() is None, f"a node died by itself:\n{node.log[-2000:]}"
    node.kill()
    node.start()


def _stall(node, seconds):
    node.stall()
    time.sleep(seconds)
    node.wake()


def _crash_database(postgres, seconds):
    """No checkpoint is written, so PostgreSQL comes back through its own crash recovery."""
    postgres.stop("immediate")
    time.sleep(seconds)
    postgres.start()

"""Waiting for what a server does in the background, without waiting for its next sweep."""

import time

FIRST_PAUSE_SECONDS = 0.02
LONGEST_PAUSE_SECONDS = 0.25
# A sweep costs a server as much as five purchases, so they are asked for less often than looks.
BETWEEN_SWEEPS_SECONDS = 0.3

# The servers that the running test has touched. The others are left idle.
servers_in_use = set()


def wait_until(condition, *, seconds=60, sweep_at_once=True):
    """Gives the condition's first true value. The bound only ends a test that would hang.

    Work that a request has just started, such as a job, usually ends without any sweep.
    """
    started = time.monotonic()
    next_sweep = started if sweep_at_once else started + BETWEEN_SWEEPS_SECONDS
    pause = FIRST_PAUSE_SECONDS
    while not (value := condition()):
        now = time.monotonic()
        assert now < started + seconds, "the condition never came true"
        if now >= next_sweep:
            next_sweep = now + BETWEEN_SWEEPS_SECONDS
            for server in list(servers_in_use):
                server.sweep_now()
        time.sleep(pause)
        pause = min(pause * 1.5, LONGEST_PAUSE_SECONDS)
    return value

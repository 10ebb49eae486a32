"""Requests that overlap."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.support.waiting import wait_until


def all_at_once(calls):
    """Starts every call at the same moment, and gives their results in order."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def calls_about(server, *subjects):
    return [call for call in server.vendors.calls if call.subject in subjects]


@contextmanager
def held_at_the_vendor(server, email, request):
    """Sends `request` about a `gate` address, and gives its future once the vendor has the call.

    The vendor answers when the block ends.
    """
    with ThreadPoolExecutor(1) as thread:
        answer = thread.submit(request)
        try:
            wait_until(lambda: calls_about(server, email) or answer.done(), sweep_at_once=False)
            yield answer
        finally:
            server.vendors.open_gate(email)

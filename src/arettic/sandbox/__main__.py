"""Serves the simulated vendors in a process of their own, for benchmarks."""

import argparse
import asyncio
import socket
import sys
from contextlib import suppress

from arettic.sandbox.script import Script
from arettic.sandbox.vendors import BACKLOG, HOST, serve

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m arettic.sandbox", description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--latency", type=float, default=0, help="seconds before each answer")
    options = parser.parse_args()
    script = Script(records=False, latency_seconds=options.latency)
    listener = socket.create_server((HOST, options.port), backlog=BACKLOG)
    with suppress(KeyboardInterrupt):
        run(serve(script, listener, until=asyncio.Event()))


if __name__ == "__main__":
    main()

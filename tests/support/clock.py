"""A clock that a test can move, which several processes read from one file."""

import mmap
import struct
from datetime import datetime
from pathlib import Path

from arettic.server.clock import from_datetime, system_clock

# The offset from real time, and the moment that the clock is stopped at (0 while it runs).
LAYOUT = struct.Struct("qq")


class MovableClock:
    def __init__(self, path):
        self.path = Path(path)
        if not self.path.exists():
            self.path.write_bytes(bytes(LAYOUT.size))
        with self.path.open("r+b") as file:
            self._shared = mmap.mmap(file.fileno(), LAYOUT.size)

    def __call__(self):
        offset, stopped_at = LAYOUT.unpack(self._shared[:])
        return stopped_at or system_clock() + offset

    def __reduce__(self):
        return MovableClock, (self.path,)

    def advance(self, milliseconds):
        offset, stopped_at = LAYOUT.unpack(self._shared[:])
        self._shared[:] = LAYOUT.pack(
            offset + milliseconds, stopped_at and stopped_at + milliseconds
        )

    def stop_at(self, moment):
        """`moment` is an ISO time, such as `2031-01-31T23:59:59.500Z`."""
        self._shared[:] = LAYOUT.pack(0, from_datetime(datetime.fromisoformat(moment)))

"""Ctrl-C as a request to stop, so that the running job is cancelled and nothing is lost."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

STDERR = 2
NOTICE = b"\nStopping: look-ups under way will finish. Ctrl-C again leaves at once.\n"


class Stop:
    requested: bool = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        before = {s: signal.signal(s, self._on_signal) for s in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _on_signal(self, *_: object) -> None:
        if self.requested:
            raise KeyboardInterrupt
        self.requested = True
        # The signal may have come in the middle of a print, which cannot be entered twice.
        with suppress(OSError):
            os.write(STDERR, NOTICE)

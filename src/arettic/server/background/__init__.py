"""The job engine: queues, schedules and sweeps. Its own tables hold nothing that can be lost."""

from arettic.server.background.engine import Engine

__all__ = ["Engine"]

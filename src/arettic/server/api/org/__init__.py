"""The org API: what an owner can do, for the org's own software."""

from arettic.server.api.operation import Operation

OPERATIONS: list[Operation] = []

"""`/mcp` and the server card."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.routing import Route

from arettic.server.services import Services


class McpDoor:
    def __init__(self, services: Services) -> None:
        self.routes: list[Route] = []

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield

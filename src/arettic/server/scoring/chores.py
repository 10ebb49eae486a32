"""When scores and track records are worked out."""

from arettic.server.services import Services


async def prepare(services: Services) -> None:
    """Runs before the first request is served."""


def attach(services: Services) -> None:
    pass

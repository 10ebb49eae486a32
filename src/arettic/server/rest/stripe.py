"""Where Stripe sends its events."""

from starlette.routing import Route

from arettic.server.services import Services


def routes(services: Services) -> list[Route]:
    return []

"""Builds one server process from its settings."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog
from fastapi import FastAPI
from starlette.middleware import Middleware

from arettic.server import outbox
from arettic.server.disputes import decide as disputes
from arettic.server.doors.admission import Admission
from arettic.server.doors.errors import handle_refusals
from arettic.server.doors.front import Front
from arettic.server.doors.keys import Keys
from arettic.server.mcp.door import McpDoor
from arettic.server.operations import node_counts
from arettic.server.operations.audit import scheduled as audit
from arettic.server.purchases import sweep as purchases
from arettic.server.rest import metrics, stripe
from arettic.server.rest.routes import routes
from arettic.server.scoring import chores as scoring
from arettic.server.services import Services
from arettic.server.web import site

# How long a pause or a new price can take to reach a running server.
CATALOG_SECONDS = 1

log = structlog.get_logger()


def build_app(services: Services) -> FastAPI:
    mcp = McpDoor(services)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        async with background_work(services), mcp.running():
            yield

    app = FastAPI(
        routes=[
            *routes(services),
            *mcp.routes,
            *stripe.routes(services),
            *metrics.routes(services),
        ],
        middleware=[Middleware(Front, services), Middleware(Keys, services), Middleware(Admission)],
        lifespan=lifespan,
        openapi_url=None,
        redirect_slashes=False,
        # Its records would hold paths and exceptions' messages, which the log is careful to omit.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    handle_refusals(app, services.settings.public_url)
    site.install(app, services)
    return app


@asynccontextmanager
async def background_work(services: Services) -> AsyncIterator[None]:
    """Runs jobs, deliveries and sweeps. At its end, it lets what is in flight settle."""
    try:
        await scoring.prepare(services)
        _warn_of_losses(services)
        _attach(services)
        await services.engine.start()
        yield
    finally:
        await services.close()
        await node_counts.save(services.store)
        services.store.close()


def _attach(services: Services) -> None:
    services.engine.every(CATALOG_SECONDS, services.refresh_catalog)
    outbox.Courier(services.store, services.network).attach(services.engine)
    for feature in (purchases, disputes, scoring, audit, node_counts):
        feature.attach(services)


def _warn_of_losses(services: Services) -> None:
    for tool in services.catalog.tools.values():
        if tool.sells_under_cost:
            price = min(tool.prices_by_plan.values())
            log.warning("a price is under its cost", tool_id=tool.id, price=price, cost=tool.cost)

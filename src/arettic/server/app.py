"""Builds one server process from its settings."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

import structlog
from starlette.applications import Starlette
from starlette.middleware import Middleware

from arettic.server import outbox
from arettic.server.admin import node_counts, vendor_background
from arettic.server.audit import scheduled as audit
from arettic.server.disputes import decide as disputes
from arettic.server.http.compat.registry import DROP_INS
from arettic.server.http.mcp.interface import MCP
from arettic.server.http.mcp.routes import McpRoutes
from arettic.server.http.middleware.authentication import Authentication
from arettic.server.http.middleware.load_shedding import LoadShedding
from arettic.server.http.middleware.request_context import RequestContext
from arettic.server.http.oauth import routes as oauth
from arettic.server.http.rest import metrics, stripe
from arettic.server.http.rest.interface import REST
from arettic.server.http.rest.routes import routes
from arettic.server.http.web import site
from arettic.server.purchases import background as purchases
from arettic.server.scoring import background as scoring
from arettic.server.services import Services
from arettic.server.sheets import background as sheets
from arettic.server.tool_health.review import review_tools
from arettic.server.vendor_accounts.served import record_settings

# How long a pause or a new price can take to reach a running server.
CATALOG_SECONDS = 1
INTERFACES = (REST, MCP, *(drop_in.interface for drop_in in DROP_INS))

log = structlog.get_logger()


def build_app(services: Services) -> Starlette:
    mcp = McpRoutes(services)

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        async with background_work(services), aclosing(mcp):
            yield

    app = Starlette(
        routes=[
            *routes(services),
            *mcp.routes,
            *(route for drop_in in DROP_INS for route in drop_in.routes(services)),
            *oauth.routes(services),
            *stripe.routes(services),
            *metrics.routes(services),
        ],
        middleware=[
            Middleware(RequestContext, services, INTERFACES),
            Middleware(Authentication, services),
            Middleware(LoadShedding),
        ],
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False
    site.install(app, services)
    return app


@asynccontextmanager
async def background_work(services: Services) -> AsyncIterator[None]:
    """Runs jobs, deliveries and sweeps. At its end, it lets what is in flight settle."""
    try:
        await services.store.write(record_settings, services.catalog.accounts)
        await scoring.score_mocks(services)
        _warn_of_losses(services)
        _attach(services)
        await services.scheduler.start(services.store.clock)
        yield
    finally:
        await services.close()
        await node_counts.save(services.store)
        services.store.close()


def _attach(services: Services) -> None:
    services.scheduler.every(CATALOG_SECONDS, services.refresh_catalog)
    outbox.Dispatcher(services.store, services.network).attach(services.scheduler)
    scoring.attach(services, after_counting=review_tools)
    for feature in (vendor_background, purchases, sheets, disputes, audit, node_counts):
        feature.attach(services)


def _warn_of_losses(services: Services) -> None:
    for tool in services.catalog.tools.values():
        if tool.sells_under_cost:
            price = min(tool.prices_by_plan.values())
            log.warning("a price is under its cost", tool_id=tool.id, price=price, cost=tool.cost)

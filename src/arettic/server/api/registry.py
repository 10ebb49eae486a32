from arettic.server.api import buying, catalog, health, org, receipts

# Routes are tried in this order, so the busiest comes first.
OPERATIONS = (
    *buying.operation.all,
    *receipts.operation.all,
    *catalog.operation.all,
    *org.OPERATIONS,
    *health.operation.all,
)

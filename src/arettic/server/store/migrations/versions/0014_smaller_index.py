"""The index for searches by domain no longer holds the person, which scattered its writes."""

from alembic import op

from arettic.server.store.migration_steps import create_partial_index

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.drop_index("attempts_by_domain", "attempts")
    create_partial_index(
        "attempts_by_domain", "attempts", "org_id", "domain_hash", where="domain_hash IS NOT NULL"
    )

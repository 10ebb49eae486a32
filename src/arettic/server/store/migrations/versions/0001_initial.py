"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
APPEND_ONLY: tuple[str, ...] = ("changes", "transfers")


def upgrade() -> None:
    _create_tables()
    if op.get_bind().dialect.name == "postgresql":
        _refuse_changes_on_postgresql()
    else:
        _refuse_changes_on_sqlite()


def _refuse_changes_on_postgresql() -> None:
    op.execute(
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
        " RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';"
        " END $$"
    )
    for table in APPEND_ONLY:
        op.execute(
            f"CREATE TRIGGER {table}_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}"
            " FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )


def _refuse_changes_on_sqlite() -> None:
    for table in APPEND_ONLY:
        for change in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table}"
                f" BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            )


def _create_tables() -> None:
    op.create_table(
        "changes",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("actor", ID, autoincrement=False, nullable=False),
        sa.Column("org_id", ID, autoincrement=False, nullable=True),
        sa.Column("action", ID, autoincrement=False, nullable=False),
        sa.Column("subject", ID, autoincrement=False, nullable=False),
        sa.Column("detail", ID, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id", name="changes_pk"),
        info={"append_only": True},
    )
    op.create_index("changes_by_org", "changes", ["org_id", "id"])
    op.create_table(
        "counters",
        sa.Column("name", ID, autoincrement=False, nullable=False),
        sa.Column("used", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("expires_at", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.PrimaryKeyConstraint("name", name="counters_pk"),
        info={"append_only": False},
    )
    op.create_index("counters_by_expiry", "counters", ["expires_at"])
    op.create_table(
        "emails",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("sealed_message", sa.LargeBinary(), autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("due_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("attempts", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id", name="emails_pk"),
        info={"append_only": False},
    )
    op.create_index("emails_due", "emails", ["due_at"])
    op.create_table(
        "keyring",
        sa.Column("generation", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("wrapped_keys", sa.LargeBinary(), nullable=False),
        sa.Column("key_id", sa.Text(), nullable=False),
        sa.Column("public_key", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("generation", name="keyring_pk"),
    )
    op.create_table(
        "opt_outs",
        sa.Column("email_hash", ID, autoincrement=False, nullable=False),
        sa.Column("email", ID, autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("email_hash", name="opt_outs_pk"),
        info={"append_only": False},
    )
    op.create_table(
        "orgs",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("name", ID, autoincrement=False, nullable=False),
        sa.Column("plan", ID, autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id", name="orgs_pk"),
        info={"append_only": False},
    )
    op.create_table(
        "people",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("email", ID, autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("is_operator", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("had_trial", sa.Boolean(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id", name="people_pk"),
        sa.UniqueConstraint("email", name="people_email_unique"),
        info={"append_only": False},
    )
    op.create_table(
        "transfers",
        sa.Column("org_id", ID, autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", ID, autoincrement=False, nullable=False),
        sa.Column("source", ID, autoincrement=False, nullable=False),
        sa.Column("target", ID, autoincrement=False, nullable=False),
        sa.Column("credits", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("source_balance", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("target_balance", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("reference", ID, autoincrement=False, nullable=True),
        sa.CheckConstraint("credits > 0", name="transfer_is_positive"),
        sa.PrimaryKeyConstraint("org_id", "number", name="transfers_pk"),
        info={"append_only": True},
    )
    op.create_index("transfers_by_time", "transfers", ["org_id", "at"])
    op.create_table(
        "webhook_deliveries",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("webhook_id", ID, autoincrement=False, nullable=False),
        sa.Column("org_id", ID, autoincrement=False, nullable=False),
        sa.Column("event", ID, autoincrement=False, nullable=False),
        sa.Column("sealed_body", sa.LargeBinary(), autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("due_at", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("status", ID, autoincrement=False, nullable=False),
        sa.Column("attempts", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("last_attempt_at", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("last_http_status", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("last_error", ID, autoincrement=False, nullable=True),
        sa.PrimaryKeyConstraint("id", name="webhook_deliveries_pk"),
        info={"append_only": False},
    )
    op.create_index("webhook_deliveries_by_age", "webhook_deliveries", ["created_at"])
    op.create_index(
        "webhook_deliveries_due",
        "webhook_deliveries",
        ["due_at"],
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index("webhook_deliveries_of_org", "webhook_deliveries", ["org_id", "id"])
    op.create_index("webhook_deliveries_of_webhook", "webhook_deliveries", ["webhook_id", "due_at"])
    op.create_table(
        "webhooks",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("org_id", ID, autoincrement=False, nullable=False),
        sa.Column("url", ID, autoincrement=False, nullable=False),
        sa.Column("sealed_secret", sa.LargeBinary(), autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("disabled_reason", ID, autoincrement=False, nullable=True),
        sa.PrimaryKeyConstraint("id", name="webhooks_pk"),
        info={"append_only": False},
    )
    op.create_index("webhooks_of_org", "webhooks", ["org_id"])
    op.create_table(
        "agents",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("org_id", ID, autoincrement=False, nullable=False),
        sa.Column("name", ID, autoincrement=False, nullable=False),
        sa.Column("mode", ID, autoincrement=False, nullable=False),
        sa.Column("budget", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("threshold", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("reuse_by_default", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("revoked_at", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="agents_org_id_fk"),
        sa.PrimaryKeyConstraint("id", name="agents_pk"),
        info={"append_only": False},
    )
    op.create_index("agents_by_org", "agents", ["org_id", "id"])
    op.create_table(
        "memberships",
        sa.Column("org_id", ID, autoincrement=False, nullable=False),
        sa.Column("person_id", ID, autoincrement=False, nullable=False),
        sa.Column("role", ID, autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="memberships_org_id_fk"),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="memberships_person_id_fk"),
        sa.PrimaryKeyConstraint("org_id", "person_id", name="memberships_pk"),
        info={"append_only": False},
    )
    op.create_index("memberships_by_person", "memberships", ["person_id"])
    op.create_table(
        "wallets",
        sa.Column("org_id", ID, autoincrement=False, nullable=False),
        sa.Column("credited", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("refunded", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("trial", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("paid", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("held", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("captured", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("clawed_back", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("transfer_count", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("topped_up", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("frozen_by_operator", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("open_chargebacks", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("low_balance_level", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("recent_trial_holds", ID, autoincrement=False, nullable=False),
        sa.CheckConstraint(
            "credited + refunded = trial + paid + held + captured + clawed_back", name="in_balance"
        ),
        sa.CheckConstraint("trial >= 0 AND held >= 0 AND clawed_back >= 0", name="never_overdrawn"),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="wallets_org_id_fk"),
        sa.PrimaryKeyConstraint("org_id", name="wallets_pk"),
        info={"append_only": False},
    )
    op.create_table(
        "api_keys",
        sa.Column("id", ID, autoincrement=False, nullable=False),
        sa.Column("key_hash", ID, autoincrement=False, nullable=False),
        sa.Column("org_id", ID, autoincrement=False, nullable=False),
        sa.Column("agent_id", ID, autoincrement=False, nullable=True),
        sa.Column("name", ID, autoincrement=False, nullable=False),
        sa.Column("hint", ID, autoincrement=False, nullable=False),
        sa.Column("created_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("revoked_at", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="api_keys_agent_id_fk"),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="api_keys_org_id_fk"),
        sa.PrimaryKeyConstraint("id", name="api_keys_pk"),
        sa.UniqueConstraint("key_hash", name="api_keys_key_hash_unique"),
        info={"append_only": False},
    )
    op.create_index("api_keys_by_org", "api_keys", ["org_id", "agent_id"])

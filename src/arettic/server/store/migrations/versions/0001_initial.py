"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
APPEND_ONLY: tuple[str, ...] = ("changes", "receipts", "refunds", "transfers")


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
        "attempts",
        sa.Column("id", ID, nullable=False),
        sa.Column("purchase_id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("item_index", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("provider", ID, nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=False),
        sa.Column("pricing_mode", ID, nullable=False),
        sa.Column("input_hash", ID, nullable=False),
        sa.Column("region", ID, nullable=False),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.Column("state", ID, nullable=False),
        sa.Column("status", ID, nullable=True),
        sa.Column("reason", ID, nullable=True),
        sa.Column("charged", sa.BigInteger(), nullable=False),
        sa.Column("charged_trial", sa.BigInteger(), nullable=False),
        sa.Column("result_hash", ID, nullable=True),
        sa.Column("settled_at", sa.BigInteger(), nullable=True),
        sa.Column("latency_ms", sa.BigInteger(), nullable=True),
        sa.Column("measured", sa.Boolean(), nullable=False),
        sa.Column("remarks", ID, nullable=True),
        sa.Column("reusable", sa.Boolean(), nullable=False),
        sa.Column("reused_from", ID, nullable=True),
        sa.Column("reused_attempt_id", ID, nullable=True),
        sa.Column("sealed_input", sa.LargeBinary(), nullable=True),
        sa.Column("sealed_result", sa.LargeBinary(), nullable=True),
        sa.Column("person_hash", ID, nullable=True),
        sa.Column("keep_until", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("0 <= charged AND charged <= price", name="capture_fits_its_hold"),
        sa.PrimaryKeyConstraint("id", name="attempts_pk"),
        sa.UniqueConstraint(
            "purchase_id",
            "item_index",
            "number",
            name="attempts_purchase_id_item_index_number_unique",
        ),
    )
    op.create_index(
        "attempts_reusable",
        "attempts",
        ["org_id", "input_hash"],
        sqlite_where=sa.text("reusable"),
        postgresql_where=sa.text("reusable"),
    )
    op.create_index(
        "attempts_stored",
        "attempts",
        ["keep_until"],
        sqlite_where=sa.text("keep_until IS NOT NULL"),
        postgresql_where=sa.text("keep_until IS NOT NULL"),
    )
    op.create_index(
        "attempts_uncounted",
        "attempts",
        ["settled_at"],
        sqlite_where=sa.text("measured AND NOT counted"),
        postgresql_where=sa.text("measured AND NOT counted"),
    )
    op.create_table(
        "audit_bookmarks",
        sa.Column("org_id", ID, nullable=False),
        sa.Column("transfer_count", sa.BigInteger(), nullable=False),
        sa.Column("credited", sa.BigInteger(), nullable=False),
        sa.Column("refunded", sa.BigInteger(), nullable=False),
        sa.Column("trial", sa.BigInteger(), nullable=False),
        sa.Column("paid", sa.BigInteger(), nullable=False),
        sa.Column("held", sa.BigInteger(), nullable=False),
        sa.Column("captured", sa.BigInteger(), nullable=False),
        sa.Column("clawed_back", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("org_id", name="audit_bookmarks_pk"),
    )
    op.create_table(
        "benchmark_tallies",
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("region", ID, nullable=False),
        sa.Column("ran_at", sa.BigInteger(), nullable=False),
        sa.Column("tally", ID, nullable=False),
        sa.PrimaryKeyConstraint("tool_id", "region", name="benchmark_tallies_pk"),
    )
    op.create_table(
        "changes",
        sa.Column("id", ID, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("actor", ID, nullable=False),
        sa.Column("org_id", ID, nullable=True),
        sa.Column("action", ID, nullable=False),
        sa.Column("subject", ID, nullable=False),
        sa.Column("detail", ID, nullable=False),
        sa.PrimaryKeyConstraint("id", name="changes_pk"),
    )
    op.create_index("changes_by_org", "changes", ["org_id", "id"])
    op.create_table(
        "counters",
        sa.Column("name", ID, nullable=False),
        sa.Column("used", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("name", name="counters_pk"),
    )
    op.create_index("counters_by_expiry", "counters", ["expires_at"])
    op.create_table(
        "daily_calls",
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("day", sa.BigInteger(), nullable=False),
        sa.Column("region", ID, nullable=False),
        sa.Column("tally", ID, nullable=False),
        sa.Column("checked", sa.BigInteger(), nullable=False),
        sa.Column("failed", sa.BigInteger(), nullable=False),
        sa.Column("undecided_checked", sa.BigInteger(), nullable=False),
        sa.Column("undecided_failed", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tool_id", "org_id", "day", "region", name="daily_calls_pk"),
    )
    op.create_index("daily_calls_by_day", "daily_calls", ["day"])
    op.create_table(
        "daily_usage",
        sa.Column("org_id", ID, nullable=False),
        sa.Column("day", sa.BigInteger(), nullable=False),
        sa.Column("agent_id", ID, nullable=False),
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("charged", sa.BigInteger(), nullable=False),
        sa.Column("released", sa.BigInteger(), nullable=False),
        sa.Column("charged_count", sa.BigInteger(), nullable=False),
        sa.Column("failed_count", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("org_id", "day", "agent_id", "tool_id", name="daily_usage_pk"),
    )
    op.create_table(
        "disputes",
        sa.Column("id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("receipt_id", ID, nullable=False),
        sa.Column("item_index", sa.BigInteger(), nullable=False),
        sa.Column("execution_id", ID, nullable=False),
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("charged", sa.BigInteger(), nullable=False),
        sa.Column("reason", ID, nullable=False),
        sa.Column("evidence", ID, nullable=True),
        sa.Column("opened_at", sa.BigInteger(), nullable=False),
        sa.Column("decide_by", sa.BigInteger(), nullable=False),
        sa.Column("status", ID, nullable=False),
        sa.Column("by_default", sa.Boolean(), nullable=False),
        sa.Column("decided_at", sa.BigInteger(), nullable=True),
        sa.Column("decision_note", ID, nullable=True),
        sa.PrimaryKeyConstraint("id", name="disputes_pk"),
        sa.UniqueConstraint(
            "receipt_id", "item_index", name="disputes_receipt_id_item_index_unique"
        ),
    )
    op.create_index("disputes_by_org", "disputes", ["org_id", "id"])
    op.create_index(
        "disputes_decided",
        "disputes",
        ["tool_id", "decided_at"],
        sqlite_where=sa.text("decided_at IS NOT NULL"),
        postgresql_where=sa.text("decided_at IS NOT NULL"),
    )
    op.create_index(
        "disputes_open",
        "disputes",
        ["decide_by"],
        sqlite_where=sa.text("decided_at IS NULL"),
        postgresql_where=sa.text("decided_at IS NULL"),
    )
    op.create_table(
        "earnings",
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("checked", sa.BigInteger(), nullable=False),
        sa.Column("credits", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tool_id", "since", "org_id", name="earnings_pk"),
    )
    op.create_table(
        "emails",
        sa.Column("id", ID, nullable=False),
        sa.Column("sealed_message", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="emails_pk"),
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
        "last_audit",
        sa.Column("id", ID, nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("problem_count", sa.BigInteger(), nullable=False),
        sa.Column("alerted_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="last_audit_pk"),
    )
    op.create_table(
        "opt_outs",
        sa.Column("id", ID, nullable=False),
        sa.Column("email_hash", ID, nullable=False),
        sa.Column("email", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="opt_outs_pk"),
        sa.UniqueConstraint("email_hash", name="opt_outs_email_hash_unique"),
    )
    op.create_table(
        "orgs",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", ID, nullable=False),
        sa.Column("plan", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="orgs_pk"),
    )
    op.create_table(
        "payments",
        sa.Column("id", ID, nullable=False),
        sa.Column("topup_id", ID, nullable=True),
        sa.Column("most_refunded_cents", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="payments_pk"),
    )
    op.create_table(
        "people",
        sa.Column("id", ID, nullable=False),
        sa.Column("email", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("is_operator", sa.Boolean(), nullable=False),
        sa.Column("had_trial", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="people_pk"),
        sa.UniqueConstraint("email", name="people_email_unique"),
    )
    op.create_table(
        "per_call_pricing",
        sa.Column("org_id", ID, nullable=False),
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.Column("reviewed_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("org_id", "tool_id", name="per_call_pricing_pk"),
    )
    op.create_table(
        "purchases",
        sa.Column("id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("agent_id", ID, nullable=False),
        sa.Column("idempotency_key", ID, nullable=True),
        sa.Column("request_hash", ID, nullable=False),
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("substituted_for", ID, nullable=True),
        sa.Column("task_type", ID, nullable=False),
        sa.Column("check_version", ID, nullable=False),
        sa.Column("plan", ID, nullable=False),
        sa.Column("is_batch", sa.Boolean(), nullable=False),
        sa.Column("is_job", sa.Boolean(), nullable=False),
        sa.Column("item_count", sa.BigInteger(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("item_cap", sa.BigInteger(), nullable=False),
        sa.Column("item_ceiling", sa.BigInteger(), nullable=False),
        sa.Column("max_charge", sa.BigInteger(), nullable=False),
        sa.Column("max_tools", sa.BigInteger(), nullable=False),
        sa.Column("explains", sa.Boolean(), nullable=False),
        sa.Column("reuse", sa.Boolean(), nullable=False),
        sa.Column("approval_id", ID, nullable=True),
        sa.Column("month", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("held_trial", sa.BigInteger(), nullable=False),
        sa.Column("held_paid", sa.BigInteger(), nullable=False),
        sa.Column("charged", sa.BigInteger(), nullable=False),
        sa.Column("released", sa.BigInteger(), nullable=False),
        sa.Column("passed_count", sa.BigInteger(), nullable=False),
        sa.Column("partial_count", sa.BigInteger(), nullable=False),
        sa.Column("failed_count", sa.BigInteger(), nullable=False),
        sa.Column("lease", ID, nullable=True),
        sa.Column("lease_until", sa.BigInteger(), nullable=True),
        sa.Column("ending", ID, nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=True),
        sa.Column("finished_at", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("charged <= max_charge", name="charge_is_capped"),
        sa.CheckConstraint("held_trial >= 0 AND held_paid >= 0", name="hold_ends_once"),
        sa.PrimaryKeyConstraint("id", name="purchases_pk"),
    )
    op.create_index(
        "jobs_by_org",
        "purchases",
        ["org_id", "id"],
        sqlite_where=sa.text("is_job"),
        postgresql_where=sa.text("is_job"),
    )
    op.create_index(
        "purchases_by_key",
        "purchases",
        ["idempotency_key", "agent_id"],
        unique=True,
        sqlite_where=sa.text("idempotency_key IS NOT NULL"),
        postgresql_where=sa.text("idempotency_key IS NOT NULL"),
    )
    op.create_index(
        "purchases_open",
        "purchases",
        ["id"],
        sqlite_where=sa.text("finished_at IS NULL"),
        postgresql_where=sa.text("finished_at IS NULL"),
    )
    op.create_table(
        "receipts",
        sa.Column("id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("agent_id", ID, nullable=False),
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("charged", sa.BigInteger(), nullable=False),
        sa.Column("refunded", sa.BigInteger(), nullable=False),
        sa.Column("item_count", sa.BigInteger(), nullable=False),
        sa.Column("failed_count", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="receipts_pk"),
    )
    op.create_index("receipts_by_agent", "receipts", ["org_id", "agent_id", "created_at", "id"])
    op.create_index("receipts_by_org", "receipts", ["org_id", "created_at", "id"])
    op.create_index("receipts_by_tool", "receipts", ["org_id", "tool_id", "created_at", "id"])
    op.create_index(
        "receipts_not_all_captured",
        "receipts",
        ["org_id", "created_at", "id"],
        sqlite_where=sa.text("(charged = 0 OR refunded > 0)"),
        postgresql_where=sa.text("(charged = 0 OR refunded > 0)"),
    )
    op.create_table(
        "recent_calls",
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("slot", sa.BigInteger(), nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("calls", sa.BigInteger(), nullable=False),
        sa.Column("errors", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tool_id", "slot", "org_id", name="recent_calls_pk"),
    )
    op.create_table(
        "refunds",
        sa.Column("dispute_id", ID, nullable=False),
        sa.Column("receipt_id", ID, nullable=False),
        sa.Column("item_index", sa.BigInteger(), nullable=False),
        sa.Column("execution_id", ID, nullable=False),
        sa.Column("credits", sa.BigInteger(), nullable=False),
        sa.Column("refunded_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("dispute_id", name="refunds_pk"),
        sa.UniqueConstraint(
            "receipt_id", "item_index", name="refunds_receipt_id_item_index_unique"
        ),
    )
    op.create_table(
        "reversals",
        sa.Column("id", ID, nullable=False),
        sa.Column("payment_id", ID, nullable=False),
        sa.Column("kind", ID, nullable=False),
        sa.Column("cents", sa.BigInteger(), nullable=False),
        sa.Column("took_money", sa.Boolean(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("stage", sa.BigInteger(), nullable=False),
        sa.Column("reported_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="reversals_pk"),
    )
    op.create_index("reversals_by_payment", "reversals", ["payment_id"])
    op.create_table(
        "sales_stops",
        sa.Column("id", ID, nullable=False),
        sa.Column("reason", ID, nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="sales_stops_pk"),
    )
    op.create_table(
        "scorekeeper",
        sa.Column("id", ID, nullable=False),
        sa.Column("week", ID, nullable=False),
        sa.PrimaryKeyConstraint("id", name="scorekeeper_pk"),
    )
    op.create_table(
        "scores",
        sa.Column("id", ID, nullable=False),
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("region", ID, nullable=False),
        sa.Column("week", ID, nullable=False),
        sa.Column("hundredths", sa.BigInteger(), nullable=False),
        sa.Column("inputs", ID, nullable=False),
        sa.Column("sample_size", sa.BigInteger(), nullable=False),
        sa.Column("p50_latency_ms", sa.BigInteger(), nullable=False),
        sa.Column("computed_at", sa.BigInteger(), nullable=False),
        sa.Column("is_current", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="scores_pk"),
    )
    op.create_index("scores_by_tool", "scores", ["tool_id", "week"])
    op.create_index(
        "scores_current",
        "scores",
        ["tool_id", "region"],
        unique=True,
        sqlite_where=sa.text("is_current"),
        postgresql_where=sa.text("is_current"),
    )
    op.create_table(
        "sign_in_links",
        sa.Column("token_hash", ID, nullable=False),
        sa.Column("email", ID, nullable=False),
        sa.Column("destination", ID, nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="sign_in_links_pk"),
    )
    op.create_index("sign_in_links_by_expiry", "sign_in_links", ["expires_at"])
    op.create_table(
        "tool_states",
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("price", sa.BigInteger(), nullable=True),
        sa.Column("cost", ID, nullable=True),
        sa.Column("paused_by", ID, nullable=True),
        sa.Column("paused_until", sa.BigInteger(), nullable=True),
        sa.Column("counting_since", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tool_id", name="tool_states_pk"),
    )
    op.create_table(
        "transfers",
        sa.Column("org_id", ID, nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("kind", ID, nullable=False),
        sa.Column("source", ID, nullable=False),
        sa.Column("target", ID, nullable=False),
        sa.Column("credits", sa.BigInteger(), nullable=False),
        sa.Column("source_balance", sa.BigInteger(), nullable=False),
        sa.Column("target_balance", sa.BigInteger(), nullable=False),
        sa.Column("reference", ID, nullable=True),
        sa.CheckConstraint("credits > 0", name="transfer_is_positive"),
        sa.PrimaryKeyConstraint("org_id", "number", name="transfers_pk"),
    )
    op.create_index("transfers_by_time", "transfers", ["org_id", "at"])
    op.create_table(
        "waitlist",
        sa.Column("id", ID, nullable=False),
        sa.Column("email", ID, nullable=False),
        sa.Column("note", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="waitlist_pk"),
        sa.UniqueConstraint("email", name="waitlist_email_unique"),
    )
    op.create_table(
        "webhook_deliveries",
        sa.Column("id", ID, nullable=False),
        sa.Column("webhook_id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("event", ID, nullable=False),
        sa.Column("sealed_body", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.Column("status", ID, nullable=False),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.Column("last_attempt_at", sa.BigInteger(), nullable=True),
        sa.Column("last_http_status", sa.BigInteger(), nullable=True),
        sa.Column("last_error", ID, nullable=True),
        sa.PrimaryKeyConstraint("id", name="webhook_deliveries_pk"),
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
        sa.Column("id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("url", ID, nullable=False),
        sa.Column("sealed_secret", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("disabled_reason", ID, nullable=True),
        sa.PrimaryKeyConstraint("id", name="webhooks_pk"),
    )
    op.create_index("webhooks_of_org", "webhooks", ["org_id"])
    op.create_table(
        "agents",
        sa.Column("id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("name", ID, nullable=False),
        sa.Column("mode", ID, nullable=False),
        sa.Column("budget", sa.BigInteger(), nullable=False),
        sa.Column("threshold", sa.BigInteger(), nullable=True),
        sa.Column("reuse_by_default", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("revoked_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="agents_org_id_fk"),
        sa.PrimaryKeyConstraint("id", name="agents_pk"),
    )
    op.create_index("agents_by_org", "agents", ["org_id", "id"])
    op.create_table(
        "invitations",
        sa.Column("id", ID, nullable=False),
        sa.Column("token_hash", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("email", ID, nullable=False),
        sa.Column("role", ID, nullable=False),
        sa.Column("invited_by", ID, nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="invitations_org_id_fk"),
        sa.PrimaryKeyConstraint("id", name="invitations_pk"),
        sa.UniqueConstraint("org_id", "email", name="invitations_org_id_email_unique"),
        sa.UniqueConstraint("token_hash", name="invitations_token_hash_unique"),
    )
    op.create_index("invitations_by_email", "invitations", ["email"])
    op.create_table(
        "memberships",
        sa.Column("org_id", ID, nullable=False),
        sa.Column("person_id", ID, nullable=False),
        sa.Column("role", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="memberships_org_id_fk"),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="memberships_person_id_fk"),
        sa.PrimaryKeyConstraint("org_id", "person_id", name="memberships_pk"),
    )
    op.create_index("memberships_by_person", "memberships", ["person_id"])
    op.create_table(
        "sessions",
        sa.Column("token_hash", ID, nullable=False),
        sa.Column("person_id", ID, nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="sessions_person_id_fk"),
        sa.PrimaryKeyConstraint("token_hash", name="sessions_pk"),
    )
    op.create_index("sessions_by_expiry", "sessions", ["expires_at"])
    op.create_table(
        "topups",
        sa.Column("id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("credits", sa.BigInteger(), nullable=False),
        sa.Column("checkout_id", ID, nullable=False),
        sa.Column("checkout_url", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("status", ID, nullable=False),
        sa.Column("paid_at", sa.BigInteger(), nullable=True),
        sa.Column("clawed_back", sa.BigInteger(), nullable=False),
        sa.Column("open_chargebacks", sa.BigInteger(), nullable=False),
        sa.CheckConstraint(
            "0 <= clawed_back AND clawed_back <= credits", name="clawback_fits_its_topup"
        ),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="topups_org_id_fk"),
        sa.PrimaryKeyConstraint("id", name="topups_pk"),
        sa.UniqueConstraint("checkout_id", name="topups_checkout_id_unique"),
    )
    op.create_index("topups_by_org", "topups", ["org_id", "id"])
    op.create_table(
        "wallets",
        sa.Column("org_id", ID, nullable=False),
        sa.Column("credited", sa.BigInteger(), nullable=False),
        sa.Column("refunded", sa.BigInteger(), nullable=False),
        sa.Column("trial", sa.BigInteger(), nullable=False),
        sa.Column("paid", sa.BigInteger(), nullable=False),
        sa.Column("held", sa.BigInteger(), nullable=False),
        sa.Column("captured", sa.BigInteger(), nullable=False),
        sa.Column("clawed_back", sa.BigInteger(), nullable=False),
        sa.Column("transfer_count", sa.BigInteger(), nullable=False),
        sa.Column("topped_up", sa.Boolean(), nullable=False),
        sa.Column("frozen_by_operator", sa.Boolean(), nullable=False),
        sa.Column("open_chargebacks", sa.BigInteger(), nullable=False),
        sa.Column("low_balance_level", sa.BigInteger(), nullable=True),
        sa.Column("recent_trial_holds", ID, nullable=False),
        sa.CheckConstraint(
            "credited + refunded = trial + paid + held + captured + clawed_back", name="in_balance"
        ),
        sa.CheckConstraint("trial >= 0 AND held >= 0 AND clawed_back >= 0", name="never_overdrawn"),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="wallets_org_id_fk"),
        sa.PrimaryKeyConstraint("org_id", name="wallets_pk"),
    )
    op.create_table(
        "api_keys",
        sa.Column("id", ID, nullable=False),
        sa.Column("key_hash", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("agent_id", ID, nullable=True),
        sa.Column("name", ID, nullable=False),
        sa.Column("hint", ID, nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("revoked_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="api_keys_agent_id_fk"),
        sa.ForeignKeyConstraint(["org_id"], ["orgs.id"], name="api_keys_org_id_fk"),
        sa.PrimaryKeyConstraint("id", name="api_keys_pk"),
        sa.UniqueConstraint("key_hash", name="api_keys_key_hash_unique"),
    )
    op.create_index("api_keys_by_org", "api_keys", ["org_id", "agent_id"])
    op.create_table(
        "approvals",
        sa.Column("id", ID, nullable=False),
        sa.Column("org_id", ID, nullable=False),
        sa.Column("agent_id", ID, nullable=False),
        sa.Column("request_hash", ID, nullable=False),
        sa.Column("tool_id", ID, nullable=False),
        sa.Column("item_count", sa.BigInteger(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("amount_is_ceiling", sa.Boolean(), nullable=False),
        sa.Column("reason", ID, nullable=False),
        sa.Column("state", ID, nullable=False),
        sa.Column("sealed_samples", sa.LargeBinary(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("decided_at", sa.BigInteger(), nullable=True),
        sa.Column("decided_by", ID, nullable=True),
        sa.Column("decision_note", ID, nullable=True),
        sa.ForeignKeyConstraint(["agent_id"], ["agents.id"], name="approvals_agent_id_fk"),
        sa.PrimaryKeyConstraint("id", name="approvals_pk"),
    )
    op.create_index("approvals_by_agent", "approvals", ["agent_id", "expires_at"])
    op.create_index("approvals_by_org", "approvals", ["org_id", "id"])
    op.create_index(
        "approvals_with_samples",
        "approvals",
        ["expires_at"],
        sqlite_where=sa.text("sealed_samples IS NOT NULL"),
        postgresql_where=sa.text("sealed_samples IS NOT NULL"),
    )
    op.create_table(
        "approval_links",
        sa.Column("token_hash", ID, nullable=False),
        sa.Column("approval_id", ID, nullable=False),
        sa.Column("email", ID, nullable=False),
        sa.ForeignKeyConstraint(
            ["approval_id"], ["approvals.id"], name="approval_links_approval_id_fk"
        ),
        sa.PrimaryKeyConstraint("token_hash", name="approval_links_pk"),
    )

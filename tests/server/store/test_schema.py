"""The migrations build the declared tables, and the database guards the ledger."""

import os
from contextlib import ExitStack, closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import exc, text

from arettic.sandbox.server import environment
from arettic.server.schema import declared_schema
from arettic.server.settings import Settings
from arettic.server.store import Store
from tests.support.forked import PipedProcess, run_program
from tests.support.shell import admin, refusal

OPEN_THE_STORE = """
import sys
from arettic.server.settings import load_settings
from arettic.server.store import Store
sys.stdin.read()  # The test closes it for all of them at once.
print(Store(load_settings()).vault.key_id)
"""


def test_the_migrations_build_the_declared_schema(new_database, engine):
    with closing(Store(Settings(**new_database(engine)))) as store, store.snapshot() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), declared_schema()) == []


@pytest.mark.slow
def test_nodes_that_start_together_migrate_once_and_agree_on_their_keys(new_database, engine):
    variables = os.environ | environment(new_database(engine))
    with ExitStack() as stack:
        nodes = [
            stack.enter_context(PipedProcess(run_program, OPEN_THE_STORE, env=variables))
            for _ in range(3)
        ]
        for node in nodes:
            node.stdin.close()
        key_ids, errors = zip(*(node.communicate() for node in nodes), strict=True)
        assert [node.returncode for node in nodes] == [0, 0, 0], errors
    assert len(set(key_ids)) == 1


def test_a_database_from_a_newer_release_is_left_alone(new_database, engine):
    database = new_database(engine)
    assert admin(database, "audit")["ok"]
    with closing(Store(Settings(**database))) as store, store.transaction() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert "newer Arettic" in refusal(database, "audit")


def test_the_database_refuses_to_rewrite_history(server, agent):
    dispute = agent.post("/v1/disputes", receipt_id=agent.buy()["receipt_id"], reason="bounced")
    server.admin("dispute", "uphold", dispute["dispute_id"])
    tables = [table for table in declared_schema().sorted_tables if table.info.get("append_only")]
    assert {table.name for table in tables} >= {"transfers", "receipts"}
    for table in tables:
        column = table.c[0]
        for change in (table.update().values({column: column}), table.delete()):
            refused = pytest.raises(exc.IntegrityError, match="append-only")
            with refused, server.store.transaction() as tx:
                tx.execute(change)


def test_the_database_refuses_a_wallet_that_does_not_add_up(server, org):
    with pytest.raises(exc.IntegrityError), server.store.transaction() as tx:
        tx.execute(text("UPDATE wallets SET paid = paid + 1"))


def test_a_commit_waits_for_the_disk(server, engine):
    setting, durable = {
        "sqlite": ("PRAGMA synchronous", 2),
        "postgresql": ("SHOW synchronous_commit", "on"),
    }[engine]
    with server.store.transaction() as tx:
        assert tx.execute(text(setting)).scalar() == durable

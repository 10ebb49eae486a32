"""Databases whose migrations have run and whose mocks are scored, which is half of a start's time.

Each is a copy of one on which a real worker has made its first start. It has no keys and no org,
so every server still makes its own.
"""

import shutil
from contextlib import ExitStack
from functools import cache

import pytest

from arettic.server.scoring.scores import week_is_scored
from arettic.server.store.keyring import SECRET_FILE
from arettic.server.store.tables import keyring
from tests.support.server import Server
from tests.support.waiting import wait_until


@pytest.fixture(scope="session")
def prepared_database(new_database):
    """Like `new_database`, for a server whose first start is not what the test is about."""

    @cache
    def original(engine):
        database = new_database(engine)
        _start_once(database)
        return database

    def copy(engine):
        database = new_database(engine, template=original(engine).get("database_url"))
        shutil.copytree(
            original(engine)["data_dir"],
            database["data_dir"],
            ignore=shutil.ignore_patterns(SECRET_FILE, "*.log"),
            dirs_exist_ok=True,
        )
        return database

    return copy


def _start_once(database):
    with ExitStack() as stack:
        server = Server(stack, database, workers=0, providers={})

        def is_scored():
            with server.store.snapshot() as tx:
                return week_is_scored(tx)

        wait_until(is_scored)
        assert server.node.stop() == 0
        with server.store.transaction() as tx:
            tx.execute(keyring.delete())

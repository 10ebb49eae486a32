"""Fixtures that run a test once on each database.

PostgreSQL is for money, locks, schema and recovery. A module whose behaviour does not depend on the
database is marked `sqlite_only`, and a test there that has SQL of its own, `both_databases`.
"""

from contextlib import ExitStack

import pytest

from tests.support.needs import need
from tests.support.postgres import Postgres, search_path

SECRET_KEY = "a secret for tests, long enough to be accepted"


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if not _is_needless_repeat(item)]


def _is_needless_repeat(item):
    return (
        hasattr(item, "callspec")
        and item.callspec.params.get("engine") == "postgresql"
        and item.get_closest_marker("sqlite_only")
        and not item.get_closest_marker("both_databases")
    )


@pytest.fixture(scope="session")
def last_to_close():
    """PostgreSQL starts after the fixtures that first need it, and must outlive them."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def postgres(last_to_close):
    need("initdb", path=search_path())
    server = Postgres()
    last_to_close.callback(server.remove)
    return server


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def engine(request):
    return request.param


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory, last_to_close):
    """Makes an empty database, and gives the settings that point at it.

    `template` is the address of a PostgreSQL database to copy instead.
    """

    def make(engine, *, template=None):
        settings = {"data_dir": str(tmp_path_factory.mktemp("data"))}
        if engine == "postgresql":
            url = request.getfixturevalue("postgres").create_database(template)
            settings |= {"database_url": url, "secret_key": SECRET_KEY}
        return settings

    return make

import pytest


@pytest.fixture
def server(sqlite_server):
    """The tools run the same functions as REST, which is tested on both databases."""
    return sqlite_server

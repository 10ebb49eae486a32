import pytest


@pytest.fixture
def server_group():
    """These tests search and open every row of the database, so it has to stay small."""
    return "privacy"

import pytest

from tests.model.databases import databases


@pytest.fixture(scope="session")
def fresh_database(request, tmp_path_factory, engine):
    postgres = request.getfixturevalue("postgres") if engine == "postgresql" else None
    with databases(tmp_path_factory.mktemp("model"), postgres) as fresh:
        yield fresh

"""What is slow to import is left until something needs it."""

import re
import subprocess
import sys

import httpx
import pytest

from arettic.sandbox.server import served

FOR_SOME_REQUESTS = {
    *("fastapi", "mcp", "httpx", "httpx2", "stripe", "authlib", "psycopg", "tantivy"),
    *("trafilatura", "lxml", "feedparser", "pypdfium2", "openpyxl", "markdown_it"),
}
# A first start runs the migrations, and scores the mocks by every rule.
FOR_A_NEW_DATABASE = {"alembic", "nameparser", "nicknames", "phonenumbers", "cleanco", "pycountry"}


def packages_loaded_by(code):
    listing = "import sys; print(*{name.partition('.')[0] for name in sys.modules})"
    output = subprocess.check_output([sys.executable, "-c", f"{code}; {listing}"], text=True)
    return set(output.split())


def test_listing_the_commands_loads_no_heavy_library():
    loaded = packages_loaded_by("from arettic.cli import load_commands; load_commands()")

    assert "typer" in loaded
    assert not loaded & {"mcp", "httpx", "aiohttp", "pydantic", "sqlalchemy", "fastapi"}


def packages_loaded_by_a_start(folder):
    with served(folder, {}) as server:
        assert httpx.get(f"{server.url}/v1/nothing", trust_env=False).status_code == 404
    log = folder / "server.log"
    imported = re.findall(r"^import time:.*\| +(\w+)", log.read_text(), re.MULTILINE)
    log.unlink()
    return set(imported)


@pytest.mark.slow
def test_a_server_starts_without_what_only_some_requests_need(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")

    first, later = packages_loaded_by_a_start(tmp_path), packages_loaded_by_a_start(tmp_path)

    assert {"starlette", "dbos"} <= later
    assert not first & FOR_SOME_REQUESTS
    assert not later & (FOR_SOME_REQUESTS | FOR_A_NEW_DATABASE)

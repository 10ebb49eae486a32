import json
import os
import re
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from arettic.sandbox.server import environment
from tests.support.forked import output_of, run_command

pytestmark = pytest.mark.slow
ARETTIC = [sys.executable, "-m", "arettic"]


@contextmanager
def serving(settings):
    """`arettic serve` as a person runs it. Once it has stopped, `said` is all that it printed."""
    env = os.environ | environment(settings)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*ARETTIC, "serve", "--port", "0"], env=env, **pipes) as server:
        try:
            first_line = server.stdout.readline()
            server.url = re.search(r"http://[\d.:]+", first_line).group()
            httpx.get(f"{server.url}/readyz", timeout=120).raise_for_status()
            yield server
        finally:
            server.terminate()
        server.said = first_line + server.stdout.read()
    assert server.returncode == 0, server.said


def command(settings, *arguments):
    env = os.environ | environment(settings)
    return json.loads(output_of(run_command, *arguments, "--json", env=env))


def test_a_first_start_needs_nothing_and_a_second_finds_the_same_org(tmp_path):
    settings = {"data_dir": str(tmp_path / "not yet made")}
    with serving(settings) as first:
        bought = command(settings, "buy", "verify_email", "email=ada@example.com", "--test")
    assert bought["status"] == "passed"

    saved = tmp_path / "not yet made/credentials.json"
    keys = [value for name, value in json.loads(saved.read_text()).items() if name.endswith("key")]
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert len(keys) == 3
    assert [key for key in keys if key in first.said] == []
    assert "buy verify_email" in first.said
    assert "ARETTIC_PROVIDERS__HUNTER__API_KEY" in first.said

    with serving(settings) as second:
        balance = command(settings, "balance")
    assert balance["org_balance"]["total"]["credits"] == "101000"
    assert "first start" not in second.said
    assert all(key in saved.read_text() for key in keys)


@pytest.mark.parametrize("has_saved_keys", [True, False])
def test_links_that_commands_make_lead_to_the_address_served(tmp_path, has_saved_keys):
    settings = {"data_dir": str(tmp_path)}
    if not has_saved_keys:  # As after a restore.
        command(settings, "admin", "operator", "add", "ada@example.com")
        command(settings, "admin", "org", "create", "Initech", "--owner", "ada@example.com")
    with serving(settings) as server:
        assert command(settings, "open")["url"].startswith(server.url)


def test_on_postgresql_a_first_start_makes_no_org(new_database):
    settings = new_database("postgresql")
    with serving(settings) as server:
        assert command(settings, "admin", "org", "list")["orgs"] == []
    assert "first start" not in server.said
    assert not Path(settings["data_dir"], "credentials.json").exists()

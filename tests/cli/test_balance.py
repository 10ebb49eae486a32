"""`arettic balance`, and through it how every client command finds its server and key."""

import json

import pytest

from tests.support.commands import run, run_json
from tests.support.cutting_proxy import cutting_proxy
from tests.support.ports import free_port

LIVE_BUDGET, TEST_BUDGET = "111", "222"


@pytest.fixture
def server(sqlite_server):
    return sqlite_server


@pytest.fixture
def saved(org, server, tmp_path):
    """The variables of someone who has only started a server on this machine."""
    keys = {
        "live_key": org.agent(budget=int(LIVE_BUDGET)).key,
        "test_key": org.agent("test", name="Rehearsal", budget=int(TEST_BUDGET)).key,
    }
    (tmp_path / "credentials.json").write_text(json.dumps({"url": server.url, **keys}))
    return {"ARETTIC_API_URL": None, "ARETTIC_API_KEY": None, "ARETTIC_DATA_DIR": str(tmp_path)}


def budget(agent, env, *flags):
    return run_json(agent, "balance", *flags, env=env)["agent_budget"]["credits"]


def test_the_balance_is_shown_in_credits_and_dollars(agent):
    agent.buy()
    lines = [line.split() for line in run(agent, "balance").stdout.splitlines()]
    assert ["Available", "100,993", "100.993"] in lines
    assert ["spent", "7", "0.007"] in lines
    assert run_json(agent, "balance") == agent.get("/v1/balance")


def test_the_saved_keys_need_no_set_up_and_the_environment_wins(agent, saved):
    assert budget(agent, saved) == LIVE_BUDGET
    assert budget(agent, saved, "--test") == TEST_BUDGET
    assert budget(agent, saved | {"ARETTIC_API_KEY": agent.key}) == "50000"


def test_test_never_uses_a_live_key(agent, saved, tmp_path):
    assert budget(agent, saved | {"ARETTIC_API_KEY": agent.key}, "--test") == TEST_BUDGET
    unsaved = {"ARETTIC_DATA_DIR": str(tmp_path / "empty")}
    assert "a test agent's key" in run(agent, "balance", "--test", env=unsaved, status=1).stderr


def test_the_settings_file_can_name_the_data_folder(agent, saved, tmp_path):
    (tmp_path / "other.toml").write_text(f"data_dir = '{tmp_path}'")
    env = saved | {"ARETTIC_DATA_DIR": None, "ARETTIC_CONFIG": str(tmp_path / "other.toml")}
    assert budget(agent, env) == LIVE_BUDGET


def test_saved_keys_go_to_no_other_address(agent, saved, server):
    assert budget(agent, saved | {"ARETTIC_API_URL": f"{server.url}/"}) == LIVE_BUDGET
    with cutting_proxy(server.url, cuts=0, marker=b"/") as other:
        refused = run(agent, "balance", env=saved | {"ARETTIC_API_URL": other.url}, status=1)
    assert other.seen == []
    assert f"only for {server.url}" in refused.stderr


def test_broken_credentials_and_a_missing_server_are_explained(agent, saved, tmp_path):
    (tmp_path / "credentials.json").write_text("{")
    assert "credentials.json cannot be read" in run(agent, "balance", env=saved, status=1).stderr
    nowhere = {"ARETTIC_API_URL": f"http://127.0.0.1:{free_port()}"}
    assert "arettic serve" in run(agent, "balance", env=nowhere, status=1).stderr

"""DBOS is launched just after a server has begun to answer."""

import sqlite3
from contextlib import closing

from arettic.server.background.database import SQLITE_FILE
from tests.support.api_clients import emails
from tests.support.node import launch_forked
from tests.support.waiting import servers_in_use, wait_until


def rename_version_column(server, old, new):
    with closing(sqlite3.connect(server.data_dir / SQLITE_FILE, timeout=30)) as file:
        file.execute(f"ALTER TABLE dbos_migrations RENAME {old} TO {new}")


def test_a_node_whose_launch_fails_is_not_ready_and_runs_its_jobs_after_a_later_try(own_server):
    server = own_server(limits={"recovery_seconds": 4})
    agent = server.org().agent()
    assert server.node.stop() == 0
    rename_version_column(server, "version", "damaged")

    servers_in_use.discard(server)  # The signal to sweep would end a node that is still starting.
    server.node.process = launch_forked(server.node)
    wait_until(lambda: f"{SQLITE_FILE} can be deleted with no loss" in server.node.log)
    queued = agent.buy(inputs=emails(*["ada"] * 26))
    assert queued["status"] == "queued"
    assert server.http.get("/readyz").status_code == 503

    rename_version_column(server, "damaged", "version")
    assert [item["status"] for item in agent.wait_for_job(queued)["items"]] == ["passed"] * 26
    assert server.http.get("/readyz").status_code == 200


def test_a_worker_whose_launch_fails_stops_and_says_why(own_server):
    server = own_server()
    assert server.node.stop() == 0
    rename_version_column(server, "version", "damaged")

    servers_in_use.discard(server)
    server.node.workers = 0
    server.node.process = launch_forked(server.node)
    assert server.node.process.wait(60) == 1
    assert f"{SQLITE_FILE} can be deleted with no loss" in server.node.log

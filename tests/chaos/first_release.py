"""Release 0.3.0, taken from the project's history, so that a run can be upgraded in mid-load."""

import json
import subprocess
import sys

from arettic.server.clock import system_clock
from tests.conftest import ROOT
from tests.support.api_clients import Agent, Org
from tests.support.node import launch_forked
from tests.support.server import Server

COMMIT = "f154eb2"
# That release refuses a setting that it does not know.
NEWER_SETTINGS = ("ARETTIC_OWN_KEY_PRICE",)

# These two are run by that release's own code.
SERVE = """
import sys
from arettic.server import run
from arettic.server.clock import system_clock

port, offset = map(int, sys.argv[1:])
clock = lambda: system_clock() + offset
run.serve(host="127.0.0.1", port=port, workers=1, announce=id, clock=clock)
"""
CREATE_ORGS = """
import json, sys
from arettic.server.accounts.keys import issue_org_key
from arettic.server.ledger.funding import grant_credits
from arettic.server.operations.onboarding import NewOrg, create_org
from arettic.server.settings import load_settings
from arettic.server.store import Store

made = []
with Store(load_settings()).transaction() as tx:
    for number, credits in enumerate(sys.argv[1:]):
        org = create_org(tx, NewOrg(name="Acme", owner=f"owner{number}@acme.test"), actor="test")
        grant_credits(tx, org_id=org.id, credits=int(credits), actor="test")
        made.append([org.id, issue_org_key(tx, org_id=org.id, name="Tests", actor="test")[1]])
print(json.dumps(made))
"""


class ServerToUpgrade(Server):
    """Its nodes run the first release until `upgrade`."""

    def __init__(self, stack, database, *, source, **settings):
        source.mkdir()
        archive = subprocess.run(
            ["git", "archive", f"{COMMIT}:src"], cwd=ROOT, stdout=subprocess.PIPE, check=True
        )
        subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
        self._source, self._is_upgraded = source, False
        super().__init__(stack, database, launch=self._launch_node, **settings)

    def open_store(self):
        """Opening it would migrate the database under the old nodes."""
        return super().open_store() if self._is_upgraded else None

    def sweep_now(self):
        """Nodes are left to sweep by themselves, as they would be. The signal ends an old one."""

    def orgs(self, *credits):
        made = subprocess.run(
            [sys.executable, "-c", CREATE_ORGS, *map(str, credits)],
            env=self._first_releases(self.env),
            stdout=subprocess.PIPE,
            check=True,
        )
        made = json.loads(made.stdout.splitlines()[-1])
        return [Org(self, org_id, key, None) for org_id, key in made]

    def upgrade(self, random):
        """Each old node is stopped or killed, with purchases and jobs under way."""
        for node in self.nodes:
            random.choice([node.stop, node.kill])()
        self._is_upgraded = True
        for node in self.nodes:
            node.start()
        self.store = self.open_store()

    def _launch_node(self, node):
        if self._is_upgraded:
            return launch_forked(node)
        with node.log_path.open("a") as log:
            return subprocess.Popen(
                [sys.executable, "-c", SERVE, str(node.port), str(node.clock() - system_clock())],
                env=self._first_releases(node.env),
                cwd=node.log_path.parent,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def _first_releases(self, env):
        known = {name: value for name, value in env.items() if name not in NEWER_SETTINGS}
        return known | {"PYTHONPATH": f"{self._source}:{env['PYTHONPATH']}"}


def agent_of(org, **limits):
    """Made over the org API, which both releases have."""
    made = org.post("/v1/org/agents", name="Scout", mode="live", threshold="never", **limits)
    return Agent(org, made["agent_id"], made["key"], org.server.url)

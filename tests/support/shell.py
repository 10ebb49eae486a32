"""Admin commands on a database that no server needs to have open."""

import json

from arettic.sandbox.server import environment
from tests.support.invoke import invoke


def admin(settings, *arguments, status=0):
    result = invoke("admin", *arguments, "--json", env=environment(settings))
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def refusal(settings, *arguments):
    return admin(settings, *arguments, status=1)["error"]["message"]


def secret_of(server):
    return (
        server.env.get("ARETTIC_SECRET_KEY") or (server.data_dir / "secret.key").read_text().strip()
    )

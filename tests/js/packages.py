"""The npm packages as a user gets them: packed, then installed in an empty folder."""

import fcntl
import json
import os
import subprocess

from tests.support.needs import need
from tests.support.paths import ROOT

WORKSPACE = ROOT / "clients/js"


def run(*command, cwd=None, env=None):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def node(*arguments, **options):
    return run(need("node"), *arguments, **options)


def tool(name):
    """A development tool of the workspace, which `make test` installs."""
    need("node")
    return need(name, path=WORKSPACE / "node_modules/.bin")


def installed(tmp_path_factory):
    """The folder of a project that has installed both tarballs, with no registry to ask."""
    tool("esbuild")
    # The first worker to need it installs it for all, in the folder that holds each one's own.
    own = tmp_path_factory.getbasetemp()
    folder = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    project = folder / "npm-project"
    with (folder / "npm.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (project / "package-lock.json").exists():
            _pack_and_install(folder / "npm-tarballs", project)
    return project


def _pack_and_install(tarballs, project):
    project.mkdir(exist_ok=True)
    node(WORKSPACE / "scripts/pack.js", tarballs)
    (project / "package.json").write_text(json.dumps({"private": True, "type": "module"}))
    options = ("--offline", "--no-audit", "--no-fund", "--cache", tarballs / "cache")
    run(need("npm"), "install", *options, *sorted(tarballs.glob("*.tgz")), cwd=project)

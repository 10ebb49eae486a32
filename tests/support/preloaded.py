"""What every forked process would otherwise load for itself."""

import gc
from importlib import import_module

from arettic.cli import load_commands
from arettic.rules.normalize.v1.domains import registered_domain
from arettic.rules.normalize.v2.names import read_name

MODULES = [
    "arettic.server.run",
    "arettic.server.background.queues",
    "arettic.server.http.mcp.endpoint",
    "arettic.server.http.oauth.endpoints",
    "arettic.server.http.web.routes",
    "tests.support.clock",
    "tests.support.node",
    "sqlalchemy.dialects.postgresql.psycopg",
    "psycopg",
    "phonenumbers",
    "cleanco",
    "uvicorn.protocols.http.httptools_impl",
    # multiprocessing imports the parent's main script in each child.
    "pytest",
]

for name in MODULES:
    import_module(name)
load_commands()
registered_domain("example.com")
read_name("Ada Lovelace")
# A server collects garbage once it has started, and need not look through all of this.
gc.freeze()

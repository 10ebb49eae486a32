"""What every forked process would otherwise load for itself."""

import gc
import pkgutil
from importlib import import_module

import arettic.server
from arettic.cli import load_commands
from arettic.rules import TASK_TYPES

OTHER_MODULES = [
    "tests.support.clock",
    "tests.support.node",
    "alembic.command",
    "cleanco",
    "phonenumbers",
    "psycopg",
    "sqlalchemy.dialects.postgresql.psycopg",
    "uvicorn.protocols.http.httptools_impl",
    # multiprocessing imports the parent's main script in each child.
    "pytest",
]

# The server puts off many of its imports, so all of its modules are loaded and none is named here.
for module in pkgutil.walk_packages(arettic.server.__path__, "arettic.server."):
    if ".migrations." not in module.name:
        import_module(module.name)
for name in OTHER_MODULES:
    import_module(name)
load_commands()
for task in TASK_TYPES.values():
    task.clean(task.example)  # The rules load their lists of names and suffixes on first use.
# A server collects garbage once it has started, and need not look through all of this.
gc.freeze()

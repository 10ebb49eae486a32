import gc
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from arettic.cli import GC_THRESHOLD
from tests import loopback
from tests.support.memory import folder_in_memory
from tests.support.needs import MISSING

loopback.install()
gc.set_threshold(GC_THRESHOLD)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
# This one tries more examples, and new ones each time.
settings.register_profile("long", deadline=None, database=None, max_examples=1000)
settings.load_profile("seeded")

# Nothing of the developer's own set-up may reach a test.
for name in [name for name in os.environ if name.startswith("ARETTIC_")]:
    del os.environ[name]

# Every commit waits for the disk, so the databases are kept off it.
if "TMPDIR" not in os.environ and (folder := folder_in_memory()):
    os.environ["TMPDIR"] = tempfile.tempdir = folder

ROOT = Path(__file__).parent.parent
os.environ["PYTHONPATH"] = os.pathsep.join([str(ROOT / "tests/support/guarded"), str(ROOT)])

pytest_plugins = [
    "tests.support.databases",
    "tests.support.server",
    "tests.support.prepared",
    "tests.support.tool_operator",
    "tests.support.spare",
]


def pytest_collection_finish():
    """What has been imported stays, so the collector need not look through it again."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    reasons = [str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])]
    if missed := sum(MISSING in reason for reason in reasons):
        message = f"{missed} TESTS DID NOT RUN: a program that they need is not installed"
        terminalreporter.write_sep("!", message, red=True, bold=True)


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"

import os

import pytest
from hypothesis import settings

from tests import loopback

loopback.install()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Nothing of the developer's own set-up may reach a test.
for name in [name for name in os.environ if name.startswith("ARETTIC_")]:
    del os.environ[name]

pytest_plugins = ["tests.support.databases"]


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"

"""Python imports this at the start of every process that a test starts."""

import sys

from tests import loopback

loopback.install()
# uvloop connects and resolves in C, where the guard cannot see it.
sys.modules["uvloop"] = None

"""Programs that some tests need. Without one they are skipped, except in CI, where they fail."""

import os
import shutil

import pytest

MISSING = "NOT TESTED"


def need(program, *, path=None):
    found = shutil.which(program, path=path)
    if found is None:
        if os.environ.get("CI") == "true":
            pytest.fail(f"{program} is not installed, and CI must run every test")
        pytest.skip(f"{MISSING}: {program} is not installed")
    return found

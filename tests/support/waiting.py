import time


def wait_until(condition, *, seconds=60):
    """Gives the condition's first true value. The bound only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value

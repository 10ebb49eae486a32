"""A part that is made on first use."""

import pytest

from arettic.server.http.on_first_use import OnFirstUse


@pytest.mark.anyio
async def test_it_is_made_again_after_a_failure_and_never_after_a_success():
    outcomes = [OSError("too many open files"), "made", "made again"]

    def make():
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    part = OnFirstUse(make)
    with pytest.raises(OSError, match="too many"):
        await part.get()
    assert [await part.get(), await part.get()] == ["made", "made"]

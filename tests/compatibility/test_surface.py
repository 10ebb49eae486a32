"""A program that was written against a release works in every later one."""

from tests.compatibility.surface import offered, recorded


def test_nothing_that_was_offered_is_gone():
    assert sorted(recorded() - offered()) == []


def test_all_that_is_offered_is_on_record():
    assert sorted(offered() - recorded()) == [], "If it is meant for good, run `make generate`."

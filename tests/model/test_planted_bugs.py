import ast

import pytest

from tests.model.planted_bugs import BUGS, SOURCE


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.module)
def test_a_bug_can_still_be_planted_in_todays_source(bug):
    code = bug.file_in(SOURCE).read_text()
    assert ast.dump(ast.parse(bug.planted_in(code))) != ast.dump(ast.parse(code))

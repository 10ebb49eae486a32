import json

import pytest
from typer.testing import CliRunner

from arettic.cli import load_commands


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("admin org create Acme", "--owner"),
        ("admin credit ORG 1.5", "credits"),
        ("buy verify_email --inputs missing.json", "missing.json"),
        ("balance --bogus", "--bogus"),
        ("admin bogus", "bogus"),
    ],
)
def test_arguments_that_cannot_be_parsed_still_get_one_json_object(command, named):
    plain = CliRunner().invoke(load_commands(), command)
    assert (plain.exit_code, plain.stdout) == (2, "")
    assert named in plain.stderr

    as_json = CliRunner().invoke(load_commands(), f"{command} --json")
    error = json.loads(as_json.stdout)["error"]
    assert (as_json.exit_code, error["code"]) == (2, "invalid_input")
    assert named in error["message"]

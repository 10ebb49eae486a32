"""Runs an `arettic` command in this process."""

import sys
from functools import cache

from typer.main import get_command
from typer.testing import CliRunner, Result

from arettic.cli import load_commands


@cache
def _parser():
    """`CliRunner.invoke` would build this for every command, and take longer than most do."""
    return get_command(load_commands())


def invoke(*arguments, env=None, input=None):
    runner, status = CliRunner(), 0
    with runner.isolation(input=input, env=env) as streams:
        try:
            _parser().main(list(map(str, arguments)), prog_name="arettic")
        except SystemExit as ended:
            status = ended.code or 0
        finally:
            sys.stdout.flush()
            sys.stderr.flush()
        written = [stream.getvalue() for stream in streams]
    return Result(runner, *written, return_value=None, exit_code=status, exception=None)

"""How commands answer: readably, or with `--json` as one object on standard output."""

import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NoReturn

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def print_json(value: Mapping[str, Any]) -> None:
    typer.echo(json.dumps(value, indent=2))


def print_error(code: str, message: str) -> None:
    print_json({"error": {"code": code, "message": message}})


def report(fields: Mapping[str, Any], sentence: str, *, as_json: bool) -> None:
    if as_json:
        print_json(fields)
    else:
        typer.echo(sentence)


def present(answer: Mapping[str, Any], show: Callable[[Any], None], *, as_json: bool) -> None:
    """Like `report`, for an answer that takes more than a sentence to show."""
    (print_json if as_json else show)(answer)


def fail(message: str, *, as_json: bool, code: str = "invalid_input") -> NoReturn:
    """Ends the command with status 1."""
    if as_json:
        print_error(code, message)
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(1)

"""`arettic buy`: one purchase."""

import json
from typing import Annotated, Any

import typer

from arettic.cli.credentials import WithTestKey, agent_client
from arettic.cli.groups import app
from arettic.cli.output import AsJson, fail, present
from arettic.cli.responses import show_response
from arettic.cli.terminal import say


@app.command()
def buy(
    what: Annotated[
        str,
        typer.Argument(
            metavar="TOOL_OR_TASK_TYPE", help="A tool's id, or a task type for its best tool."
        ),
    ],
    fields: Annotated[
        list[str] | None,
        typer.Argument(metavar="FIELD=VALUE", help="The input, as in email=ada@example.com."),
    ] = None,
    inputs: Annotated[
        typer.FileBinaryRead | None,
        typer.Option(metavar="FILE", help="A batch: a JSON list of inputs, or - to pipe one in."),
    ] = None,
    max_price: Annotated[
        int | None, typer.Option(metavar="CREDITS", help="The most that it may cost in all.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only ask for a quote.")] = False,
    fallback: Annotated[
        bool, typer.Option("--fallback", help="After a fail, try the next-ranked tool.")
    ] = False,
    max_tools: Annotated[
        int | None, typer.Option(help="Fall back through this many tools in all, from 2 to 5.")
    ] = None,
    reuse: Annotated[
        bool | None,
        typer.Option(help="Take a pass that the org bought within its keep_days, for free."),
    ] = None,
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Let a bad input fail alone in its batch.")
    ] = False,
    as_job: Annotated[bool, typer.Option("--as-job", help="Run it in the background.")] = False,
    idempotency_key: Annotated[
        str | None, typer.Option(help="A repeat with the same key is answered, not bought, again.")
    ] = None,
    approval_id: Annotated[str | None, typer.Option(help="An owner's approval to use.")] = None,
    label: Annotated[str | None, typer.Option(help="A tag that reports group spend by.")] = None,
    test: WithTestKey = False,
    as_json: AsJson = False,
) -> None:
    """Buy a result, and pay only if it passes its check."""
    import uuid

    from arettic.rules import TASK_TYPES

    if (inputs is None) == (not fields):
        example = TASK_TYPES[what].example if what in TASK_TYPES else {"FIELD": "VALUE"}
        pairs = " ".join(f'{name}="{value}"' for name, value in example.items())
        fail(f"Give one input, as in {pairs}, or a batch with --inputs.", as_json=as_json)
    options = {
        "task_type" if what in TASK_TYPES else "tool_id": what,
        "input": _pairs(fields, as_json=as_json) if fields else None,
        "inputs": _batch(inputs.read(), as_json=as_json) if inputs else None,
        "max_price": max_price,
        "dry_run": dry_run or None,
        "fallback": fallback or max_tools is not None or None,
        "max_tools": max_tools,
        "reuse": reuse,
        "skip_invalid": skip_invalid or None,
        "as_job": as_job or None,
        "approval_id": approval_id,
        "label": label,
    }
    request: Any = {name: value for name, value in options.items() if value is not None}
    key = str(uuid.uuid4()) if idempotency_key is None else idempotency_key
    with agent_client(test=test, as_json=as_json) as client:
        try:
            answer = client.execute(request, idempotency_key=key)
        except KeyboardInterrupt:
            say(f"The purchase may still finish. To see, add --idempotency-key {key}", err=True)
            raise
    present(answer, show_response, as_json=as_json)


def _pairs(fields: list[str], *, as_json: bool) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for field in fields:
        name, equals, value = field.partition("=")
        if not equals or not name.isidentifier():
            fail(f"{field!r} is not FIELD=VALUE. Quote a value that has spaces.", as_json=as_json)
        if name in pairs:
            fail(f"{name} is given twice. For several inputs, use --inputs.", as_json=as_json)
        pairs[name] = value
    return pairs


def _batch(content: bytes, *, as_json: bool) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        fail(f"--inputs must hold a JSON list of inputs: {error}", as_json=as_json)

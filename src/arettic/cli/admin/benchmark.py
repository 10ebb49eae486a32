"""`arettic admin benchmark`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arettic.cli.admin.context import opened_store
from arettic.cli.groups import admin
from arettic.cli.output import AsJson, fail, print_json
from arettic.cli.progress import Progress
from arettic.cli.terminal import agrees, amount, counted, printable, say, say_table
from arettic.spreadsheets.table import SheetError

if TYPE_CHECKING:
    from arettic.rules.cases import Case
    from arettic.server.catalog.tool import Tool
    from arettic.server.scoring.comparison import ToolComparison
    from arettic.server.services import Services

MAX_REASONS_SHOWN = 3
HEADERS = ("Tool", "Score", "Correct", "Passed", "Errors", "Median ms", "Why cases did not pass")


@admin.command()
def benchmark(
    file: Annotated[
        Path, typer.Argument(help="A CSV or XLSX sheet: inputs, and expected_FIELD columns.")
    ],
    task: Annotated[
        str, typer.Option(metavar="TASK_TYPE", help="What the cases are for, as in find_email.")
    ],
    tool: Annotated[
        list[str] | None,
        typer.Option(metavar="TOOL_ID", help="Run this tool, not all that are on. Repeatable."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=HEADER", help="Read an input from this column. Repeatable."),
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The worksheet that holds the cases.")] = None,
    encoding: Annotated[str, typer.Option(help="A CSV file's encoding.")] = "utf-8",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Run without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run tools on cases with known answers, compare them, and publish their scores.

    The calls are real, and vendors bill them. It shows the cost and asks first.
    """
    import asyncio

    from arettic.cli.enrich.options import in_options, named_columns
    from arettic.rules import TASK_TYPES
    from arettic.server.logs import configure_logging
    from arettic.server.scoring.comparison import tools_to_run, without_opt_outs
    from arettic.server.services import Services
    from arettic.spreadsheets.cases import cases_of
    from arettic.spreadsheets.files import read_bytes
    from arettic.spreadsheets.reading import read_file
    from arettic.spreadsheets.wanted import Wanted

    if task not in TASK_TYPES:
        message = f"--task must be one of {', '.join(TASK_TYPES)}."
        fail(message, as_json=as_json, code="unknown_task_type")
    task_type = TASK_TYPES[task]
    try:
        wanted = Wanted.of_task(task_type, named_columns(column or []))
        leads = read_file(file.name, read_bytes(file), wanted, worksheet=sheet, encoding=encoding)
        cases = cases_of(leads, task_type, wanted)
    except SheetError as error:
        fail(printable(in_options(str(error))), as_json=as_json)

    with opened_store(as_json=as_json) as store:
        configure_logging("error")  # The table counts failed calls, so each needs no log line.
        services = Services(store)
        tools = tools_to_run(services.catalog, task_type, tool or [])
        with store.snapshot() as tx:
            cases = without_opt_outs(tx, task_type, cases)
        if left_out := leads.row_count - len(cases):
            say(f"Left out: {counted(left_out, 'row')}, repeated or opted out.", err=True)
        _show_cost(tools, cases=len(cases), with_verifier=task_type.needs_verifier)
        if not (yes or agrees("Run?")):
            fail("Nothing was run. Answer y, or give --yes.", as_json=as_json, code="cancelled")
        comparisons = asyncio.run(_measure(services, tools, cases))

    if as_json:
        print_json({"task_type": task, "cases": len(cases), "tools": comparisons})
    else:
        say_table(map(_row, comparisons), HEADERS, right=range(1, 6))
    if unscored := [compared["tool_id"] for compared in comparisons if compared["score"] is None]:
        say(
            f"Not scored, as too few cases could be checked: {', '.join(unscored)}. "
            "Try: arettic admin tool check",
            err=True,
        )
        raise typer.Exit(1)


def _show_cost(tools: Sequence[Tool], *, cases: int, with_verifier: bool) -> None:
    from arettic.server.money import money
    from arettic.server.scoring.comparison import estimated_cost

    costs = [estimated_cost(tool, cases=cases) for tool in tools]
    say(f"To run: {counted(cases, 'case')} on {counted(len(tools), 'tool')}.", err=True)
    for tool, cost in zip(tools, costs, strict=True):
        basis = "your cost" if tool.cost else "its listed price, as it has no cost set"
        say(f"  {tool.id}: {amount(money(cost))} at {basis}", err=True)
    besides = ", and a verifier's call for each address found" if with_verifier else ""
    say(f"Vendors will bill you about {amount(money(sum(costs)))}{besides}.", err=True)


async def _measure(
    services: Services, tools: Sequence[Tool], cases: Sequence[Case]
) -> list[ToolComparison]:
    """Best first. Each tool is scored as it ends, so an interruption loses only one tool's run."""
    from arettic.server.scoring.comparison import measure

    progress, comparisons = Progress(), []
    try:
        for tool in tools:
            with progress.showing(tool.id, len(cases)):
                comparisons.append(
                    await measure(services, tool, cases, partial(progress.finish, 1))
                )
    finally:
        await services.close()
    return sorted(comparisons, key=lambda one: (one["score"] is None, -(one["score"] or 0)))


def _row(compared: ToolComparison) -> tuple[object, ...]:
    commonest = list(compared["reasons"].items())[:MAX_REASONS_SHOWN]
    return (
        compared["tool_id"],
        None if compared["score"] is None else f"{compared['score']:.2f}",
        f"{compared['correct']}/{compared['cases']}",
        compared["passed"],
        compared["errors"],
        compared["p50_latency_ms"],
        ", ".join(f"{count} {reason}" for reason, count in commonest),
    )

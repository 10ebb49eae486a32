"""`arettic enrich`: a lead sheet in, and the same sheet out with what was wanted."""

from pathlib import Path
from typing import Annotated, Any

import typer

from arettic.cli.credentials import WithTestKey, client_for, find_credentials
from arettic.cli.groups import app
from arettic.cli.output import AsJson, fail
from arettic.cli.terminal import printable
from arettic.spreadsheets.table import SheetError

# The server reads and quotes a whole file before it answers.
TIMEOUT_SECONDS = 600
WANTED, READING, SPENDING = "What is wanted", "Reading the file", "Spending"


def _option(panel: str, help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, show_default=False, **more)


@app.command()
def enrich(
    file: Annotated[Path, typer.Argument(help="A CSV or XLSX sheet. It is never changed.")],
    want: Annotated[
        list[str] | None,
        _option(WANTED, "Any of domain, company, person, email, phone.", metavar="A,B"),
    ] = None,
    role: Annotated[
        str | None, _option(WANTED, 'Find people at each company, as in "head of sales".')
    ] = None,
    people: Annotated[
        int | None, _option(WANTED, "How many at each. Default: 3.", min=1, max=10, metavar="N")
    ] = None,
    where: Annotated[
        list[str] | None,
        _option(WANTED, 'A condition, as in "employee_count >= 50". Repeatable.'),
    ] = None,
    replace_invalid: Annotated[
        bool, _option(WANTED, "Find another address for an invalid one.", "--replace-invalid")
    ] = False,
    accept_catch_all: Annotated[
        bool, _option(WANTED, "Take addresses at catch-all domains.", "--accept-catch-all")
    ] = False,
    task: Annotated[
        str | None,
        _option(WANTED, "In place of --want: one task on every row.", metavar="TASK_TYPE"),
    ] = None,
    tool: Annotated[
        str | None, _option(WANTED, "With --task: use this tool.", metavar="TOOL_ID")
    ] = None,
    column: Annotated[
        list[str] | None,
        _option(READING, "Read a field from this column. Repeatable.", metavar="FIELD=HEADER"),
    ] = None,
    sheet: Annotated[str | None, _option(READING, "The worksheet that holds the leads.")] = None,
    encoding: Annotated[str, _option(READING, "A CSV file's, if it is not UTF-8.")] = "utf-8",
    limit: Annotated[
        int | None, _option(SPENDING, "Only the first rows, as a pilot.", min=1, metavar="N")
    ] = None,
    max_spend: Annotated[
        int | None, _option(SPENDING, "Stop at this many credits.", min=0, metavar="N")
    ] = None,
    max_tools: Annotated[
        int | None,
        _option(SPENDING, "Try this many tools for a look-up.", min=1, max=5, metavar="N"),
    ] = None,
    retry_misses: Annotated[
        bool, _option(SPENDING, "Ask again where a tool missed before.", "--retry-misses")
    ] = False,
    label: Annotated[str | None, _option(SPENDING, "A name for the spend, in reports.")] = None,
    dry_run: Annotated[bool, _option(SPENDING, "Quote, and buy nothing.", "--dry-run")] = False,
    yes: Annotated[bool, _option(SPENDING, "Buy without asking.", "--yes", "-y")] = False,
    wait: Annotated[
        bool, _option(SPENDING, "Stay while the sheet waits for credits or a quota.", "--wait")
    ] = False,
    cancel: Annotated[
        bool, _option(SPENDING, "Stop the sheet that this command left running.", "--cancel")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: NAME.enriched.csv or .xlsx.")
    ] = None,
    test: WithTestKey = False,
    as_json: AsJson = False,
) -> None:
    """Fill in a lead sheet. Run it again to go on where it stopped."""
    from arettic.cli.enrich.options import Options
    from arettic.cli.enrich.run import Run
    from arettic.spreadsheets.files import output_path

    options = Options(
        want=want or [],
        role=role,
        people=people,
        task=task,
        tool=tool,
        columns=column or [],
        as_given={
            "where": where,
            "limit": limit,
            "max_spend": max_spend,
            "max_tools": max_tools,
            "replace_invalid": replace_invalid,
            "accept_catch_all": accept_catch_all,
            "retry_misses": retry_misses,
            "label": label,
        },
    )
    if problem := options.problem():
        fail(printable(problem[1]), as_json=as_json, code=problem[0])
    if cancel and dry_run:
        fail("Give only one of --cancel and --dry-run.", as_json=as_json)
    credentials = find_credentials(test=test, as_json=as_json)
    try:
        request = options.request_for(file, sheet=sheet, encoding=encoding)
        with client_for(credentials, as_json=as_json, timeout=TIMEOUT_SECONDS) as client:
            run = Run(client, request, output_path(file, out), yes=yes, wait=wait, as_json=as_json)
            (run.cancel if cancel else run.quote if dry_run else run.carry_out)()
    except SheetError as error:
        fail(printable(error), as_json=as_json)

"""`arettic tools`: the catalog, or one tool in full."""

from collections.abc import Mapping
from itertools import groupby
from typing import Annotated, Any

import typer

from arettic.cli.credentials import WithTestKey, agent_client
from arettic.cli.groups import app
from arettic.cli.output import AsJson, present
from arettic.cli.rankings import (
    EVIDENCE_HEADERS,
    Region,
    evidence,
    show_ranking,
    show_ranking_notes,
)
from arettic.cli.terminal import amount, counted, say, say_fields, say_table


@app.command()
def tools(
    tool_id: Annotated[str | None, typer.Argument(help="Show this tool in full.")] = None,
    task: Annotated[
        str | None, typer.Option(metavar="TASK_TYPE", help="List only this task type's tools.")
    ] = None,
    region: Region = None,
    test: WithTestKey = False,
    as_json: AsJson = False,
) -> None:
    """List the tools with their prices and scores, or show one."""
    with agent_client(test=test, as_json=as_json, key_needed=False) as client:
        answer = (
            client.get_tool(tool_id)
            if tool_id
            else client.list_tools(task_type=task, region=region)
        )
    present(answer, _show_tool if tool_id else _show_catalog, as_json=as_json)


def _show_catalog(catalog: Mapping[str, Any]) -> None:
    for task_type, ranked in groupby(catalog["tools"], key=lambda tool: tool["task_type"]):
        say(task_type)
        show_ranking(list(ranked))
        say()
    show_ranking_notes(catalog["tools"])


def _show_tool(answer: Mapping[str, Any]) -> None:
    tool = answer["tool"]
    charged_for = "call" if tool.get("pricing_mode") == "per_call" else "success"
    say(f"{tool['tool_id']}: {tool['name']}, from {tool['provider']}")
    say_fields(
        {
            "price": f"{amount(tool['price_per_success'])} a {charged_for}",
            "input": ", ".join(tool["input"]["properties"]),
            "result": ", ".join(tool["output"]["properties"]),
            f"passes ({tool['pass_rule']})": tool["passes_if"],
            "cannot be bought": tool["unavailable_reason"],
            "latest benchmark": _benchmark(answer["latest_benchmark"]),
        }
    )
    if not answer["scores"]:
        say("It has not been measured, so it has no score.")
        return
    say()
    say_table(
        [(score["region"], score["score_week"], *evidence(score)) for score in answer["scores"]],
        ("region", "week", *EVIDENCE_HEADERS),
        right=range(2, 2 + len(EVIDENCE_HEADERS)),
    )


def _benchmark(run: Mapping[str, Any] | None) -> str | None:
    if run is None:
        return None
    day = run["ran_at"].partition("T")[0]
    return f"{run['correct']:,} of {counted(run['cases'], 'case')} correct, on {day}"

"""`arettic recommend`: which tool to use for a task."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import typer

from arettic.cli.credentials import WithTestKey, agent_client
from arettic.cli.groups import app
from arettic.cli.output import AsJson, present
from arettic.cli.rankings import Region, show_ranking, show_ranking_notes
from arettic.cli.terminal import say


@app.command()
def recommend(
    task: Annotated[
        list[str], typer.Argument(help="A task type, or what you want done in plain words.")
    ],
    region: Region = None,
    sort: Annotated[
        Literal["score", "price", "latency"], typer.Option(help="What to order the tools by.")
    ] = "score",
    max_price: Annotated[
        int | None, typer.Option(metavar="CREDITS", help="Leave out tools that cost more.")
    ] = None,
    test: WithTestKey = False,
    as_json: AsJson = False,
) -> None:
    """Rank the tools for a task, by measured score and price."""
    from arettic.rules import TASK_TYPES

    words = " ".join(task)
    request: Any = {
        "task_type" if words in TASK_TYPES else "task": words,
        "region": region,
        "sort": sort,
        "max_price": max_price,
    }
    with agent_client(test=test, as_json=as_json) as client:
        answer = client.recommend(request)
    present(answer, _show, as_json=as_json)


def _show(answer: Mapping[str, Any]) -> None:
    task_type, options = answer["task_type"], answer["options"]
    if mapped := answer.get("mapped_from_task"):
        readings = [{**mapped, "task_type": task_type}, *mapped["alternatives"]]
        likely = ", or ".join(f"{r['task_type']} ({r['confidence']:.0%})" for r in readings)
        say(f"That reads as {likely}.")
    if not options:
        say(f"No {task_type} tool is that cheap. Raise --max-price.")
        return
    say(f"Tools for {task_type} in {answer['region']}, by {answer['sort']}:")
    show_ranking(options)
    show_ranking_notes(options)

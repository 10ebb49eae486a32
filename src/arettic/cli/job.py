"""`arettic job`: follow and cancel a batch that runs in the background."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from arettic.cli.credentials import agent_client
from arettic.cli.groups import app
from arettic.cli.output import AsJson, present
from arettic.cli.responses import show_batch
from arettic.cli.terminal import say

job = typer.Typer(help="Follow or cancel a batch that runs as a job.", no_args_is_help=True)
app.add_typer(job, name="job")


def _not_empty(job_id: str) -> str:
    if not job_id.strip():
        raise typer.BadParameter("It must not be empty.")
    return job_id.strip()


JobId = Annotated[str, typer.Argument(callback=_not_empty)]


@job.command()
def show(
    job_id: JobId,
    wait: Annotated[bool, typer.Option("--wait", help="Wait until it has ended.")] = False,
    offset: Annotated[int | None, typer.Option(help="Leave out this many items.")] = None,
    limit: Annotated[int | None, typer.Option(help="Show at most this many items.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a job's progress, or its results once it has ended."""
    with agent_client(test=False, as_json=as_json) as client:
        if wait:
            client.wait_for_job(job_id)
        present(client.get_job(job_id, offset=offset, limit=limit), _show, as_json=as_json)


@job.command()
def cancel(job_id: JobId, as_json: AsJson = False) -> None:
    """Release the items that have not started, and wait for the rest to settle."""
    with agent_client(test=False, as_json=as_json) as client:
        client.cancel_job(job_id)
        ended = client.wait_for_job(job_id)
    present(ended if as_json else {**ended, "items": []}, _show, as_json=as_json)


def _show(answer: Mapping[str, Any]) -> None:
    progress = answer["progress"]
    say(f"The job is {answer['status']}: {progress['settled']:,} of {progress['total']:,} settled.")
    if "summary" in answer:
        show_batch(answer)

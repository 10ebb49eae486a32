"""`arettic demo`: a tour of the real server, with simulated vendors behind it."""

import shlex
import signal
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from arettic import AretticApiError
from arettic.cli.credentials import refused
from arettic.cli.groups import app
from arettic.cli.output import AsJson, fail, print_json
from arettic.cli.serve import own_command
from arettic.cli.terminal import say

if TYPE_CHECKING:
    from arettic.cli.demo.environment import DemoEnvironment

OPENING = """\
This is the real Arettic server, on a throwaway folder. The vendors are simulated on this
machine: the data is made up, nothing reaches the internet, and the credits cost nothing."""


@app.command()
def demo(
    keep: Annotated[
        bool, typer.Option("--keep", help="Leave the server running afterwards, until Ctrl-C.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Take a tour of live purchases, with simulated vendors."""
    from arettic.cli.demo.environment import demo_environment
    from arettic.cli.demo.tour import Tour
    from arettic.sandbox.server import ServerFailed

    # As Ctrl-C does, SIGTERM then stops the server and removes the folder.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    say(OPENING, err=as_json)
    try:
        with demo_environment() as demo:
            answers = Tour(demo, narrated=not as_json).run()
            if as_json:
                where = {"url": demo.server.url, "data_dir": str(demo.folder)} if keep else {}
                print_json({"simulated_vendors": True, **where, **answers})
            if keep:
                _keep_serving(demo, as_json=as_json)
            else:
                say(f"\nTo play with it yourself: {own_command()} demo --keep", err=as_json)
    except ServerFailed as failure:
        fail(f"The server did not start.\n{failure}", as_json=as_json, code="unavailable")
    except AretticApiError as error:
        refused(error, as_json=as_json)


def _keep_serving(demo: "DemoEnvironment", *, as_json: bool) -> None:
    from arettic.cli.demo import lead_list

    arettic, companies = own_command(), demo.folder / lead_list.FILE_NAME
    companies.write_text(lead_list.AS_CSV, encoding="utf-8")
    invitation = f"""
The server stays at {demo.server.url} until Ctrl-C, which also deletes its data.
In another terminal, try:
  export ARETTIC_DATA_DIR={shlex.quote(str(demo.folder))}
  {arettic} open
  {arettic} buy find_email full_name="Grace Hopper" domain=example.com
  {arettic} buy verify_email email=catchall@example.com
  {arettic} enrich {shlex.quote(str(companies))} --want company
  {arettic} connect claude-code

A simulated vendor acts on these words: notfound, unknown, catchall, invalid, error.
Put one before an address's @, in find_email's first name, or first in enrich_company's domain."""
    with suppress(KeyboardInterrupt):
        say(invitation, err=as_json)
        demo.server.process.wait()

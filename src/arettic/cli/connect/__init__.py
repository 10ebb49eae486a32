"""`arettic connect` prints an MCP client's configuration, which may start `arettic mcp`."""

import shlex
import sys
from enum import StrEnum
from typing import Annotated, Any

import typer

from arettic.cli.credentials import Credentials, WithTestKey, client_for, find_credentials
from arettic.cli.groups import app
from arettic.cli.output import AsJson, fail, print_json
from arettic.cli.terminal import say


class McpClient(StrEnum):
    claude_code = "claude-code"
    claude_desktop = "claude-desktop"
    cursor = "cursor"


WHERE_IT_GOES = {
    McpClient.claude_code: "Run this command:",
    McpClient.claude_desktop: (
        "Add this to claude_desktop_config.json (Settings, Developer, Edit Config), "
        "then restart Claude Desktop:"
    ),
    McpClient.cursor: "Add this to ~/.cursor/mcp.json:",
}


@app.command()
def connect(
    client: Annotated[McpClient, typer.Argument(help="The program to connect.")],
    test: WithTestKey = False,
    as_json: AsJson = False,
) -> None:
    """Print an MCP client's configuration for this server. It holds the key."""
    credentials = find_credentials(test=test, as_json=as_json)
    with client_for(credentials, as_json=as_json) as api:
        api.get_balance()  # A wrong key is easier to understand here than inside the client.
    server = _server_entry(client, credentials)
    if not as_json:
        say(WHERE_IT_GOES[client], err=True)
    if client is McpClient.claude_code and not as_json:
        command = ["claude", "mcp", "add", "--transport", "http", "arettic", server["url"]]
        say(shlex.join([*command, "--header", f"Authorization: Bearer {credentials.key}"]))
    else:
        print_json({"mcpServers": {"arettic": server}})
    if not credentials.is_test:
        say("This is a live key, which spends credits. --test gives the free one.", err=True)


@app.command()
def mcp(test: WithTestKey = False) -> None:
    """Serve the MCP tools on standard input and output, for a client that starts it."""
    import asyncio

    asyncio.run(_bridge(find_credentials(test=test, as_json=False)))


async def _bridge(credentials: Credentials) -> None:
    from arettic.cli.connect.upstream import Upstream

    try:
        upstream = Upstream(credentials)
        greeting = await upstream.check_key()
    except ValueError as error:
        fail(str(error), as_json=False)

    # The MCP library takes seconds to load, which a wrong key need not wait for.
    from arettic.cli.connect.bridge import serve

    async with upstream:
        await serve(upstream, greeting)


def _server_entry(client: McpClient, credentials: Credentials) -> dict[str, Any]:
    if client is McpClient.claude_desktop:
        # It cannot send a header, so it starts the bridge. Its PATH will not have `arettic`.
        # -P keeps the modules in its working folder from being imported in place of ours.
        return {
            "command": sys.executable,
            "args": ["-P", "-m", "arettic", "mcp"],
            "env": {"ARETTIC_API_URL": credentials.url, "ARETTIC_API_KEY": credentials.key},
        }
    over_http = {
        "url": f"{credentials.url}/mcp",
        "headers": {"Authorization": f"Bearer {credentials.key}"},
    }
    return {"type": "http", **over_http} if client is McpClient.claude_code else over_http

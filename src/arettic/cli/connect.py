"""`arettic connect`: an MCP client's configuration for this server."""

import shlex
from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

import typer

from arettic.cli.credentials import (
    TEST_KEY_PREFIX,
    Credentials,
    WithTestKey,
    client_for,
    find_credentials,
)
from arettic.cli.groups import app
from arettic.cli.output import AsJson, print_json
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
    """Print the configuration that connects an MCP client to this server. It holds the key."""
    credentials = find_credentials(test=test, as_json=as_json)
    url, authorization = f"{credentials.url}/mcp", f"Bearer {credentials.key}"
    with client_for(credentials, as_json=as_json) as api:
        api.get_balance()  # A wrong key is easier to understand here than inside the client.
        if client is McpClient.claude_desktop:
            server = _bridge(api.get_server_card()["endpoints"]["stdio"], credentials)
        else:
            server = {"url": url, "headers": {"Authorization": authorization}}
    if client is McpClient.claude_code:
        server = {"type": "http", **server}
    if not as_json:
        say(WHERE_IT_GOES[client], err=True)
    if client is McpClient.claude_code and not as_json:
        command = ["claude", "mcp", "add", "--transport", "http", "arettic", url]
        say(shlex.join([*command, "--header", f"Authorization: {authorization}"]))
    else:
        print_json({"mcpServers": {"arettic": server}})
    if not credentials.key.startswith(TEST_KEY_PREFIX):
        say("This is a live key, which spends credits. --test gives the free one.", err=True)


def _bridge(stdio: Mapping[str, Any], credentials: Credentials) -> dict[str, Any]:
    """Claude Desktop cannot send a header, so it starts the bridge, which can."""
    return {
        "command": stdio["command"],
        "args": stdio["args"],
        "env": {"ARETTIC_API_URL": credentials.url, "ARETTIC_API_KEY": credentials.key},
    }

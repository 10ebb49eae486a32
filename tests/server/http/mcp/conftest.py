import pytest

from tests.js.packages import installed


@pytest.fixture
def server(sqlite_server):
    """The tools run the same functions as REST, which is tested on both databases."""
    return sqlite_server


@pytest.fixture(params=["arettic mcp", "@arettic/mcp"])
def bridge(request, server, tmp_path_factory):
    """The command of each bridge: the one on the server's card, and the packed one."""
    if request.param == "@arettic/mcp":
        return [str(installed(tmp_path_factory) / "node_modules/.bin/arettic-mcp")]
    stdio = server.http.get("/.well-known/mcp.json").json()["endpoints"]["stdio"]
    return [stdio["command"], *stdio["args"]]

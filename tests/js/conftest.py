import json

import pytest

from tests.js.packages import installed, node
from tests.support.commands import variables


@pytest.fixture
def server(sqlite_server):
    return sqlite_server


@pytest.fixture
def project(tmp_path_factory):
    return installed(tmp_path_factory)


@pytest.fixture
def sdk(project, agent):
    """Runs the body of an async function that has `arettic` and `given`, and gives its value."""

    def run(body, given=None, *, url=None, agent=agent):
        program = f"""
            import {{ Arettic, AretticApiError }} from "@arettic/sdk";
            const arettic = new Arettic(), given = {json.dumps(given)};
            console.log(JSON.stringify(await (async () => {{ {body} }})()));
        """
        env = variables(agent) | ({"ARETTIC_API_URL": url} if url else {})
        return json.loads(node("--input-type=module", "-e", program, cwd=project, env=env))

    return run

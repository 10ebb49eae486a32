import json
import re
from importlib.metadata import version

import pytest
from markdown_it import MarkdownIt

from tests.js.packages import WORKSPACE, node, run, tool
from tests.support.commands import variables

MANUAL = WORKSPACE.parents[1] / "docs"
TYPED = """
import { Arettic, type EndedJob } from "@arettic/sdk";
import { createStdioProxy } from "@arettic/mcp";

const arettic = new Arettic();
const bought = await arettic.execute({ task_type: "verify_email", input: { email: "a" } });
if (bought.status === "queued") {
  bought.items satisfies number;
  (await arettic.waitForJob(bought.job_id)) satisfies EndedJob;
} else if (bought.status === "passed") {
  bought.charged.credits satisfies string;
  // @ts-expect-error
  bought.job_id;
}
// @ts-expect-error
await arettic.execute({ tool: "x" });
// @ts-expect-error
createStdioProxy({});
"""


def examples(page):
    tokens = MarkdownIt().parse((MANUAL / page).read_text())
    blocks = [token.content for token in tokens if token.type == "fence" and token.info == "ts"]
    assert blocks
    return "\n".join(blocks)


@pytest.mark.parametrize("name", ["sdk", "mcp"])
def test_a_package_and_its_instructions_have_the_servers_version(name):
    manifest = json.loads((WORKSPACE / name / "package.json").read_text())
    pages = [WORKSPACE / name / "README.md", *MANUAL.glob("*.md")]
    named = re.findall(rf"arettic-{name}-(\S+)\.tgz", "".join(page.read_text() for page in pages))
    assert {manifest["version"], *named} == {version("arettic")}


@pytest.mark.slow
def test_the_types_are_those_of_the_server(server, tmp_path):
    tool("openapi-typescript")
    (tmp_path / "openapi.json").write_bytes(server.http.get("/openapi.json").content)
    node(WORKSPACE / "scripts/generate.js", "types.ts", "openapi.json", cwd=tmp_path)
    committed = (WORKSPACE / "sdk/src/types.ts").read_text()
    assert (tmp_path / "types.ts").read_text() == committed, "Run `make generate`."


@pytest.mark.slow
def test_the_installed_types_narrow_and_the_manual_s_examples_compile_and_run(project, org):
    programs = {
        "typed.ts": TYPED,
        "sdk.ts": examples("typescript-sdk.md"),
        "bridge.ts": examples("mcp-server.md"),
    }
    for name, text in programs.items():
        (project / name).write_text(text)
    options = ("--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022")
    node_types = ("--types", "node", "--typeRoots", WORKSPACE / "node_modules/@types")
    run(tool("tsc"), *options, *node_types, *programs, cwd=project)

    agent = org.agent()
    assert "valid" in node("sdk.js", cwd=project, env=variables(agent))
    assert agent.balance()["spent"] > 0


@pytest.mark.slow
def test_the_sdk_can_be_required_too(project, agent):
    program = 'new (require("@arettic/sdk").Arettic)().getBalance().then(JSON.stringify).then(log)'
    printed = node("-e", f"const {{ log }} = console; {program}", cwd=project, env=variables(agent))
    assert json.loads(printed) == agent.get("/v1/balance")

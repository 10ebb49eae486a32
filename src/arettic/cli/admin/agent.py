"""`arettic admin agent`: creating agents, and changing their limits and policy."""

from collections.abc import Sequence
from typing import Annotated

import typer

from arettic.cli.admin.context import AnId, opened_store
from arettic.cli.groups import admin_agent
from arettic.cli.output import AsJson, fail, report

Budget = Annotated[
    int | None, typer.Option(metavar="CREDITS", help="For each month. A new agent has 50,000.")
]
Threshold = Annotated[
    str | None,
    typer.Option(metavar="CREDITS|never", help="Ask an owner above this. A new agent has 20,000."),
]
TaskTypes = Annotated[
    list[str] | None, typer.Option(metavar="NAME,…|any", help="The only task types it may buy.")
]
Tools = Annotated[
    list[str] | None, typer.Option(metavar="ID,…|any", help="The only tools it may buy from.")
]
DailyBudget = Annotated[
    str | None, typer.Option(metavar="CREDITS|unlimited", help="For each UTC day.")
]
DailyItems = Annotated[
    str | None, typer.Option(metavar="NUMBER|unlimited", help="Inputs in each UTC day.")
]
ExpiresAt = Annotated[
    str | None, typer.Option(metavar="TIME|never", help="As in 2027-01-31 or 2027-01-31T18:00Z.")
]


@admin_agent.command()
def create(
    context: typer.Context,
    org_id: AnId,
    name: str,
    mode: Annotated[str, typer.Option(metavar="test|live", help="For the agent's whole life.")],
    budget: Budget = None,
    threshold: Threshold = None,
    allowed_task_types: TaskTypes = None,
    allowed_tools: Tools = None,
    daily_budget: DailyBudget = None,
    daily_items: DailyItems = None,
    expires_at: ExpiresAt = None,
    as_json: AsJson = False,
) -> None:
    """Create an agent, and show its key."""
    from arettic.server.accounts.agents import NewAgent, create_agent
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.fields import parse
    from arettic.server.services import Services

    fields = _fields(context, leave_out="org_id")
    with opened_store(as_json=as_json) as store:
        request, tools = parse(NewAgent, fields), Services(store).catalog.tools
        with store.transaction() as tx:
            agent, key = create_agent(
                tx, org_id=org_id, request=request, actor=OPERATOR, tool_ids=tools
            )
    sentence = f"Created {agent.mode} agent {agent.id}\nIts key is shown only this once: {key}"
    report({"agent_id": agent.id, "key": key}, sentence, as_json=as_json)


@admin_agent.command("set")
def change(
    context: typer.Context,
    agent_id: AnId,
    name: Annotated[str | None, typer.Option(help="A new name.")] = None,
    budget: Budget = None,
    threshold: Threshold = None,
    allowed_task_types: TaskTypes = None,
    allowed_tools: Tools = None,
    daily_budget: DailyBudget = None,
    daily_items: DailyItems = None,
    expires_at: ExpiresAt = None,
    as_json: AsJson = False,
) -> None:
    """Change an agent's limits or policy. What is left out stays as it is."""
    from arettic.server.accounts.agents import AgentChanges, describe_settings, update_agent
    from arettic.server.accounts.audit_log import OPERATOR
    from arettic.server.accounts.tables import agents
    from arettic.server.errors import not_found
    from arettic.server.fields import parse
    from arettic.server.reports.agents import describe_agent
    from arettic.server.services import Services

    fields = _fields(context, leave_out="agent_id")
    if all(value is None for value in fields.values()):
        fail("Give at least one option to change. --help lists them.", as_json=as_json)
    with opened_store(as_json=as_json) as store:
        request, tools = parse(AgentChanges, fields), Services(store).catalog.tools
        with store.transaction() as tx:
            agent = agents.first(tx, agents.c.id == agent_id)
            if agent is None:
                raise not_found("agent")
            agent = update_agent(
                tx,
                org_id=agent.org_id,
                agent_id=agent.id,
                request=request,
                actor=OPERATOR,
                tool_ids=tools,
            )
            view = describe_agent(tx, agent)
    lines = [f"{field}: {value}" for field, value in describe_settings(agent).items()]
    report(view, "\n".join(lines), as_json=as_json)


def _fields(context: typer.Context, *, leave_out: str) -> dict[str, object]:
    """Both commands name their options after the fields of the request."""
    return {
        name: _names(value) if name.startswith("allowed_") else value
        for name, value in context.params.items()
        if name not in (leave_out, "as_json")
    }


def _names(options: Sequence[str] | None) -> list[str] | str | None:
    """The option may be repeated, and each may hold several names."""
    if not options:
        return None
    names = " ".join(options).replace(",", " ").split()
    return "any" if names == ["any"] else names

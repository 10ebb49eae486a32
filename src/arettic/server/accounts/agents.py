"""Agents, and the limits that their owners set."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from arettic.server.accounts import audit_log
from arettic.server.accounts.keys import issue_agent_key, revoke_agent_key
from arettic.server.accounts.orgs import get_org
from arettic.server.accounts.policy import PolicyFields, describe_policy, set_policy
from arettic.server.accounts.tables import Agent, Mode, agents
from arettic.server.errors import Code, Refusal, not_found
from arettic.server.fields import ANY_CASE, Credits, Name, as_one_problem
from arettic.server.store import Tx, new_id

DEFAULT_BUDGET_CREDITS = 50_000
DEFAULT_THRESHOLD_CREDITS = 20_000


Threshold = Annotated[
    Credits | Literal["never"],
    as_one_problem('must be a whole number of credits, or "never"'),
    ANY_CASE,
]
BUDGET = "Credits that the agent may spend in a UTC calendar month without an approval."
THRESHOLD = 'A purchase of more credits than this needs an approval. "never" turns that off.'
REUSE = "Whether requests that leave `reuse` out have it on."


class NewAgent(PolicyFields):
    name: Name
    mode: Annotated[Mode, ANY_CASE] = Field(description="An agent is test or live for life.")
    budget: Credits = Field(DEFAULT_BUDGET_CREDITS, description=BUDGET)
    threshold: Threshold = Field(DEFAULT_THRESHOLD_CREDITS, description=THRESHOLD)
    reuse_by_default: StrictBool = Field(False, description=REUSE)


class AgentChanges(PolicyFields):
    """Fields that are left out stay as they are."""

    name: Name | None = None
    budget: Credits | None = Field(None, description=BUDGET)
    threshold: Threshold | None = Field(None, description=THRESHOLD)
    reuse_by_default: StrictBool | None = Field(None, description=REUSE)


def create_agent(
    tx: Tx, *, org_id: str, request: NewAgent, actor: str, tool_ids: Collection[str] = ()
) -> tuple[Agent, str]:
    """The agent, and its key. `tool_ids` are the tools that its policy may name."""
    agent = add_agent(tx, org_id=org_id, request=request, actor=actor, tool_ids=tool_ids)
    return agent, issue_agent_key(tx, agent)


def add_agent(
    tx: Tx, *, org_id: str, request: NewAgent, actor: str, tool_ids: Collection[str] = ()
) -> Agent:
    """An agent with no key, as an OAuth client's is."""
    agent = Agent(
        id=new_id(),
        org_id=get_org(tx, org_id).id,
        name=request.name,
        mode=request.mode,
        budget=request.budget,
        threshold=None if request.threshold == "never" else request.threshold,
        reuse_by_default=request.reuse_by_default,
        created_at=tx.now,
    )
    set_policy(agent, request, tool_ids=tool_ids)
    agents.insert(tx, [agent])
    given = {name for name, value in request if value is not None}
    summary = (
        f"{name}: {value}" for name, value in describe_settings(agent).items() if name in given
    )
    _record(tx, agent, "agent.created", actor, ", ".join(summary))
    return agent


def get_agent(tx: Tx, *, org_id: str, agent_id: str) -> Agent:
    agent = agents.first(tx, agents.c.id == agent_id, agents.c.org_id == org_id)
    if agent is None:
        raise not_found("agent")
    return agent


def update_agent(
    tx: Tx,
    *,
    org_id: str,
    agent_id: str,
    request: AgentChanges,
    actor: str,
    tool_ids: Collection[str] = (),
) -> Agent:
    agent = _lock_unrevoked(tx, org_id, agent_id)
    before = describe_settings(agent)
    plain = set(AgentChanges.model_fields) - set(PolicyFields.model_fields)
    for field, value in request.model_dump(include=plain, exclude_none=True).items():
        setattr(agent, field, None if (field, value) == ("threshold", "never") else value)
    set_policy(agent, request, tool_ids=tool_ids)
    agents.update(tx, [agent])
    changes = [
        f"{name}: {before[name]} → {value}"
        for name, value in describe_settings(agent).items()
        if value != before[name]
    ]
    _record(tx, agent, "agent.updated", actor, ", ".join(changes) or "nothing changed")
    return agent


def rotate_key(tx: Tx, *, org_id: str, agent_id: str, actor: str) -> tuple[Agent, str]:
    agent = _lock_unrevoked(tx, org_id, agent_id)
    _record(tx, agent, "agent.key_rotated", actor, agent.name)
    return agent, issue_agent_key(tx, agent)


def revoke_agent(tx: Tx, *, org_id: str, agent_id: str, actor: str) -> Agent:
    agent = _lock_unrevoked(tx, org_id, agent_id)
    agent.revoked_at = tx.now
    agents.update(tx, [agent])
    revoke_agent_key(tx, agent)
    _record(tx, agent, "agent.revoked", actor, agent.name)
    return agent


def _lock_unrevoked(tx: Tx, org_id: str, agent_id: str) -> Agent:
    query = agents.select(agents.c.id == agent_id, agents.c.org_id == org_id).with_for_update()
    found = agents.all(tx, query)
    if not found:
        raise not_found("agent")
    if found[0].revoked_at is not None:
        raise Refusal(Code.forbidden, "This agent has been revoked for good. Create a new one.")
    return found[0]


def describe_settings(agent: Agent) -> dict[str, object]:
    """What an owner has set, as the audit log writes it, with amounts in credits."""
    policy = {
        name: " ".join(value) if isinstance(value, list) else value
        for name, value in describe_policy(agent).items()
    }
    return {
        "name": agent.name,
        "mode": agent.mode,
        "budget": agent.budget,
        "threshold": "never" if agent.threshold is None else agent.threshold,
        "reuse_by_default": "on" if agent.reuse_by_default else "off",
        **policy,
        "daily_budget": "unlimited" if agent.daily_budget is None else agent.daily_budget,
    }


def _record(tx: Tx, agent: Agent, action: str, actor: str, detail: str) -> None:
    audit_log.record(
        tx, actor=actor, org_id=agent.org_id, action=action, subject=agent.id, detail=detail
    )

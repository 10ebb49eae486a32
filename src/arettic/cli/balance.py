"""`arettic balance`."""

from arettic.cli.credentials import WithTestKey, agent_client
from arettic.cli.groups import app
from arettic.cli.output import AsJson, present
from arettic.cli.responses import Answer
from arettic.cli.terminal import say, say_table


@app.command()
def balance(test: WithTestKey = False, as_json: AsJson = False) -> None:
    """Show the org's credits and the agent's budgets and policy."""
    with agent_client(test=test, as_json=as_json) as client:
        answer = client.get_balance()
    present(answer, show_balance, as_json=as_json)


def show_balance(answer: Answer) -> None:
    org = answer["org_balance"]
    amounts = {
        "Available": org["total"],
        "  paid": org["paid"],
        "  trial": org["trial"],
        "Held for purchases under way": org["held"],
        "Monthly budget": answer["agent_budget"],
        "  spent": answer["agent_spent_month"],
        "  left": answer["agent_budget_left"],
    }
    rows = list(amounts.items())
    policy, today = answer["policy"], answer["today"]
    if "budget_left" in today:
        rows += [
            ("Daily budget", policy["daily_budget"]),
            ("  spent", today["spent"]),
            ("  left", today["budget_left"]),
        ]
    say_table(
        [(name, f"{int(money['credits']):,}", money["usd"]) for name, money in rows],
        ("", "credits", "USD"),
        right=(1, 2),
    )
    if "items_left" in today:
        say(f"Items left today: {today['items_left']:,} of {policy['daily_items']:,}")
    for title, field in (("Task types", "allowed_task_types"), ("Tools", "allowed_tools")):
        if isinstance(policy[field], list):
            say(f"{title} allowed: {', '.join(policy[field])}")
    if policy["expires_at"] != "never":
        say(f"Expires: {policy['expires_at']}")

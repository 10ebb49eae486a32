"""The answers of `execute` and of jobs, for people to read."""

from collections.abc import Mapping
from typing import Any

from arettic.cli.terminal import amount, counted, say, say_fields

Answer = Mapping[str, Any]

APPROVAL_REASONS = {
    "over_threshold": "over the agent's approval threshold",
    "over_budget": "over the agent's monthly or daily budget",
}


def show_response(answer: Answer) -> None:
    match answer["status"]:
        case "quote":
            _show_quote(answer)
        case "queued":
            items, ceiling = counted(answer["items"], "item"), amount(answer["max_charge"])
            say(f"Queued {items} as a job, for at most {ceiling}.")
            say(f"Follow it with: arettic job show {answer['job_id']} --wait")
        case "approval_required":
            say(f"Not bought yet, at {amount(answer['amount'])}. {answer['message']}")
            say(f"The option is --approval-id {answer['approval_id']}")
        case "completed":
            show_batch(answer)
        case _:
            _show_item(answer, f"{answer.get('served_by') or answer['tool_id']}: ")
            _show_charge(answer)


def show_batch(answer: Answer) -> None:
    for item in answer["items"]:
        _show_item(item, f"Item {item['index']}: ")
    show_totals(answer)


def show_totals(answer: Answer) -> None:
    summary = answer["summary"]
    outcomes = ", ".join(f"{summary[name]:,} {name}" for name in ("passed", "partial", "failed"))
    say(f"{answer['tool_id']}: {outcomes}.")
    _show_charge(answer)


def _show_quote(quote: Answer) -> None:
    if quote.get("replayed"):
        say("Already bought under this idempotency key. Sending it again costs nothing.")
        return
    items, ceiling = counted(quote["items"], "item"), amount(quote["max_charge"])
    say(f"{items} from {quote['tool_id']} would cost at most {ceiling}. Nothing was bought.")
    if quote["approval_required"]:
        why = APPROVAL_REASONS[quote["approval_reason"]]
        say(f"An owner would have to approve it: it is {why}.")


def _show_item(item: Answer, label: str) -> None:
    say(label + _outcome(item))
    say_fields(item.get("result") or {})
    if item.get("message"):
        say(f"  {item['message']}")
    if item.get("reused_from"):
        say(f"  Free: it was bought before, on receipt {item['reused_from']}.")
    for attempt in item.get("attempts", ()):
        say(f"  Tried {attempt['tool_id']}: {_outcome(attempt)}")
    for skipped in item.get("skipped", ()):
        say(f"  Skipped {skipped['tool_id']}: {skipped['reason']}")
    if item.get("fallback_note"):
        say(f"  No further tool was tried: {item['fallback_note']}")


def _outcome(item: Answer) -> str:
    return f"{item['status']} ({item['reason']})" if item.get("reason") else str(item["status"])


def _show_charge(answer: Answer) -> None:
    if answer.get("test_mode"):
        live = amount(answer["would_have_charged"])
        say(f"Test mode: a mock answered and nothing was charged. Live, it would cost {live}.")
        return
    if answer.get("substituted_for"):
        say(f"It stood in for {answer['substituted_for']}, which is paused.")
    if answer.get("note"):
        say(answer["note"])
    earlier = " earlier; this repeat was free" if answer.get("replayed") else ""
    say(f"Charged {amount(answer['charged'])}{earlier}. Receipt {answer['receipt_id']}")

"""Why a row is not whole, or an attempt did not pass, in sentences for people to read."""

from arettic.server.errors import Code
from arettic.server.sheets.conditions import Condition
from arettic.server.sheets.goal import Goal
from arettic.server.sheets.graph import FIELDS, GRAPH, givers
from arettic.server.sheets.graph_search import Shape
from arettic.server.sheets.row import Answer, Row

MAX_VALUE_SHOWN = 80

ERASED = "Someone was erased from this row."
OPTED_OUT = "This person has opted out, so nothing about them is delivered."
ONE_NAME_GUESS = (
    "The address follows the company's pattern, but is one name alone and so may be a colleague's."
)
NOT_REACHED = {
    "done": "The sheet reached the most that it may spend before this row was finished.",
    "cancelled": "The sheet was cancelled before this row was finished.",
}
EMAIL_STATUSES = {
    "invalid": "The email address does not take mail.",
    "catch_all": "The company's mail server accepts every address, so none can be verified.",
    "unknown": "The mail server would not say whether the address exists.",
    "risky": "The email address may bounce.",
    "disposable": "The email address is a throwaway one.",
}
# By a reason's first word, what follows "No ... was found".
CAUSES = {
    "status": "the address that a vendor gave could not be verified",
    "missing": "the vendors' records were incomplete",
    "mismatch": "the vendors' records did not match this row",
    "provider_error": "the vendor did not answer",
    "timeout": "the vendor did not answer in time",
    "check_error": "the answer could not be checked",
    "interrupted": "the look-up was interrupted",
    "blocked": "the site showed a wall in place of the page",
    "too_short": "the page has almost no text",
    "too_large": "the document is too large to read",
    "offset_past_end": "the page's text ends before the offset",
    "invalid_email": "what a vendor gave is not an email address",
    "invalid_phone": "what a vendor gave is not a valid number",
    "shared_site": "a vendor gave a directory, a social network or webmail",
    "expired": "the job ran out of time before it was looked up",
    "cancelled": "the job was cancelled before it was looked up",
    "tool_paused": "the tool was paused before it was looked up",
    "http_status": "the page answered with an error",
    "unsupported_filter": "no tool here can honour its filters",
}
MAY_NOT_RECUR = ("provider_error", "timeout", "check_error", "interrupted")
# For one attempt, a tool that was skipped, or a fallback that was not made.
OF_ONE_TOOL = {
    "no_result": "The vendor found nothing.",
    "missing": "The vendor's record was incomplete.",
    "mismatch": "The vendor's record is about someone else.",
    "results": "Fewer results were found than were asked for.",
    "invalid_input": "The input is not valid.",
    "opted_out": OPTED_OUT,
    "unsupported_filter": "It cannot honour the request's filters.",
    "forbidden": "The agent's policy does not allow it.",
    "price_above_max": "It costs more than the request may pay.",
    "over_threshold": "The price would pass the agent's approval threshold.",
    "charged_per_call": "A tool that is charged per call takes no part in a fallback.",
    "approved_request": "An approval covers only the tool that it names.",
    "no_fallback_tool": "No other tool could take it.",
    "tool_paused": "The tool was paused.",
    "cancelled": "The job was cancelled.",
    "expired": "The job ran out of time.",
}


def not_met(condition: Condition, value: str | None) -> str:
    return f"It does not meet “{condition.text}”: the value is {_shown(value)}."


def undecided(condition: Condition, value: str) -> str:
    return f"The value {_shown(value)} does not settle “{condition.text}”, so no more was bought."


def unchecked(condition: Condition, row: Row, goal: Goal, shape: Shape) -> str:
    why = gap(condition.subject.field or "", row, goal, shape)
    return f"“{condition.text}” could not be checked. {why}"


def gap(target: str, row: Row, goal: Goal, shape: Shape) -> str:
    """Follows a missing target back to the first thing that stood in its way."""
    tasks = [task for task in givers(target) if task in row.answers or task not in shape.closed]
    for task in tasks:
        if answer := row.answers.get(task):
            if answer.status == "failed":
                return of_answer(task, answer, row) or ""
            return f"The {GRAPH[task].noun} has nothing under “{FIELDS.get(target, target)}”."
    if not tasks:
        nouns = [GRAPH[task].noun for task in givers(target) if not goal.tools.get(task)]
        return f"No tool that can find a {(nouns or ['value for it'])[0]} is available."
    node = GRAPH[tasks[0]]
    lacking = [name for needs in node.needs for name in needs if name not in shape.have]
    for task in (task for name in lacking for task in givers(name) if GRAPH[task].leads_on):
        if (answer := row.answers.get(task)) and answer.status == "failed":
            return of_answer(task, answer, row) or ""
    problems = [f"{row.problems[name]}." for name in lacking if name in row.problems]
    if "domain" in lacking and "company" in shape.have and not goal.tools.get("find_domain"):
        return " ".join([*problems, "The row has no website, and no tool here can find one."])
    return " ".join([*problems, f"Finding a {node.noun} takes {node.takes}, which the row lacks."])


def of_answer(task: str, answer: Answer, row: Row | None = None) -> str | None:
    """None for a pass."""
    if answer.status == "passed":
        return None
    kind, _, detail = (answer.reason or "").partition(":")
    noun = GRAPH[task].noun if task in GRAPH else "result"
    if kind == "opted_out":
        return OPTED_OUT
    if kind == "status" and (detail == "catch_all" or task == "verify_email"):
        return of_email_status(detail, row)
    if answer.status == "partial":
        found, _, wanted = detail.partition("/")
        things = "people" if task == "find_people" else "results"
        return f"Only {found} of the {wanted} {things} asked for could be found."
    if kind == "invalid_input":
        return f"No {noun} could be looked up ({answer.message or 'the input is not valid'})."
    cause = f": {CAUSES[kind]}" if kind in CAUSES else ""
    advice = "; run it again to retry" if kind in MAY_NOT_RECUR else ""
    return f"No {noun} was found{cause}{advice}."


def of_code(code: str) -> str:
    """Takes an attempt's `reason`, a skipped tool's, or a `fallback_note`."""
    kind, _, detail = code.partition(":")
    if kind == "status":
        return of_email_status(detail, None)
    if kind in OF_ONE_TOOL:
        return OF_ONE_TOOL[kind]
    if kind in CAUSES:
        return f"{CAUSES[kind].capitalize()}."
    return Code[kind].meaning if kind in Code.__members__ else ""


def of_email_status(status: str, row: Row | None) -> str:
    if status in ("invalid", "unknown") and row and "email" in row.problems:
        return f"{row.problems['email']}."
    return EMAIL_STATUSES.get(status, EMAIL_STATUSES["unknown"])


def _shown(value: str | None) -> str:
    return f"“{value[:MAX_VALUE_SHOWN]}”" if value else "empty"

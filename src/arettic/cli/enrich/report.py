"""What `arettic enrich` says before it spends, and after."""

from collections.abc import Iterator, Mapping
from typing import Any

from arettic import Arettic
from arettic.cli.responses import APPROVAL_REASONS, Answer
from arettic.cli.terminal import amount, counted, say, say_table

MAX_LINES_SHOWN = 10
# The fields that a user asks for. What comes with them would only lengthen the report.
FOUND = {
    "domain": "websites",
    "industry": "company profiles",
    "title": "people",
    "email": "email addresses",
    "phone": "phone numbers",
}


def show_reading(sheet: Answer, row_count: int) -> None:
    columns = ", ".join(f"{field} from {header!r}" for field, header in sheet["columns"].items())
    say(f"{counted(row_count, 'row')}, reading {columns}.", err=True)
    for note in sheet["notes"]:
        say(note, err=True)


def show_quote(quote: Answer, client: Arettic) -> None:
    show_reading(quote, quote["row_count"])
    steps = [
        (
            *(step["task_type"], f"{step['max_items']:,}"),
            *(_credits(step["expected_charge"]), _credits(step["max_charge"])),
            ", ".join(step["tools"]),
        )
        for step in quote["steps"]
    ]
    if steps:
        headers = ("step", "look-ups", "expected", "at most", "tools, in order")
        say_table(steps, headers, right=(1, 2, 3), err=True)
    if quote.get("test_mode"):
        say("Test mode: mocks answer, and nothing is charged.", err=True)
        return
    expected, most = amount(quote["expected_charge"]), amount(quote["max_charge"])
    say(f"Quote: about {expected}, and at most {most}.", err=True)
    for warning in _warnings(quote, client.get_balance()):
        say(f"Warning: {warning}", err=True)


def _warnings(quote: Answer, balance: Answer) -> Iterator[str]:
    if quote["approval_required"]:
        why = APPROVAL_REASONS[quote["approval_reason"]]
        yield f"this waits for an owner's approval, as it is {why}."
    available = balance["org_balance"]["total"]
    if int(quote["max_charge"]["credits"]) > int(available["credits"]):
        yield f"the org has {amount(available)}. The sheet waits if that runs out."


def show_summary(summary: Answer) -> None:
    is_one_task = "passed" in summary
    counts = _outcomes(summary) if is_one_task else _statuses(summary)
    counts += [
        (name, summary[key])
        for name, key in (("Left out by --where", "filtered"), ("Still to buy", "pending"))
        if summary[key]
    ]
    amounts = [("Charged", summary["charged"])]
    if summary["charged_now"] != summary["charged"]:
        amounts.append(("  in this run", summary["charged_now"]))
    if summary["test_mode"]:
        amounts.append(("Live, it would cost", summary["would_have_charged"]))
    else:
        amounts.append(("Saved", summary["saved"]))
    say_table(
        [(name, f"{count:,}", "row" if count == 1 else "rows") for name, count in counts]
        + [(name, _credits(money), f"credits (${money['usd']})") for name, money in amounts],
        right=(1,),
    )
    for line in (*_details(summary), *_files(summary)):
        say(line)


def _outcomes(summary: Answer) -> list[tuple[str, int]]:
    return [
        ("Found", summary["passed"] + summary["partial"]),
        *([("  in part", summary["partial"])] if summary["partial"] else []),
        ("Not found", summary["failed"]),
        *((f"  {reason}", count) for reason, count in summary["reasons"].items()),
    ]


def _statuses(summary: Answer) -> list[tuple[str, int]]:
    return [("Complete", summary["complete"]), ("With a gap", summary["incomplete"])]


def _details(summary: Answer) -> Iterator[str]:
    if "found" in summary:
        found = summary["found"]
        bought = [f"{noun} {found[field]:,}" for field, noun in FOUND.items() if field in found]
        if bought:
            yield f"Found: {', '.join(bought)}."
        if summary["output_rows"] > summary["rows"]:
            yield f"The output has {summary['output_rows']:,} rows, with one for each person found."
        gaps = [f"{count:>7,}  {reason}" for reason, count in summary["reasons"].items()]
        yield from _section("Gaps:", gaps)
    rows = [f"Row {one['row']}: {one['message']}" for one in summary.get("invalid_rows", ())]
    yield from _section("Rows that could not be looked up:", rows)
    savings = [
        f"{_credits(one['saved']):>7}  {one['description']} ({one['lookups']:,})"
        for one in summary["savings"]
    ]
    yield from _section("Credits saved:", savings)


def _section(title: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield title
    yield from lines[:MAX_LINES_SHOWN]
    if more := len(lines[MAX_LINES_SHOWN:]):
        yield f"And {more:,} more; --json lists them all."


def _files(summary: Answer) -> Iterator[str]:
    if kept := summary.get("old_out"):
        yield f"The earlier output held something that the new one does not, so it is now {kept}"
    yield f"Wrote {summary['out']}" if summary["out"] else "The earlier output is left as it was."


def _credits(money: Mapping[str, Any]) -> str:
    return f"{int(money['credits']):,}"

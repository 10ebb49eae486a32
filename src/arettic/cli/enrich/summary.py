"""The closing figures of a run, as `--json` prints them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from arettic import Arettic, AretticApiError
from arettic.sdk.types import SheetRow, SheetView
from arettic.server.money import money
from arettic.server.sheets.graph import COMPANY_FIELDS

ROWS_A_PAGE = 1000
PATTERN_TOOL = "builtin-pattern-find-email"


def summary_of(client: Arettic, sheet: SheetView, task: str | None) -> dict[str, Any]:
    summary = {
        "sheet_id": sheet["sheet_id"],
        "status": sheet["status"],
        "test_mode": "test_mode" in sheet,
        "steps": sheet["steps"],
        "savings": sheet["savings"],
        "saved": money(sum(int(one["saved"]["credits"]) for one in sheet["savings"])),
    }
    if "test_mode" in sheet:
        summary["would_have_charged"] = sheet["would_have_charged"]
    return summary | (_of_one_task(client, sheet, task) if task else _of_wants(client, sheet))


def _of_wants(client: Arettic, sheet: SheetView) -> dict[str, Any]:
    """Rows and their gaps are counted as the sheet counts them, by the input's rows."""
    found, reasons, output_rows = Counter[str](), Counter[str](), 0
    for _, of_input in groupby(_rows(client, sheet), key=lambda row: row["index"]):
        first, *others = rows = list(of_input)
        output_rows += len(rows)
        # The people who were found at one company share what was found about the company.
        found.update(first["sources"].keys())
        found.update(name for row in others for name in row["sources"].keys() - COMPANY_FIELDS)
        reasons.update({row["reason"] or "" for row in rows if row["status"] == "incomplete"})
    progress = sheet["progress"]
    return {
        "rows": progress["total"],
        "complete": progress["complete"],
        "incomplete": progress["incomplete"],
        "filtered": progress["filtered"],
        "pending": progress["total"] - progress["settled"],
        "output_rows": output_rows,
        "found": dict(found),
        "reasons": dict(reasons.most_common()),
    }


def _of_one_task(client: Arettic, sheet: SheetView, task: str) -> dict[str, Any]:
    statuses, reasons, invalid = Counter[str](), Counter[str](), []
    price, saved = _price(client, sheet, task), 0
    for row in _rows(client, sheet):
        # A row whose condition could not be checked has no outcome, and counts as failed.
        status = row.get("outcome") or row["status"].replace("incomplete", "failed")
        statuses[status] += 1
        if status == "failed":
            reasons[row.get("reason_code") or row["reason"] or ""] += 1
        if row.get("reason_code") == "invalid_input":
            invalid.append({"row": row["row_number"], "message": row["reason"]})
        elif status not in ("pending", "filtered"):
            saved += max(0, price - int(row["charged"]["credits"]))
    lookups = {saving["economy"]: saving["lookups"] for saving in sheet["savings"]}
    return {
        "rows": statuses.total(),
        **{name: statuses[name] for name in ("passed", "partial", "failed", "filtered", "pending")},
        "reasons": dict(reasons.most_common()),
        "duplicates": lookups.get("shared", 0),
        "reused": lookups.get("reuse", 0),
        "invalid_rows": invalid,
        "saved": money(saved),
    }


def _price(client: Arettic, sheet: SheetView, task: str) -> int:
    """The price of the task's first tool. It only feeds "Saved", so a refusal gives 0."""
    tools = [tool for step in sheet["steps"] if step["task_type"] == task for tool in step["tools"]]
    # Trying a company's pattern is one of the savings, and no tool to compare them with.
    tools = [tool for tool in tools if tool != PATTERN_TOOL] or tools
    with suppress(AretticApiError):
        if tools and "test_mode" not in sheet:
            return int(client.get_tool(tools[0])["tool"]["price_per_success"]["credits"])
    return 0


def _rows(client: Arettic, sheet: SheetView) -> Iterator[SheetRow]:
    cursor: str | None = "0"
    while cursor:
        page = client.get_sheet_rows(sheet["sheet_id"], cursor=cursor, limit=ROWS_A_PAGE)
        yield from page["rows"]
        cursor = page["next_cursor"]

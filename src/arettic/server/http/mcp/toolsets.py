"""Tools beyond the nine. They take room in a model's context, so a client must ask for them."""

from starlette.requests import Request

from arettic.server.fields import invalid_input
from arettic.server.http.mcp import sheet_calls
from arettic.server.http.mcp.tools import BUYS, TOOLS, Tool, tool_for

RUN_SHEET = """\
Fill in a list of leads in one step. Send rows, and say what is wanted: the server plans each \
row's purchases, tries the cheapest tools first, buys a company once, and never buys a filled \
cell or what the org has bought before. Prefer it to chains of execute.
- Emails of known people: rows with full_name and company or domain, want ["email"]. An email \
that a row has is verified.
- People from company names: rows with company, people {"role": "head of sales", "n": 2}, want \
["email"]. Each company becomes a row for each person.
- Only some rows: where ["employee_count >= 50", "country in US,CA", "title contains sales"]. \
Nothing more is bought for a row that fails a condition.
First send dry_run: true and tell the user expected_charge and max_charge (1 credit is $0.001); \
notes say how the rows were read. limit makes a pilot, which the full run reuses, and max_spend \
is a hard cap. Read status first:
- queued, running, waiting, done: call get_sheet with sheet_id.
- approval_required: an owner was emailed. Call get_approval; once it is approved, repeat this \
call with approval_id.
- quote: nothing was bought.
The same call on the same day gets the same sheet. To start another, give a new idempotency_key."""

GET_SHEET = """\
Follow the sheet_id from run_sheet, with wait_seconds: 50. Ask again while status is queued or \
running. Once it is done, cancelled or waiting, rows has each row's index in your list, values, \
sources (for open_dispute) and status: complete, incomplete (reason says why), filtered or \
pending. Where there is cut, its free_call gets the rest. A waiting sheet goes on by itself: \
tell the user its message, and do not start another. Free."""

_SHEET_TOOLS = (
    tool_for("run_sheet", "Fill in a lead list", RUN_SHEET, BUYS, run=sheet_calls.run_sheet),
    tool_for("get_sheet", "Get a sheet", GET_SHEET, run=sheet_calls.get_sheet),
)
TOOLSETS = {"sheets": TOOLS | {tool.listing.name: tool for tool in _SHEET_TOOLS}}


def tools_for(request: Request) -> dict[str, Tool]:
    name = request.path_params.get("toolset") or request.query_params.get("toolset")
    if not name:
        return TOOLS
    if (tools := TOOLSETS.get(name.lower())) is None:
        raise invalid_input([f"toolset: must be {' or '.join(TOOLSETS)}"])
    return tools

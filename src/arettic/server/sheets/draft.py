"""Turns a request into a sheet that is ready to be stored, with its quote. These calls block."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from arettic.rules import TASK_TYPES
from arettic.rules.tasks.find_people.v1 import MAX_PEOPLE
from arettic.server.accounts.principals import AgentContext
from arettic.server.catalog.allowed import refuse_unless_allowed
from arettic.server.catalog.snapshot import Catalog
from arettic.server.errors import Code, Refusal
from arettic.server.fields import invalid_input
from arettic.server.purchases.validate import task_type_named
from arettic.server.sheets import parsing
from arettic.server.sheets.advance import Advance
from arettic.server.sheets.goal import Goal, Plan
from arettic.server.sheets.graph import GRAPH, givers
from arettic.server.sheets.needs import usual_price
from arettic.server.sheets.planner import EMAIL_TASKS, TARGETS, filled_tasks
from arettic.server.sheets.quote import Quote
from arettic.server.sheets.report import Report
from arettic.server.sheets.request import SheetRequest
from arettic.server.sheets.row import Row
from arettic.server.sheets.storage import PAGE_ROWS, Page, sealed_page
from arettic.server.sheets.tables import SheetPage
from arettic.server.sheets.waterfall import cheapest_first, choose_tools, with_pattern_tool
from arettic.server.store import Store, new_id

# Earlier results are copied into the rows at once, up to this size. The runner finds the rest.
MAX_REUSED_BYTES = 96 * 2**20
SAMPLE_ROWS = 5


@dataclass(frozen=True, slots=True)
class Draft:
    sheet_id: str
    plan: Plan
    content: bytes
    pages: list[SheetPage]
    row_count: int
    samples: list[dict[str, str]]
    max_charge: int
    expected_charge: int
    report: str


def draft_sheet(
    store: Store, catalog: Catalog, agent: AgentContext, request: SheetRequest, content: bytes
) -> Draft:
    upload = parsing.read_upload(request, content, _goal(catalog, agent, request))
    goal, sheet_id = upload.goal, new_id()
    _refuse_what_no_tool_can_do(catalog, agent, goal, upload)
    quote, report, pages, size = Quote(goal), "{}", [], 0
    for page in _pages(parsing.rows_of(upload, limit=request.limit)):
        with store.snapshot() as tx:
            reuses = size < MAX_REUSED_BYTES
            advance = Advance(
                tx, catalog, agent, goal, sheet_id=sheet_id, clean_inputs={}, reuses=reuses
            )
            for task in (task for row in page.rows for task in filled_tasks(row, goal)):
                advance.report.save("filled", usual_price(advance.options.get(task, ())))
            advance.through([page])
        quote.learn_from(page.rows)
        for need in advance.needs:
            quote.add(need, advance.options)
        report = advance.report.added_to(report)
        pages.append(sealed_page(store.vault, sheet_id, page))
        size += len(pages[-1].sealed_rows)
    quote.write_to(quoted := Report())

    row_count = min(upload.sheet.row_count, request.limit or upload.sheet.row_count)
    cap = quote.max_charge if request.max_spend is None else request.max_spend
    notes = (*upload.source.notes, *_notes(upload, row_count, quote.expected_charge > cap))
    return Draft(
        sheet_id=sheet_id,
        plan=Plan(goal, replace(upload.source, notes=notes)),
        content=content,
        pages=pages,
        row_count=row_count,
        samples=[row.cells for row in parsing.rows_of(upload, limit=min(row_count, SAMPLE_ROWS))],
        max_charge=min(quote.max_charge, cap),
        expected_charge=min(quote.expected_charge, cap),
        report=quoted.added_to(report),
    )


def _goal(catalog: Catalog, agent: AgentContext, request: SheetRequest) -> Goal:
    task = _one_task(catalog, request)
    if task:
        refuse_unless_allowed(catalog, agent, task, request.tool_id)
    if request.accept_catch_all and task not in EMAIL_TASKS and "email" not in (request.want or ()):
        raise invalid_input(["accept_catch_all: applies only where email addresses are wanted"])
    tools, best_tools = {}, {}
    for name in dict.fromkeys([*GRAPH, *filter(None, [task])]):
        named = request.tool_id if name == task else None
        offers = choose_tools(catalog, agent, name, named=named, max_tools=request.max_tools)
        if not offers or name not in TASK_TYPES:
            continue
        best, *others = offers
        if named:
            offers = [best, *cheapest_first(others)]
        elif name == task and request.max_tools is None:
            offers = [best, *[offer for offer in others if offer.price <= best.price][:1]]
        else:
            offers = cheapest_first(offers)
        if not named and request.max_tools is None:
            offers = with_pattern_tool(catalog, agent, offers)
        tools[name], best_tools[name] = tuple(offer.tool.id for offer in offers), best.tool.id
    return Goal(
        want=tuple(want for want in TARGETS if want in (request.want or ())),
        task=task,
        role=request.people.role if request.people else None,
        people=_most_people(request, task),
        replace_invalid=request.replace_invalid,
        accept_catch_all=request.accept_catch_all,
        retry_misses=request.retry_misses,
        tools=tools,
        best_tools=best_tools,
        only_tool=request.tool_id if (request.max_tools or 1) == 1 else None,
    )


def _one_task(catalog: Catalog, request: SheetRequest) -> str | None:
    if request.tool_id is None:
        return task_type_named(request.task_type).name if request.task_type else None
    name = catalog.get(request.tool_id).spec.task_type
    if request.task_type not in (None, name):
        raise invalid_input([f"task_type: {request.tool_id} does {name}; send only one of the two"])
    return name


def _refuse_what_no_tool_can_do(
    catalog: Catalog, agent: AgentContext, goal: Goal, upload: parsing.Upload
) -> None:
    """A field that has a column may be filled already, so no tool is required for it."""
    fields = [
        condition.subject.field for condition in goal.conditions if condition.operator != "empty"
    ]
    targets = [*filter(None, fields), *(TARGETS[want] for want in goal.want)]
    has = {*upload.columns.positions}
    if "email" in has:
        has.add("domain")
        targets = ["email_status" if one == "find_email" else one for one in targets]
    choices = [givers(target) for target in targets if target not in has]
    choices += [[task] for task in (goal.task, goal.role and "find_people") if task]
    for tasks in choices:
        if not any(task in goal.tools for task in tasks):
            refuse_unless_allowed(catalog, agent, tasks[0])
            message = (
                f"No {tasks[0]} tool is turned on here for this agent. The server's operator can"
                " turn one on with a vendor's key (`arettic admin vendor key`). With a test key,"
                " mocks answer. Nothing was charged."
            )
            raise Refusal(Code.not_purchasable, message)


def _notes(upload: parsing.Upload, row_count: int, is_capped: bool) -> Iterator[str]:
    goal, found = upload.goal, upload.columns.positions
    if row_count < upload.sheet.row_count:
        yield f"Only the first {row_count:,} of the {upload.sheet.row_count:,} rows are done."
    if is_capped:
        yield "max_spend is under the expected charge, so the last rows may be left as they are."
    if not goal.task and "company" in found and "find_domain" not in goal.tools:
        yield "No tool here finds a company's website, so a row without one may stay incomplete."


def _pages(rows: Iterator[Row]) -> Iterator[Page]:
    while some := list(islice(rows, PAGE_ROWS)):
        yield Page(some[0].index // PAGE_ROWS, some)


def _most_people(request: SheetRequest, task: str | None) -> int:
    """Where a column gives each row its own `n`, the quote allows for the largest."""
    if request.people:
        return request.people.n
    return MAX_PEOPLE if task == "find_people" and "n" in (request.columns or {}) else 1

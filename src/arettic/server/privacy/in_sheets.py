"""Erases a person from sheets: their rows, their look-ups, their file and their open batch."""

from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import select

from arettic.server.errors import Code, Refusal
from arettic.server.privacy.in_files import file_without, texts_in
from arettic.server.privacy.in_records import are_fields_of
from arettic.server.privacy.person import Person
from arettic.server.privacy.scope import Scope
from arettic.server.sheets import reasons, state, storage
from arettic.server.sheets.background import delete_part_of, expired_sheets
from arettic.server.sheets.goal import Plan
from arettic.server.sheets.parsing import open_sheet
from arettic.server.sheets.people import RowPeople, withheld
from arettic.server.sheets.row import Answer, Row
from arettic.server.sheets.tables import Sheet, sheets
from arettic.server.store import Store, Tx
from arettic.server.store.vault import Vault

LOOKUPS_AT_ONCE = 200
# A running sheet may rewrite a page between the look at it and the change.
MAX_TRIES = 20
FILE_REWRITTEN = "Someone was erased from this sheet, so its file now has only the leads' cells."
# A list may have these columns though the sheet reads none of them, as when it wants companies.
PERSON_FIELDS = frozenset({"full_name", "last_name", "email", "linkedin_url"})


@dataclass(slots=True)
class _Changes:
    sheet: Sheet
    plan: Plan
    pages: list[storage.Page] = field(default_factory=list)
    lookups: list[str] = field(default_factory=list)
    content: bytes | None = None
    # The indexes of the rows that changed, and of those that were the person's from the upload.
    touched: set[int] = field(default_factory=set)
    uploaded: set[int] = field(default_factory=set)


def erase_from_sheets(scope: Scope) -> bool:
    """True if a sheet that had the person was still running, and so may just have bought more."""
    store, was_running = scope.store, False
    with store.snapshot() as tx:
        stored = scope.covers(sheets.c.org_id), sheets.c.sealed_plan.is_not(None)
        listed = tx.execute(select(sheets.c.id, sheets.c.org_id).where(*stored)).all()
        expired = {sheet_id for sheet_id, _ in expired_sheets(tx)}
    for sheet_id, org_id in listed:
        if sheet_id in expired:
            _delete(store, sheet_id, org_id)
        elif sheet := _erase(store, sheet_id, scope.person_for(org_id)):
            scope.sheet_ids.add(sheet_id)
            was_running |= sheet.finished_at is None
    return was_running


def _delete(store: Store, sheet_id: str, org_id: str) -> None:
    """One that is due for deletion may be half gone, and cannot be rewritten."""
    has_more = True
    while has_more:
        with store.transaction() as tx:
            has_more = delete_part_of(tx, sheet_id, org_id=org_id)


def _erase(store: Store, sheet_id: str, person: Person) -> Sheet | None:
    for _ in range(MAX_TRIES):
        with store.snapshot() as tx:
            changes = _find(tx, sheet_id, person)
        if changes is None:
            return None
        with store.transaction() as tx:
            if _apply(tx, changes, person):
                return changes.sheet
    raise Refusal(Code.unavailable, "A running sheet kept changing. Send the erasure again.")


def _find(tx: Tx, sheet_id: str, person: Person) -> _Changes | None:
    (sheet,) = sheets.all(tx, sheets.select(sheets.c.id == sheet_id))
    plan = storage.read_plan(tx.vault, sheet)
    if plan is None:
        return None
    changes = _Changes(sheet, plan)
    for number in range(-(-sheet.row_count // storage.PAGE_ROWS)):
        for page in storage.read_pages(tx, sheet_id, [number]):
            if [row for row in page.rows if _erase_from_row(tx.vault, row, person, changes)]:
                changes.pages.append(page)
    hashes = storage.lookup_hashes(tx, sheet_id)
    for start in range(0, len(hashes), LOOKUPS_AT_ONCE):
        some = storage.read_lookups(tx, sheet_id, hashes[start : start + LOOKUPS_AT_ONCE])
        # Another row that needs one of these finds it again among the org's own results.
        changes.lookups += [
            key
            for key, lookup in some.items()
            if lookup.payer[0] in changes.touched or _may_mention(lookup.answer, person)
        ]
    content = storage.read_content(tx, sheet_id)
    changes.content = file_without(
        person,
        open_sheet(plan.source, content, plan.goal),
        texts_in(content, [plan.source.encoding]),
        their_rows=changes.uploaded,
        rows_with_people=0 if PERSON_FIELDS.isdisjoint(plan.source.columns) else sheet.row_count,
    )
    is_in_plan = person.is_addressed_in(tx.vault.unseal(sheet.sealed_plan, owner=sheet.id))
    return changes if changes.pages or changes.lookups or changes.content or is_in_plan else None


def _erase_from_row(vault: Vault, row: Row, person: Person, changes: _Changes) -> bool:
    goal, people = changes.plan.goal, RowPeople(vault, row)
    before = replace(row, answers=dict(row.answers))
    is_a_company = bool(goal.role) or goal.task == "find_people"
    is_theirs = bool(people.own & person.hashes) or are_fields_of(vault, person, dict(row.cells))
    if is_theirs and not is_a_company:
        changes.uploaded.add(row.index)
        row.cells, row.problems, row.columns = {}, {}, {}
        row.answers = {task: withheld(answer) for task, answer in row.answers.items()}
    else:
        people.leave_out(person.hashes)
        row.cells, row.columns = person.redacted(row.cells), person.redacted(row.columns)
        for task, answer in row.answers.items():
            is_text = task in ("web_search", "extract_url", "enrich_company")
            if is_text and person.is_mentioned_in(answer.result):
                row.answers[task] = withheld(answer)
                row.status, row.reason = "incomplete", reasons.ERASED
    if row.index in changes.uploaded or row.reason != before.reason:
        row.status, row.reason = "incomplete", reasons.ERASED
    if row != before:
        changes.touched.add(row.index)
    return row != before


def _may_mention(answer: Answer | None, person: Person) -> bool:
    """A look-up does not say which company it is about, so a name in a list of people is enough."""
    result = (answer and answer.result) or {}
    return person.is_mentioned_in(result) or person.is_named_in(result.get("people"))


def _apply(tx: Tx, changes: _Changes, person: Person) -> bool:
    """False if the sheet has changed since it was read."""
    with state.locked(tx, changes.sheet.org_id, changes.sheet.id) as sheet:
        if sheet.sealed_plan != changes.sheet.sealed_plan:
            return False
        if not storage.rewrite_pages(tx, sheet.id, changes.pages):
            return False
        storage.delete_lookups(tx, sheet.id, changes.lookups)
        plan = person.redacted(tx.vault.unseal(sheet.sealed_plan, owner=sheet.id))
        if changes.content:
            storage.replace_content(tx, sheet.id, changes.content)
            _note_the_new_file(plan["source"])
        sheet.sealed_plan = tx.vault.seal(plan, owner=sheet.id)
        if sheet.finished_at is None:
            state.start_over_without(
                tx, sheet, lambda input: are_fields_of(tx.vault, person, input)
            )
    return True


def _note_the_new_file(source: dict[str, Any]) -> None:
    if source["file_name"] and not source.get("is_rewritten"):
        source["notes"].append(FILE_REWRITTEN)
    source["is_rewritten"], source["encoding"] = True, "utf-8"

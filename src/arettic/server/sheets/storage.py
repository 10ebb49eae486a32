"""A sheet's file, rows and look-ups, all encrypted. No other module reads or writes them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import bindparam, func, select

from arettic.server.accounts.opt_outs import anyone_opted_out, opted_out
from arettic.server.errors import Code, Refusal
from arettic.server.sheets.file_parts import joined_parts, sealed_parts
from arettic.server.sheets.goal import Plan
from arettic.server.sheets.models import SheetProgress
from arettic.server.sheets.people import RowPeople
from arettic.server.sheets.row import Answer, Row, RowStatus
from arettic.server.sheets.tables import (
    Sheet,
    SheetFilePart,
    SheetLookup,
    SheetPage,
    sheet_file_parts,
    sheet_lookups,
    sheet_pages,
)
from arettic.server.store import Tx
from arettic.server.store.prepared import Prepared, among
from arettic.server.store.vault import Vault

# The input rows in a page. Stored sheets rely on it, so it cannot change without a migration.
PAGE_ROWS = 100
PARTS_DELETED_A_COMMIT = 200
# An input row that became several has the first of these that any of them has.
STATUS_ORDER: tuple[RowStatus, ...] = ("pending", "incomplete", "complete", "filtered")


@dataclass(slots=True)
class Lookup:
    """What this sheet's purchases have said of one input."""

    # The `place` of the row that is charged for it.
    payer: tuple[int, int]
    # By tool, why it failed.
    missed: dict[str, str] = field(default_factory=dict)
    charged: int = 0
    interruptions: int = 0
    # Whether the daily limits on items and people have counted it, which they do once.
    is_counted: bool = False
    # The last purchase that it was in.
    receipt_id: str | None = None
    # None while another tool may yet be asked.
    answer: Answer | None = None


@dataclass(slots=True)
class Page:
    number: int
    rows: list[Row]
    version: int = 0


_ROWS, _LOOKUP, _PLAN = TypeAdapter(list[Row]), TypeAdapter(Lookup), TypeAdapter(Plan)
_LOOKUPS = Prepared(
    sheet_lookups.select(
        sheet_lookups.c.sheet_id == bindparam("sheet_id"),
        among(sheet_lookups.c.input_hash, "hashes"),
    )
)


def read_plan(vault: Vault, sheet: Sheet) -> Plan | None:
    """None once the sheet's data has been deleted, or its key was given up in a reset."""
    plan = vault.unseal(sheet.sealed_plan, owner=sheet.id)
    return _PLAN.validate_python(plan) if plan else None


def sealed_page(vault: Vault, sheet_id: str, page: Page) -> SheetPage:
    statuses = defaultdict[int, set[RowStatus]](set)
    for row in page.rows:
        statuses[row.index].add(row.status)
    counts = Counter(min(some, key=STATUS_ORDER.index) for some in statuses.values())
    return SheetPage(
        sheet_id=sheet_id,
        number=page.number,
        version=page.version,
        pending=counts["pending"],
        complete=counts["complete"],
        incomplete=counts["incomplete"],
        filtered=counts["filtered"],
        sealed_rows=vault.seal(page.rows, owner=f"{sheet_id} page {page.number}"),
    )


def add_contents(tx: Tx, sheet_id: str, content: bytes, pages: Sequence[SheetPage]) -> None:
    sheet_pages.insert(tx, pages)
    for number, sealed in sealed_parts(tx.vault, sheet_id, content):
        sheet_file_parts.insert(tx, [SheetFilePart(sheet_id, number, sealed)])


def read_content(tx: Tx, sheet_id: str) -> bytes:
    parts = sheet_file_parts.c
    query = select(parts.sealed_content).where(parts.sheet_id == sheet_id).order_by(parts.number)
    return joined_parts(tx.vault, sheet_id, tx.execute(query).scalars())


def pending_pages(tx: Tx, sheet_id: str, *, after: int, count: int) -> list[int]:
    query = select(sheet_pages.c.number).where(
        sheet_pages.c.sheet_id == sheet_id, sheet_pages.c.number > after, sheet_pages.c.pending > 0
    )
    return list(tx.execute(query.order_by(sheet_pages.c.number).limit(count)).scalars())


def read_pages(tx: Tx, sheet_id: str, numbers: Collection[int]) -> list[Page]:
    query = sheet_pages.select(
        sheet_pages.c.sheet_id == sheet_id, sheet_pages.c.number.in_(numbers)
    )
    return [
        Page(
            one.number,
            _ROWS.validate_python(_opened(tx, one.sealed_rows, f"{sheet_id} page {one.number}")),
            one.version,
        )
        for one in sheet_pages.all(tx, query.order_by(sheet_pages.c.number))
    ]


def rewrite_pages(tx: Tx, sheet_id: str, pages: Sequence[Page]) -> bool:
    """Under the org's wallet lock. If any page has changed since it was read, none is written."""
    read = {page.number: page.version for page in pages}
    query = select(sheet_pages.c.number, sheet_pages.c.version).where(
        sheet_pages.c.sheet_id == sheet_id, sheet_pages.c.number.in_(read)
    )
    if pages and {row.number: row.version for row in tx.execute(query)} != read:
        return False
    newer = (Page(page.number, page.rows, page.version + 1) for page in pages)
    sheet_pages.update(tx, [sealed_page(tx.vault, sheet_id, page) for page in newer])
    return True


def delivered_rows(tx: Tx, sheet: Sheet, *, start: int = 0) -> Iterator[Row]:
    """The rows from an index on, as they may be shown: without those who have opted out since."""
    # Working out who is in a row is slow, so it is skipped while the opt-out list is empty.
    may_withhold = not sheet.is_test and anyone_opted_out(tx)
    for number in range(start // PAGE_ROWS, -(-sheet.row_count // PAGE_ROWS)):
        for page in read_pages(tx, sheet.id, [number]):
            if may_withhold:
                _withhold_opted_out(tx, page.rows)
            yield from (row for row in page.rows if row.index >= start)


def progress(tx: Tx, sheet: Sheet) -> SheetProgress:
    sums = (func.sum(sheet_pages.c[name]) for name in ("complete", "incomplete", "filtered"))
    found = tx.execute(select(*sums).where(sheet_pages.c.sheet_id == sheet.id)).one()
    complete, incomplete, filtered = (int(count or 0) for count in found)
    return {
        "settled": complete + incomplete + filtered,
        "total": sheet.row_count,
        "complete": complete,
        "incomplete": incomplete,
        "filtered": filtered,
    }


def read_lookups(tx: Tx, sheet_id: str, hashes: Collection[str]) -> dict[str, Lookup]:
    return {
        one.input_hash: _LOOKUP.validate_python(
            _opened(tx, one.sealed_lookup, f"{sheet_id} {one.input_hash}")
        )
        for one in sheet_lookups.load(tx, _LOOKUPS, sheet_id=sheet_id, hashes=hashes)
    }


def write_lookups(tx: Tx, sheet_id: str, lookups: Mapping[str, Lookup]) -> None:
    delete_lookups(tx, sheet_id, lookups)
    sheet_lookups.insert(
        tx,
        [
            SheetLookup(sheet_id, key, tx.vault.seal(lookup, owner=f"{sheet_id} {key}"))
            for key, lookup in lookups.items()
        ],
    )


def lookup_hashes(tx: Tx, sheet_id: str) -> list[str]:
    query = select(sheet_lookups.c.input_hash).where(sheet_lookups.c.sheet_id == sheet_id)
    return list(tx.execute(query).scalars())


def delete_lookups(tx: Tx, sheet_id: str, hashes: Collection[str]) -> None:
    tx.execute(
        sheet_lookups.table.delete().where(
            sheet_lookups.c.sheet_id == sheet_id, sheet_lookups.c.input_hash.in_(hashes)
        )
    )


def replace_content(tx: Tx, sheet_id: str, content: bytes) -> None:
    tx.execute(sheet_file_parts.table.delete().where(sheet_file_parts.c.sheet_id == sheet_id))
    add_contents(tx, sheet_id, content, ())


def delete_some_contents(tx: Tx, sheet_id: str) -> bool:
    """False once there was nothing left to delete."""
    for records, key, at_once in (
        (sheet_lookups, "input_hash", PARTS_DELETED_A_COMMIT * 10),
        (sheet_pages, "number", PARTS_DELETED_A_COMMIT),
        (sheet_file_parts, "number", PARTS_DELETED_A_COMMIT),
    ):
        of_sheet = records.c.sheet_id == sheet_id
        some = select(records.c[key]).where(of_sheet).limit(at_once)
        if tx.execute(records.table.delete().where(of_sheet, records.c[key].in_(some))).rowcount:
            return True
    return False


def _withhold_opted_out(tx: Tx, rows: Sequence[Row]) -> None:
    people = [RowPeople(tx.vault, row) for row in rows]
    if listed := opted_out(tx, (one for of_row in people for one in of_row.hashes)):
        for of_row in people:
            of_row.leave_out(listed)


def _opened(tx: Tx, sealed: bytes, owner: str) -> Any:
    value = tx.vault.unseal(sealed, owner=owner)
    if value is None:
        raise Refusal(Code.not_found, "This sheet's data was given up with the server's secret.")
    return value

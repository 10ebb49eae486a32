"""Follows the server's sheets. Its runner chooses what to buy, and the model says if it may."""

from arettic.server.sheets.views import RowPaging, get_rows, get_sheet
from tests.model.ledger import DAY
from tests.support.api_clients import credits

LONGEST_STANDSTILL = 90 * DAY
NOT_STARTED = ("cancelled", "expired", "tool_paused")
CUT_SHORT = (*NOT_STARTED, "interrupted")


def check_purchase(ledger, sheet, job):
    """For a job that has just been accepted, and is not yet among the sheet's."""
    order = job.order
    assert not sheet.is_finished, "a sheet that had ended bought more"
    assert not sheet.open_jobs, "a sheet has two jobs at once"
    assert order.tool_id in sheet.tool_ids, "a sheet used a tool that it was not quoted for"
    assert len(set(order.lookups)) == len(order.lookups), "a sheet bought a repeated row twice"
    for lookup in order.lookups:
        assert lookup not in sheet.erased, "a sheet bought someone who had been erased from it"
        tries = sheet.tries(lookup)
        assert not _has_result(ledger, tries), "a sheet bought a row that it had already"
        missed = {
            one.offer.tool_id
            for one in tries
            if one.status == "failed" and one.reason not in CUT_SHORT
        }
        assert order.tool_id not in missed, "a sheet went back to a tool that had missed"
        # A row counts toward the daily limits once, and gives that back only if no call was made.
        is_counted = any(one.waits or one.reason not in NOT_STARTED for one in tries)
        assert order.is_fallback == is_counted, "a sheet's item was counted wrongly"


def follow_cancels(ledger, rows):
    """`rows` are all the sheets in the database. A runner cancels its own for some causes."""
    for sheet in ledger.sheets:
        if rows[sheet.id].cancelled_at is not None and not sheet.is_cancelled:
            assert (
                sheet.order.agent.is_stopped(ledger.now)
                or any(job.is_cancelled for job in sheet.jobs)
                or ledger.now >= sheet.made_at + LONGEST_STANDSTILL
            ), "a sheet was cancelled for no cause"
            sheet.cancel()
        assert sheet.is_cancelled == (rows[sheet.id].cancelled_at is not None), "a cancel was lost"


def follow_ends(tx, ledger, rows):
    for sheet in ledger.sheets:
        assert rows[sheet.id].max_charge == sheet.max_charge, "a sheet has the wrong cap"
        assert sheet.left >= 0, "a sheet passed its cap"
        if rows[sheet.id].finished_at is not None and not sheet.is_finished:
            sheet.is_finished = True
            _check_end(tx, ledger, sheet)


def check_cause_to_wait(ledger, sheet):
    """For a sheet whose runner has just had its turn, and has left it open."""
    agent = sheet.order.agent
    has_all_tools = all(ledger.can_use(agent, tool_id) for tool_id in sheet.tool_ids)
    assert sheet.open_jobs or sheet.was_refused or not has_all_tools, "a sheet waits for no cause"


def _has_result(ledger, tries):
    return any(one.status == "passed" and ledger.may_show(one) for one in tries)


def _check_end(tx, ledger, sheet):
    org = sheet.order.agent.org
    which = {"org_id": org.id, "agent_id": None, "sheet_id": sheet.id}
    shown, rows = get_sheet(tx, **which), get_rows(tx, **which, paging=RowPaging())["rows"]
    assert not sheet.open_jobs, "a sheet ended with credits held"
    assert shown["status"] == ("cancelled" if sheet.is_cancelled else "done")
    assert credits(shown["charged"]) == sheet.charged, "a sheet's charge is not its jobs'"
    for lookup, row in zip(sheet.order.lookups, rows, strict=True):
        if lookup not in sheet.erased:
            _check_row(ledger, sheet, lookup, row)

    of_rows = sum(credits(row["charged"]) for row in rows)
    # A pending row of someone who has since opted out is shown as incomplete.
    if shown["progress"]["settled"] < len(rows):
        dearest = max(ledger.offer(org, tool_id).price for tool_id in sheet.tool_ids)
        assert sheet.is_cancelled or sheet.left < dearest, "a sheet stopped short of its cap"
        ledger.happened["sheets stopped by their cap"] += not sheet.is_cancelled
        assert of_rows <= sheet.charged, "a sheet's rows were charged twice"
    elif not sheet.erased:
        assert of_rows == sheet.charged, "a sheet's charge is not its rows'"


def _check_row(ledger, sheet, lookup, row):
    tries = sheet.tries(lookup)
    if _has_result(ledger, tries):
        assert row["status"] == "complete", "a row that was paid for was lost"
    if row["status"] == "complete":
        assert any(
            attempt.status == "passed" and attempt.lookup.subject == lookup.subject
            for purchase in ledger.purchases
            for attempt in purchase.attempts.values()
            if purchase.org is sheet.order.agent.org
        ), "a row has a result that the org never bought"
    elif row["status"] == "incomplete" and lookup.subject not in ledger.opted_out:
        assert tries, "a row was given up untried"
        assert not row["sources"], "a withheld result has leaked into a row"

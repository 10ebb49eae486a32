"""The answers to `POST /v1/sheets`."""

from typing import cast

from arettic.server.approvals.request import what_happens_next
from arettic.server.approvals.tables import Approval, Reason
from arettic.server.clock import timestamp
from arettic.server.money import money
from arettic.server.sheets.goal import Plan
from arettic.server.sheets.models import SheetAccepted, SheetAnswer, SheetQuote, SheetTerms
from arettic.server.sheets.report import Report
from arettic.server.sheets.tables import Sheet


def quote(sheet: Sheet, plan: Plan | None, reason: Reason | None) -> SheetQuote:
    answer = {"status": "quote", **_terms(sheet, plan), "approval_required": reason is not None}
    return cast("SheetQuote", {**answer, "approval_reason": reason} if reason else answer)


def accepted(sheet: Sheet, plan: Plan | None) -> SheetAccepted:
    head = {"status": sheet.status, "sheet_id": sheet.id, "poll": f"/v1/sheets/{sheet.id}"}
    return cast("SheetAccepted", {**head, **_terms(sheet, plan)})


def approval_required(sheet: Sheet, plan: Plan, approval: Approval) -> SheetAnswer:
    return {
        "status": "approval_required",
        "approval_id": approval.id,
        "reason": approval.reason,
        "amount": money(approval.amount),
        "expires_at": timestamp(approval.expires_at),
        "message": what_happens_next(approval),
        **_terms(sheet, plan),
    }


def _terms(sheet: Sheet, plan: Plan | None) -> SheetTerms:
    terms: SheetTerms = {
        "row_count": sheet.row_count,
        "max_charge": money(sheet.max_charge),
        "expected_charge": money(sheet.expected_charge),
        "steps": Report(sheet.report).quoted_steps(plan.goal.tools) if plan else [],
        "columns": plan.source.columns if plan else {},
        "notes": list(plan.source.notes) if plan else [],
    }
    if sheet.is_test:
        terms["test_mode"] = True
    return terms

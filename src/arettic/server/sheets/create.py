"""Quotes a sheet, has it approved if it must be, and queues it."""

from dataclasses import replace
from hashlib import sha256

from arettic.server.accounts.principals import AgentContext, load_agent_contexts
from arettic.server.approvals.request import SHEET, ApprovalRequest
from arettic.server.approvals.tables import Allowance, Approval, Reason, allowances
from arettic.server.approvals.use import presented_approval, use_up
from arettic.server.errors import Code, Refusal
from arettic.server.purchases.hold.asking import ask_owners
from arettic.server.purchases.hold.limits import refuse_if_frozen
from arettic.server.purchases.hold.policy import refuse_unless_selling, why_approval_is_needed
from arettic.server.purchases.unit_of_work import UnitOfWork, unit_of_work
from arettic.server.services import Services
from arettic.server.sheets import responses, storage
from arettic.server.sheets.draft import Draft, draft_sheet
from arettic.server.sheets.file_work import in_turn
from arettic.server.sheets.models import SheetAnswer
from arettic.server.sheets.parsing import content_of
from arettic.server.sheets.request import SheetRequest
from arettic.server.sheets.runner import queue_sheet
from arettic.server.sheets.tables import Sheet, sheets
from arettic.server.store import Tx
from arettic.server.store.vault import Vault

# Two requests that differ only in these are the same sheet, to idempotency and to approvals.
NO_PART_OF_IDENTITY = {"label", "dry_run", "idempotency_key", "approval_id"}


async def create_sheet(
    services: Services, agent: AgentContext, request: SheetRequest
) -> SheetAnswer:
    store = services.store

    def prepare() -> tuple[Draft, str] | SheetAnswer:
        content = content_of(request)
        identity = _identity(store.vault, request, content)
        with store.snapshot() as tx:
            if repeat := _repeat(tx, agent, request, identity):
                return repeat
            # An owner's change to a limit applies at once, so the cached agent will not do.
            current = load_agent_contexts(tx, [agent.id])[agent.id]
        return draft_sheet(store, services.catalog, current, request, content), identity

    prepared = await in_turn(services, agent.org_id, prepare)
    if not isinstance(prepared, tuple):
        return prepared
    answer = await store.write(_decide, services, agent, request, *prepared)
    if answer["status"] == "queued":
        await queue_sheet(services, answer["sheet_id"], org_id=agent.org_id)
    return answer


def _identity(vault: Vault, request: SheetRequest, content: bytes) -> str:
    left_out = dict.fromkeys([*NO_PART_OF_IDENTITY, "rows"], True)
    fields = request.model_dump(
        exclude={**left_out, "file": {"content_base64"}}, exclude_defaults=True
    )
    return vault.keyed_hash("sheet", [fields, sha256(content).hexdigest()])


def _repeat(
    tx: Tx, agent: AgentContext, request: SheetRequest, identity: str
) -> SheetAnswer | None:
    if request.idempotency_key is None:
        return None
    key = sheets.c.idempotency_key
    earlier = sheets.first(
        tx, key.is_not(None), key == request.idempotency_key, sheets.c.agent_id == agent.id
    )
    if earlier is None:
        return None
    # After a secret reset the two cannot be compared, and a true repeat must not buy again.
    if earlier.request_hash != identity and earlier.request_hash.startswith(tx.vault.hash_prefix):
        raise Refusal(
            Code.idempotency_conflict,
            "This idempotency_key belongs to a sheet with other rows or options. "
            "A new sheet needs a new key.",
        )
    plan = storage.read_plan(tx.vault, earlier)
    if request.dry_run:
        free = replace(earlier, max_charge=0, expected_charge=0, report="{}")
        return {**responses.quote(free, plan, None), "replayed": True}
    return {**responses.accepted(earlier, plan), "replayed": True}


def _decide(
    tx: Tx,
    services: Services,
    agent: AgentContext,
    request: SheetRequest,
    draft: Draft,
    identity: str,
) -> SheetAnswer:
    with unit_of_work(tx, [agent.org_id]) as unit:
        if repeat := _repeat(tx, agent, request, identity):
            return repeat
        agent = load_agent_contexts(tx, [agent.id])[agent.id]
        refuse_unless_selling(services.catalog, agent, now=tx.now)
        sheet = _sheet(tx, agent, request, draft, identity)
        permission = None if sheet.is_test else _permission(unit, agent, request, sheet, draft)
        if isinstance(permission, str):
            return responses.quote(sheet, draft.plan, permission)
        if permission:
            # Prices may have risen since it was asked for. The owner's figure stands.
            sheet.max_charge = min(sheet.max_charge, permission.amount)
            sheet.expected_charge = min(sheet.expected_charge, permission.amount)
        if permission and (permission.state == "pending" or request.approval_id is None):
            if request.dry_run:
                return responses.quote(sheet, draft.plan, permission.reason)
            return responses.approval_required(sheet, draft.plan, permission)
        if request.dry_run:
            return responses.quote(sheet, draft.plan, None)
        if permission:
            use_up(tx, permission)
        may_pass_budget = permission is not None and permission.reason == "over_budget"
        allowances.insert(tx, [Allowance(sheet.id, sheet.max_charge, may_pass_budget)])
        sheets.insert(tx, [sheet])
        storage.add_contents(tx, sheet.id, draft.content, draft.pages)
        return responses.accepted(sheet, draft.plan)


def _permission(
    unit: UnitOfWork, agent: AgentContext, request: SheetRequest, sheet: Sheet, draft: Draft
) -> Approval | Reason | None:
    """None if the sheet needs no approval. A dry run gets only the reason that it would."""
    tx, is_for_request = unit.tx, sheet.request_hash.__eq__
    refuse_if_frozen(unit.ledger.wallets[agent.org_id])
    if request.approval_id:
        return presented_approval(
            tx, approval_id=request.approval_id, agent=agent, is_for_request=is_for_request
        )
    reason = why_approval_is_needed(unit.counters, agent, sheet.max_charge, at=tx.now)
    if reason is None:
        return None
    asked = ApprovalRequest(
        agent=agent,
        request_hash=sheet.request_hash,
        tool_id=SHEET,
        inputs=draft.samples,
        item_count=sheet.row_count,
        amount=sheet.max_charge,
        amount_is_ceiling=True,
        reason=reason,
    )
    return ask_owners(unit, asked, is_for_request=is_for_request, dry_run=request.dry_run)


def _sheet(
    tx: Tx, agent: AgentContext, request: SheetRequest, draft: Draft, identity: str
) -> Sheet:
    return Sheet(
        id=draft.sheet_id,
        org_id=agent.org_id,
        agent_id=agent.id,
        idempotency_key=request.idempotency_key,
        request_hash=identity,
        is_test=agent.mode == "test",
        label=request.label,
        approval_id=request.approval_id,
        row_count=draft.row_count,
        max_charge=draft.max_charge,
        expected_charge=draft.expected_charge,
        created_at=tx.now,
        status="queued",
        sealed_plan=tx.vault.seal(draft.plan, owner=draft.sheet_id),
        report=draft.report,
        progressed_at=tx.now,
        wake_at=tx.now,
    )

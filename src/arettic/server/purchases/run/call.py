"""Calls a tool and checks its answer. No transaction is open, and no money moves here."""

from dataclasses import replace
from functools import partial

import structlog

from arettic.rules import TASK_TYPES
from arettic.rules.base import Json
from arettic.server.accounts.opt_outs import opted_out
from arettic.server.accounts.person_hashes import person_hash
from arettic.server.catalog.tool import Tool
from arettic.server.providers import Fault, Reply
from arettic.server.providers.context import SERVERS_OWN, CallContext
from arettic.server.purchases.identity import input_hash
from arettic.server.purchases.order import AttemptOutcome, Setback, Verification, unchecked_fail
from arettic.server.purchases.patterns.stored import guess_address
from arettic.server.purchases.run.retry import retry_in_outage
from arettic.server.purchases.run.setbacks import failure_of
from arettic.server.purchases.wholes.parts import cut_in_turn
from arettic.server.services import Services
from arettic.server.store.outage import Unavailable

# These are a verifier's own trouble, so the next one is asked. An error may be the address's doing.
PASSED_OVER = (Fault.account, Fault.throttle, Fault.off)

log = structlog.get_logger()


async def call_and_check(
    services: Services,
    tool_id: str,
    input: Json,
    verified: dict[str, Verification] | None = None,
    *,
    version: str | None = None,
    context: CallContext = SERVERS_OWN,
    found: Json | None = None,
) -> AttemptOutcome:
    """Judges by the rule `version` that was stored with the purchase, or else by the newest.

    `verified` has the verifier's verdicts on this item so far, so that none is bought twice.
    `found` is the tool's answer from an earlier call, which then only has to be verified.
    """
    spec = services.providers.specs[tool_id]
    task = TASK_TYPES[spec.task_type]
    if task.needs_verifier and not spec.is_mock and not _verifiers(services, tool_id, context):
        # The vendor would bill for an address that nothing can check.
        return unchecked_fail("tool_paused", setback=Setback(tool_id, "verifier", found=found))
    reply = (
        await _ask(services, tool_id, input, context) if found is None else Reply(found, tries=0)
    )
    latency_ms = None if reply.blameless else reply.latency_ms
    if reply.failure:
        return failure_of(tool_id, reply, own_key=context.own_key, latency_ms=latency_ms)
    person = verification = None
    try:
        vendor_result = reply.vendor_result
        rule = task.rule_at(version or task.version)
        address = task.address_to_verify(vendor_result)
        if address and vendor_result and not spec.is_mock:
            person = person_hash(services.store.vault, address)
            has_opted_out = partial(services.store.read, opted_out, [person])
            if await retry_in_outage(services.settings, has_opted_out):
                return unchecked_fail("opted_out")
            # The verifier costs the operator money, so it sees only an address that could pass.
            if rule.check(input, task.with_verification(vendor_result, "valid")).status == "failed":
                verdict = rule.check(input, task.with_verification(vendor_result, "unknown"))
                return AttemptOutcome(verdict, latency_ms, person, checked=True)
            known = {} if verified is None else verified
            is_new = address not in known
            if failure := await _verify(services, tool_id, address, known, context):
                if failure.setback is None:
                    return failure
                setback = replace(failure.setback, was_called=True, found=vendor_result)
                return replace(failure, setback=setback, person_hash=person)
            # An earlier attempt's check has been counted with that attempt.
            verification = known[address] if is_new else None
            vendor_result = task.with_verification(vendor_result, known[address].status)
        check = partial(rule.check, input, vendor_result)
        verdict = (
            await cut_in_turn(services, context.org_id, check) if task.reads_on(input) else check()
        )
    except Unavailable:
        raise  # The item is left to recovery, as one that could not be settled is.
    except Exception:
        # No one pays for our own bug.
        log.exception("the check failed", tool_id=tool_id)
        return unchecked_fail("check_error")
    if verdict.status != "failed":
        services.vendors.count_pass(tool_id, context)
    return AttemptOutcome(
        verdict, latency_ms, person, checked=True, verification=verification, billed=reply.billed
    )


async def _ask(services: Services, tool_id: str, input: Json, context: CallContext) -> Reply:
    if not services.providers.specs[tool_id].guesses_address:
        return await services.vendors.call(tool_id, input, context)
    guess = partial(services.store.read, guess_address, context.org_id, input)
    return Reply(await retry_in_outage(services.settings, guess), tries=0)


def _verifiers(services: Services, finder_id: str, context: CallContext) -> list[Tool]:
    catalog, org_id = services.catalog, context.org_id
    finder = catalog.tool_as_held(
        org_id, finder_id, own_key=context.own_key, own_verifier=context.own_verifier
    )
    return catalog.verifiers_for(org_id, finder)


async def _verify(
    services: Services,
    finder_id: str,
    address: str,
    known: dict[str, Verification],
    context: CallContext,
) -> AttemptOutcome | None:
    """Adds the address's verdict to `known`, or gives the item's failure.

    That has no latency, since the verifier's outage must stay out of the finder's record.
    """
    if address in known:
        return None
    verifiers = _verifiers(services, finder_id, context)
    if not verifiers:
        return unchecked_fail("provider_error", setback=Setback(finder_id, "verifier"))
    task, input = TASK_TYPES[verifiers[0].spec.task_type], {"email": address}
    context = replace(context, own_key=context.own_verifier, note_queued=None)
    for verifier in verifiers:
        reply = await services.vendors.call(verifier.id, input, context)
        if reply.fault not in PASSED_OVER:
            break
    if reply.failure:
        failure = failure_of(verifier.id, reply, own_key=context.own_key)
        if reply.failure == "timeout":
            return unchecked_fail("provider_error", setback=failure.setback)
        return failure
    verdict = task.check(input, reply.vendor_result)
    if verdict.status != "failed":
        services.vendors.count_pass(verifier.id, context)
    status = (verdict.result or {}).get("status") or "unknown"
    known[address] = Verification(
        verifier.id, input_hash(services.store.vault, task, input), status
    )
    return None

"""Follows the server's attempts as they start and end.

Which attempt moves next is the server's choice, and a crash's. The model decides whether it was
allowed to, what it costs, and what must follow.
"""

from tests.model.ledger import DAY, HOUR, MINUTE, Attempt
from tests.model.lookups import Verdict

LEASE = 45 * MINUTE
JOB_LIFETIME = 2 * HOUR
LONGEST_WAIT = DAY
RELEASES = ("interrupted", "cancelled", "expired")
OUT_OF_REACH = ("tool_paused", "provider_error", "timeout")


def has_expired(ledger, job):
    if job.first_waited_at is None:
        return ledger.now >= job.made_at + JOB_LIFETIME
    return ledger.now >= job.first_waited_at + LONGEST_WAIT


def has_lapsed(ledger, purchase):
    return ledger.now >= purchase.worked_at + LEASE


def follow(ledger, rows):
    """`rows` are the attempts that have changed in the database."""
    purchases = {purchase.id: purchase for purchase in ledger.purchases}
    ledger.were_frozen = {purchase.org for purchase in ledger.purchases if purchase.org.is_frozen}
    for row in sorted(rows, key=_order_of_events):
        purchase = purchases[row.purchase_id]
        attempt = purchase.attempts.get((row.item_index, row.number))
        assert attempt, "an item fell back when it should not have"
        attempt.id = row.id
        if row.reused_attempt_id and attempt.source is None:
            originals = {one.id: one for one in _reusable(ledger, purchase, attempt)}
            assert purchase.order.reuse, "a result was reused unasked"
            assert row.reused_attempt_id in originals, "a result was reused that may not be"
            attempt.source = originals[row.reused_attempt_id]
        if row.state != attempt.state:
            _advance(ledger, purchase, attempt, row)
        assert (row.tool_id, row.price, row.state, row.status, row.reason, row.charged) == (
            attempt.offer.tool_id,
            attempt.offer.price,
            attempt.state,
            attempt.status,
            attempt.reason,
            attempt.charged,
        ), "an attempt did not end as it should have"
        assert bool(row.own_key) == attempt.offer.is_own_key, "an attempt has the wrong key"
        # A found address waits with its item for the verifier to come back.
        may_be_kept = attempt.source or (attempt.waits and attempt.state != "ended")
        assert may_be_kept or not row.is_kept, "a withheld result was kept"
    for purchase in ledger.purchases:
        is_stored = all(attempt.id for attempt in purchase.attempts.values())
        assert is_stored, "an item did not fall back when it should have"


def follow_waits(ledger, rows):
    """`rows` are all the purchases. A job whose account has stopped may begin to wait uncalled."""
    for job in ledger.purchases:
        began_at = rows[job.id].first_waited_at
        if job.first_waited_at is None and began_at is not None:
            offers = [attempt.offer for attempt in job.attempts.values()]
            has_cause = any(ledger.has_stopped_account(job.org, offer) for offer in offers)
            assert has_cause, "a job was given longer for no cause"
            assert not has_expired(ledger, job), "a job that had expired was given longer"
            job.first_waited_at = ledger.now
            ledger.happened["jobs that waited for an account"] += 1
        assert job.first_waited_at == began_at, "a job's wait is counted from the wrong time"


def check_swept(ledger, purchase):
    """For a purchase that a sweep has just been over, with no fault."""
    states = {attempt.state for attempt in purchase.attempts.values()}
    if has_lapsed(ledger, purchase):
        assert "started" not in states, "a lapsed lease was not recovered"
    offer = purchase.tries(0)[0].offer
    is_idle = states - {"ended"} == {"waiting"} and not purchase.is_shaken
    is_the_vendors_doing = offer.tool_id not in ledger.paused
    if is_idle and is_the_vendors_doing and ledger.has_stopped_account(purchase.org, offer):
        assert purchase.first_waited_at, "a job that waits for its vendor was not given longer"


def _reusable(ledger, purchase, attempt):
    """A tool that was named decides at the hold, and after it the attempt's own tool does."""
    named = purchase.order.tool_id
    is_at_the_hold = attempt.state == "ended"
    tool_id = attempt.offer.tool_id if named and not is_at_the_hold else named
    return ledger.reusable(purchase.org, attempt.lookup, tool_id)


def _order_of_events(row):
    """A step lets one vendor answer. What that sets off, at other attempts, comes after it."""
    is_answered = (
        row.state == "ended"
        and row.reason not in (*RELEASES, "tool_paused")
        and not row.reused_attempt_id
    )
    return not is_answered, row.number


def _advance(ledger, purchase, attempt, row):
    assert attempt.state != "ended", "a hold that had ended was opened again"
    if row.state == "waiting":
        _send_back(ledger, purchase, attempt, row)
        return
    if row.reason == "opted_out" and ledger.erasing == (purchase.org, attempt.lookup.subject):
        ledger.end(purchase, attempt, "failed", "opted_out")
        ledger.happened["open items erased"] += 1
        return
    if attempt.state == "started" and row.reason in ("cancelled", "expired"):
        _send_back(ledger, purchase, attempt, row)  # Its job was ending, so it waited no further.
    if row.reason in RELEASES and (attempt.state, row.reason) != ("waiting", "interrupted"):
        grounds = _grounds(ledger, purchase, attempt) | set(_further_grounds(ledger, purchase))
        assert row.reason in grounds, f"{row.reason} for no cause"
        if attempt.state == "waiting":
            ledger.give_quota_back(purchase, attempt)
        ledger.end(purchase, attempt, "failed", row.reason)
        return
    if attempt.state == "waiting":
        assert not _grounds(ledger, purchase, attempt), "a job that had to end went on"
        assert attempt.not_before <= ledger.now, "an item was tried again too soon"
        attempt.state, purchase.worked_at = "started", ledger.now
        for earlier in purchase.tries(row.item_index):
            earlier.counts_as_tried = earlier.reason not in OUT_OF_REACH
    if row.reason == "interrupted":
        _advance(ledger, purchase, attempt, row)  # It started and was lost in the same step.
    elif row.state == "ended":
        assert not has_lapsed(ledger, purchase), "an item was settled under a lapsed lease"
        purchase.worked_at = ledger.now
        if row.reason == "tool_paused":
            _pass_over(ledger, purchase, attempt, row.item_index)
        else:
            _settle(ledger, purchase, attempt, row)


def _send_back(ledger, purchase, attempt, row):
    assert purchase.order.is_job, "only a job's items wait"
    assert not has_lapsed(ledger, purchase), "an item was sent back under a lapsed lease"
    if (row.waits or 0) > attempt.waits:
        has_erred = attempt.lookup.verdict(attempt.offer.tool_id).reason == "provider_error"
        assert ledger.trouble or has_erred, "an item waits for a vendor that answered"
        if purchase.first_waited_at is None and not has_expired(ledger, purchase):
            purchase.first_waited_at = ledger.now
    else:
        assert ledger.is_paused(purchase.org, attempt.offer), "an item waits for no cause"
    assert row.not_before > ledger.now, "an item waits with no back-off"
    attempt.state, attempt.waits, attempt.not_before = "waiting", row.waits or 0, row.not_before
    purchase.worked_at = ledger.now


def _pass_over(ledger, purchase, attempt, index):
    order = purchase.order
    assert ledger.is_paused(purchase.org, attempt.offer), "a tool that was running was passed over"
    assert order.is_job, "only a job's items start after their hold"
    assert order.max_tools > 1, "a job without fallback did not wait for its tool"
    ledger.give_quota_back(purchase, attempt, item_ends=False)
    ledger.end(purchase, attempt, "failed", "tool_paused")
    attempt.counts_as_tried = False
    _fall_back(ledger, purchase, index)
    assert purchase.tries(index)[-1] is not attempt, "a pause cost a job an item"


def _grounds(ledger, purchase, attempt):
    """The reasons for which the attempt may be released now."""
    if attempt.state == "started":
        return {"interrupted"} if purchase.is_shaken or has_lapsed(ledger, purchase) else set()
    is_stopped = purchase.is_cancelled or purchase.org.is_frozen
    is_stopped |= purchase.order.agent.is_stopped(ledger.now)
    applies = {"cancelled": is_stopped, "expired": has_expired(ledger, purchase)}
    return {reason for reason in applies if applies[reason]}


def _further_grounds(ledger, job):
    """The reasons for which its waiting items may be released, though they need not be."""
    # The first item to be released can pay off the debt for which the rest are released too.
    if job.org in ledger.were_frozen:
        yield "cancelled"
    # A sheet gives up a job whose tool is out of reach, to go on with another tool.
    if sheet := job.order.sheet:
        usable = [one for one in sheet.tool_ids if ledger.can_use(job.order.agent, one)]
        if usable and job.order.tool_id not in usable:
            yield "expired"


def _settle(ledger, purchase, attempt, row):
    if attempt.source:
        ledger.end(purchase, attempt, "passed")
        return
    lookup, offer = attempt.lookup, attempt.offer
    verdict = lookup.verdict(offer.tool_id)
    if lookup.subject in ledger.opted_out:
        verdict = Verdict("failed", "opted_out")
    if ledger.trouble and not (row.reason == "opted_out" and lookup.subject in ledger.opted_out):
        verdict = Verdict("failed", "provider_error")
    charge = offer.price if offer.is_per_call and verdict.checked else verdict.charge(offer.price)
    if purchase.order.reuse and verdict.status == "passed":
        duplicates = [one for one in purchase.attempts.values() if one.lookup == lookup]
        assert not set(duplicates) & set(_reusable(ledger, purchase, attempt)), (
            "a twin was paid for"
        )
    ledger.end(purchase, attempt, verdict.status, verdict.reason, charge=charge)
    if verdict.has_result and (charge or verdict.status != "failed"):
        attempt.source = attempt
    if verdict.status == "failed" and verdict.reason != "opted_out" and not charge:
        _fall_back(ledger, purchase, row.item_index)
    # An error can be the item's own, if it comes again after a probe has passed.
    if purchase.order.is_job and verdict.reason == "provider_error":
        has_moved = purchase.tries(row.item_index)[-1] is not attempt
        assert has_moved or ledger.trouble in (None, "outage"), "a vendor's trouble cost an item"


def _fall_back(ledger, purchase, index):
    order, org, agent = purchase.order, purchase.org, purchase.order.agent
    if purchase.is_cancelled or (order.is_job and has_expired(ledger, purchase)):
        return
    tries = purchase.tries(index)
    tried = [attempt.offer.tool_id for attempt in tries if attempt.counts_as_tried]
    if len(tries) > 2 * order.max_tools:
        return
    others = ledger.stand_ins(agent, order.task_type, cap=purchase.ceiling)
    offer = next((other for other in others if other.tool_id not in tried), None)
    if offer is None or len(tried) >= order.max_tools or order.approval:
        return
    if agent.is_stopped(ledger.now):
        return
    if ledger.shortfalls(org, offer.price) or ledger.is_over_quota(org, offer, 1):
        return
    if agent.can_afford(offer.price, month=purchase.month, at=purchase.made_at):
        ledger.hold(purchase, offer, 1)
        purchase.attempts[index, len(tries) + 1] = Attempt(order.lookups[index], offer, "started")

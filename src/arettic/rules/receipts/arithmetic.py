"""Whether a receipt's amounts follow from its outcomes, and add up.

The sums are worked out afresh, with none of the server's code, so that they check it.
"""

import re
from collections import Counter
from collections.abc import Iterator

from arettic.rules.receipts.report import Report
from arettic.rules.receipts.shape import Money, Receipt, ReceiptItem

# Even under per-call pricing, only a call whose answer was checked is paid for.
ALWAYS_FREE = frozenset({
    "cancelled", "check_error", "expired", "interrupted", "invalid_input", "opted_out",
    "provider_error", "timeout", "tool_paused",
})  # fmt: skip

_SHARE = re.compile("results:([0-9]{1,4})/([0-9]{1,4})")


def check_arithmetic(report: Report, receipt: Receipt) -> None:
    for problem in _problems_with_totals(receipt):
        report.problem("arithmetic", problem)
    for attempts in receipt.attempts_by_input:
        for problem in _problems_with_input(attempts):
            report.problem("arithmetic", problem, attempts[0].index)
    if not report.has_problem("arithmetic"):
        charged, refunded = receipt.charged.credits, receipt.refunded.credits
        unit = "credit" if str(charged) == "1" else "credits"
        report.checked(
            "arithmetic", f"The amounts add up: {charged} {unit} charged, {refunded} refunded."
        )
    _check_dispute_refunds(report, receipt)


def _problems_with_totals(receipt: Receipt) -> Iterator[str]:
    for name in ("charged", "refunded"):
        total: Money = getattr(receipt, name)
        yield from _problems_with_dollars(name, total)
        added = sum(getattr(attempt, name).credits for attempt in receipt.items)
        if total.credits != added:
            yield f"{name} is {total.credits} credits, but the items add up to {added}."
    last = receipt.last_attempts
    if [attempt.index for attempt in last] != list(range(len(last))):
        yield "The items are not in order of index from 0, or one is left out."
    counts = Counter[str](attempt.status for attempt in last) + Counter(items=len(last))
    for name in ("items", "passed", "partial", "failed"):
        if (stated := receipt.summary.get(name)) != counts[name]:
            yield f"summary.{name} is {stated}, but the items show {counts[name]}."


def _problems_with_dollars(name: str, amount: Money) -> Iterator[str]:
    if int(amount.usd.replace(".", "")) != amount.credits:
        yield f"{name} is {amount.credits} credits, which is not ${amount.usd}."


def _problems_with_input(attempts: list[ReceiptItem]) -> Iterator[str]:
    if len({attempt.input_hash for attempt in attempts}) > 1:
        yield "The attempts are not all for the same input."
    if any(a.outcome != "released" or a.status != "failed" for a in attempts[:-1]):
        yield "Another tool was tried after an attempt that was delivered or charged."
    for attempt in attempts:
        for name in ("price", "charged", "refunded"):
            yield from _problems_with_dollars(name, getattr(attempt, name))
        yield from _problems_with_amounts(attempt)
        yield from _problems_with_outcome(attempt)


def _problems_with_amounts(attempt: ReceiptItem) -> Iterator[str]:
    price, charged = attempt.price.credits, attempt.charged.credits
    refunded = attempt.refunded.credits
    if charged + refunded != price:
        yield f"{charged} charged and {refunded} refunded do not add up to the price of {price}."
    due = _due(attempt)
    if due is None:
        yield "A partial outcome needs a reason such as results:2/5 or status:catch_all."
    elif charged != due:
        yield f"A {attempt.outcome} outcome at a price of {price} costs {due}, not {charged}."


def _due(attempt: ReceiptItem) -> int | None:
    price = attempt.price.credits
    if attempt.outcome != "partial":
        return price if attempt.outcome == "captured" else 0
    share = _SHARE.fullmatch(attempt.reason or "")
    found, wanted = map(int, share.groups()) if share else (0, 0)
    if attempt.reason == "status:catch_all":
        found, wanted = 1, 2
    if not 0 < found < wanted:
        return None
    return price if attempt.pricing_mode == "per_call" else -(-price * found // wanted)


def _problems_with_outcome(attempt: ReceiptItem) -> Iterator[str]:
    failed, released = attempt.status == "failed", attempt.outcome == "released"
    paid_per_call = attempt.pricing_mode == "per_call" and attempt.reason not in ALWAYS_FREE
    if failed and not released and not paid_per_call:
        yield "A failed attempt was charged, though it should be free."
    if not failed and attempt.result_hash is None:
        yield "A delivered result has no result_hash."
    if failed and released and attempt.result_hash is not None:
        yield "A withheld result has a result_hash."
    if (released and not failed) != (attempt.reused_from is not None):
        yield "A pass is free when it is reused, and only then."
    if attempt.reason == "invalid_input" and attempt.price.credits:
        yield "Credits were held for an input that was skipped as invalid."


def _check_dispute_refunds(report: Report, receipt: Receipt) -> None:
    refundable = {(a.index, a.execution_id): a.charged for a in receipt.items if a.charged.credits}
    for refund in receipt.dispute_refunds:
        if refundable.pop((refund.item_index, refund.execution_id), None) != refund.refunded:
            report.problem("disputes", "A dispute refund is not the charge of one item, once.")
        report.not_checked(
            "disputes", "That the dispute refunds were made. They come after the signature."
        )

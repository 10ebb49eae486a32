"""What an org and its agent may hold. Decided under the wallet's lock, from counters."""

from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from arettic.rules.base import Subject
from arettic.server.accounts.principals import AgentContext
from arettic.server.clock import DAY, HOUR, seconds_until, start_of_day
from arettic.server.errors import Code, Refusal
from arettic.server.ledger.budgets import day_items_counter
from arettic.server.ledger.counters import Counters
from arettic.server.ledger.tables import Wallet
from arettic.server.money import in_dollars
from arettic.server.store import Tx

TRIAL_CREDITS_AN_HOUR = 50
PEOPLE_A_COMPANY_A_DAY = 500
APPROVALS_AN_ORG_A_DAY = 1000


def refuse_if_frozen(wallet: Wallet) -> None:
    if wallet.frozen:
        raise Refusal(
            Code.credits_frozen,
            "The org's credits are frozen: by a card refund or chargeback, or by the operator. "
            "An owner can see which in the dashboard.",
        )


def refuse_unless_funded(wallet: Wallet, credits: int, *, now: int) -> None:
    if credits > wallet.available:
        raise Refusal(
            Code.insufficient_credits,
            f"The hold is {credits} credits ({in_dollars(credits)}), and the org can spend "
            f"{wallet.available} ({in_dollars(wallet.available)}). An owner can top it up.",
        )
    if wallet.topped_up:
        return
    holds = _recent_trial_holds(wallet, now)
    held = sum(amount for _, amount in holds)
    if held + credits <= TRIAL_CREDITS_AN_HOUR:
        return
    message = (
        f"Until it tops up, an org can hold {TRIAL_CREDITS_AN_HOUR} credits an hour. "
        f"This needs {credits}, and {held} were held in the last hour."
    )
    for at, amount in holds:
        held -= amount
        if held + credits <= TRIAL_CREDITS_AN_HOUR:
            wait = seconds_until(at + HOUR, now=now)
            raise Refusal(Code.trial_limit, message, retry_after_seconds=wait)
    raise Refusal(Code.trial_limit, message)


def count_toward_trial_limit(wallet: Wallet, credits: int, *, now: int) -> None:
    if credits and not wallet.topped_up:
        holds = [*_recent_trial_holds(wallet, now), (now, credits)]
        wallet.recent_trial_holds = orjson.dumps(holds).decode()


def _recent_trial_holds(wallet: Wallet, now: int) -> list[tuple[int, int]]:
    holds = orjson.loads(wallet.recent_trial_holds)
    return [(at, credits) for at, credits in holds if at > now - HOUR]


def refuse_over_daily_items(
    counters: Counters, agent: AgentContext, items: int, *, now: int
) -> None:
    if not items or agent.daily_items is None:
        return
    used = counters.used(day_items_counter(agent.id, at=now))
    if used + items > agent.daily_items:
        tomorrow = seconds_until(start_of_day(now) + DAY, now=now)
        raise Refusal(
            Code.rate_limited,
            f"This agent's daily_items is {agent.daily_items}. It has asked for {used} in this "
            f"UTC day, and this is {items} more. An owner can change the limit.",
            retry_after_seconds=tomorrow if items <= agent.daily_items else None,
        )


@dataclass(slots=True)
class Quota:
    """A request's share of one daily limit."""

    counter: str
    wanted: int
    limit: int
    code: Code
    of_what: str


def daily_quotas(
    tx: Tx, org_id: str, *, provider: str | None, calls: Sequence[Subject], new_items: int
) -> list[Quota]:
    """`calls` are the items that go to the provider. `new_items` counts free ones too.

    `provider` is None where the org's own key is used, which no quota has to protect.
    """
    limits, today = tx.settings.limits, f"{org_id}:{tx.now // DAY}"
    code = Code.provider_quota
    quotas = [Quota(f"items:{today}", new_items, limits.org_daily_items, code, "items in all")]
    if provider:
        counter, of_what = f"provider:{today}:{provider}", f"items from {provider}"
        quotas.append(Quota(counter, len(calls), limits.provider_daily_items, code, of_what))
    companies: dict[str, int] = {}
    for subject in calls:
        if domain := subject.company_domain:
            companies[domain] = companies.get(domain, 0) + subject.people
    for domain, wanted in companies.items():
        # Counters are not encrypted, so they do not name the company.
        counter = f"company:{today}:{tx.vault.keyed_hash('company', domain)}"
        of_what = f"items about people at {domain}"
        quotas.append(Quota(counter, wanted, PEOPLE_A_COMPANY_A_DAY, Code.aup_limit, of_what))
    return quotas


def approvals_quota(tx: Tx, org_id: str) -> Quota:
    """Each is stored and emailed for free, and an org can make any number of agents to ask."""
    counter = f"approvals:{org_id}:{tx.now // DAY}"
    return Quota(counter, 1, APPROVALS_AN_ORG_A_DAY, Code.rate_limited, "approvals")


def refuse_over_quota(counters: Counters, quotas: Sequence[Quota], *, now: int) -> None:
    counters.load([quota.counter for quota in quotas])
    for quota in quotas:
        used = counters.used(quota.counter)
        if quota.wanted and used + quota.wanted > quota.limit:
            tomorrow = seconds_until(start_of_day(now) + DAY, now=now)
            raise Refusal(
                quota.code,
                f"An org can ask for {quota.limit} {quota.of_what} in a UTC day. "
                f"It has asked for {used}, and this is {quota.wanted} more.",
                retry_after_seconds=tomorrow if quota.wanted <= quota.limit else None,
            )


def count_toward_quotas(counters: Counters, quotas: Sequence[Quota], *, now: int) -> None:
    expires_at = start_of_day(now) + 2 * DAY
    for quota in quotas:
        counters.add(quota.counter, quota.wanted, expires_at=expires_at)

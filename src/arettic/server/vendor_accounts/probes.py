"""Asks a vendor about an account, as cheaply as the vendor allows.

The account endpoint is free, but not every vendor has one, and it may answer while a tool does
not. A trial calls the tool with our own input. It is billed only if it is answered.
"""

from arettic.server.providers import CallContext, Fault, KeyCheck, Problem, Providers
from arettic.server.providers.context import OPERATOR
from arettic.server.providers.deadline import MAX_RETRY_AFTER_SECONDS
from arettic.server.store import Store
from arettic.server.vendor_accounts.health import Finding, record_credits
from arettic.server.vendor_accounts.snapshot import VendorAccount
from arettic.server.vendor_accounts.tables import State
from arettic.server.vendor_accounts.usage import UsageBuffer


def context_of(account: VendorAccount) -> CallContext:
    return CallContext(account.owner, own_key=account.owner != OPERATOR)


def state_shown_by(problem: Problem | None) -> State | None:
    """None if the problem says nothing of the account."""
    if problem is None:
        return "ok"
    if problem.fault is Fault.account:
        return "bad_key" if problem is Problem.bad_key else "no_credit"
    return "down" if problem.fault in (Fault.outage, Fault.throttle) else None


def state_checked(check: KeyCheck) -> State | None:
    return state_shown_by(Problem[check.problem] if check.problem else None)


class Probes:
    def __init__(self, store: Store, providers: Providers, usage: UsageBuffer) -> None:
        self._store = store
        self._providers = providers
        self._usage = usage

    async def ask_account(self, account: VendorAccount) -> State | None:
        """Notes the credits that are left. None if there is no free way to tell the state."""
        if not self._providers.has_free_check(account.vendor):
            return None
        for check in await self._providers.check_keys(account.vendor, context_of(account)):
            await self._store.write(record_credits, account, check.credits_left)
            return state_checked(check)
        return None

    async def probe(
        self, account: VendorAccount, tool_id: str | None, *, trial: bool
    ) -> Finding | None:
        """With `trial`, a sound account is not enough and the tool has to answer as well."""
        if self._is_held_off(account):
            return None
        state = await self.ask_account(account)
        if state and not (trial and state == "ok"):
            return Finding(state, tool_id)
        specs = self._providers.specs
        if tool_id not in specs:
            tool_id = next(spec.id for spec in specs.values() if spec.provider == account.vendor)
        assert tool_id is not None
        reply = await self._providers.probe(tool_id, context_of(account))
        self._usage.add_call(account.owner, tool_id, reply)
        if reply.blameless:
            return None
        # A vendor that turns our request down is answering.
        state = state_shown_by(reply.problem) or "ok"
        return Finding(state, tool_id, stops_all_tools=state != "down")

    def _is_held_off(self, account: VendorAccount) -> bool:
        """A probe keeps to the vendor's `Retry-After` like any other call."""
        limiter = self._providers.accounts[account.name].rate_limiter
        return limiter.seconds_held_off > MAX_RETRY_AFTER_SECONDS

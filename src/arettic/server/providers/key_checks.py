"""Tries a vendor's key, or one of the operator's own tools, once."""

from collections.abc import Awaitable, Callable
from functools import partial

from arettic.rules.immutable import immutable
from arettic.server.providers.account import Account
from arettic.server.providers.caller import Caller
from arettic.server.providers.context import CallContext
from arettic.server.providers.deadline import CallDeadline
from arettic.server.providers.problems import Problem
from arettic.server.providers.spec import AccountStatus, KeyCheck, ToolSpec


@immutable
class KeyChecker:
    name: str
    spec: ToolSpec
    run: Callable[[Account, CallDeadline], Awaitable[AccountStatus]]
    billed: bool

    async def check(self, caller: Caller, account: Account, context: CallContext) -> KeyCheck:
        one = await caller.try_once(self.spec, account, context, partial(self.run, account))
        if failed := one.failed:
            return KeyCheck(
                self.name,
                ok=False,
                detail=str(failed),
                problem=failed.problem.name,
                credits_left=0 if failed.problem is Problem.no_credit else None,
                billed=self.billed,
            )
        assert one.value is not None
        return KeyCheck(
            self.name,
            ok=True,
            detail=one.value.summary,
            credits_left=one.value.credits_left,
            requests_per_second=one.value.requests_per_second,
            billed=self.billed,
        )

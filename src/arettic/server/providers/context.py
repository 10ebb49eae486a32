"""Who a call is for, which decides the account that it uses and its place in the queue."""

import asyncio
from collections.abc import Awaitable, Callable

from arettic.rules.immutable import immutable

# Stands in the place of an org's id: as the owner of an account, and in the server's own calls.
OPERATOR = "operator"


@immutable
class CallContext:
    org_id: str = OPERATOR
    # Someone is waiting for the answer, so the call goes before the org's jobs and its wait for
    # a turn is bounded. A job's call waits for as long as it takes.
    inline: bool = True
    # The call uses the org's own key. It never falls back on the operator's.
    own_key: bool = False
    # Likewise for the call that verifies what this one finds.
    own_verifier: bool = False
    # Once this is set, a call that has not had its turn ends as `Problem.withdrawn`.
    withdrawal: asyncio.Event | None = None
    # It is called with True once the call has been queued for long with nothing sent, and with
    # False when that wait is over. If it then returns False, the call is withdrawn.
    note_queued: Callable[[bool], Awaitable[bool]] | None = None

    @property
    def account_owner(self) -> str:
        return self.org_id if self.own_key else OPERATOR


# For probes, benchmarks and mocks.
SERVERS_OWN = CallContext()

"""What passes between the steps of a purchase."""

import os
from collections.abc import Mapping
from dataclasses import field

from arettic.rules import TaskType
from arettic.rules.base import Json, Verdict
from arettic.rules.immutable import immutable
from arettic.server.accounts.principals import AgentContext
from arettic.server.approvals.allowances import Draw
from arettic.server.catalog.snapshot import Catalog
from arettic.server.purchases.identity import RequestIdentity
from arettic.server.purchases.request import ExecuteRequest
from arettic.server.purchases.tables import Attempt, Purchase, WaitingFor
from arettic.server.purchases.validate import Item
from arettic.server.store import new_id

SALT_BYTES = 16


@immutable
class Order:
    """A live request, cleaned and ready for the hold's transaction to decide."""

    agent: AgentContext
    request: ExecuteRequest
    task: TaskType
    items: list[Item]
    identity: RequestIdentity
    catalog: Catalog
    draw: Draw | None = None
    # By `input_hash`, the items that were cut from a whole that the org has stored.
    parts: Mapping[str, "Reusable"] = field(default_factory=dict)
    # By `input_hash`, the attempts whose long results a job may reuse. Its runner copies them one
    # at a time, since together they would fill the memory and hold up the hold's commit.
    to_copy: Mapping[str, str] = field(default_factory=dict)
    # Chosen beforehand, so that running the hold twice cannot make two purchases.
    purchase_id: str = field(default_factory=new_id)
    hash_salt: str = field(default_factory=lambda: os.urandom(SALT_BYTES).hex())


@immutable
class Reusable:
    """A result that the org has bought, and the attempt that bought it."""

    original: Attempt
    result: Json
    # Why a stored whole has no such part. The item then fails, with no call to a vendor.
    failure: str | None = None


@immutable
class Verification:
    """A verifier's word on an address that a finder found."""

    tool_id: str
    # The `input_hash` of a request to verify that address.
    input_hash: str
    status: str


@immutable
class PendingAttempt:
    """An attempt whose price is held, with its input in the clear."""

    attempt: Attempt
    input: Json
    # For an item that has waited: the tools that have had their say on it, and what the finder
    # had found when its verifier could not answer.
    tried: tuple[str, ...] = ()
    found: Json | None = None


@immutable
class Setback:
    """A failure that waiting may cure. A job's item waits it out, and any other item fails."""

    # The tool that did not answer, which for a finder may be its verifier.
    tool_id: str
    # None if the server withdrew the call.
    cause: WaitingFor | None
    # Whether any vendor was asked in this attempt.
    was_called: bool = False
    # The seconds that the vendor asked us to wait.
    retry_after: float | None = None
    # A finder's answer that is still to be verified. It is kept, so that it is not bought again.
    found: Json | None = None
    # Whether that tool was called with the org's own key.
    own_key: bool = False


@immutable
class AttemptOutcome:
    """How an attempt went. The settlement works out what it costs."""

    verdict: Verdict
    # None if no vendor was called, or if the call counts against no tool.
    latency_ms: int | None = None
    # The person that the answer turned out to be about.
    person_hash: str | None = None
    # Whether a pass rule judged an answer. Per-call pricing charges for nothing else.
    checked: bool = False
    reuses: Attempt | None = None
    verification: Verification | None = None
    setback: Setback | None = None
    # Whether the vendor bills for the answer that was checked.
    billed: bool = True


def unchecked_fail(
    reason: str, *, latency_ms: int | None = None, setback: Setback | None = None
) -> AttemptOutcome:
    return AttemptOutcome(Verdict("failed", reason), latency_ms, setback=setback)


def reuse_of(found: Reusable) -> AttemptOutcome:
    if found.failure:
        return unchecked_fail(found.failure)
    verdict = Verdict("passed", result=found.result)
    return AttemptOutcome(verdict, person_hash=found.original.person_hash, reuses=found.original)


@immutable
class Finished:
    """A purchase that has just got its receipt, with all its attempts in order."""

    purchase: Purchase
    attempts: list[Attempt]

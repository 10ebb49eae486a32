"""The ways in which a call goes wrong. They are told in our words, never in a vendor's."""

from enum import Enum, auto


class Fault(Enum):
    """Where the trouble lies. Waiting can cure all but the first two."""

    # The request, or the answer to it. The same call would end in the same way.
    request = auto()
    # The tool has no key, or has been turned off.
    off = auto()
    # The account's key or credit.
    account = auto()
    throttle = auto()
    outage = auto()
    # The server's own: the call did not get its turn.
    queue = auto()


class Problem(Enum):
    # What the operator reads, and where the trouble lies.
    bad_key = "The vendor refused the key.", Fault.account
    no_credit = "The account has no credit left.", Fault.account
    bad_key_or_no_credit = "The key is wrong, or the account has no credit left.", Fault.account
    forbidden = "The key or its plan may not use this endpoint.", Fault.request
    bad_request = "The vendor refused the request.", Fault.request
    wrong_address = "The vendor's API is not at this address. Check the base URL.", Fault.request
    json_disabled = (
        "The instance refuses JSON. Add json to search.formats in its settings.",
        Fault.request,
    )
    complaint = "The answer matches the tool's error expression.", Fault.request
    too_large = "The answer is too large.", Fault.request
    opted_out = "The person asked the vendor not to process their data.", Fault.request
    turned_off = "The tool has no key, or is turned off.", Fault.off
    queue_full = "The call waited too long for its turn under the rate limit.", Fault.queue
    withdrawn = "The call was withdrawn before its turn came.", Fault.queue
    too_fast = "The vendor asks for fewer requests. Lower requests_per_second.", Fault.throttle
    too_fast_or_no_credit = (
        "Requests come too fast, or the plan's quota is used up.",
        Fault.throttle,
    )
    outage = "The vendor reports a fault of its own.", Fault.outage
    unreadable = "The answer is not in the vendor's format.", Fault.outage
    unreachable = "The connection failed.", Fault.outage
    timeout = "No answer came in time.", Fault.outage
    crashed = "The tool raised an exception.", Fault.outage

    def __init__(self, sentence: str, fault: Fault) -> None:
        self.sentence = sentence
        self.fault = fault

    @property
    def worth_retrying(self) -> bool:
        """Whether a second try, straight away, could go better."""
        return self.fault in (Fault.throttle, Fault.outage)

    @property
    def waiting_can_cure(self) -> bool:
        return self.fault not in (Fault.request, Fault.off)


class CallFailed(Exception):
    def __init__(
        self, problem: Problem, *, http_status: int | None = None, retry_after: float | None = None
    ) -> None:
        super().__init__(problem.sentence + (f" (HTTP {http_status})" if http_status else ""))
        self.problem = problem
        # The seconds that the vendor asked us to wait.
        self.retry_after = retry_after

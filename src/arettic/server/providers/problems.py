"""The ways in which a call goes wrong. They are told in our words, never in a vendor's."""

from enum import Enum


class Problem(Enum):
    # What the operator reads, and whether a second try could go better.
    bad_key = "The vendor refused the key.", False
    no_credit = "The account has no credit left.", False
    bad_key_or_no_credit = "The key is wrong, or the account has no credit left.", False
    forbidden = "The key or its plan may not use this endpoint.", False
    bad_request = "The vendor refused the request.", False
    wrong_address = "The vendor's API is not at this address. Check the base URL.", False
    json_disabled = "The instance refuses JSON. Add json to search.formats in its settings.", False
    complaint = "The answer matches the tool's error expression.", False
    too_large = "The answer is too large.", False
    opted_out = "The person asked the vendor not to process their data.", False
    queue_full = "The call waited too long for its turn under the rate limit.", False
    too_fast = "The vendor asks for fewer requests. Lower requests_per_second.", True
    too_fast_or_no_credit = "Requests come too fast, or the plan's quota is used up.", True
    outage = "The vendor reports a fault of its own.", True
    unreadable = "The answer is not in the vendor's format.", True
    unreachable = "The connection failed.", True
    timeout = "No answer came in time.", True
    crashed = "The tool raised an exception.", True

    def __init__(self, sentence: str, worth_retrying: bool) -> None:
        self.sentence = sentence
        self.worth_retrying = worth_retrying


class CallFailed(Exception):
    def __init__(
        self, problem: Problem, *, http_status: int | None = None, retry_after: float | None = None
    ) -> None:
        super().__init__(problem.sentence + (f" (HTTP {http_status})" if http_status else ""))
        self.problem = problem
        self.http_status = http_status
        # The seconds that the vendor asked us to wait.
        self.retry_after = retry_after

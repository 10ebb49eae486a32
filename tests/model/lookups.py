"""Things to buy, and what the sandbox vendors' answers to them are worth."""

import math
from dataclasses import dataclass
from fractions import Fraction

# It checks every finder's address, and no lookup's word is aimed at it.
VERIFIER = "neverbounce-verify-email"
TOOLS = {
    "verify_email": ("hunter-verify-email", "zerobounce-verify-email", VERIFIER),
    "find_email": ("hunter-find-email", "zerobounce-find-email"),
    "web_search": ("exa-web-search",),
}


@dataclass(frozen=True)
class Verdict:
    status: str
    reason: str | None = None
    # Whether a pass rule judged an answer, and whether that answer had anything in it.
    checked: bool = False
    has_result: bool = False
    share: Fraction = Fraction(0)

    def charge(self, price):
        return math.ceil(price * self.share)


def _rejected(reason):
    return Verdict("failed", reason, checked=True, has_result=True)


PASS = Verdict("passed", checked=True, has_result=True, share=Fraction(1))
_ANY_TASK = {
    "ada": PASS,
    "flaky": PASS,
    "notfound": Verdict("failed", "no_result", checked=True),
    "error": Verdict("failed", "provider_error"),
    "garbage": Verdict("failed", "provider_error"),
    "timeout": Verdict("failed", "timeout"),
}
_VERDICTS = {
    "verify_email": _ANY_TASK | {"invalid": PASS, "unknown": _rejected("status:unknown")},
    "find_email": _ANY_TASK
    | {"invalid": _rejected("status:invalid"), "claimed": Verdict("failed", "opted_out")},
    "web_search": _ANY_TASK
    | {"partial": Verdict("partial", "results:2/5", True, True, share=Fraction(2, 5))},
}


def vendor_of(tool_id):
    return tool_id.partition("-")[0]


@dataclass(frozen=True)
class Lookup:
    task_type: str
    # Such as `unknown`, or `hunter-unknown` to act at one vendor alone. `malformed` is no input.
    trigger: str
    serial: int

    @property
    def is_valid(self):
        return self.trigger != "malformed"

    @property
    def input(self):
        if not self.is_valid:
            return {"serial": self.serial}
        if self.task_type == "find_email":
            names = {"first_name": self.trigger, "last_name": f"n{self.serial}"}
            return names | {"domain": self._domain}
        return {"email" if self.task_type == "verify_email" else "query": self.subject}

    @property
    def subject(self):
        """The query or the address. Every result about this lookup names it."""
        if self.task_type == "web_search":
            return f"{self.trigger} n{self.serial}!"
        return f"{self.trigger}.n{self.serial}@{self._domain}"

    @property
    def _domain(self):
        # Acceptable use allows only so many people a company.
        return f"c{self.serial // 100}.test"

    def verdict(self, tool_id):
        vendor, _, word = self.trigger.rpartition("-")
        return _VERDICTS[self.task_type][word] if vendor in ("", vendor_of(tool_id)) else PASS

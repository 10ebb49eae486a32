"""What every task type offers the rest of the product."""

from dataclasses import dataclass
from typing import Any, Literal

Json = dict[str, Any]
Status = Literal["passed", "partial", "failed"]


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    reason: str | None = None
    # The answer in the published result shape. A fail has one too, wherever there was an answer.
    result: Json | None = None
    # A partial is charged `found / wanted` of the price.
    found: int = 1
    wanted: int = 1


@dataclass(frozen=True, slots=True)
class Subject:
    """Who or what an input is about."""

    # The input field that `domain` or `url` came from, for messages.
    field: str = ""
    # A domain that must exist, and must also take mail if `needs_mail`.
    domain: str | None = None
    needs_mail: bool = False
    # A URL that will be fetched, so its host must be public.
    url: str | None = None
    # The person's address, for the opt-out list.
    email: str | None = None
    # The company whose people are being looked up, for acceptable use. Never webmail.
    company_domain: str | None = None
    region: str = "GLOBAL"


class InvalidInput(ValueError):
    """Every problem with one input, as (field, problem). The field is "" for the whole input."""

    def __init__(self, problems: list[tuple[str, str]]) -> None:
        super().__init__("; ".join(f"{field}: {problem}" for field, problem in problems))
        self.problems = problems

"""What every task type and pass rule offers the rest of the product."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ValidationError

from arettic.rules.identities import Identity
from arettic.rules.immutable import immutable
from arettic.rules.normalize.v1.fields import Input, Problems
from arettic.rules.schemas import schema_of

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


@dataclass(frozen=True, slots=True, kw_only=True)
class VerdictWithWhole(Verdict):
    """A pass whose `result` is one part of what was judged. Other parts can be cut from `whole`."""

    whole: Json


@immutable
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
    # How many of the company's people are asked for.
    people: int = 1


class InvalidInput(ValueError):
    """Every problem with one input, as (field, problem). The field is "" for the whole input."""

    def __init__(self, problems: Problems) -> None:
        super().__init__("; ".join(f"{field}: {problem}" for field, problem in problems))
        self.problems = problems


class PassRule(ABC):
    """One version of a task type's check. Once it is released it never changes."""

    version: ClassVar[str]
    passes_if: ClassVar[str]
    # The input as the release that brought this version cleaned it.
    input_model: ClassVar[type[Input]]
    result_model: ClassVar[type[BaseModel]]
    # The part of the rule that nobody can check again from the result alone.
    taken_on_trust: ClassVar[str | None] = None

    @cached_property
    def input_schema(self) -> Json:
        return schema_of(self.input_model)

    @cached_property
    def result_schema(self) -> Json:
        return schema_of(self.result_model)

    def clean(self, raw: object) -> Json:
        """The input as it was cleaned when this version was released. Raises `InvalidInput`."""
        return _clean(self.input_model, raw)

    def check(self, input: Json, vendor_result: Json | None) -> Verdict:
        """Runs the rule on an answer whose values may be anything. None is no record."""
        if not isinstance(vendor_result, dict):
            return Verdict("failed", "no_result")
        return self.judge(input, vendor_result)

    def recheck(self, input: Json, result: Json) -> Verdict | None:
        """The verdict again, from a delivered result. None where the result cannot show it."""
        return self.check(input, result)

    @abstractmethod
    def judge(self, input: Json, vendor_result: Json) -> Verdict:
        """The rule itself, where there is an answer."""


class TaskType(ABC):
    """One kind of thing that can be bought: its input, and every version of its pass rule.

    `input` is always an input that `clean` returned, in this release or an earlier one.
    """

    name: ClassVar[str]
    # What a vendor's tool for it is called, after the vendor's own name.
    tool_name: ClassVar[str]
    description: ClassVar[str]
    example: ClassVar[Json]
    input_model: ClassVar[type[Input]]
    # Every version of the pass rule, oldest first.
    published: ClassVar[tuple[PassRule, ...]]
    # The fields that a benchmark's known answer may give, where they are not the result's.
    benchmark_fields: ClassVar[tuple[str, ...]] = ()
    # Optional input fields that only a tool which supports them can honour.
    tool_options: ClassVar[tuple[str, ...]] = ()
    # Input fields whose letter case does not change what is asked.
    caseless_fields: ClassVar[tuple[str, ...]] = ("first_name", "last_name", "email")
    needs_verifier: ClassVar[bool] = False
    # Input fields that only choose a part of a whole, which a `VerdictWithWhole` carries.
    part_fields: ClassVar[tuple[str, ...]] = ()
    # The result's text or list that can be shown a stretch at a time, if it has one.
    long_field: ClassVar[str] = ""

    @cached_property
    def rules(self) -> dict[str, PassRule]:
        return {rule.version: rule for rule in self.published}

    @property
    def rule(self) -> PassRule:
        """The newest rule, which judges every new purchase."""
        return self.published[-1]

    def rule_at(self, version: str) -> PassRule:
        """Raises `KeyError` for a version that this release does not know."""
        return self.rules[version]

    @property
    def version(self) -> str:
        return self.rule.version

    @property
    def pass_rule(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def passes_if(self) -> str:
        return self.rule.passes_if

    @cached_property
    def input_schema(self) -> Json:
        return schema_of(self.input_model)

    @property
    def result_schema(self) -> Json:
        return self.rule.result_schema

    @cached_property
    def input_fields(self) -> tuple[str, ...]:
        return tuple(self.input_model.model_fields)

    @cached_property
    def result_fields(self) -> tuple[str, ...]:
        return tuple(self.rule.result_model.model_fields)

    def clean(self, raw: object) -> Json:
        """The form of an input that is sent, hashed and compared. Raises `InvalidInput`."""
        return _clean(self.input_model, raw)

    def cleanings(self, raw: object, *, since: str = "v1") -> Iterator[Json]:
        """Each distinct form that this or an earlier release cleans an input to, newest first."""
        for (form,) in self.batch_cleanings([raw], since=since):
            if form is not None:
                yield form

    def batch_cleanings(
        self, raws: Sequence[object], *, since: str = "v1"
    ) -> Iterator[list[Json | None]]:
        """As `cleanings`, for a whole request. None stands for an input that a release refuses.

        Pass a stored purchase's rule version as `since`. Releases from before that version cannot
        have made the purchase, and they ignore the input fields that came after them.
        """
        versions = list(self.rules)
        rules = self.published[versions.index(since) if since in versions else 0 :]
        seen: list[list[Json | None]] = []
        for model in dict.fromkeys([self.input_model, *(r.input_model for r in reversed(rules))]):
            forms = [_clean_or_none(model, raw) for raw in raws]
            if forms not in seen:
                seen.append(forms)
                yield forms

    def reuse_identity(self, input: Json) -> Json:
        """What two inputs share if one's result answers the other."""
        return input | {name: input[name].lower() for name in self.caseless_fields if name in input}

    def check(self, input: Json, vendor_result: Json | None) -> Verdict:
        """The newest rule's verdict. A stored purchase is judged by `rule_at` its own version."""
        return self.rule.check(input, vendor_result)

    def address_to_verify(self, vendor_result: Json | None) -> str | None:
        """The address in an answer that a verifier must see before the rule runs, if any."""
        return None

    def with_verification(self, vendor_result: Json, status: str) -> Json:
        """The answer, with what the verifier said of `address_to_verify`."""
        return vendor_result

    def people_asked_about(self, input: Json) -> list[Identity]:
        """The people whom an input names."""
        return []

    def people_in(self, input: Json, result: Json) -> list[Identity]:
        """The people whom a verdict's result tells of, with what the input adds about them."""
        return []

    def without_people(
        self, input: Json, result: Json, people: Collection[Identity]
    ) -> Json | None:
        """What is left of a result without some of its `people_in`. None if nothing is.

        Pass it to `check` for the verdict, and so the price, of what is left.
        """
        return None if any(one in people for one in self.people_in(input, result)) else result

    def reads_on(self, input: Json) -> bool:
        """Whether this input may be answered from a whole that was bought a short while ago."""
        return False

    def part_of(self, whole: Json, input: Json) -> Verdict:
        """The verdict for an input that `reads_on`, from a whole that has passed."""
        raise NotImplementedError

    def excerpt(self, result: Json, start: int, end: int) -> Json:
        """The result with one stretch of its `long_field`, for a reader with little room."""
        return result | {self.long_field: result[self.long_field][start:end]}

    def best_excerpt(self, input: Json, result: Json, length: int) -> Json | None:
        """An excerpt that serves this input better than the beginning does, if there is one."""
        return None

    @abstractmethod
    def subject(self, input: Json) -> Subject: ...

    @abstractmethod
    def is_correct(self, expected: Json, result: Json) -> bool:
        """Whether a result agrees with a benchmark's known answer, in the fields that it gives."""


def decided(result: Json, reason: str | None) -> Verdict:
    """A pass, unless there is a reason to fail."""
    return Verdict("failed" if reason else "passed", reason, result)


def _clean(model: type[Input], raw: object) -> Json:
    if not isinstance(raw, dict):
        raise InvalidInput([("", "must be an object")])
    given = model.given({name: raw.get(name) for name in model.model_fields})
    problems = model.lacking(given)
    try:
        valid = model.model_validate(given)
    except ValidationError as error:
        problems += [
            (str(e["loc"][0]), str(e.get("ctx", {}).get("error", "is required")))
            for e in error.errors()
        ]
    if problems:
        raise InvalidInput(problems)
    return valid.cleaned()


def _clean_or_none(model: type[Input], raw: object) -> Json | None:
    try:
        return _clean(model, raw)
    except InvalidInput:
        return None

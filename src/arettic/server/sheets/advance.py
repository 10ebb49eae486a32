"""Moves rows as far as they can go without a purchase, and says what each then needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import orjson

from arettic.rules import TASK_TYPES
from arettic.rules.base import InvalidInput, Json
from arettic.server.accounts.principals import AgentContext
from arettic.server.catalog.snapshot import Catalog
from arettic.server.purchases.identity import input_hash
from arettic.server.purchases.patterns.shapes import MailDomain
from arettic.server.purchases.patterns.stored import known_domains
from arettic.server.sheets import guesses
from arettic.server.sheets.goal import Goal
from arettic.server.sheets.history import NO_MISS, History, history_of
from arettic.server.sheets.needs import Cleaned, Need, lookups_ahead, usual_price
from arettic.server.sheets.planner import Done, Step, next_step, outlook, step_for
from arettic.server.sheets.report import Report
from arettic.server.sheets.row import Answer, Row, with_answer
from arettic.server.sheets.storage import Lookup, Page, read_lookups
from arettic.server.sheets.waterfall import CATCH_ALL, PATTERN_TOOL, options_left, options_now
from arettic.server.store import Tx

# By task and raw input. Cleaning is the slow part of a round, and rows wait through many rounds.
CleanInputs = dict[tuple[str, bytes], Cleaned | str]


@dataclass(slots=True)
class _Known:
    """What this sheet and the org's earlier purchases have found out about one task's inputs."""

    lookups: dict[str, Lookup]
    history: History = field(default_factory=lambda: History({}, {}))
    domains: dict[str, MailDomain] = field(default_factory=dict)
    contested_addresses: set[str] = field(default_factory=set)


class Advance:
    """One round's work on some pages. Afterwards, read `needs`, `changed` and `report`."""

    def __init__(
        self,
        tx: Tx,
        catalog: Catalog,
        agent: AgentContext,
        goal: Goal,
        *,
        sheet_id: str,
        clean_inputs: CleanInputs,
        reuses: bool = True,
    ) -> None:
        """Without `reuses`, nothing that the org bought or learned before is looked at."""
        self._tx, self._agent, self._goal, self._sheet_id = tx, agent, goal, sheet_id
        self._clean_inputs = clean_inputs
        self._reuses = reuses and agent.mode == "live"
        self.options = options_now(catalog, agent, goal)
        self.report = Report()
        # In the order of the rows.
        self.needs: list[Need] = []
        self.changed: list[Page] = []

    def through(self, pages: Sequence[Page]) -> None:
        """Changes the pages' rows in place."""
        page_of = {row.index: page for page in pages for row in page.rows}
        moving = [row for page in pages for row in page.rows if row.status == "pending"]
        touched: set[int] = set()
        while moving:
            answered = self._answers(moving, pages)
            touched.update(page_of[row.index].number for row in moving if row.status != "pending")
            moving = []
            for row, task, answer in answered:
                rows = with_answer(row, task, answer, split=bool(self._goal.role))
                page = page_of[row.index]
                if rows[0] is not row:
                    page.rows = [one for one in page.rows if one is not row] + rows
                touched.add(page.number)
                moving += rows
        self.needs.sort(key=lambda need: need.row.place)
        self.changed = [page for page in pages if page.number in touched]
        for page in self.changed:
            page.rows.sort(key=lambda row: row.place)

    def _answers(self, rows: Sequence[Row], pages: Sequence[Page]) -> list[tuple[Row, str, Answer]]:
        """Each row ends, is given the answer to its next step, or is added to `needs`."""
        answered = []
        asking = defaultdict[str, list[tuple[Row, Cleaned]]](list)
        for row in rows:
            step = next_step(row, self._goal)
            if isinstance(step, Done):
                self._finish(row, step)
            elif isinstance(cleaned := self._cleaned(step), str):
                problem = " ".join(row.problems.values()) if self._goal.task else ""
                answer = Answer("failed", "invalid_input", problem or cleaned)
                answered.append((row, step.task, answer))
            else:
                asking[step.task].append((row, cleaned))
        for task, asked in asking.items():
            known = self._known(task, {one.hash: one.input for _, one in asked})
            if any(domain.pattern for domain in known.domains.values()):
                known.contested_addresses = guesses.contested(self._people(pages), known.domains)
            for row, cleaned in asked:
                if found := self._answer(row, cleaned, known):
                    answered.append((row, task, found))
        return answered

    def _people(self, pages: Sequence[Page]) -> Iterator[tuple[Row, Json]]:
        """Each row that has a name and a domain, with those as `find_email` cleans them."""
        for row in (row for page in pages for row in page.rows):
            if isinstance(
                cleaned := self._cleaned(step_for("find_email", row, self._goal)), Cleaned
            ):
                yield row, cleaned.input

    def _cleaned(self, step: Step) -> Cleaned | str:
        """Returns a sentence instead if the input cannot be sent."""
        key = step.task, orjson.dumps(step.input)
        if key not in self._clean_inputs:
            task = TASK_TYPES[step.task]
            try:
                input = task.clean(step.input)
            except InvalidInput as invalid:
                self._clean_inputs[key] = str(invalid).removeprefix(": ")
            else:
                raw = {name: step.input[name] for name in task.input_fields if name in step.input}
                hashed = input_hash(self._tx.vault, task, input)
                self._clean_inputs[key] = Cleaned(step.task, raw, input, hashed)
        return self._clean_inputs[key]

    def _known(self, task: str, inputs: dict[str, Json]) -> _Known:
        tx, org_id = self._tx, self._agent.org_id
        known = _Known(read_lookups(tx, self._sheet_id, inputs))
        ended = {key for key, lookup in known.lookups.items() if lookup.answer}
        inputs = {key: input for key, input in inputs.items() if key not in ended}
        if self._reuses and inputs:
            known.history = history_of(tx, org_id, self._goal, TASK_TYPES[task], inputs)
            if task == "find_email":
                domains = {input["domain"] for input in inputs.values()}
                known.domains = known_domains(tx, org_id, domains)
        return known

    def _answer(self, row: Row, asked: Cleaned, known: _Known) -> Answer | None:
        task, report = asked.task, self.report
        lookup = known.lookups.get(asked.hash) or Lookup(row.place)
        charged = lookup.charged if lookup.payer == row.place else 0
        if lookup.answer:
            if lookup.payer != row.place and lookup.answer.status != "failed":
                report.save("shared", lookup.charged)
            return replace(lookup.answer, charged=charged)
        if asked.hash in known.history.bought:
            answer, price = known.history.bought[asked.hash]
            report.save("reuse", price)
            report.count(task, "reused")
            return replace(answer, charged=charged)

        accepts = self._goal.accept_catch_all
        earlier = known.history.missed.get(asked.hash, {})
        missed = {tool: why for tool, why in earlier.items() if why != CATCH_ALL or not accepts}
        missed |= lookup.missed
        domain = known.domains.get(asked.input.get("domain", ""))
        if domain and self._goal.retry_misses and not lookup.missed:
            domain = replace(domain, met_catch_all=False)
        left = options_left(self.options[task], asked.input, missed, domain)
        has_finders = len(self.options[task]) > 1
        if (
            domain
            and has_finders
            and guesses.is_doubtful(row, asked.input, domain, known.contested_addresses)
        ):
            left = [option for option in left if option.tool.id != PATTERN_TOOL]
        skipped = tuple(
            option.price if option.is_per_call else 0
            for option in self.options[task]
            if option.tool.id in missed and option.tool.id not in lookup.missed
        )
        # If only paused tools are left, the row waits for them unless another finder has answered.
        if any(one.is_usable for one in left) or (left and not missed.keys() - {PATTERN_TOOL}):
            self.needs.append(Need(row, asked, left, lookup.is_counted, domain, skipped))
            return None

        if skipped:
            report.save("misses", sum(skipped), lookups=len(skipped))
        if domain and domain.is_catch_all and not accepts and not missed:
            report.save("catch_all", 0)
            return Answer("failed", CATCH_ALL)
        return Answer(
            "failed", _most_telling(missed), charged=charged, receipt_id=lookup.receipt_id
        )

    def _finish(self, row: Row, done: Done) -> None:
        row.status, row.reason = done.status, done.reason
        if done.status == "filtered":
            for task in outlook(row, replace(self._goal, conditions=())).likely:
                count = lookups_ahead(task, row, self._goal)
                price = usual_price(self.options[task])
                self.report.save("conditions", price * count, lookups=count)


def _most_telling(missed: dict[str, str]) -> str:
    """An outage comes before a miss, since running the sheet again may then help."""

    def rank(reason: str) -> tuple[bool, ...]:
        return reason == "opted_out", reason == CATCH_ALL, reason in NO_MISS, reason != "no_result"

    of_finders = [reason for tool, reason in missed.items() if tool != PATTERN_TOOL]
    return max(of_finders or missed.values(), key=rank, default="unsupported_filter")

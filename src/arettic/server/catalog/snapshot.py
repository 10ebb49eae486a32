"""The catalog at one moment. Each process reads a new one every second, and sells from memory."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import get_args

from sqlalchemy import literal_column

from arettic.rules import TASK_TYPES
from arettic.server.catalog.tables import (
    Score,
    ToolState,
    org_pauses,
    per_call_pricing,
    sales_stops,
    scores,
    tool_states,
)
from arettic.server.catalog.tool import Offer, PauseCause, Tool
from arettic.server.catalog.verifiers import in_order_of_use
from arettic.server.errors import Code, Refusal
from arettic.server.money import scaled_rounded_up
from arettic.server.providers.context import OPERATOR
from arettic.server.providers.spec import ToolSpec
from arettic.server.settings import Plan, Settings
from arettic.server.store import Tx
from arettic.server.vendor_accounts.snapshot import VendorAccount, VendorAccounts

PLANS: tuple[Plan, ...] = get_args(Plan)


class Catalog:
    def __init__(self, tx: Tx, specs: Mapping[str, ToolSpec]) -> None:
        self._settings = tx.settings
        states = {state.tool_id: state for state in tool_states.all(tx, tool_states.select())}
        current: dict[str, dict[str, Score]] = defaultdict(dict)
        for score in scores.all(tx, scores.select(literal_column("is_current"))):
            current[score.tool_id][score.region] = score
        self.accounts = VendorAccounts(tx, specs)
        # The tools as the operator has set them, whatever the state of their vendor accounts.
        self._listed = {
            spec.id: _tool(tx, spec, states.get(spec.id) or ToolState(spec.id), current[spec.id])
            for spec in specs.values()
        }
        self.tools = {tool.id: self._on_operators_account(tool) for tool in self._listed.values()}
        self._turn_on_dependent_tools()
        self._verifiers = [
            tool
            for tool in self.for_task("verify_email")
            if tool.spec.configured and self._settings.verifier in (None, tool.id)
        ]
        self.tools = {
            tool.id: self._with_verifier(OPERATOR, self._priced_by_verifier(tool))
            for tool in self.tools.values()
        }
        self._per_call = {
            (row.org_id, row.tool_id) for row in per_call_pricing.all(tx, per_call_pricing.select())
        }
        lasts = org_pauses.c.paused_until.is_(None) | (org_pauses.c.paused_until > tx.now)
        self._org_pauses = {
            (row.org_id, row.tool_id): row.paused_by
            for row in org_pauses.all(tx, org_pauses.select(lasts))
        }
        stop = sales_stops.first(tx)
        self.sales_stopped = stop.reason if stop else None

    def get(self, tool_id: str) -> Tool:
        if tool_id not in self.tools:
            raise Refusal(Code.unknown_tool, f"There is no tool {tool_id!r}. See /v1/tools.")
        return self.tools[tool_id]

    def for_task(self, task_type: str, *, mocks: bool = False) -> list[Tool]:
        """Leaves out the tools that serve only when they are named."""
        return [
            tool
            for tool in self.tools.values()
            if tool.spec.task_type == task_type
            and tool.spec.is_mock == mocks
            and not tool.spec.guesses_address
        ]

    def tool_for(self, org_id: str, tool_id: str) -> Tool:
        """The tool as a new purchase of this org would use it."""
        tool = self.tools[tool_id]
        guesses = tool.spec.guesses_address
        if not guesses and self.accounts.get(tool.spec.provider, org_id) is None:
            return tool
        own = self._own_verifiers(org_id) if _needs_verifier(tool) else []
        # While the org's own verifiers cannot answer, the operator's is used at its price.
        stands_in = all(one.paused_by for one in own) and any(
            not one.paused_by for one in self._verifiers_for_own_key(org_id)
        )
        own_verifier = bool(own) and not stands_in
        # A guess calls nothing but the verifier, so that key is the only one that it uses.
        return self.tool_as_held(
            org_id, tool_id, own_key=own_verifier or not guesses, own_verifier=own_verifier
        )

    def tool_as_held(
        self, org_id: str, tool_id: str, *, own_key: bool | None, own_verifier: bool | None
    ) -> Tool:
        """The tool on the accounts that a hold was priced for, whichever keys the org has now."""
        if not own_key:
            return self.tools[tool_id]
        tool = replace(self._on_own_account(org_id, tool_id), own_verifier=bool(own_verifier))
        return self._with_verifier(org_id, tool)

    def offer(self, tool: Tool, *, org_id: str, plan: Plan) -> Offer:
        tool = self.tool_for(org_id, tool.id)
        if tool.own_key:
            guess = tool.prices_by_plan[plan] if tool.spec.guesses_address else 0
            price = self._settings.own_key_price + guess + self._verifiers_price(org_id, tool, plan)
            return Offer(tool, price)
        if tool.cost and (org_id, tool.id) in self._per_call:
            return Offer(tool, per_call_price(tool.cost, plan, self._settings), "per_call")
        return Offer(tool, tool.prices_by_plan[plan])

    def paused_for(self, org_id: str, tool: Tool) -> PauseCause | None:
        """Why the org cannot buy the tool for now: a pause for everyone, or for that org alone."""
        if tool.own_key:
            return tool.paused_by
        return tool.paused_by or self._org_pauses.get((org_id, tool.id))

    def orgs_paused(self, tool: Tool) -> int:
        return sum(tool_id == tool.id for _, tool_id in self._org_pauses)

    def why_not_purchasable(self, tool: Tool) -> str | None:
        """What stops a live key from buying the tool, a pause aside."""
        if tool.spec.is_mock:
            return f"{tool.id} is a mock, for test keys only."
        if tool.own_key and not tool.spec.configured:
            return f"{tool.id} is off for this org, which has removed a key that it needs."
        if not tool.spec.configured:
            return f"{tool.id} is off on this server. Its operator sets {tool.spec.turned_on_by}."
        # A verifier whose account is paused comes back by itself, so the finder is only paused.
        has_verifier = any(not self._listed[one.id].paused_by for one in self._verifiers)
        if _needs_verifier(tool) and not tool.own_verifier and not has_verifier:
            return f"{tool.id} needs a verify_email tool to check it, and none is available."
        return None

    def verifiers_for(self, org_id: str, finder: Tool) -> list[Tool]:
        """The verifiers that can answer now, in the order in which they are asked."""
        if finder.own_verifier:
            verifiers = self._own_verifiers(org_id)
        elif finder.own_key:
            verifiers = self._verifiers_for_own_key(org_id)
        else:
            verifiers = self._verifiers
        return in_order_of_use(verifiers, finder, preferred=self._settings.verifier)

    def _verifiers_for_own_key(self, org_id: str) -> list[Tool]:
        """The operator's verifiers, less those that are paused for this org's losses."""
        return [one for one in self._verifiers if self._org_pauses.get((org_id, one.id)) != "loss"]

    def _verifiers_price(self, org_id: str, finder: Tool, plan: Plan) -> int:
        """What the operator's verifier adds to the price of a finder on an org's own key."""
        if finder.own_verifier or not _needs_verifier(finder):
            return 0
        verifiers = self.verifiers_for(org_id, finder) or self._verifiers
        return verifiers[0].prices_by_plan[plan] if verifiers else 0

    def _priced_by_verifier(self, tool: Tool) -> Tool:
        """A guess costs nothing but its verification, so its own price comes on top of that."""
        if not tool.spec.guesses_address or not self._verifiers:
            return tool
        verifier = (self.verifiers_for(OPERATOR, tool) or self._verifiers)[0]
        prices = {p: own + verifier.prices_by_plan[p] for p, own in tool.prices_by_plan.items()}
        listed = tool.listed_price + verifier.listed_price
        spec = replace(tool.spec, configured=True)
        return replace(tool, spec=spec, listed_price=listed, prices_by_plan=prices)

    def _turn_on_dependent_tools(self) -> None:
        """A tool that works from another task type is on whenever any tool of that type is."""
        for tool in list(self.tools.values()):
            sources = self.for_task(tool.spec.works_from) if tool.spec.works_from else []
            if any(source.spec.configured for source in sources):
                self.tools[tool.id] = replace(tool, spec=replace(tool.spec, configured=True))

    def _own_verifiers(self, org_id: str) -> list[Tool]:
        return [
            self._on_own_account(org_id, tool.id)
            for tool in self.for_task("verify_email")
            if self.accounts.get(tool.spec.provider, org_id)
        ]

    def _with_verifier(self, org_id: str, tool: Tool) -> Tool:
        """A finder is stopped while nothing can check what it finds."""
        if not _needs_verifier(tool) or tool.spec.is_mock or not tool.spec.configured:
            return tool
        if tool.own_verifier and not self._own_verifiers(org_id):
            return replace(tool, spec=replace(tool.spec, configured=False))
        is_stopped = (tool.own_verifier or self._verifiers) and not self.verifiers_for(org_id, tool)
        return replace(tool, paused_by=tool.paused_by or "no_verifier") if is_stopped else tool

    def _on_operators_account(self, tool: Tool) -> Tool:
        account = self.accounts.get(tool.spec.provider)
        return _on_account(tool, account) if account else tool

    def _on_own_account(self, org_id: str, tool_id: str) -> Tool:
        """A pause by the operator applies to an org's own key too. An automatic one does not."""
        tool = self._listed[tool_id]
        tool = replace(
            tool, own_key=True, paused_by="operator" if tool.paused_by == "operator" else None
        )
        if account := self.accounts.get(tool.spec.provider, org_id):
            return _on_account(tool, account)
        return replace(tool, spec=replace(tool.spec, configured=tool.spec.guesses_address))


def _needs_verifier(tool: Tool) -> bool:
    return TASK_TYPES[tool.spec.task_type].needs_verifier


def _on_account(tool: Tool, account: VendorAccount) -> Tool:
    spec = replace(tool.spec, configured=True) if account.key else tool.spec
    return replace(tool, spec=spec, paused_by=tool.paused_by or account.why_stopped(tool.id))


def per_call_price(cost: Decimal, plan: Plan, settings: Settings) -> int:
    return scaled_rounded_up(cost, times=settings.plans.of(plan))


def _tool(tx: Tx, spec: ToolSpec, state: ToolState, current: dict[str, Score]) -> Tool:
    listed = spec.default_price if state.price is None else state.price
    plans = tx.settings.plans
    return Tool(
        spec=spec,
        listed_price=listed,
        prices_by_plan={
            plan: scaled_rounded_up(listed, times=plans.of(plan), over=plans.payg) for plan in PLANS
        },
        cost=None if state.cost is None else Decimal(state.cost),
        paused_by=state.paused_by if state.is_paused(now=tx.now) else None,
        scores=current,
    )

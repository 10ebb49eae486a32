"""Every tool that this server knows, and the one place to call any of them."""

import asyncio
from collections.abc import Mapping

from arettic.rules import TASK_TYPES
from arettic.rules.base import Json
from arettic.server.errors import StartupError
from arettic.server.net import Network
from arettic.server.providers import mocks
from arettic.server.providers.account import BUILTIN, Account, limits_by_provider
from arettic.server.providers.builtin import builtin_tools, pattern
from arettic.server.providers.builtin.find_domain import DomainFinder
from arettic.server.providers.caller import Caller, LiveTool
from arettic.server.providers.context import OPERATOR, SERVERS_OWN, CallContext
from arettic.server.providers.custom import CustomHttpTool, refuse_setting
from arettic.server.providers.http_client import HttpClient
from arettic.server.providers.key_checks import KeyChecker
from arettic.server.providers.problems import Problem
from arettic.server.providers.spec import KeyCheck, Reply, ToolSpec
from arettic.server.providers.vendor_client import VendorClient
from arettic.server.providers.vendors import VENDORS
from arettic.server.settings import Settings
from arettic.server.settings.vendors import VendorSettings

# A provider's id, and an org's id or `OPERATOR`.
AccountName = tuple[str, str]


class Providers:
    def __init__(
        self,
        settings: Settings,
        network: Network,
        stored_keys: Mapping[AccountName, str] | None = None,
    ) -> None:
        self._caller = Caller(settings.limits.call_timeout_seconds)
        self._client = HttpClient()
        self._limits = limits_by_provider(settings)
        self._tools: dict[str, LiveTool] = {}
        self._checkers: list[KeyChecker] = []
        for vendor in VENDORS:
            client = VendorClient(vendor, _settings_of(settings, vendor.id), self._client)
            tools = client.tools()
            self._tools |= {tool.spec.id: tool for tool in tools}
            self._checkers += [
                KeyChecker(vendor.id, tools[0].spec, client.check, vendor.check_is_billed)
            ]
        self._tools |= {tool.spec.id: tool for tool in builtin_tools(settings, network)}
        self.specs = {tool.spec.id: tool.spec for tool in self._tools.values()}
        self.specs |= {spec.id: spec for spec in (pattern.SPEC, *mocks.SPECS)}
        for tool_id in settings.custom_tools:
            self._add_custom_tool(settings, tool_id)
        searches = [one.spec for one in self._tools.values() if one.spec.task_type == "web_search"]
        self._domain_finder = finder = DomainFinder(settings, searches, self._caller, self._client)
        if finder.spec.id in self.specs:
            refuse_setting(finder.spec.id, "another tool has this id")
        self.specs[finder.spec.id] = finder.spec
        self._keys_in_settings = {
            (provider, OPERATOR): _settings_of(settings, provider).key for provider in self._limits
        }
        self.accounts: dict[AccountName, Account] = {}
        # The ids of the tools that the catalog has paused, which no other tool may work from.
        self.paused: set[str] = set()
        self.set_keys(stored_keys or {})
        self._check_verifier(settings.verifier)

    async def call(self, tool_id: str, input: Json, context: CallContext = SERVERS_OWN) -> Reply:
        """Runs a tool on a cleaned input, in its turn. Whatever goes wrong is in the reply."""
        if (spec := self.specs.get(tool_id)) and spec.is_mock:
            return mocks.call(spec.task_type, input)
        if spec is self._domain_finder.spec:
            return await self._find_domain(input, context)
        if spec is None or (account := self._account_for(spec, context)) is None:
            # A waiting job may name a tool that has been turned off since it was accepted.
            return Reply(problem=Problem.turned_off, tries=0)
        return await self._caller.call(self._tools[tool_id], account, input, context)

    async def probe(self, tool_id: str, context: CallContext = SERVERS_OWN) -> Reply:
        """Calls a tool with our own input, which no buyer chose. An answer may be billed."""
        task = TASK_TYPES[self.specs[tool_id].task_type]
        return await self.call(tool_id, task.clean(task.example), context)

    async def check_keys(
        self, provider: str | None = None, context: CallContext = SERVERS_OWN
    ) -> list[KeyCheck]:
        """Tries each vendor that is on, and each of the operator's own tools, once."""
        trials = [
            checker.check(self._caller, account, context)
            for checker in self._checkers
            if provider in (None, checker.spec.provider)
            and (account := self._account_for(checker.spec, context))
        ]
        return await asyncio.gather(*trials)

    def has_free_check(self, provider: str) -> bool:
        return any(one.spec.provider == provider and not one.billed for one in self._checkers)

    def set_keys(self, stored: Mapping[AccountName, str]) -> None:
        """Takes all the keys that are in the database. One in the settings wins over these."""
        for name in self._keys_in_settings.keys() | self.accounts.keys() | stored.keys():
            key = self._keys_in_settings.get(name) or stored.get(name, "")
            if account := self.accounts.get(name):
                account.set_key(key)
            elif limits := self._limits.get(name[0]):
                self.accounts[name] = Account(key, limits)

    def withdraw_all(self) -> None:
        """Withdraws each call that is waiting for its turn, and each that is made from now on."""
        self._caller.stopping.set()

    async def close(self) -> None:
        await self._client.close()

    async def _find_domain(self, input: Json, context: CallContext) -> Reply:
        searches = [one for one in self._domain_finder.searches if self._account_for(one, context)]
        search = next((one for one in searches if one.id not in self.paused), None)
        reply = await self._domain_finder.call(input, context, search, self.call)
        if searches and search is None and reply.problem in (None, Problem.turned_off):
            # A search might have found it, so this is no miss, and a job waits for one.
            return reply if reply.vendor_result else Reply(problem=Problem.outage, tries=0)
        return reply

    def _account_for(self, spec: ToolSpec, context: CallContext) -> Account | None:
        account = self.accounts.get((spec.provider, context.account_owner))
        return account if account and (account.key if spec.takes_key else spec.configured) else None

    def _add_custom_tool(self, settings: Settings, tool_id: str) -> None:
        tool = settings.custom_tools[tool_id]
        if tool_id in self.specs:
            refuse_setting(tool_id, "another tool has this id")
        if tool.provider in (BUILTIN, mocks.PROVIDER, *(vendor.id for vendor in VENDORS)):
            refuse_setting(f"{tool_id}.provider", f"{tool.provider} is taken; choose another name")
        own = CustomHttpTool(tool_id, tool, _settings_of(settings, tool.provider), self._client)
        self.specs[tool_id] = own.spec
        self._tools[tool_id] = LiveTool(own.spec, own.run)
        self._checkers.append(KeyChecker(tool_id, own.spec, own.check, billed=True))

    def _check_verifier(self, tool_id: str | None) -> None:
        verifiers = [s for s in self.specs.values() if s.task_type == "verify_email"]
        usable = [spec.id for spec in verifiers if self._account_for(spec, SERVERS_OWN)]
        if tool_id is None or tool_id in usable:
            return
        spec = self.specs.get(tool_id)
        if spec and spec.task_type == "verify_email" and not spec.is_mock:
            problem = f"{tool_id} is not configured. Set {spec.turned_on_by}"
            stores = f", or run `arettic admin vendor key {spec.provider}`"
            problem += f"{stores}." if spec.takes_key else "."
        else:
            problem = f"{tool_id} is no live verify_email tool. Configured: "
            problem += f"{', '.join(usable) or 'none'}."
        raise StartupError(f"ARETTIC_VERIFIER (verifier): {problem}")


def _settings_of(settings: Settings, provider: str) -> VendorSettings:
    return settings.providers.get(provider, VendorSettings())

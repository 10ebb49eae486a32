"""Every tool that this server knows, and the one place to call any of them."""

import asyncio
import difflib

from arettic.rules.base import Json
from arettic.server.errors import StartupError
from arettic.server.net import Network
from arettic.server.providers import caller, mocks
from arettic.server.providers.account import Account
from arettic.server.providers.builtin import BuiltinTool, builtin_tools
from arettic.server.providers.caller import LiveTool
from arettic.server.providers.pace import Attempt, Pace
from arettic.server.providers.spec import KeyCheck, Reply, ToolSpec
from arettic.server.providers.vendors import VENDORS
from arettic.server.providers.wire import Wire
from arettic.server.settings import Settings
from arettic.server.settings.vendors import VendorSettings

BUILTIN = "builtin"


class Providers:
    def __init__(self, settings: Settings, network: Network, *, share: int = 1) -> None:
        self._timeout_seconds = settings.limits.call_timeout_seconds
        self._wire = Wire()
        self._paces = _paces(settings)
        self._accounts = [
            Account(vendor, _settings_of(settings, vendor.id), self._paces[vendor.id], self._wire)
            for vendor in VENDORS
        ]
        tools = [tool for account in self._accounts for tool in account.tools()]
        tools += [_paced(tool, self._paces[BUILTIN]) for tool in builtin_tools(settings, network)]
        self.specs = {spec.id: spec for spec, _ in tools} | {spec.id: spec for spec in mocks.SPECS}
        self._live = {spec.id: tool for spec, tool in tools if spec.configured}
        self._check_verifier(settings.verifier)
        self.set_share(share)

    async def call(self, tool_id: str, asked: Json) -> Reply:
        """Runs a tool on a cleaned input. Whatever goes wrong is in the reply."""
        if tool := self._live.get(tool_id):
            return await caller.call(tool, asked, timeout_seconds=self._timeout_seconds)
        if (spec := self.specs.get(tool_id)) and spec.is_mock:
            return mocks.call(spec.task_type, asked)
        # A waiting job may name a tool that has been turned off since it was accepted.
        return Reply(failure="provider_error", blameless=True)

    def set_share(self, processes: int) -> None:
        """Keeps this process to its part of each rate limit, where several call the vendors."""
        for pace in self._paces.values():
            pace.set_share(max(1, processes))

    async def check_keys(self) -> list[KeyCheck]:
        accounts = [account for account in self._accounts if account.configured]
        return await asyncio.gather(
            *(account.check(timeout_seconds=self._timeout_seconds) for account in accounts)
        )

    async def close(self) -> None:
        await self._wire.close()

    def _check_verifier(self, tool_id: str | None) -> None:
        usable = [name for name in self._live if self.specs[name].task_type == "verify_email"]
        if tool_id is None or tool_id in usable:
            return
        spec = self.specs.get(tool_id)
        if spec and spec.task_type == "verify_email" and not spec.is_mock:
            problem = f"{tool_id} is not configured. Set {spec.turned_on_by}."
        else:
            problem = f"{tool_id} is no live verify_email tool. Configured: "
            problem += f"{', '.join(usable) or 'none'}."
        raise StartupError(f"ARETTIC_VERIFIER (verifier): {problem}")


def _settings_of(settings: Settings, provider: str) -> VendorSettings:
    return settings.providers.get(provider, VendorSettings())


def _paces(settings: Settings) -> dict[str, Pace]:
    rates = {vendor.id: vendor.requests_per_second for vendor in VENDORS} | {BUILTIN: 0}
    for name, chosen in settings.providers.items():
        if name not in rates:
            close = difflib.get_close_matches(name.lower(), rates, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(rates)}."
            raise StartupError(
                f"ARETTIC_PROVIDERS__{name.upper()} (providers.{name}): "
                f"there is no such provider. {hint}"
            )
        if chosen.requests_per_second is not None:
            rates[name] = chosen.requests_per_second
    return {name: Pace(rate) for name, rate in rates.items()}


def _paced(tool: BuiltinTool, pace: Pace) -> tuple[ToolSpec, LiveTool]:
    async def run(attempt: Attempt, asked: Json) -> Json | None:
        await attempt.take_turn()
        return await tool.run(asked)

    return tool.spec, LiveTool(tool.spec.id, pace, run)

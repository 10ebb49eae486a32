"""A vendor's adapters, joined to its address and, for each call, to an account's key."""

import asyncio
from contextlib import suppress

from yarl import URL

from arettic.rules.base import Json
from arettic.server.providers.account import Account
from arettic.server.providers.adapter import Adapter, Http, Vendor
from arettic.server.providers.caller import LiveTool
from arettic.server.providers.deadline import CallDeadline
from arettic.server.providers.http_client import HttpClient
from arettic.server.providers.problems import CallFailed
from arettic.server.providers.spec import AccountStatus, ToolSpec, tool_id, tool_name
from arettic.server.settings.vendors import VendorSettings

# A call waits no longer than this for the vendor to name its rate limit.
ASK_RATE_SECONDS = 2


class VendorClient:
    def __init__(self, vendor: Vendor, settings: VendorSettings, client: HttpClient) -> None:
        self._vendor = vendor
        self._client = client
        self._origin = vendor.origin or ""
        if settings.base_url:
            # A vendor's paths are its own. Software that the operator hosts may sit under one.
            url = URL(str(settings.base_url))
            self._origin = str(url.origin() if vendor.origin else url).rstrip("/")
        self._configured = bool(settings.key if vendor.origin else self._origin)

    def tools(self) -> list[LiveTool]:
        return [self._tool(adapter) for adapter in self._vendor.adapters]

    async def check(self, account: Account, deadline: CallDeadline) -> AccountStatus:
        status = await self._vendor.check(self._http(account, deadline))
        account.rate_limiter.learn(status.requests_per_second)
        return status

    async def _ask_rate(self, account: Account, deadline: CallDeadline) -> None:
        """Asks once. If that fails the default rate stays, and the call meets the fault itself."""
        if account.has_asked_rate or account.rate_limiter.is_fixed:
            return
        account.has_asked_rate = True
        with suppress(CallFailed, TimeoutError):
            async with asyncio.timeout(ASK_RATE_SECONDS):
                await self.check(account, deadline)

    def _http(self, account: Account, deadline: CallDeadline) -> Http:
        headers = {
            name: text.format(key=account.key) for name, text in self._vendor.headers.items()
        }
        return Http(self._client, deadline, self._origin, account.key, headers)

    def _tool(self, adapter: Adapter) -> LiveTool:
        vendor = self._vendor
        switch = "API_KEY" if vendor.origin else "BASE_URL"
        spec = ToolSpec(
            id=tool_id(vendor.id, adapter.task_type),
            name=tool_name(vendor.name, adapter.task_type),
            task_type=adapter.task_type,
            provider=vendor.id,
            provider_name=vendor.name,
            default_price=adapter.default_price,
            configured=self._configured,
            takes_key=vendor.origin is not None,
            turned_on_by=f"ARETTIC_PROVIDERS__{vendor.id.upper()}__{switch}",
            billed=adapter.billed,
            filters=adapter.filters,
            people_in_price=adapter.people_in_price,
        )

        async def run(account: Account, deadline: CallDeadline, input: Json) -> Json | None:
            http = self._http(account, deadline)
            if vendor.check_tells_rate:
                await self._ask_rate(account, deadline)
            return await adapter.translate(http, input)

        return LiveTool(spec, run)

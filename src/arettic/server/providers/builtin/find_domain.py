"""Finds a company's domain in Wikidata, or among the results of a web search."""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace

from arettic.rules import TASK_TYPES, Json
from arettic.rules.normalize.v1.domains import registered_domain
from arettic.rules.normalize.v1.urls import host_of
from arettic.rules.normalize.v2.companies import name_fits_domain
from arettic.rules.tasks.find_domain.v1 import names_agree
from arettic.server.providers.account import BUILTIN, Account, Limits
from arettic.server.providers.adapter import Http
from arettic.server.providers.builtin import PRICE, user_agent, wikidata
from arettic.server.providers.caller import Caller, LiveTool
from arettic.server.providers.context import CallContext
from arettic.server.providers.deadline import CallDeadline
from arettic.server.providers.http_client import HttpClient
from arettic.server.providers.problems import Fault, Problem
from arettic.server.providers.spec import Reply, ToolSpec
from arettic.server.providers.vendors.leads import best_company
from arettic.server.settings import Settings

# A search costs the same for any number of results up to this.
RESULTS_READ = 10

_TITLE_BREAK = re.compile(r" [-–—·•»/] |[|:]|\. ")
_AROUND_A_NAME = re.compile(
    r"^(?:welcome to|about) | (?:home(?: ?page)?|official (?:web)?site)$", re.I
)

Call = Callable[[str, Json, CallContext], Awaitable[Reply]]


class DomainFinder:
    def __init__(
        self, settings: Settings, searches: Sequence[ToolSpec], caller: Caller, client: HttpClient
    ) -> None:
        self._settings = settings.builtin
        self._caller = caller
        self._client = client
        self._headers = {"User-Agent": user_agent(settings)}
        self._wikidata = Account(
            "", Limits(wikidata.REQUESTS_PER_SECOND, max_in_flight=wikidata.MAX_IN_FLIGHT)
        )
        # Cheapest first.
        self.searches = sorted(searches, key=lambda spec: spec.default_price)
        has_source = self._settings.wikidata or any(spec.configured for spec in searches)
        self.spec = ToolSpec(
            id="builtin-find-domain",
            name="Built-in domain finder",
            task_type="find_domain",
            provider=BUILTIN,
            provider_name="Built-in",
            default_price=PRICE + self._search_price(),
            configured=self._settings.find_domain and has_source,
            turned_on_by="a search vendor's key or ARETTIC_BUILTIN__WIKIDATA"
            if self._settings.find_domain
            else "ARETTIC_BUILTIN__FIND_DOMAIN",
            works_from="web_search" if self._settings.find_domain else None,
        )

    async def call(
        self, input: Json, context: CallContext, search: ToolSpec | None, call: Call
    ) -> Reply:
        """Asks Wikidata, which is free, and then `search`. Each takes its own account's turn."""
        reply = Reply(problem=Problem.turned_off, tries=0)
        if not self._settings.find_domain:
            return reply
        if self._settings.wikidata:
            tool = LiveTool(self.spec, self._ask_wikidata)
            reply = replace(
                await self._caller.call(tool, self._wikidata, input, context), billed=False
            )
        if search and reply.vendor_result is None and reply.problem is not Problem.withdrawn:
            request = _search_for(input, search)
            reply = await call(search.id, request, context)
            hits = TASK_TYPES["web_search"].check(request, reply.vendor_result).result
            found = _own_sites(input["company"], hits["results"] if hits else [])
            reply = replace(reply, vendor_result=best_company(input, found))
        if reply.fault in (Fault.account, Fault.throttle):
            # The account at fault is not the one that all the built-in tools share.
            return replace(reply, problem=Problem.outage)
        return reply

    async def _ask_wikidata(self, _: Account, deadline: CallDeadline, input: Json) -> Json | None:
        origin = str(self._settings.wikidata_url).rstrip("/")
        http = Http(self._client, deadline, origin, "", self._headers)
        return await wikidata.find_domain(http, input)

    def _search_price(self) -> int:
        """A key that is stored later may be any vendor's, so then the dearest is allowed for."""
        prices = [spec.default_price for spec in self.searches if spec.configured]
        if prices or self._settings.wikidata:
            return min(prices, default=0)
        return self.searches[-1].default_price


def _search_for(input: Json, search: ToolSpec) -> Json:
    request = {"query": f"{input['company']} official website", "n": RESULTS_READ}
    local = request | ({"country": input["country"]} if "country" in input else {})
    return request if search.unsupported_filters(local) else local


def _own_sites(company: str, hits: list[Json]) -> Iterator[Json]:
    """A page about a company names it in its title too, so the domain must also fit the name."""
    for hit in hits:
        domain = registered_domain(host_of(hit["url"]))
        parts = _TITLE_BREAK.split(hit["title"] or "")
        names = (_AROUND_A_NAME.sub("", part.strip()) for part in parts)
        name = next((one for one in names if names_agree(company, one)), None)
        if name and name_fits_domain(company, domain):
            yield {"domain": domain, "name": name}

"""Which of a search's filters a tool can honour."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from arettic.rules import TASK_TYPES

FILTERS = TASK_TYPES["web_search"].tool_options
_DOMAIN_FILTERS = ("include_domains", "exclude_domains")


def wants_news(input: Mapping[str, Any]) -> bool:
    return input.get("topic") == "news"


@dataclass(frozen=True, slots=True)
class Filters:
    names: tuple[str, ...] = ()
    # The ISO codes that `country` may be, where a vendor takes only some.
    countries: Collection[str] | None = None
    country_with_news: bool = True
    # The most domains that fit in a request, included and excluded ones together.
    max_domains: int | None = None

    def honours(self, name: str, input: Mapping[str, Any]) -> bool:
        if name == "topic" and not wants_news(input):
            return True
        if name in _DOMAIN_FILTERS and self.max_domains is not None:
            count = sum(len(input.get(domains, ())) for domains in _DOMAIN_FILTERS)
            return name in self.names and count <= self.max_domains
        if name == "country":
            if self.countries is not None and input["country"] not in self.countries:
                return False
            if wants_news(input) and not self.country_with_news:
                return False
        return name in self.names


NO_FILTERS = Filters()
ALL_FILTERS = Filters(FILTERS)

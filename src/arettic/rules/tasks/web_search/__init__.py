"""Pages that match a query."""

from arettic.rules.base import Json, Subject, TaskType
from arettic.rules.expectations import listed
from arettic.rules.normalize.v1.domains import clean_domain
from arettic.rules.normalize.v1.urls import host_of, same_page
from arettic.rules.tasks.web_search.input import WebSearchInput, is_within
from arettic.rules.tasks.web_search.v1 import DEFAULT_RESULTS, WebSearchV1
from arettic.rules.tasks.web_search.v2 import WebSearchV2


class WebSearch(TaskType):
    name = "web_search"
    tool_name = "Web Search"
    description = "Search the web and get the address, title and a snippet of each page."
    example = {"query": "payroll software for small businesses", "n": DEFAULT_RESULTS}
    input_model = WebSearchInput
    long_field = "results"
    published = (WebSearchV1(), WebSearchV2())
    benchmark_fields = ("url", "domain")
    tool_options = (
        "include_domains",
        "exclude_domains",
        "published_after",
        "published_before",
        "country",
        "topic",
    )

    def subject(self, input: Json) -> Subject:
        return Subject()

    def is_correct(self, expected: Json, result: Json) -> bool:
        """`expected` gives `url`, a page that must be among the results, or `domain`, a site.

        A list means any one of its values.
        """
        urls = [hit["url"] for hit in result["results"]]
        tests = {"url": same_page, "domain": _is_on_site}
        return all(
            field in tests and any(tests[field](one, url) for one in listed(value) for url in urls)
            for field, value in expected.items()
        )


def _is_on_site(expected: object, url: str) -> bool:
    return is_within(host_of(url), [clean_domain(expected)])

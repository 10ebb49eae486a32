"""One file a vendor. A vendor is in the catalog once its file is named here."""

from importlib import import_module

from arettic.server.providers.adapter import Vendor

_FILES = (
    "hunter",
    "zerobounce",
    "prospeo",
    "neverbounce",
    "peopledatalabs",
    "apollo",
    "exa",
    "tavily",
    "brave",
    "serper",
    "searxng",
    "firecrawl",
    "jina",
)

VENDORS: tuple[Vendor, ...] = tuple(import_module(f"{__name__}.{name}").VENDOR for name in _FILES)

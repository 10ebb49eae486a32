"""Settings of the tools that need no vendor."""

from arettic.server.settings.section import Section


class BuiltinSettings(Section):
    extract_url: bool = True
    enrich_company: bool = False
    verify_email: bool = False
    find_email: bool = False

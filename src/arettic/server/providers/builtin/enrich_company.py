"""The company reader: what a company's home page declares about it."""

from functools import partial

from arettic.rules.base import Json
from arettic.server.documents.company import declared_company
from arettic.server.providers.builtin.pages import Pages
from arettic.server.providers.deadline import CallDeadline


async def enrich_company(pages: Pages, input: Json, deadline: CallDeadline) -> Json | None:
    domain = input["domain"]
    homes = [f"https://{domain}/", f"https://www.{domain}/", f"http://{domain}/"]
    page = await pages.read(homes, partial(declared_company, domain), deadline)
    return page if page and "domain" in page else None

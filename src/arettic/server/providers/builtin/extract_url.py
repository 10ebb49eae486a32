"""The page reader: a document's main text, as Markdown."""

from arettic.rules.base import Json
from arettic.server.documents.read import read_document
from arettic.server.providers.builtin.pages import Pages
from arettic.server.providers.deadline import CallDeadline


async def extract_url(pages: Pages, input: Json, deadline: CallDeadline) -> Json | None:
    return await pages.read([input["url"]], read_document, deadline)

"""Turns an upload and its owner's choices into the request that an agent would send."""

import asyncio
import base64
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from arettic.server.fields import parse
from arettic.server.services import Services
from arettic.server.sheets.file_work import turn
from arettic.server.sheets.request import SheetRequest
from arettic.server.sheets.uploads.setup import PILOT_ROWS, Choices, Extent, Setup
from arettic.server.sheets.uploads.storage import read_with_content


@dataclass(frozen=True, slots=True)
class LoadedUpload:
    setup: Setup
    content: bytes

    async def request(self, choices: Choices, extent: Extent, **fields: object) -> SheetRequest:
        preview = self.setup.preview
        file = {
            "name": self.setup.file_name,
            "content_base64": (await asyncio.to_thread(base64.b64encode, self.content)).decode(),
            "sheet": preview.worksheet,
            "encoding": preview.encoding,
        }
        limit = PILOT_ROWS if extent == "pilot" else None
        return parse(SheetRequest, {**choices.options, "file": file, "limit": limit, **fields})


@asynccontextmanager
async def loaded(services: Services, *, org_id: str, upload_id: str) -> AsyncIterator[LoadedUpload]:
    """A request waits before it loads its file, so that only a few files are in memory."""
    async with turn(services, org_id, "uploads"):
        found = await services.store.read(read_with_content, org_id=org_id, upload_id=upload_id)
        yield LoadedUpload(*found)

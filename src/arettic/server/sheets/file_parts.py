"""A file is stored as numbered parts, each encrypted by itself. Sheets and drafts share this."""

import base64
from collections.abc import Iterable, Iterator

from arettic.server.store.vault import Vault

PART_BYTES = 2**20


def sealed_parts(vault: Vault, owner_id: str, content: bytes) -> Iterator[tuple[int, bytes]]:
    """Each part with its number."""
    for number, start in enumerate(range(0, len(content), PART_BYTES)):
        text = base64.b64encode(content[start : start + PART_BYTES]).decode()
        yield number, vault.seal(text, owner=f"{owner_id} file {number}")


def joined_parts(vault: Vault, owner_id: str, parts: Iterable[bytes]) -> bytes:
    """Takes the parts in order. The file is empty if its key was given up in a reset."""
    return b"".join(
        base64.b64decode(vault.unseal(sealed, owner=f"{owner_id} file {number}") or "")
        for number, sealed in enumerate(parts)
    )

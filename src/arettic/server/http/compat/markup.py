"""A page's Markdown in the other forms that the vendors offer.

A long page of brackets takes seconds to convert, so the work is done in another process.
"""

from typing import TYPE_CHECKING

import anyio
import anyio.to_process

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Conversions have turns of their own, so that they never hold up the built-in reader's parsers.
_TURNS = anyio.CapacityLimiter(1)


async def as_html(markdown: str) -> str:
    return await anyio.to_process.run_sync(_html, markdown, limiter=_TURNS)


async def as_plain_text(markdown: str) -> str:
    return await anyio.to_process.run_sync(_plain_text, markdown, limiter=_TURNS)


def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Only the other process needs it.

    # With `html` off, a tag in a page's text stays text.
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def _html(markdown: str) -> str:
    return str(_parser().render(markdown))


def _plain_text(markdown: str) -> str:
    blocks = (
        "".join("\n" if part.type.endswith("break") else part.content for part in block.children)
        if block.children
        else block.content
        for block in _parser().parse(markdown)
    )
    return "\n\n".join(text for block in blocks if (text := block.strip()))

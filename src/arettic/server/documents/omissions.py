"""Puts back what trafilatura keeps with its defaults, and our own extraction left out.

Keeping links and removing the site's menus both change what trafilatura takes for the main text,
and on a thread or a listing the change can cost posts or items.
"""

import re
from collections import Counter

from arettic.server.documents.html_text import Tree

# A second extraction of a larger page would risk the time limit.
MAX_ELEMENTS = 8000
# A line is missing if the content lacks one in this many of its words.
WORDS_PER_MISSING_WORD = 4

LINK_TARGET = re.compile(r"\]\((?:<[^()\n]*+|[^()\s]*+)\)")
_WORD = re.compile(r"[^\W_]+")


def with_omissions(content: str, tree: Tree, body_text: str) -> str:
    """The missing lines come last. `body_text` is the page without the site's own parts."""
    import trafilatura

    present = _words(content)
    unused = _words(body_text) - present
    if not unused or tree.xpath("count(//*)") > MAX_ELEMENTS:
        return content
    plain = trafilatura.extract(tree) or ""
    lacking = (_words(plain) - present) & unused
    kept = [content] if content else []
    for line in plain.splitlines():
        words = _words(line)
        is_lacking = WORDS_PER_MISSING_WORD * (words & lacking).total() >= words.total()
        # A line that is there already may share its common words with one that is missing.
        if is_lacking and not words.keys() <= present.keys():
            kept.append(line)
            lacking.subtract(words)
    return "\n\n".join(kept)


def _words(markdown: str) -> Counter[str]:
    return Counter(_WORD.findall(LINK_TARGET.sub("", markdown)))

"""The built-in reader keeps what trafilatura keeps with its defaults, without the site's menus."""

import re

import pytest
import trafilatura

from arettic.server.documents.document import Document
from arettic.server.documents.html_text import tree_of
from arettic.server.documents.omissions import with_omissions
from arettic.server.documents.read import read_document

SITE = """<header>Smithy since 1921</header><nav><a href="/">Frontpage</a></nav>
{}<footer>Imprint</footer>"""
REPLIES = [
    f"I quench chisel{n} in warm oil, and then temper it until the edge turns straw{n}."
    for n in range(12)
]
LAYOUTS = {
    "posts with headers": """<div class="post"><header><p>Answer by smith{n}, who has forged for
        years</p></header><p>{reply}</p></div>""",
    "posts in tables": """<table><tr><td><a href="/u/{n}">smith{n}</a></td>
        <td>{reply}</td></tr></table>""",
    "comments": '<div class="comment"><p>{reply}</p></div>',
    "linked items": "<ul><li><a href='/p/{n}'>Anvil model{n}</a> <p>{reply}</p></li></ul>",
}


def words(markdown):
    return set(re.findall(r"[^\W_]+", re.sub(r"\]\(\S*\)", " ", markdown)))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_reader_keeps_every_word_that_trafilatura_does(layout):
    items = "".join(LAYOUTS[layout].format(n=n, reply=reply) for n, reply in enumerate(REPLIES))
    html = f"<html><body>{SITE.format(f'<div><h1>Which oil?</h1>{items}</div>')}</body></html>"
    read = words(
        read_document(Document("https://acme.com/t/1", "text/html", html.encode()))["content"]
    )
    plain, around = (
        words(trafilatura.extract(html)),
        {"Smithy", "since", "1921", "Frontpage", "Imprint"},
    )
    assert "straw11" in plain
    assert plain - around - read == set()
    assert read & around == set()


def test_omitted_replies_are_put_back_once():
    tree = tree_of(SITE.format("".join(f"<p>{reply}</p>" for reply in REPLIES)))
    content = with_omissions("\n\n".join(REPLIES[:8]), tree, "\n".join(REPLIES))
    assert content.split("\n\n") == REPLIES

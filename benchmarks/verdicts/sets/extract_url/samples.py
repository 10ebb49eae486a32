"""Reads the labelled pages, and puts each inside a site's menu and footer.

A page is a line of `== kind language address [> final address] [+flag ...]`, its title, and its
body as Markdown. In the body `[text]` is a link, `<text>` a button and `<password>` that field.
A line of `#` alone is a heading that repeats the title, and `---` ends a paywall's teaser.
The flags are `bare` (no menu or footer), `banner` (a cookie banner), `login` (a form in the
header), `root` (an empty root element) and `paywalled` (`isAccessibleForFree: false`).
With `whole`, the body has a site's header and footer in it, so only the trees learn from it.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from markdown_it import MarkdownIt

FOLDER = Path(__file__).parent
SITE = "https://acme.com"
GOOD_KINDS = ("article", "writing", "thread", "asked", "product", "short", "listing", "redirect")
LAYOUTS = tomllib.loads((FOLDER / "layouts.toml").read_text(encoding="utf-8"))
PAYWALLED = '<script type="application/ld+json">{"isAccessibleForFree": false}</script>'


@dataclass(frozen=True, slots=True)
class Sample:
    kind: str
    language: str
    url: str
    final_url: str
    flags: frozenset[str]
    title: str
    body: str

    @property
    def is_good(self) -> bool:
        return self.kind in GOOD_KINDS

    def markdown(self) -> str:
        return "\n\n".join(shown(text) for _, text in self._regions())

    def html(self) -> str:
        body = "".join(f"<{tag}>{_html(text)}</{tag.split()[0]}>" for tag, text in self._regions())
        head = f"<title>{self.title}</title>{PAYWALLED * ('paywalled' in self.flags)}"
        return f'<html><head>{head}</head><body>{body}<script src="/a.js"></script></body></html>'

    def _regions(self) -> Iterator[tuple[str, str]]:
        layout = LAYOUTS[self.language]
        if "banner" in self.flags:
            yield 'div class="cookie-banner"', layout["banner"]
        if "bare" not in self.flags:
            yield "nav", _menu(layout["menu"])
        if "login" in self.flags:
            yield "header", layout["login"]
        yield 'div id="root"' if "root" in self.flags else "main", self.body
        if "bare" not in self.flags:
            yield "footer", f"{_menu(layout['links'])}\n\n{layout['footer']}"


def samples(part: str) -> Iterator[Sample]:
    """A part is one file, or a folder of them."""
    paths = sorted([*FOLDER.glob(f"{part}.txt"), *FOLDER.glob(f"{part}/*.txt")])
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    for page in f"\n{text}".split("\n== ")[1:]:
        header, title, *body = page.strip().splitlines()
        kind, language, *rest = header.split()
        urls = [urljoin(SITE, word) for word in rest if word[0] not in "+>"]
        flags = frozenset(word[1:] for word in rest if word[0] == "+")
        body = [f"# {name_in(title)}" if line == "#" else line for line in body]
        yield Sample(kind, language, urls[0], urls[-1], flags, title, "\n\n".join(body))


def name_in(title: str) -> str:
    """The title without the site's name."""
    return re.split(" [|·–—-] ", title)[0]


def shown(body: str) -> str:
    """A body as the Markdown that a vendor would give."""
    return re.sub(r"<([^<>]+)>", r"\1", _linked(body).replace("<password>", ""))


def _menu(items: str) -> str:
    return "\n".join(f"- [{item}]" for item in items.split(", "))


def _linked(text: str) -> str:
    return re.sub(r"\[[^\[\]]+\]", lambda link: f"{link[0]}({SITE}/{link.start()})", text)


def _html(text: str) -> str:
    html = MarkdownIt("commonmark", {"html": False}).render(_linked(text))
    html = re.sub(
        r"<p>&lt;password&gt;(.*?)</p>",
        r'<form><label>\1</label><input type="password"></form>',
        html,
    )
    return re.sub(r"&lt;(.+?)&gt;", r"<button>\1</button>", html)

"""The page reader: a page's main text, as Markdown."""

from arettic.rules.base import Json
from arettic.server.net import Response
from arettic.server.providers.builtin.pages import Pages


async def extract_url(pages: Pages, asked: Json) -> Json | None:
    return await pages.read(asked["url"], _main_text)


def _main_text(page: Response) -> Json | None:
    import trafilatura  # It is slow to import, and many servers never read a page.

    answer = {"url": page.url, "http_status": page.status, "title": None, "content": ""}
    if not 200 <= page.status < 300:
        return answer
    if page.media_type in ("text/plain", "text/markdown"):
        return answer | {"content": page.body.decode(errors="replace")}
    if page.media_type not in ("text/html", "application/xhtml+xml"):
        return None
    tree = trafilatura.load_html(page.body)
    if tree is None:
        return answer
    title = tree.findtext(".//title")
    content = trafilatura.extract(tree, url=page.url, output_format="markdown", include_links=True)
    return answer | {"title": title, "content": content or ""}

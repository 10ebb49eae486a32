"""An HTML page's main text as Markdown, and what its markup says about it."""

import re
from itertools import islice

from arettic.rules.tasks.extract_url.pages_v2.addresses import is_home
from arettic.server.documents.document import Document, Json
from arettic.server.documents.html_text import Tree, tree_of, visible_lines
from arettic.server.documents.json_ld import article_in, is_paywalled, nodes_of
from arettic.server.documents.listing import linked_text, listing_text
from arettic.server.documents.omissions import LINK_TARGET, with_omissions
from arettic.server.documents.surroundings import without_banners, without_site_parts

# Extraction takes time by the square of this.
MAX_ELEMENTS = 20_000
# A longer delay is a page that reloads or signs its reader out, and is no redirect.
MAX_REFRESH_SECONDS = 10
# A page with less text than this has nothing to lose by being left for another.
MIN_CONTENT_CHARS = 500
# A main text this short, on a page with over twice as much, is a stray piece of a listing.
MAX_FRAGMENT_CHARS = 700
MAX_HOME_FRAGMENT_CHARS = 2000
MIN_LISTING_RATIO = 2
MIN_CHARS_AROUND_WIDGET = 1500
MIN_BODY_CHARS = 200
MIN_WHOLE_CHARS = 250
# The rule gets the text around a main text up to this long. A longer one is no wall.
MAX_WALL_CHARS = 8000
MAX_VISIBLE_CHARS = 30_000

_REFRESH = re.compile(r"\s*([0-9]{1,6})[0-9.]*[\s;,]+(?:url\s*=\s*)?['\"]?([^'\"]+)", re.I)
_PADDING = re.compile(r"[\s|*#\\-]+")
_AROUND_CONTENT = "ancestor::*[self::header or self::nav or self::aside or self::footer or @hidden]"
_PASSWORD = f"boolean(//input[@type='password'][not({_AROUND_CONTENT})])"
# Some blogs call their index pages articles too, and those have many.
_ONE_ARTICLE = "//meta[@property='og:type'][@content='article'] and count(//article) <= 3"
_EMPTY_ROOT = (
    "boolean(//*[self::app-root or @id='root' or @id='app' or @id='__next' or @id='__nuxt'"
    " or @id='___gatsby' or self::main][string-length(normalize-space()) < 30])"
)


def read_html(document: Document) -> Json:
    if (tree := tree_of(document.text())) is None:
        return {}
    was_cut = _keep_first_elements(tree)
    nodes = nodes_of(tree)
    title = tree.xpath("normalize-space(//title[not(ancestor::svg)])", smart_strings=False)
    body = without_site_parts(tree)
    body_text = "\n\n".join(visible_lines(body))
    runs_scripts = tree.xpath("boolean(//script)")
    # An empty element amid this much content is a widget, and the page is no shell.
    is_shell = runs_scripts and len(body_text) < MIN_CHARS_AROUND_WIDGET and tree.xpath(_EMPTY_ROOT)
    # Some pages have all their content in what they call their header.
    source = without_banners(body if is_shell or len(body_text) >= MIN_BODY_CHARS else tree)
    content = _main_text(source, document.url)
    # Pages that are drawn by scripts often carry their whole article for search engines.
    if (article := article_in(nodes)) and len(article["content"]) > 2 * len(content):
        return {"title": title or article["title"], "content": article["content"]}
    if not is_shell:
        content = _widened(content, source, document.url)
        # A small home page says what the site is with its menu and its footer too.
        if is_home(document.url) and len(body_text) >= MIN_BODY_CHARS and _is_slight(content):
            content = linked_text(without_banners(tree), document.url)
        content = with_omissions(content, tree, "\n".join(visible_lines(source)))
    markup = {
        "password_form": body.xpath(_PASSWORD),
        "paywalled": is_paywalled(nodes),
        "empty_root": is_shell or (runs_scripts and not content),
    }
    # The notice that makes a page a wall is often just what extraction leaves out.
    if _size(content) <= MAX_WALL_CHARS:
        markup["visible_text"] = body_text[:MAX_VISIBLE_CHARS]
    return {
        "title": title or None,
        "content": content,
        "truncated": was_cut,
        "markup": markup,
        "refresh": _refresh_target(tree, has_content=_size(content) >= MIN_CONTENT_CHARS),
    }


def _main_text(tree: Tree, url: str) -> str:
    import trafilatura

    # Comments are kept, as they are by default, because a thread's replies are its content.
    return trafilatura.extract(tree, url=url, output_format="markdown", include_links=True) or ""


def _widened(content: str, tree: Tree, url: str) -> str:
    """The page as a listing, where its main text is only a stray piece of one."""
    # A home page has many sections and no main text, so extraction often keeps the wrong one.
    if _size(content) >= (MAX_HOME_FRAGMENT_CHARS if is_home(url) else MAX_FRAGMENT_CHARS):
        return content
    # A short article would be buried under the links around it.
    if not is_home(url) and _size(content) >= MIN_BODY_CHARS and tree.xpath(_ONE_ARTICLE):
        return content
    listing = listing_text(tree, url)
    # A text too short to pass gains from any heading, price or label that extraction left out.
    ratio = 1 if _size(content) < MIN_WHOLE_CHARS else MIN_LISTING_RATIO
    return listing if _size(listing) > ratio * _size(content) else content


def _is_slight(markdown: str) -> bool:
    return _size("\n".join(set(markdown.splitlines()))) < MIN_CONTENT_CHARS


def _size(markdown: str) -> int:
    """The length without link targets, and without the rules and padding of tables."""
    return len(_PADDING.sub(" ", LINK_TARGET.sub("", markdown)))


def _keep_first_elements(tree: Tree) -> bool:
    """Drops the elements past the limit, and says whether there were any."""
    first_too_many = next(islice(tree.iter(), MAX_ELEMENTS, None), None)
    if first_too_many is None:
        return False
    del first_too_many[:]
    for kept in (first_too_many, *first_too_many.iterancestors()):
        if (parent := kept.getparent()) is not None:
            del parent[parent.index(kept) + 1 :]
    return True


def _refresh_target(tree: Tree, *, has_content: bool) -> str | None:
    for meta in tree.xpath("//meta[translate(@http-equiv, 'REFSH', 'refsh') = 'refresh']"):
        if not (refresh := _REFRESH.match(meta.get("content", ""))):
            continue
        is_prompt = int(refresh[1]) <= MAX_REFRESH_SECONDS
        if not has_content or (is_prompt and not meta.xpath("ancestor::noscript")):
            return refresh[2].strip()
    return None

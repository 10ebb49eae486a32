"""Takes away what a site puts around every page."""

from copy import deepcopy

from arettic.server.documents.html_text import Tree

# A wrapper of the whole page may be marked as a header too, and then it holds the content.
_HOLDS_NO_CONTENT = "[not(.//main or .//article or ancestor::main or ancestor::article)]"
_IS_WHOLE_PAGE = "(.//h1 and .//p) or .//footer or .//*[@id='footer']"
# The headers after the first belong to a listing's items or a thread's posts.
_SITE_PARTS = (
    "(//body//*[self::nav or self::footer or @id='footer' or @role='contentinfo']"
    f" | (//body//*[@id='header'] | (//body//header)[1])[not({_IS_WHOLE_PAGE})]){_HOLDS_NO_CONTENT}"
)
# Extraction takes a cookie banner for the main text of a page that has few sentences of its own.
_BANNERS = (
    "//body//*[self::div or self::section][contains(@id, 'ookie') or contains(@class, 'ookie')]"
    f"{_HOLDS_NO_CONTENT}[not(.//h1)][.//a or .//button or .//input]"
)
MAX_BANNER_CHARS = 800
# An element that is left open swallows the rest of the page.
MAX_SITE_PART_CHARS = 6000


def without_site_parts(tree: Tree) -> Tree:
    """A copy without the site's header, menus and footer."""
    return _without(tree, _SITE_PARTS, MAX_SITE_PART_CHARS)


def without_banners(tree: Tree) -> Tree:
    return _without(tree, _BANNERS, MAX_BANNER_CHARS)


def _without(tree: Tree, path: str, max_chars: int) -> Tree:
    tree = deepcopy(tree)
    for element in tree.xpath(path):
        if element.xpath("string-length(normalize-space())") <= max_chars:
            element.drop_tree()
    return tree

"""A player's Markdown as HTML that can run nothing and load nothing."""

import html

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

from traitsheet.lib.caches import MemoryCache

# With no image rule, a picture's address becomes a link.
_PARSER = MarkdownIt("js-default", {"breaks": True}).disable("image")
_TAGS = {
    *("p", "br", "hr", "h3", "blockquote", "pre", "code", "em", "strong", "s", "a"),
    *("ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
}
_html: MemoryCache[str, Markup] = MemoryCache(megabytes=4)


def as_html(text: str) -> Markup:
    return _html.get(text) or _html.put(text, _render(text))


def _render(text: str) -> Markup:
    tokens = _PARSER.parse(text)
    for token in tokens:
        # An entry stands under the page's own headings.
        if token.type.startswith("heading_"):
            token.tag = "h3"
    return Markup(
        nh3.clean(
            _PARSER.renderer.render(tokens, _PARSER.options, {}),
            tags=_TAGS,
            attributes={"a": {"href", "title"}, "ol": {"start"}},
            url_schemes={"http", "https", "mailto"},
            link_rel="noopener noreferrer nofollow",
        )
    )


def as_words(text: str) -> str:
    """On one line, without its marks."""
    lines = html.unescape(nh3.clean(as_html(text), tags=set())).splitlines()
    return " · ".join(filter(None, map(str.strip, lines)))

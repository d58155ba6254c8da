"""A player's Markdown as HTML that can run nothing and load nothing.

Text that would take too long to format, or swell too much, is shown as it was typed.
"""

import html
import math
import re
import threading
from time import thread_time

import nh3
from django.core.signals import request_finished, request_started
from django.dispatch import receiver
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from traitsheet.lib.caches import MemoryCache

# Measured in the thread's processor time, so that load on the machine does not count.
_SECONDS_A_TEXT = 0.6
_SECONDS_A_REQUEST = 0.6
_MOST_TOKENS = 30_000
# Well short of the parser's own limit, past which it drops text.
_DEEPEST = 40
_MOST_GROWTH = 8
_ROOM_TO_GROW = 5_000
_TAGS = {
    *("p", "br", "hr", "h3", "blockquote", "pre", "code", "em", "strong", "s", "a"),
    *("ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
}
_DEFINES_AN_ADDRESS = re.compile(r"\[[^\]]*\]:\s*<?(?:https?://|mailto:)", re.IGNORECASE)
_html: MemoryCache[str, Markup] = MemoryCache(megabytes=4)


class _TooMuch(Exception):
    pass


class _Allowance(threading.local):
    seconds = math.inf


_allowance = _Allowance()


@receiver(request_started)
def _start_allowance(**signal: object) -> None:
    _allowance.seconds = _SECONDS_A_REQUEST


@receiver(request_finished)
def _end_allowance(**signal: object) -> None:
    _allowance.seconds = math.inf


def allow_this_request(seconds: float) -> None:
    """For a file that is kept, where no later request can format what this one did not."""
    _allowance.seconds = max(_allowance.seconds, seconds)


def _check_effort(state: StateBlock | StateInline, *position: object) -> bool:
    """A rule that matches nothing, and so is tried at every step."""
    if len(state.tokens) > _MOST_TOKENS or thread_time() > state.env["deadline"]:
        raise _TooMuch
    return False


class _CheckedInline(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        """The search for a closing bracket can come this way without trying any rule."""
        _check_effort(state)
        super().skipToken(state)


def _reference(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A definition is not shown, so a line of dialogue such as "[Mara]: Hello" must not be one."""
    start = state.bMarks[line] + state.tShift[line]
    defines = _DEFINES_AN_ADDRESS.match(state.src, start, state.eMarks[min(line + 1, end)])
    return bool(defines) and reference(state, line, end, silent)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"breaks": True})
    parser.inline = _CheckedInline()
    parser.inline.ruler.before("text", "effort", _check_effort)
    everywhere = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "effort", _check_effort, {"alt": everywhere})
    parser.block.ruler.at("reference", _reference)
    # With no image rule, a picture's address becomes a link.
    return parser.disable("image")


_PARSER = _parser()
_PARSER_KEEPING_ESCAPES = _parser().disable("text_join")


def as_html(text: str) -> Markup:
    return _formatted_if_cheap(text) or _as_typed(text)


def as_words(text: str, between_lines: str = " · ") -> str:
    """On one line, without its marks."""
    if formatted := _formatted_if_cheap(text):
        text = html.unescape(nh3.clean(formatted, tags=set()))
    return between_lines.join(filter(None, map(str.strip, text.splitlines())))


def parsed(text: str) -> list[Token]:
    """As `as_html` reads it, but with escapes and entities as typed. Empty if it is too costly."""
    try:
        blocks = _PARSER_KEEPING_ESCAPES.parse(text, {"deadline": thread_time() + _SECONDS_A_TEXT})
        _check_shape(blocks, _room(text))
    except _TooMuch:
        return []
    return blocks


def _formatted_if_cheap(text: str) -> Markup:
    """Otherwise empty, as it also is for a text that only defines a link."""
    if (known := _html.get(text)) is not None:
        return known
    if _allowance.seconds <= 0:
        # Not cached, so that a later request tries to format it again.
        return Markup()
    started = thread_time()
    try:
        formatted = _formatted(text, deadline=started + _SECONDS_A_TEXT)
    except _TooMuch:
        formatted = Markup()
    _allowance.seconds -= thread_time() - started
    return _html.put(text, formatted)


def _as_typed(text: str) -> Markup:
    return Markup("<p>{}</p>\n").format(escape(text).replace("\n", Markup("<br>\n")))


def _room(text: str) -> int:
    return _MOST_GROWTH * len(text) + _ROOM_TO_GROW


def _formatted(text: str, deadline: float) -> Markup:
    room = _room(text)
    blocks = _PARSER.parse(text, {"deadline": deadline})
    _check_shape(blocks, room)
    for token in blocks:
        # An entry stands under the page's own headings.
        if token.type.startswith("heading_"):
            token.tag = "h3"
    cleaned = nh3.clean(
        _PARSER.renderer.render(blocks, _PARSER.options, {}),
        tags=_TAGS,
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="noopener noreferrer nofollow",
    )
    if len(cleaned) > room:
        raise _TooMuch
    return Markup(cleaned)


def _check_shape(blocks: list[Token], room: int) -> None:
    """Before any HTML is made, in which each use of a reference repeats its address and title."""
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    attributes = sum(len(str(value)) for token in tokens for value in token.attrs.values())
    too_deep = any(token.level > _DEEPEST for token in tokens)
    if too_deep or attributes > room or len(tokens) > _MOST_TOKENS:
        raise _TooMuch

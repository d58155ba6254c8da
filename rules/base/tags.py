"""The tags of a web page or a forum, made into the plain lines that the readers know."""

import html
import re

FORUM_TAG = re.compile(
    r"\[/?(?:b|i|u|h\d?|heading|center|centre|left|right|justify|colou?r|size|font|highlight|list"
    r"|ul|ol|quote|code|pre|spoiler|indent|table|hr|url|img)(?:[= ][^\[\]]*+)?\]|\[/(?:\*|li)\]",
    re.IGNORECASE,
)
FORUM_BULLET = re.compile(r"\[(?:\*|li)\]", re.IGNORECASE)
_FORUM_ROW = re.compile(r"\[tr\](?:(?!\[/?tr\]).)*+\[/tr\]", re.IGNORECASE | re.DOTALL)
_FORUM_CELL = re.compile(r"\[t[dh](?:[= ][^\[\]]*+)?\](.*?)(?=\[/?t[dhr]\b)", re.IGNORECASE)

_BLOCKS = (
    "p|br|hr|div|h[1-6]|ul|ol|li|dl|dt|dd|table|caption|thead|tbody|tfoot|tr|td|th|blockquote|pre"
    "|section|article|details|summary|center|html|head|title|body"
)
_INLINE = (
    "a|b|i|u|s|em|strong|del|strike|span|font|small|big|sup|sub|mark|code|meta|col|colgroup|o:p"
)
# Only known names, with proper attributes, so that `<charm>` and `<a gift>` stay as they are.
_ATTRIBUTES = r"(?:\s[^<>=]*+=[^<>]*+|\s*+/?)"
_TAG = (
    rf"<(?P<end>/?)(?P<name>{_BLOCKS}|{_INLINE})(?P<attributes>{_ATTRIBUTES})>"
    r"|<style\b[^<]*+</style>|<!(?:--|doctype)[^<>]*+>"
)
_ENTITY = r"&(?:[a-z]{2,8}+|#\d{1,7}+|#x[\da-f]{1,6}+);"
_HTML = re.compile(f"{_TAG}|(?P<entity>{_ENTITY})", re.IGNORECASE)
HTML_BLOCK = re.compile(rf"</?(?:{_BLOCKS}){_ATTRIBUTES}>", re.IGNORECASE)
_SETS_OUT = re.compile(
    rf"(?:^\W{{0,4}}|: ?)<(?:{_INLINE}){_ATTRIBUTES}>|>[-+−–]?\d++</|{_ENTITY}", re.IGNORECASE
)
_ADDRESS = re.compile(r"""https?://[^\s"'()]++""")
_AS_MARKDOWN = {"b": "**", "strong": "**", "s": "~~", "del": "~~", "strike": "~~"}
_DEEPEST = 8


def without_forum_tables(text: str) -> str:
    """Each row as Markdown has it."""
    return _FORUM_ROW.sub(_as_table_row, text)


def _as_table_row(row: re.Match[str]) -> str:
    """On one line, and followed by the line ends that it held, so that line numbers stay true."""
    lines = row[0].splitlines()
    cells = _FORUM_CELL.findall(" ".join(lines))
    return f"| {' | '.join(cells)} |" + "\n" * max(1, len(lines) - 1) if cells else row[0]


def is_html(line: str) -> bool:
    """Whether tags set out the line, its key or its value. One inside a name is part of it."""
    return bool(HTML_BLOCK.search(line) or _SETS_OUT.search(line))


def without_html(text: str, *, in_a_cell: str = " ") -> str:
    r"""As Markdown. A table's cell must stay on one line, so a break there becomes `in_a_cell`.

    >>> without_html("<h2>Gear</h2><ul><li>rope &amp; hook</li></ul>")
    '## Gear\n• rope & hook\n'
    """
    page, start = _Page(in_a_cell), 0
    for found in _HTML.finditer(text):
        page.source(text[start : found.start()])
        start = found.end()
        if found["entity"]:
            page.write(html.unescape(found[0]))
        elif found["name"]:
            page.tag(found["name"].lower(), found["attributes"], ends=bool(found["end"]))
    page.source(text[start:])
    return "\n".join([*page.lines, "".join(page.line)])


class _Page:
    def __init__(self, in_a_cell: str) -> None:
        self.lines: list[str] = []
        self.line: list[str] = []
        self._in_a_cell = in_a_cell
        # What must stand before the next words: a bullet, a heading's mark or a break in a cell.
        self._waiting = ""
        self._lists = 0
        self._in_a_row = self._in_a_header = self._after_a_block = False
        self._address = ""

    def source(self, text: str) -> None:
        """Typed line ends count, but not those that only lay out the tags."""
        if self._after_a_block:
            text = text.lstrip()
        first, *others = re.split(r"\r\n?|\n", text)
        self.write(first)
        for line in others:
            if self._in_a_row or (self._lists and self.line):
                self.write(f" {line.strip()}")
            else:
                self._end_line()
                self.write(line)

    def write(self, words: str) -> None:
        if words:
            self.line.append(self._waiting + words)
            self._waiting, self._after_a_block = "", False

    def tag(self, name: str, attributes: str, *, ends: bool) -> None:
        if name == "a" and ends:
            self.write(self._address and f"]({self._address})")
            self._address = ""
        elif name == "a" and (address := _ADDRESS.search(attributes)):
            self._address = html.unescape(address[0])
            self.write("[")
        elif name in _AS_MARKDOWN:
            self.write(_AS_MARKDOWN[name])
        elif name in {"tr", "td", "th", "table"}:
            self._table_tag(name, ends)
        elif re.fullmatch(_BLOCKS, name):
            self._block_tag(name, ends)

    def _table_tag(self, name: str, ends: bool) -> None:
        self._waiting = ""
        if name in {"tr", "table"}:
            self.write(" |" * self._in_a_row)
            self._end_block()
            self.lines += ["|---|"] * (self._in_a_row and self._in_a_header)
            self._in_a_row, self._in_a_header = False, True
        elif not ends:
            self.write(" | " if self._in_a_row else "| ")
            self._in_a_row = True
            self._in_a_header &= name == "th"
        self._after_a_block = True

    def _block_tag(self, name: str, ends: bool) -> None:
        if self._in_a_row or (name == "br" and self.line and self.line[0].startswith("|")):
            self._waiting = self._waiting if self._after_a_block else self._in_a_cell
        elif name == "br":
            self._end_line()
        else:
            self._end_block()
            if name in {"ul", "ol"}:
                self._lists = max(0, self._lists - 1) if ends else min(self._lists + 1, _DEEPEST)
            elif name == "li":
                self._waiting = "" if ends else "  " * (self._lists - 1) + "• "
            elif name[1:].isdecimal():
                self._waiting = "" if ends else "#" * int(name[1:]) + " "
        self._after_a_block = True

    def _end_block(self) -> None:
        if self.line:
            self._end_line()

    def _end_line(self) -> None:
        self.lines.append("".join(self.line))
        self.line = []

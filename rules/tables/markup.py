"""The words of a text, without the marks of Markdown, Obsidian, a web page or a forum."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules.base.tags import FORUM_BULLET, FORUM_TAG, HTML_BLOCK, without_forum_tables, without_html

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("reference")
_TIDIED = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | dict.fromkeys("\ufeff\u200b\u2060", "")
)
_BREAK_LAST = re.compile(r"<br>\s*?$", re.MULTILINE)
_FENCE = re.compile(r"^```(?:csv|tsv|md|markdown|te?xt)? *$", re.MULTILINE)
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]++)\]\](?!\()")
_DICE_ROLLER = re.compile(r"`dice(?:-mod)?: ?([^`|\n]++)(?:\|[^`\n]*+)?`")
_BLOCK_ID = re.compile(r"(?<!\S)\^[A-Za-z0-9-]++(?=[ |]*+$)", re.MULTILINE)
# Markdown would take what lies between two of these for italics.
_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(])")


def untagged(text: str) -> str:
    # Without a page's lines, lists or tables around them, tags may be a result's own words.
    if HTML_BLOCK.search(text):
        # In a numbered line, a break only wraps the result.
        wraps = len(text.strip().splitlines()) > 1 and not _BREAK_LAST.search(text)
        text = without_html(re.sub(r"<br ?/?>", " ", text) if wraps else text)
    text = FORUM_BULLET.sub("\n• ", FORUM_TAG.sub("", without_forum_tables(text)))
    text = "\n".join(text.translate(_TIDIED).replace("\xad\n", "-\n").splitlines())
    return _FENCE.sub("", text.replace("\xad", ""))


def without_obsidian(text: str) -> tuple[str, list[str]]:
    """The text, and the block ids that were taken out of it."""
    text = _DICE_ROLLER.sub(r"\1", _WIKI_LINK.sub(r"\1", text))
    return _BLOCK_ID.sub("", text), _BLOCK_ID.findall(text)


def without_links(text: str) -> str:
    if "](" not in text:
        return text
    return _words(_MARKDOWN.parseInline(_TIMES.sub(r"\\*", text))) or text


def table_cells(rows: list[str], width: int) -> list[list[str]]:
    """Under a header of our own, as Markdown drops the cells that its header has no room for."""
    body = "\n".join(row if row.startswith("|") else f"|{row}" for row in rows)
    cells: list[list[str]] = []
    for token in _MARKDOWN.parse(f"{'|x' * width}|\n{'|-' * width}|\n" + _TIMES.sub(r"\\*", body)):
        if token.type == "tr_open":
            cells.append([])
        elif token.type == "inline" and cells:
            cells[-1].append(_words([token]))
    return cells[1:]


def _words(tokens: list[Token]) -> str:
    return "".join(one.content if one.children is None else _words(one.children) for one in tokens)

"""A player's Markdown in another form of text."""

from collections.abc import Iterator
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode

from rules.base.direction import without_loose_direction
from traitsheet.lib import commonmark
from traitsheet.lib.markdown import parsed
from traitsheet.sharing.marks import MARKDOWN, Marks

_LINKS = ("http://", "https://", "mailto:")


def prose(text: str, marks: Marks) -> str:
    if marks is MARKDOWN:
        return commonmark.rewritten(text)
    text = without_loose_direction(text)
    blocks = parsed(text)
    return _blocks(SyntaxTreeNode(blocks), marks) if blocks else marks.literal(text)


def _blocks(parent: SyntaxTreeNode, marks: Marks, between: str = "\n\n") -> str:
    return between.join(_written(node, marks) for node in parent.children)


def _words(parent: SyntaxTreeNode, marks: Marks) -> str:
    return "".join(_runs(parent, marks))


def _runs(parent: SyntaxTreeNode, marks: Marks) -> Iterator[str]:
    # An escape or an entity is a token of its own, but may spell a mark with its neighbours.
    for is_text, run in groupby(parent.children, lambda node: node.type.startswith("text")):
        if is_text:
            yield marks.literal("".join(node.content for node in run))
        else:
            yield from (_written(node, marks) for node in run)


def _written(node: SyntaxTreeNode, marks: Marks) -> str:
    match node.type:
        case "strong":
            return marks.bold(_words(node, marks))
        case "em":
            return marks.italic(_words(node, marks))
        case "s":
            return marks.struck(_words(node, marks))
        case "code_inline":
            return marks.code(node.content)
        case "link" if (address := str(node.attrs["href"])).lower().startswith(_LINKS):
            return marks.link(_words(node, marks), address)
        case "softbreak" | "hardbreak":
            return "\n"
        case "heading":
            return marks.subheading(_words(node, marks).replace("\n", " "))
        case "blockquote":
            return marks.quoted(_blocks(node, marks))
        case "bullet_list" | "ordered_list":
            first = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return marks.listed([_blocks(item, marks, "\n") for item in node.children], first)
        case "fence" | "code_block":
            return marks.code_block(node.content.removesuffix("\n"))
        case "table" | "thead" | "tbody":
            return _blocks(node, marks, "\n")
        case "tr":
            return _blocks(node, marks, " · ")
        case "hr":
            return "———"
        case _:
            return _words(node, marks)

"""Text written so that another program's Markdown reader shows what our pages show.

Tables and struck words are not in CommonMark, and are written as GitHub writes them.
"""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from traitsheet.lib.markdown import parsed

_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
# Escaping would break a web address, so these are not escaped where they cannot be markup:
# `_` inside a word, `#` after another character, and `~` at the start of a path.
_MARKS = re.compile(
    r"[\\`*\[\]<>|$]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)#|(?<!/)~|~(?!\w)|&(?=#?\w+;)|^[-+=]"
)
# A `*`, `_` or `&` that our parser left as text is text to other parsers too.
_MARKS_TO_OTHERS = re.compile(r"[`\[\]<]")
_STARTS_A_BLOCK = re.compile(r"[#>]|~~~|[-+*](\s|$)|(=+\s*|([*_]\s*){3,}|(?=.*-)[-|:\s]+)$")
_MARKS_IN_A_LINK = re.compile(r'[\\"()]|&(?=#?\w+;)')
_BREAK = "  \n"
# A link's definition, which shows as nothing.
END_OF_LIST = "[//]: #"


def escaped(text: str) -> str:
    """One line that is shown just as it is."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", " ".join(text.split())))


def as_typed(text: str) -> str:
    """Paragraphs of plain text, with their line ends."""
    paragraphs = re.split(r"\n\s*\n", text)
    return "\n\n".join(_BREAK.join(map(escaped, one.splitlines())) for one in paragraphs)


def rewritten(text: str) -> str:
    """A player's Markdown, with nothing left open or defined that could reach what follows it."""
    blocks = parsed(text)
    return _blocks(SyntaxTreeNode(blocks)) if blocks else as_typed(text)


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _blocks(parent: SyntaxTreeNode, between: str = "\n\n") -> str:
    blocks, last = [], None
    for node in parent.children:
        if node.type.endswith("_list") and node.markup == last:
            blocks.append(END_OF_LIST)
        blocks.append(_block(node))
        last = node.markup
    return between.join(blocks)


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "paragraph":
            return "\n".join(map(_kept_in_paragraph, _words(node).split("\n")))
        case "heading":
            return "### " + re.sub(r"(?<!\S)#+$", r"\\\g<0>", _words(node, one_line=True))
        case "blockquote":
            return quoted(_blocks(node))
        case "bullet_list" | "ordered_list":
            return _list(node)
        case "fence" | "code_block":
            mark = "~" if "`" in node.info else "`"
            fence = mark * max(3, 1 + max(map(len, re.findall(f"{mark}*", node.content))))
            code = node.content and node.content.removesuffix("\n") + "\n"
            return f"{fence}{' ' * (mark == '~')}{node.info}\n{code}{fence}"
        case "table":
            # A reader that has no tables still shows a row to a line.
            return _BREAK.join(_rows(node))
        case _:
            # Hyphens would make a heading of a line above them.
            return "___"


def _kept_in_paragraph(line: str) -> str:
    if _STARTS_A_BLOCK.match(line):
        # The whole run, since what was left of it could close an emphasis.
        return re.sub(r"^(.)\1*", lambda run: f"\\{run[1]}" * len(run[0]), line)
    return _LIST_NUMBER.sub(r"\1\\\2", line)


def _list(node: SyntaxTreeNode) -> str:
    blocks = (block for item in node.children for block in item.children)
    loose = any(block.type == "paragraph" and not block.hidden for block in blocks)
    between = "\n\n" if loose else "\n"
    items = []
    for item in node.children:
        marker = f"{item.info}{item.markup} "
        items.append(marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), _blocks(item, between)))
    return between.join(items)


def _rows(table: SyntaxTreeNode) -> Iterator[str]:
    for part in table.children:
        for row in part.children:
            cells = [_words(cell).replace("|", "\\|") for cell in row.children]
            yield f"| {' | '.join(cells)} |"
            if part.type == "thead":
                yield "|" + " --- |" * len(cells)


def _words(block: SyntaxTreeNode, *, one_line: bool = False) -> str:
    (inline,) = block.children[0].to_tokens()
    return "".join(_inline(inline.children or (), one_line))


def _inline(tokens: Sequence[Token], one_line: bool) -> Iterator[str]:
    links: list[Token] = []
    tokens = [token for token in tokens if token.type != "text" or token.content]
    for at, token in enumerate(tokens):
        match token.type:
            case "text" if links and links[-1].markup == "autolink":
                address = str(links[-1].attrs["href"])
                yield token.content if address == f"mailto:{token.content}" else address
            case "text":
                words = _MARKS_TO_OTHERS.sub(r"\\\g<0>", token.content)
                before_link = at + 1 < len(tokens) and tokens[at + 1].type == "link_open"
                # A `!` before a link would make it an image, which our pages never load.
                yield re.sub("!$", r"\\!", words) if before_link else words
            case "softbreak" | "hardbreak" if one_line:
                yield " <br> "
            case "softbreak" | "hardbreak":
                # Spaces would make a blank line, or undo the mark that has just opened.
                bare = not at or tokens[at - 1].type.endswith(("break", "_open"))
                yield "\\\n" if bare else _BREAK
            case "code_inline":
                code = token.content
                gap = " " if code.strip() and {code[0], code[-1]} & {" ", "`"} else ""
                yield f"{token.markup}{gap}{code}{gap}{token.markup}"
            case "link_open":
                links.append(token)
                yield "<" if token.markup == "autolink" else "["
            case "link_close":
                link = links.pop()
                yield ">" if link.markup == "autolink" else f"]({_destination(link)})"
            case _:
                yield token.markup


def _destination(link: Token) -> str:
    address, title = (
        _MARKS_IN_A_LINK.sub(r"\\\g<0>", str(link.attrs.get(name, ""))).replace("\n", "&#10;")
        for name in ("href", "title")
    )
    return f'{address or "<>"} "{title}"' if title else address

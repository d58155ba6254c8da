"""From a text to its rows: the cells of each line, and how the line was set out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.base import limits
from rules.base.tags import without_forum_tables
from rules.notation.phrases.quoting import seal, unseal
from rules.notation.text.lists import split_at
from rules.notation.text.markup import BULLETS, tidy, unframed, untagged
from rules.refusals import Refusal

_FORUM_TITLE = re.compile(r'\[spoiler="?([^\[\]"]++)"?\]', re.IGNORECASE)
_LINK = re.compile(
    r"!?\[(?P<words>[^\[\]]*+)\]\((?P<to>https?://[^\s()]++)\)"
    r"|\[url=(?P<url>[^\[\]]++)\]|\[img\](?P<picture>[^\[\]]++)",
    re.IGNORECASE,
)
_BAR = re.compile(r"(?<![^ ])\|(?![^ ])")
_CELL = re.compile(r"[^\s|][^\t|]*+")
# The fence round Markdown's code, and the line in which Excel names its delimiter.
_NO_ROW = re.compile(r"^\ufeff?(?:```\w++|sep=.)\s*+$")
_POINT_ZERO = re.compile(r"^(\s*+[-+−]?\d++)[.,]00?\s*+$")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]*+")
_UNDERLINE = re.compile(r"\s*+(?:={3,}+|-{3,}+)\s*+")
_HEADING_MARK = re.compile(r"\W{0,4}?(#++)\s|\s*+\[h(?:eading|\d)?[]=]", re.IGNORECASE)
_BOLD = re.compile(r"\s*+(?:(\*\*|__)[^*_]++\1|(?:\[[^]]++\])*?\[[bu]\][^\[]++(?:\[/\w++\])++)\s*+")
_STRUCK = re.compile(r"~~[^~]++~~|\[(?:s|strike)\]", re.IGNORECASE)
_KEYED = re.compile(r"[\w ]++: ")
# As a header, these would be tidied away like bullets.
_SIGN_COLUMNS = {"+": "Positive", "-": "Negative"}
_TAB_WIDTH = 4
_SHORTEST_DOUBLE_SPACED = 6
# A heading that is marked in some other way than with # ranks below all of those.
_LOWEST_RANK = 7


class Row(NamedTuple):
    """`cells` are tidy and sealed. A row of a `table` keeps its empty ones.

    `rank` is 0, or that of a heading: 1 for the highest.
    """

    number: int
    cells: tuple[str, ...]
    table: bool = False
    above_a_rule: bool = False
    after_a_gap: bool = False
    rank: int = 0
    bold: bool = False
    bulleted: bool = False
    bullet: str = ""
    indent: int = 0
    struck: bool = False
    links: tuple[str, ...] = ()
    # It ends in a comma, so its list goes on below.
    runs_over: bool = False


def rows_of(text: str) -> list[Row]:
    lines = [_NO_ROW.sub("", line) for line in without_forum_tables(text).splitlines()]
    if sum(len(_CELL.findall(line)) for line in lines) > limits.PASTED_LINES:
        raise Refusal(f"A text can have at most {limits.PASTED_LINES:,} lines or cells.")
    delimiter = _delimiter(lines)
    rows = list(_rows(_with_cells_joined(lines, delimiter or "\t"), delimiter))
    # Word, and a page that is copied, put a blank line after every paragraph.
    if len(rows) >= _SHORTEST_DOUBLE_SPACED and all(row.after_a_gap for row in rows[1:]):
        return [
            row._replace(after_a_gap=row.number - above.number > 2 or row.bulleted < above.bulleted)
            for above, row in zip([rows[0], *rows], rows, strict=False)
        ]
    return rows


def _delimiter(lines: list[str]) -> str:
    """The comma or semicolon of a spreadsheet's file, which has no space after it."""
    written = [text for line in lines if (text := untagged(seal(line)).strip())]
    if len(written) < 2 or any(_KEYED.match(line) and "," not in line for line in written):
        return ""
    for mark in ";,":
        tight = re.compile(rf"{mark}(?! |\d{{3}}(?!\d))")
        if 3 * sum(bool(tight.search(line)) for line in written) >= 2 * len(written):
            return mark
    return ""


def _with_cells_joined(lines: list[str], delimiter: str) -> list[str]:
    """A spreadsheet quotes a cell that has line ends in it. They move to the end of its row."""

    def joined(cell: re.Match[str]) -> str:
        return " ".join(cell[0].split("\n")) + "\n" * cell[0].count("\n")

    row = rf'(?<={delimiter})"(?:[^"]|"")*+"(?={delimiter}|$).*'
    return re.sub(row, joined, "\n".join(lines), flags=re.MULTILINE).split("\n")


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    gap = False
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False), start=1):
        row = _row(number, line, below, delimiter)
        if any(row.cells) or row.links:
            yield row._replace(after_a_gap=gap)
            gap = False
        elif not line.strip(f" \t\u00a0>{delimiter}"):
            gap = True


def _row(number: int, line: str, below: str, delimiter: str) -> Row:
    sealed = seal(_FORUM_TITLE.sub(r"\1: ", line))
    links = tuple(link["to"] or link["url"] or link["picture"] for link in _LINK.finditer(sealed))
    sealed = _LINK.sub(lambda link: link["words"] or "", sealed)
    text = untagged(sealed).lstrip("> ") if line.startswith(">") else untagged(sealed)
    body = text.lstrip()
    framed = unframed(body.rstrip()) != body.rstrip()
    bullet = None if framed else BULLETS.match(body)
    marker = bullet[0] if bullet else ""
    mark = _HEADING_MARK.match(line)
    underlined = _UNDERLINE.fullmatch(below) or framed
    cells, table = _cells(body.removeprefix(marker) if marker else text, delimiter)
    return Row(
        number,
        cells,
        table,
        above_a_rule=bool(_TABLE_RULE.fullmatch(below)),
        rank=len(mark[1]) if mark and mark[1] else _LOWEST_RANK * bool(mark or underlined),
        bold=bool(_BOLD.fullmatch(line.lower())) or body.isupper(),
        bulleted=bool(marker) and not mark,
        bullet=marker.strip().lstrip("0123456789"),
        indent=len(text[: len(text) - len(body)].expandtabs(_TAB_WIDTH)),
        struck=bool(_STRUCK.search(sealed)),
        links=links,
        runs_over=not table and body.rstrip().endswith(","),
    )


def _cells(sealed: str, delimiter: str) -> tuple[tuple[str, ...], bool]:
    body = sealed.strip()
    if body.startswith("|") and body.endswith("|"):
        pieces = re.split(r"(?<!\\)\|", body[1:-1])
    elif "\t" in body:
        pieces = sealed.split("\t")
    elif delimiter:
        pieces = split_at(body, delimiter)
    else:
        text = tidy(unseal(body))
        if len(pieces := _BAR.split(text)) == 1:
            return (text,), False
        return tuple(tidy(unseal(piece)) for piece in pieces), False
    pieces = [_POINT_ZERO.sub(r"\1", piece) for piece in pieces]
    if _SIGN_COLUMNS.keys() <= {piece.strip() for piece in pieces}:
        pieces = [_SIGN_COLUMNS.get(piece.strip(), piece) for piece in pieces]
    return tuple(tidy(unseal(piece)) for piece in pieces), len(pieces) > 1

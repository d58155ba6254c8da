"""Pasted text as lines, whatever it came from. A tab stands between the cells of a line."""

import csv
import io
import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from rules.tables.markup import without_links

RULE = re.compile(r"[-=_*|:+—\s]{3,}")
# Word's bullets are private characters of its symbol font.
_BULLET = re.compile(r"(?:[-*+–—]\s|[•◦▪■●‣·\uf0a7\uf0b7]|o\t|[☐☑])\s*(?:\[[ xX]\] )?")
_NUMBER_THEN = re.compile(
    r"""\s*["']?\d[\d \-–—+.]{0,12}"?([,;])(?!\d+(?:,\d+)* | \d+(?:, \d+)* [A-Z])"""
)
_NUMBER_LAST = re.compile(
    r"(?P<result>.+)(?P<mark>[\t,;])(?P<numbers>(?P<low>\d{1,3})(?:[-–]\d{1,3})?)"
)
_RANGE_LAST = re.compile(
    r"(?P<result>(?!\d++[-–.)\s]).+) \(?(?P<numbers>(?P<low>\d{1,3})(?:[-–](?P<high>\d{1,3}))?)\)?"
)
_MARKUP = re.compile(r"\*\*|__|`|^sep=.$|^(?:> )+(?!\d+\s+[a-z])|\\(?=[-.)+*#])")
_ITALIC = re.compile(r"(?<!\S)([*_])(?=\S)([^*_]++)(?<=\S)\1(?!\w)")
_LEADER = re.compile(r"(?<=\d) ?\.(?: ?\.){2,}+ ?(?=\D)")
_GUTTER = re.compile(r"(?<=[^\d\s]{2}) {3,}+(?=\d)")
_LETTERED = re.compile(r"\(?(?:[a-z]|[ivx]{1,5})[.)] ", re.IGNORECASE)
_SPAN = re.compile(r"\d{1,3}(?:[-–]\d{1,3}|\+)?")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')


class Line(NamedTuple):
    text: str
    after_gap: bool = False
    bulleted: bool = False
    # Marked as a heading, as Markdown does.
    heads: bool = False


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    gap = False
    for raw in _with_tabs(text):
        if RULE.fullmatch(raw) and raw.strip():
            if len(lines) == 1 or (lines and "|" in raw):
                lines[-1] = lines[-1]._replace(heads=True)
            continue
        raw = _LEADER.sub("\t", unmarked(raw)).strip()
        heads = bool(re.match(r"#+ ", raw))
        bullet = _BULLET.match(raw)
        raw = raw[bullet.end() :] if bullet else raw.lstrip("#") if heads else raw
        # A wide space before a number is the gutter between two columns.
        raw = _GUTTER.sub("\t", raw) if raw[:1].isdecimal() else raw
        cells = (" ".join(cell.split()) for cell in re.split(r"\t|(?<!\\)\|", raw))
        joined = "\t".join(filter(None, cells)).replace("\\|", "|")
        if not (blank := not joined.strip(",; \t")):
            lines.append(Line(joined, gap, bool(bullet), heads))
        gap = blank
    return _as_rows(_unlettered(lines))


def unmarked(text: str) -> str:
    return _ITALIC.sub(r"\2", _MARKUP.sub("", without_links(text)))


def _unlettered(lines: list[Line]) -> list[Line]:
    """In a list of `a)`, `b)` or of `I.`, `II.`, the letters are bullets."""
    marks = [_LETTERED.match(line.text) for line in lines]
    letters = [mark[0].strip("(). ").lower() for mark in marks if mark]
    if letters[:2] not in (["a", "b"], ["i", "ii"]) or any(
        one.text[0].isdecimal() for one in lines
    ):
        return lines
    return [
        line._replace(text=line.text[mark.end() :], bulleted=True) if mark else line
        for line, mark in zip(lines, marks, strict=True)
    ]


def _as_rows(lines: list[Line]) -> list[Line]:
    """A table that runs across the page: a row of numbers above a row of results."""
    if not 2 <= len(lines) <= 3:
        return lines
    numbers, results = (line.text.split("\t") for line in lines[-2:])
    across = len(numbers) == len(results) > 2 and all(map(_SPAN.fullmatch, numbers[1:]))
    if not across or _SPAN.fullmatch(results[0]):
        return lines
    return [*lines[:-2], *(Line(f"{a}\t{b}") for a, b in zip(numbers, results, strict=True))]


def _with_tabs(text: str) -> list[str]:
    """A spreadsheet's rows, without the quotes that it puts round a cell."""
    lines = text.split("\n")
    if moved := _with_numbers_first(lines):
        lines, text = moved, "\n".join(moved)
    marks = [found[1] for line in lines if (found := _NUMBER_THEN.match(line))]
    is_csv = len(marks) > 1 and 2 * len(marks) >= sum(bool(line.strip(",; ")) for line in lines)
    if is_csv or "\t" in text:
        delimiter = marks[0] if is_csv else "\t"
        # A quotation that opens a result is not a spreadsheet's, and fails here.
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
            return ["\t".join(map(_as_one_cell, _rejoined(row, delimiter))) for row in rows]
    return list(map(_unquoted, lines))


def _with_numbers_first(lines: list[str]) -> list[str]:
    """The lines with their last column moved to the front, if that is the one with the numbers."""
    found = [_NUMBER_LAST.fullmatch(line) for line in lines]
    mark = r"\g<mark>"
    if not any(found):
        # After a mere space, it takes a range to tell `Rope 1-3` from `Room 1`.
        found, mark = [_RANGE_LAST.fullmatch(line) for line in lines], "\t"
        spans = [(int(one["low"]), int(one["high"] or one["low"])) for one in found if one]
        follow = all(low == high + 1 for (_, high), (low, _) in pairwise(spans))
        if not follow or all(low == high for low, high in spans):
            return []
    ends = [one for one in found if one]
    counts_up = all(int(a["low"]) < int(b["low"]) for a, b in pairwise(ends))
    if not counts_up or len(ends) < max(2, sum(map(bool, lines)) - 1) or int(ends[0]["low"]) > 1:
        return []
    if all(one["result"].lstrip('"')[:1].isdecimal() for one in ends):
        return []
    return [
        one.expand(rf"\g<numbers>{mark}\g<result>") if one else line
        for line, one in zip(lines, found, strict=True)
    ]


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """A comma with a space after it, in a result, is the result's own."""
    joined = cells[:2]
    for cell in cells[2:]:
        if delimiter != "\t" and cell.startswith(" ") and cell.strip():
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
    return joined


def _as_one_cell(cell: str) -> str:
    return cell.replace("\n", " ")


def _unquoted(line: str) -> str:
    found = _QUOTED_CELL.fullmatch(line.strip())
    return found[1].replace('""', '"') if found and re.search('[,"]', found[1]) else line


def run_on(text: str, more: str) -> str:
    """Two lines that a page's edge divided."""
    if re.search(r"[a-z]-$", text[-2:]) and more[:1].islower():
        return text[:-1] + more
    return f"{text} {more}".strip()

"""A text as rows of cells, if it is a Markdown table, CSV, or cells from a spreadsheet."""

import csv
import io
import re
from typing import NamedTuple

from rules.tables.headings import WEIGHTS, names_columns
from rules.tables.lines import RULE, lines_of, unmarked
from rules.tables.markup import table_cells

MOST_COLUMNS = 40
_PIPE = re.compile(r"(?<!\\)\|")
_QUOTATION = re.compile(r"^\s*(?:> ?)*\s*")


class Grid(NamedTuple):
    """Every row is as wide as the next. `ruled` says that a rule lies under the first."""

    rows: list[list[str]]
    above: list[str]
    outside: list[str]
    ruled: bool = False

    @property
    def width(self) -> int:
        return len(self.rows[0])


def grid_of(text: str) -> Grid | None:
    delimited = (_delimited(text, delimiter) for delimiter in "\t;,")
    return _piped(text) or next(filter(None, delimited), None) or _weighted(text)


def _weighted(text: str) -> Grid | None:
    """`Weight Result` over `3 wolves`, with mere spaces between."""
    rows = [line.split(maxsplit=1) for line in text.split("\n") if line.strip()]
    if not rows or not WEIGHTS.match(rows[0][0]) or any(len(row) < 2 for row in rows):
        return None
    return (
        _squared(rows, [], []) if all(row[0].rstrip("%").isdecimal() for row in rows[1:]) else None
    )


def _piped(text: str) -> Grid | None:
    lines = [_QUOTATION.sub("", line).strip() for line in text.split("\n") if line.strip()]
    piped = [at for at, line in enumerate(lines) if _PIPE.search(line)]
    rules = {at for at in piped if RULE.fullmatch(lines[at]) and "-" in lines[at]}
    rows = [lines[at] for at in piped if at not in rules]
    if len(rows) < 2 or not (rules or 3 * len(rows) > 2 * len(lines)):
        return None
    width = max(row.count("|") for row in rows) + 1
    if width > MOST_COLUMNS or len(cells := table_cells(rows, width)) != len(rows):
        return None
    outside = [line for line in lines[piped[0] :] if not _PIPE.search(line)]
    ruled = piped[0] + 1 in rules and any(cells[0])
    return _squared(cells, _texts(lines[: piped[0]]), _texts(outside), ruled=ruled)


def _texts(lines: list[str]) -> list[str]:
    return [line.text for line in lines_of("\n".join(lines))]


def _delimited(text: str, delimiter: str) -> Grid | None:
    source = io.StringIO(re.sub(r"\Asep=.\n|(?m:^ +$)", "", text))
    try:
        rows = [row for row in csv.reader(source, delimiter=delimiter, strict=True) if any(row)]
    except csv.Error:
        return None
    first = next((at for at, row in enumerate(rows) if len(row) > 1), len(rows))
    above, rows = [row[0] for row in rows[:first]], rows[first:]
    # A line with no cells may be a wrapped one, which is for the reader of lines.
    if len(rows) < 2 or len(above) > 3 or not all(1 < len(row) <= MOST_COLUMNS for row in rows):
        return None
    if delimiter != "\t" and _is_prose(rows):
        return None
    if all(len(row[0].strip()) < 4 and not re.search(r"\d|[^\Wo]", row[0]) for row in rows):
        # Indents, or a word processor's bullets.
        return None if len(rows[0]) == 2 else _squared([row[1:] for row in rows], _texts(above), [])
    return _squared([list(map(unmarked, row)) for row in rows], _texts(above), [])


def _is_prose(rows: list[list[str]]) -> bool:
    """Commas in sentences and in thousands do not make columns."""
    spaced = any(cell.startswith(" ") and cell.strip() for row in rows for cell in row[1:])
    thousands = all(row[0][-1:].isdecimal() and re.match(r"\d{3} ", row[1]) for row in rows)
    titles = [cell.strip() for cell in rows[0]]
    headed = any(names_columns([title]) or WEIGHTS.fullmatch(title) for title in titles)
    return (spaced and not headed) or thousands or len({len(row) for row in rows}) > 1


def _squared(
    rows: list[list[str]], above: list[str], outside: list[str], *, ruled: bool = False
) -> Grid | None:
    """Without empty rows and columns."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    rows = [[row[at] if at < len(row) else "" for at in used] for row in rows]
    return Grid(rows, above, outside, ruled) if len(rows) > 1 else None

"""Pasted text as plain lines: a table becomes a line a cell, and wrapped lines are joined."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, zip_longest

from markdown_it import MarkdownIt

from rules.base import limits
from rules.base.numbers import MINUSES
from rules.fights.stat_labels import ANCHORS, Line, depths, fields_of, kind_of, pattern
from rules.refusals import Refusal

Row = list[str]

# A table's labels are repeated for each foe, so its lines can be far longer than its text.
_MOST_LAID_OUT = 6 * limits.STAT_LINES_LENGTH
_MARKDOWN = MarkdownIt("zero").enable("table")
_PLAIN = str.maketrans(
    dict.fromkeys(MINUSES, "-")
    | dict.fromkeys("\ufeff\u200b\u200e\u2060\u00ad\0")
    | dict.fromkeys("\u00a0\u2009\u202f_", " ")
    | {"⁄": "/", "✕": "×", "ﬁ": "fi", "ﬂ": "fl"}
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[([^\[\]]*)\]\((?=[^\s()]*[./#])[^\s()]*\)"
)
_MARKUP = pattern(r"[*`]|\\(?=[][*+.#-])|</?(?:b|i|em|strong|p)>|^(?: *>)+")
_STAR_FOR_TIMES = pattern(r"(?<=\d)\*(?=\d*d\d)")
_HEADING = pattern(r"#+ (?!(?:of )?(?:at|app|enc)\w*\.?:)")
_ENDS_IN_A_LABEL = pattern(r"[,;] (?:ac|hd|att?k?|#at|thac0|ml|dam|dmg|d|mv|sv|na|xp|hp):?$")
_UNFINISHED = pattern(r"(?:[,/+×&]|\b(?:x|or|and))$")
# In a row with only spaces between its cells, `6 [13]` and `1d6 x 2` are one cell each.
_CELL = pattern(r"\S+(?: (?:[(\[][^()\[\]]*[)\]]|[x×] ?\d\S*|(?:or|[+/]) \S+|ft\b\.?))*")
_HEADER_WORD = pattern(r"hit dice|armou?r class|\w+ bonus|to hit|(?:no\.|#) \S+|\S+")


def lines_of(text: str) -> list[Line]:
    text = _LINK.sub(lambda link: link[1] or link[2] or "", text.translate(_PLAIN))
    text = _STAR_FOR_TIMES.sub("×", text)
    raw = [_MARKUP.sub("", line) for line in text.splitlines()]
    rows = _rows(raw)
    lines, room = [], _MOST_LAID_OUT
    for is_table, run in groupby(rows, key=lambda row: len(row) > 1):
        for line in _table(list(run)) if is_table else _under_headers([row[0] for row in run]):
            if (room := room - len(line.text) - 1) < 0:
                raise Refusal("That table is too large. Paste only the foes that you need.")
            lines.append(line)
    return _unwrapped(lines)


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _rows(raw: list[str]) -> list[Row]:
    """The cells of each line. A line that is in no table is one cell."""
    rows: list[Row | None] = [
        re.split(r"[\t|]", line.strip(" ").removeprefix("|").removesuffix("|")) for line in raw
    ]
    cells: Row = []
    at = 0
    for token in _MARKDOWN.parse("\n".join(raw)):
        if token.type == "table_open" and token.map:
            rows[token.map[0] + 1] = None
        elif token.type == "tr_open" and token.map:
            cells, at = [], token.map[0]
        elif token.type == "inline":
            cells.append(token.content)
        # Markdown drops the cells that go beyond its header, and takes in the prose below.
        elif (
            token.type == "tr_close"
            and len(cells) == raw[at].strip().strip("|").replace("\\|", "").count("|") + 1
        ):
            rows[at], cells = cells, []
    return [[_tidy(cell) for cell in row] for row in rows if row is not None]


def _is_header(row: Row) -> bool:
    kinds = {kind_of(cell) for cell in row}
    return "hd" in kinds and bool(kinds & {"ac", "aac"}) and not any(c[:1].isdigit() for c in row)


def _cell(label: str, value: str, *, is_unsure: bool = False) -> Line:
    label = label.rstrip(":")
    if not label:
        return Line(value, label="?") if len(value) < 2 else Line(f"?: {value}", label="?")
    return Line(f"{label}: {value}".strip(), label=label, is_unsure=is_unsure)


def _table(rows: list[Row]) -> Iterator[Line]:
    header = next((at for at, row in enumerate(rows) if _is_header(row)), len(rows) - 1)
    if rows[header + 1 :]:
        yield from (Line(_joined(row)) for row in rows[:header])
        for row in rows[header + 1 :]:
            yield from _across(rows[header], row)
    elif any(kind_of(row[0]) for row in rows):
        yield from _down(rows)
    else:
        yield from (Line(_joined(row)) for row in rows)


def _joined(row: Row) -> str:
    cells = filter(None, row)
    return " ".join(cell if kind_of(cell) else f"{cell}," for cell in cells).removesuffix(",")


def _across(header: Row, row: Row) -> Iterator[Line]:
    """One foe, from a row under a header of labels."""
    if row == header or not any(row[1:]):
        yield Line(_joined(header if row == header else [*row, *header][:1]))
        return
    if len(row) == len(header) + 1 and kind_of(header[0]) not in ("", "name"):
        header = ["", *header]
    for at, (label, value) in enumerate(zip_longest(header, row, fillvalue="")):
        if at == 0 and not kind_of(label) and not value.isdecimal():
            yield from (Line(label), Line(value, is_heading=True))
        else:
            yield _cell(label, value, is_unsure=len(row) != len(header))


def _down(rows: list[Row]) -> Iterator[Line]:
    """Labels in the first column, and a foe in each of the others."""
    if any(kind_of(cell) for row in rows for cell in row[2::2]):
        for row in rows:
            yield from (_cell(*pair) for pair in zip_longest(row[::2], row[1::2], fillvalue=""))
        return
    width = max(at for row in rows for at, cell in enumerate(row) if cell or at == 1)
    for column in range(1, width + 1):
        for at, (label, *values) in enumerate(rows):
            # A figure that is given once is for all of them.
            is_shared = not any(values[1:])
            value = values[0] if is_shared else "".join(values[column - 1 : column])
            if at or kind_of(label) or re.search(r"\d", value):
                yield _cell(label, value)
            elif label.lower() in ("stat", "attribute", "statistic", "field"):
                yield _cell(label, value) if width == 1 else Line(value, is_heading=True)
            else:
                yield Line(f"{label} {value}".strip(), is_heading=bool(label or value))


def _under_headers(texts: list[str]) -> Iterator[Line]:
    """Plain lines, among which may be a table with commas or only spaces between its cells."""
    header: Row = []
    gap = " "
    for text in texts:
        if found := _header_in(text):
            header, gap = found
            yield Line(text, label="?")
        elif header and (row := _row_in(text, header, gap)):
            yield from _across(header, row)
        elif heading := _HEADING.match(text):
            yield Line(text[heading.end() :].strip("# "), is_heading=True)
        else:
            yield Line(text)


def _header_in(text: str) -> tuple[Row, str] | None:
    if re.search(r"\d", text.lower().replace("thac0", "")):
        return None
    for gap in ",;":
        if _is_header(header := _delimited(text, gap)):
            return header, gap
    words = _HEADER_WORD.findall(text)
    is_mostly_labels = 2 * sum(bool(kind_of(word)) for word in words) > len(words)
    return (words, " ") if is_mostly_labels and _is_header(words) else None


def _delimited(text: str, gap: str) -> Row:
    return [cell.strip() for cell in next(csv.reader([text], delimiter=gap), [])]


def _row_in(text: str, header: Row, gap: str) -> Row:
    if _anchors(text):
        return []
    if gap != " ":
        row = _delimited(text, gap)
        return row if row[2:] else []
    first = re.search(r"(?<!\S)[\d½¼<]", text)
    figures = _CELL.findall(text, first.start()) if first else []
    if not first or 2 * sum(bool(re.search(r"\d", cell)) for cell in figures) < len(header):
        return []
    name = text[: first.start()].strip()
    return [name, *figures] if name else figures


def _anchors(text: str) -> set[str]:
    return {field.kind for field in fields_of(Line(text))} & ANCHORS


def _unwrapped(lines: list[Line]) -> list[Line]:
    runs: list[list[Line]] = []
    kind, is_open = "", False
    for line in lines:
        above = runs[-1][-1] if runs else Line("")
        if not line.text:
            if not kind_of(above.text):
                kind = ""
            continue
        fields = fields_of(line)
        is_plain = not (line.label or line.is_heading or above.label or above.is_heading)
        is_new = kind_of(line.text) or (fields and fields[0].start == 0 < fields[0].at)
        is_whole = {"hd", "ac"} <= {field.kind for field in fields}
        if is_plain and not is_new and _goes_on(above.text, line.text, kind, is_open, is_whole):
            kind = kind or kind_of(above.text)
            runs[-1].append(line)
        else:
            kind, is_open = "", False
            runs.append([line])
        kind = fields[-1].kind if fields else kind
        is_open = depths("(" * is_open + line.text)[-1] > 0
    return [run[0] if len(run) == 1 else Line(_one_line(run)) for run in runs]


def _one_line(run: list[Line]) -> str:
    first, *rest = (line.text for line in run)
    return " ".join([f"{first.rstrip(':')}:" if kind_of(first) else first, *rest])


def _goes_on(above: str, text: str, kind: str, is_open: bool, is_whole: bool) -> bool:
    """Whether `text` continues the line above, whose last field is of this `kind`."""
    if kind_of(above) and kind_of(above) != "name" and not is_whole:
        return True
    if _ENDS_IN_A_LABEL.search(above[-10:]) and re.match(r"[-+]?[\d½]", text):
        return True
    if not kind or (is_whole and text[0] not in "(["):
        return False
    if is_open or text[0] in "([×" or _UNFINISHED.search(above):
        return True
    is_wrapped = not text[0].isupper() and not re.match(r"[-•] |\d+[.)] |[a-z ]+:", text)
    return kind in ("attacks", "damage") and is_wrapped and not above.endswith(".")

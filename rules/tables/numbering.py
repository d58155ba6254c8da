"""The numbers of a pasted table: where each result begins, in one column or in several."""

import re
from itertools import pairwise
from typing import NamedTuple

from rules.tables.lines import Line, run_on

_MARK = (
    r"(?:[(\[#']|(?P<most>≤|<=) ?|(?P<least>≥|>=) ?)?(?P<low>\d{1,4})(?:\.0\b)?"
    r"(?:(?P<link> ?(?:--|[-‐‑‒–—−~]|to|\.\.\.?|…) ?)(?P<high>\d{1,4})%?"
    r"|(?P<others>(?:(?:, ?|/|,? or | & )\d\d?){1,9})(?=[\s:])"
    r"|(?P<up>\+| or (?:more|higher|above))|(?P<down> or (?:less|lower|below)))?"
    r"(?:(?P<stop>[.):\]]+(?!\d)|\t| ?[-–—=:](?=\s)| ?[–—](?!\d)|-(?=[A-Z]))\s*|\s+|$)"
)
_AT_THE_START = re.compile(rf"(?:(?:Roll(?: of)?|On(?: an?)?) (?=[\d–-]++:))?{_MARK}")
_FURTHER_ON = re.compile(rf"(?<=\s){_MARK}")
_SIGNED = re.compile(
    r"(?P<low>[-+]\d{1,3})(?: ?(?:to|-|\.\.) ?(?P<high>[-+]?\d{1,3})"
    r"|(?P<up> or (?:more|higher|above))|(?P<down> or (?:less|lower|below)))?"
)
_BEYOND = re.compile(r"([<>]) ?(\d{1,3})")
_TWO_CELLS = re.compile(r"(\d{1,4})\t(\d{1,4})\t(?=.)")
# From 36 to 41 on a d66, or over a gap that should be named.
_LONGEST_STEP = 5
_MOST_COLUMNS = 10
# So many rows of numbers that run on into the next column are no accident.
SURELY_SIDE_BY_SIDE = 5


class Numbered(NamedTuple):
    """`clear` says that its number cannot be part of a result, as that of `3 wolves` can."""

    low: int
    high: int
    text: str
    clear: bool = True
    and_up: bool = False
    and_down: bool = False
    # The numbers of a list such as `1, 3, 5`, if they do not make a range.
    only: tuple[int, ...] = ()


def _numbered(found: re.Match[str], text: str) -> Numbered:
    def value(digits: str) -> int:
        return int(digits) or (10 ** len(digits) if len(digits) > 1 else 0)

    low = high = value(found["low"])
    if found["high"]:
        low, high = int(found["low"]), value(found["high"]) or 10
    up, down = bool(found["up"] or found["least"]), bool(found["down"] or found["most"])
    if found["others"]:
        only = sorted({low, *(value(one) or 10 for one in re.findall(r"\d+", found["others"]))})
        is_range = len(only) == only[-1] - only[0] + 1
        return Numbered(only[0], only[-1], text, only=() if is_range else tuple(only))
    clear = bool(found["high"] or found["stop"]) or up or down or not text
    return Numbered(low, high, text, clear, up, down)


def roll_in(cell: str) -> Numbered | None:
    """The roll that a cell holds, if it holds nothing else."""
    if signed := _SIGNED.fullmatch(cell.replace("−", "-").replace("–", "-")):
        low, high = int(signed["low"]), int(signed["high"] or signed["low"])
        return Numbered(low, high, "", and_up=bool(signed["up"]), and_down=bool(signed["down"]))
    if beyond := _BEYOND.fullmatch(cell):
        up = beyond[1] == ">"
        edge = int(beyond[2]) + (1 if up else -1)
        return Numbered(edge, edge, "", and_up=up, and_down=not up)
    found = _AT_THE_START.fullmatch(f"{cell.rstrip('*†')} ")
    if not found or re.fullmatch(r"\d+,\d{3}", cell):
        return None
    row = _numbered(found, "")
    return row._replace(and_down=True) if cell[-1] in "-–" else row


def starts_of(lines: list[Line]) -> list[Numbered | None]:
    """For each line, the number that it starts with."""
    texts = [line.text for line in lines]
    pairs = [_TWO_CELLS.match(text) for text in texts if text[0].isdecimal()]
    if len(pairs) > 1 and all(pairs) and _are_bounds([pair for pair in pairs if pair]):
        texts = [text.replace("\t", "-", 1) if text[0].isdecimal() else text for text in texts]
    found = list(map(_AT_THE_START.match, texts))
    lows = {int(one["low"]) for one in found if one}
    starts = [one and _start(one, lows) for one in found]
    dashed = [at for at, one in enumerate(found) if one and one["stop"] == "-"]
    # A dash after the lowest number alone, as in `6- miss`, means "or less".
    if len(dashed) == 1 and (row := starts[dashed[0]]) and 1 < row.low == row.high == min(lows):
        starts[dashed[0]] = row._replace(and_down=True)
    return starts


def _are_bounds(pairs: list[re.Match[str]]) -> bool:
    """Columns of From and To, and not a number beside a count."""
    follow = sum(int(b[1]) == int(a[2]) + 1 for a, b in pairwise(pairs))
    return 2 * follow >= len(pairs) - 1


def _start(found: re.Match[str], lows: set[int]) -> Numbered:
    row = _numbered(found, found.string[found.end() :])
    # In "1 - 3 wolves", above a line 2, the dash ends the number.
    spaced = (found["link"] or "").startswith(" ") and not found["stop"]
    if spaced and (row.high <= row.low or row.low + 1 in lows):
        return Numbered(row.low, row.low, found.string[found.start("high") :])
    return row


def is_numbered(starts: list[Numbered | None]) -> bool:
    """False for a plain list in which some results, such as `3 wolves`, begin with a count."""
    rows = [row for row in starts if row]
    if len(rows) == 1:
        return len(_run_in(rows[0])) > 2
    if sum(row.clear and (row.low == row.high or bool(row.only)) for row in rows) > 1:
        return True
    follow = len({row.low for row in rows} & {row.high + 1 for row in rows})
    if not rows or not (follow or all(starts[1:])):
        return False
    if sum(row.clear for row in rows) > 1:
        return True
    from_the_start = rows[0].low <= 1 and (
        rows[-1].low <= 2 * len(rows) or rows[0].clear or follow > 1
    )
    return from_the_start or follow > 3


class Found(NamedTuple):
    rows: list[Numbered]
    left_out: list[str]
    joined: list[Line]


def rows_of(lines: list[Line], starts: list[Numbered | None]) -> Found:
    """The results, with their wrapped lines joined. The first line must be numbered."""
    numbered = [row for row in starts if row]
    loose = [line.text for line, row in zip(lines, starts, strict=True) if not row]
    if len(loose) == len(numbered) and not any(row.text for row in numbered):
        return Found([row._replace(text=t) for row, t in zip(numbered, loose, strict=True)], [], [])
    punctuated = sum(row.clear and row.low == row.high and bool(row.text) for row in numbered)
    bare_is_odd = punctuated > 2 * sum(not row.clear for row in numbered)
    rows: list[Numbered] = []
    left_out: list[str] = []
    joined: list[Line] = []
    seen = 0
    for place, (line, row) in enumerate(zip(lines, starts, strict=True)):
        seen += bool(row)
        if row and not (rows and _is_stray(row, rows[-1], numbered[seen : seen + 3], bare_is_odd)):
            rows.append(row)
        elif not row and seen == len(numbered) and line.after_gap and rows[-1].text:
            left_out += [rest.text for rest in lines[place:]]
            break
        elif line.text.isdecimal() and rows[-1].text:
            left_out.append(line.text)
        else:
            joined += [line] if rows[-1].text else []
            rows[-1] = rows[-1]._replace(text=run_on(rows[-1].text, line.text))
    return Found(rows, left_out, joined)


def _is_stray(row: Numbered, last: Numbered, coming: list[Numbered], bare_is_odd: bool) -> bool:
    """A wrapped line that begins with a count, or a page number."""
    expected = last.high + 1
    if not last.text and row.text:
        return not row.clear
    if row.clear and row.text:
        return False
    if row.low == expected:
        mid_sentence = row.text[:1].islower() and last.text[:1].isupper()
        if not coming:
            return mid_sentence and row.text.endswith(".") and last.text[-1] not in ".!?"
        return coming[0].low == expected and (bare_is_odd or mid_sentence)
    if not coming:
        far_off = row.low > 2 * expected or row.low < last.low
        return bare_is_odd or (far_off and not row.text[:1].isupper())
    return bare_is_odd or (row.low != last.low and any(one.low == expected for one in coming))


def in_one_column(rows: list[Numbered]) -> list[Numbered]:
    across = list(map(_run_in, rows))
    flat = [row for line in across for row in line]
    if all(len(line) > 1 for line in across[:-1] or across) and len(flat) == len(
        {row.low for row in flat}
    ):
        return flat
    done: list[Numbered] = []
    for _ in range(_MOST_COLUMNS - 1):
        if not (columns := _next_column(rows)):
            break
        done, rows = done + columns[0], columns[1]
    return done + rows


def _run_in(row: Numbered) -> list[Numbered]:
    """`1. wolves 2. bandits 3. rain`."""
    rows, start = [row], 0
    for found in _FURTHER_ON.finditer(row.text):
        following = _numbered(found, " ")
        if following.low == rows[-1].high + 1 and (text := row.text[start : found.start()]).strip():
            rows[-1:] = [rows[-1]._replace(text=text), following]
            start = found.end()
    rows[-1] = rows[-1]._replace(text=row.text[start:])
    return rows if rows[-1].text else [row]


def _next_column(rows: list[Numbered]) -> tuple[list[Numbered], list[Numbered]] | None:
    """`1 wolves 11 bandits` above `2 rain 12 fog`, as the left column and all that is beside it."""
    left, right, last = [], list[Numbered](), rows[-1]
    in_cells = True
    for row in rows:
        marks = [
            found
            for found in _FURTHER_ON.finditer(row.text.rstrip())
            if last.low < _numbered(found, "").low <= last.high + _LONGEST_STEP
            and found.end() < len(found.string)
        ]
        if marks:
            found = min(marks, key=lambda mark: _numbered(mark, "").low)
            last = _numbered(found, row.text[found.end() :])
            row = row._replace(text=row.text[: found.start()])
            in_cells &= row.text.endswith("\t") and last.text[0].isupper()
            right.append(last)
        elif not right:
            return None
        left.append(row)
    # A short last column is believed only if it stands apart.
    is_column = in_cells or (len(right) > 1 and 3 * len(right) >= 2 * len(rows))
    return (left, right) if is_column else None

"""A table that has lines but no cells, as a book, a blog or a PDF gives it."""

import re
from collections.abc import Iterator

from rules.base import limits
from rules.base.values import counted
from rules.dice.throws import Throw
from rules.tables.account import NO_ROLLS, Choices, Reading, as_result, quoted
from rules.tables.fitting import USUAL_SIDES, fitted, listed, totals_of
from rules.tables.headings import DIE, WEIGHTS, name_and_die, names_columns, throw_of
from rules.tables.lines import Line, run_on
from rules.tables.numbering import (
    SURELY_SIDE_BY_SIDE,
    Numbered,
    in_one_column,
    is_numbered,
    roll_in,
    rows_of,
    starts_of,
)
from rules.tables.table import DICE_IN_WORDS

ROLL_COLUMNS = ("The start of each line", "Columns side by side")
_WHOLE_LINES, _SIDE_BY_SIDE = 1, 2
_NUMBER_AT_AN_END = re.compile(r"^[<>]? ?\d|\d%\)?$")
_UNFINISHED = re.compile(r"(?:,| (?:an?|the|of|to|and|or|with|from|by|for|at))$")
_LIKE_A_ROW = re.compile(r"[-−–+<>(]+ ?\d|[-–—]+\s|\d")
_INNER_ROLL = re.compile(r"\(?\d+(?:[-–]\d+)?[):]")


def read_lines(lines: list[Line], choices: Choices) -> Reading:
    if choices.roll_column != NO_ROLLS and (signed := _read_signed(lines)):
        return signed
    starts = starts_of(lines)
    if choices.heading and starts:
        starts[0] = None
    column = choices.roll_column
    if column == NO_ROLLS or not (any(starts) if column else is_numbered(starts)):
        return _read_plain(lines, choices)
    head = _first_result(starts, titled=choices.heading is not False)
    heading = [line.text for line in lines[:head]]
    # A second column or page repeats the heading.
    repeated = set(heading)
    kept = [at for at in range(head, len(lines)) if starts[at] or lines[at].text not in repeated]
    name, throw = name_and_die(heading)
    lines, starts = [lines[at] for at in kept], [starts[at] for at in kept]
    readings = []
    for numbers in _numberings(lines, starts):
        readings.append(_read_numbered(lines, numbers, throw, column))
        if not readings[-1].problems:
            break
    reading = readings[0] if readings[-1].problems else readings[-1]
    if heading and WEIGHTS.match(heading[-1]) and choices.weights is None:
        reading = reading.doubting(
            "The numbers are read as rolls. Weights need a column of their own."
        )
    if choices.heading is None and (rows := list(filter(_LIKE_A_ROW.match, _undiced(heading)))):
        reading = reading.doubting(f"{quoted(rows)} is read as the heading, and not as a result.")
    return reading._replace(name=name, heading=tuple(map(as_result, heading)))


def _read_signed(lines: list[Line]) -> Reading | None:
    """A whole table with rolls below zero, such as `-2 bog`."""
    parts = [re.split(r"[.:)]?\s", line.text, maxsplit=1) for line in lines]
    rolls = [roll_in(part[0]) if len(part) > 1 else None for part in parts]
    head = next((at for at, roll in enumerate(rolls) if roll), 0)
    if not all(rolls[head:]) or not any(roll and roll.low < 0 for roll in rolls):
        return None
    heading = [line.text for line in lines[:head]]
    name, throw = name_and_die(heading)
    found = [roll._replace(text=part[1]) for roll, part in zip(rolls, parts, strict=True) if roll]
    reading = fitted(found, throw)._replace(name=name, heading=tuple(map(as_result, heading)))
    return None if reading.problems else reading


def _undiced(texts: list[str]) -> list[str]:
    return [text for text in texts if not DIE.match(text)]


def _numberings(
    lines: list[Line], starts: list[Numbered | None]
) -> Iterator[list[Numbered | None]]:
    """As it stands, and then without the rolls within a result, which the numbering steps over."""
    yield starts
    kept: list[Numbered | None] = []
    places = {row.low: at for at, row in enumerate(starts) if row}
    expected = None
    for at, row in enumerate(starts):
        if row and expected and row.low > expected and places.get(expected, 0) > at:
            row = None
        expected = row.high + 1 if row else expected
        kept.append(row)
    if kept != starts:
        yield kept
    if not _INNER_ROLL.match(lines[0].text):
        yield [
            None if _INNER_ROLL.match(line.text) else row
            for line, row in zip(lines, starts, strict=True)
        ]


def _read_numbered(
    lines: list[Line], starts: list[Numbered | None], throw: Throw | None, column: int | None
) -> Reading:
    found = rows_of(lines, starts)
    reading = whole = fitted(found.rows, throw)
    apart = found.rows if column == _WHOLE_LINES else in_one_column(found.rows)
    if len(apart) > len(found.rows) and (column or whole.problems or not throw):
        split = fitted(apart, throw)
        if column == _SIDE_BY_SIDE or whole.problems:
            reading = split
        elif not split.problems and _alike(found.rows, apart):
            said = "The lines are read as columns that stand side by side."
            sure = len(found.rows) >= SURELY_SIDE_BY_SIDE
            reading = split.remarking(said) if sure else split.doubting(said)
        elif not split.problems or _alike(found.rows, apart):
            reading = whole.doubting("Each line is read as one result, though it may hold several.")
        if reading.table is split.table and found.joined and len(found.rows) > 1:
            reading = reading.doubting(
                "Wrapped lines may belong to either column: check them, or copy a column at a time."
            )
    if found.joined:
        reading = reading.remarking(f"Joined {counted(len(found.joined), 'wrapped line')}.")
    # Below the last number, nothing shows where the table ends.
    unsure = [
        line.text
        for line in found.joined
        if line.heads
        or _LIKE_A_ROW.match(line.text)
        or (line is lines[-1] and not line.text[0].islower())
    ]
    if unsure:
        reading = reading.doubting(f"{quoted(unsure)} is joined to the result above it.")
    return reading._replace(passed_over=tuple(found.left_out))


def _alike(whole: list[Numbered], apart: list[Numbered]) -> bool:
    """Columns begin their results in the same way, where `Jet worth 5 gp` would leave `gp`."""
    capitals = all(not row.text[:1].islower() for row in whole)
    return not capitals or not any(row.text[:1].islower() for row in apart)


def _first_result(starts: list[Numbered | None], *, titled: bool) -> int:
    """A title may begin with a number too, as `20 things in a pocket` does."""
    first, *others = [(at, row) for at, row in enumerate(starts) if row]
    is_title = titled and others and not first[1].clear and first[1].low > others[0][1].low <= 2
    return others[0][0] if is_title and others[-1][1].low > others[0][1].low else first[0]


def _read_plain(lines: list[Line], choices: Choices) -> Reading:
    head = _plain_heading(lines)
    if choices.heading is not None:
        head = max(head, 1) if choices.heading else 0
    heading, body = [line.text for line in lines[:head]], lines[head:]
    name, throw = name_and_die(heading)
    results, joined = [line.text for line in body], _unwrapped(body)
    wanted = len(totals_of(throw)) if throw else 0
    remarks, doubts = [], []
    if len(results) == 1:
        results = re.split(next((m for m in "\t;" if m in results[0]), ","), results[0])
    elif len(joined) < len(results) != wanted:
        # With no numbers, only bullets or the count that the die takes can show a wrapped line.
        if body[0].bulleted or len(joined) == wanted or len(results) > limits.TABLE_RESULTS:
            remarks.append(f"Joined {counted(len(results) - len(joined), 'wrapped line')}.")
            results = joined
        else:
            doubts.append("Each line is one result. If some are wrapped, join or number them.")
    results = list(filter(None, map(as_result, results)))
    if not throw:
        doubts += _plain_doubts(results, choices, headed=bool(head))
    reading = listed(results, throw).remarking(*remarks).doubting(*doubts)
    return reading._replace(name=name, heading=tuple(map(as_result, heading)))


def _plain_doubts(results: list[str], choices: Choices, *, headed: bool) -> list[str]:
    numbered = sum(bool(_NUMBER_AT_AN_END.search(DICE_IN_WORDS.sub("x", text))) for text in results)
    if choices.roll_column is None and results and 3 * numbered > 2 * len(results):
        return ["The numbers are read as part of the results. For rolls, write “1-3 wolves”."]
    if choices.heading is None and not headed and len(results) - 1 in USUAL_SIDES:
        return [f"{quoted(results[:1])} is read as a result, though it may be a heading."]
    return []


def _plain_heading(lines: list[Line]) -> int:
    """How many lines stand above the results of a list that has no numbers."""
    if 2 * sum(line.bulleted for line in lines) > len(lines):
        return next(at for at, line in enumerate(lines) if line.bulleted)
    marked = [at for at, line in enumerate(lines[:3], 1) if line.heads or DIE.fullmatch(line.text)]
    titles = lines[0].text.split("\t") if lines else [""]
    if names_columns(titles):
        marked.append(1)
    if marked or len(lines) < 3:
        return max(marked, default=0)
    first, rest = lines[0].text, lines[1:]
    stands_apart = rest[0].after_gap and not any(line.after_gap for line in rest[1:])
    if first.endswith(":") or stands_apart:
        return 1
    # "d6 Weather" is a heading, where "2d4 wolves" is a result.
    die = DIE.search(first)
    if not die or not (throw := throw_of(die[0])):
        return 0
    after = first[die.end() :].strip()
    fits = len(totals_of(throw)) in (len(rest), len(_unwrapped(rest)))
    alone = not any(DIE.search(line.text) for line in rest)
    return int(not after[:1].islower() and (fits or (alone and not die[0][0].isdecimal())))


def _unwrapped(lines: list[Line]) -> list[str]:
    bulleted = bool(lines) and lines[0].bulleted
    capitals = 2 * sum(not line.text[0].islower() for line in lines) >= max(len(lines), 3)
    listed = 2 * sum(line.text.endswith(",") for line in lines) >= len(lines)
    results: list[str] = []
    for line in lines:
        last = results[-1] if results and not line.after_gap else ""
        goes_on = line.text[0].islower() or bool(_UNFINISHED.search(last[-6:]) and not listed)
        cut_short = capitals and goes_on and len(last) > 25 and last[-1] not in ".!?"
        if last and (not line.bulleted if bulleted else cut_short):
            results[-1] = run_on(last, line.text)
        else:
            results.append(line.text)
    return results

"""Reads a table as it is pasted from a book, a blog or a spreadsheet, and says how it did."""

import re
from itertools import groupby, product
from typing import NamedTuple

from rules.base import limits
from rules.base.values import counted
from rules.dice.expressions import read_throw
from rules.dice.throws import DIGIT_DICE, Throw
from rules.refusals import Refusal
from rules.tables.lines import Line, lines_of, run_on
from rules.tables.numbering import Numbered, is_numbered, rows_of, starts_of
from rules.tables.table import DICE_IN_WORDS, Row, Table

_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_LINES = 10 * limits.TABLE_RESULTS
_MOST_NAMED = 5
_MOST_DICE_IN_A_RESULT = 20
_DIE = re.compile(
    r"(?<!\w)\d?d(?:\d{1,4}|%)(?: ?\+ ?\d?d\d{1,2}|[+-]\d{1,2})?(?!\w)", re.IGNORECASE
)
_COLUMN_NAMES = re.compile(
    r"(?:(?:roll|results?|die|dice|no\.|from|to|min|max|range)\b\W*|#\s*)+", re.I
)
_COLUMN_TITLE = re.compile(
    r"(?:name|item|type|description|effect|encounter|event|note|value|job|detail|outcome)s?", re.I
)
_NUMBER_AT_AN_END = re.compile(r"^[<>]? ?\d|\d%\)?$")
_UNFINISHED = re.compile(r"(?:,| (?:an?|the|of|to|and|or|with|from|by|for|at))$")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"(?:\d\d?-{_MONTH}|{_MONTH}-\d\d|\d\d?/\d\d?/\d{{2,4}})(?=[\t,;])")


class Reading(NamedTuple):
    """`name` is from its heading, if it has one. With any `problems`, it cannot be rolled."""

    table: Table
    name: str = ""
    remarks: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()

    def sound_table(self) -> Table:
        if self.problems:
            raise Refusal(" ".join(self.problems))
        return self.table


def read_table(text: str) -> Reading:
    """
    >>> read_table("d6 Weather\\n1-3 rain\\n5-6 fog").problems
    ('There is a gap: nothing is given for 4.',)
    """
    if len(text.encode(errors="replace")) > limits.PASTED_BYTES:
        return _unread(f"A table can be at most {limits.PASTED_BYTES // 1000} KB of text.")
    if len(lines := lines_of(text)) > _MOST_LINES:
        return _unread(f"A table can have at most {limits.TABLE_RESULTS:,} results.")
    if date := next(filter(None, (_DATE.match(line.text) for line in lines)), None):
        return _unread(
            f"“{date[0]}” is a range that a spreadsheet made into a date. Type it again."
        )
    starts = starts_of(lines)
    reading = _read_numbered(lines, starts) if is_numbered(starts) else _read_plain(lines)
    rows = reading.table.rows
    if len(rows) > limits.TABLE_RESULTS:
        return _unread(f"A table can have at most {limits.TABLE_RESULTS:,} results.")
    if len(rows) < 2:
        return _unread("A table needs at least two results, one on each line.")
    problems = (*reading.problems, *filter(None, map(_fault_of, rows)))
    more = len(problems) - _MOST_NAMED
    rest = (f"There {'is' if more == 1 else 'are'} {more} more like these.",) if more > 0 else ()
    return reading._replace(problems=problems[:_MOST_NAMED] + rest)


def _unread(problem: str) -> Reading:
    return Reading(Table(()), problems=(problem,))


def _fault_of(row: Row) -> str:
    if not row.text:
        return f"{row.span} has no result."
    if row.high < row.low:
        return f"The range {row.span} runs backwards."
    if len(row.text) > limits.RESULT_LENGTH:
        return f"Result {row.span} is over {limits.RESULT_LENGTH:,} characters long."
    if len(DICE_IN_WORDS.findall(row.text)) > _MOST_DICE_IN_A_RESULT:
        return f"Result {row.span} has more than {_MOST_DICE_IN_A_RESULT} rolls in it."
    return ""


def _result(text: str) -> str:
    return text.strip(" \t,;").replace("\t", " · ")


def _heading(lines: list[Line]) -> tuple[str, Throw | None]:
    """The name and the die. Of several dice, the one nearest to the results counts."""
    throw, names = None, []
    for line in lines:
        if found := _DIE.search(line.text):
            throw = _throw(found[0]) or throw
        # A sentence that introduces the table is no name for it.
        text = "" if line.text.endswith(".") else _DIE.sub("\t", line.text)
        cells = re.sub(r"\(\t\)", "", text).split("\t")
        words = [" ".join(cell.split()).strip(" :,-–—") for cell in cells]
        names += [one for one in words if one and not _COLUMN_NAMES.fullmatch(one)][:1]
    return (names[0][: limits.NAME_LENGTH] if names else ""), throw


def _throw(text: str) -> Throw | None:
    try:
        throw = read_throw(text)
    except Refusal:
        return None
    return throw if sum(g.dice * len(g.values) for g in throw.groups) <= limits.SIDES else None


def _totals(throw: Throw) -> list[int]:
    totals = {throw.plus}
    for group in throw.groups:
        values = group.values
        for _ in range(group.dice):
            totals = {total + value for total in totals for value in values}
    return sorted(totals)


def _read_plain(lines: list[Line]) -> Reading:
    head = _plain_heading(lines)
    name, throw = _heading(lines[:head])
    totals = _totals(throw) if throw else []
    results = [line.text for line in lines[head:]]
    remarks = _heading_remarks(lines[:head])
    if len(results) == 1:
        results = re.split(next((m for m in "\t;" if m in results[0]), ","), results[0])
    elif len(results) != len(totals) and len(joined := _unwrapped(lines[head:])) < len(results):
        remarks.append(f"Joined {counted(len(results) - len(joined), 'wrapped line')}.")
        results = joined
    results = list(filter(None, map(_result, results)))
    if throw and len(totals) == len(results):
        rows = tuple(Row(at, at, text) for at, text in zip(totals, results, strict=True))
        return Reading(Table(rows, throw), name, tuple(remarks))
    wrong = (
        f"The heading says {throw}, which takes {len(totals)} results, but here are {len(results)}."
    )
    remarks += [*_plain_doubts(results, headed=bool(head)), "Each result is as likely as the next."]
    return Reading(Table.of(results), name, tuple(remarks), (wrong,) if throw else ())


def _plain_doubts(results: list[str], *, headed: bool) -> list[str]:
    numbered = sum(bool(_NUMBER_AT_AN_END.search(DICE_IN_WORDS.sub("x", text))) for text in results)
    if results and 3 * numbered > 2 * len(results):
        return ["The numbers are read as part of the results. For rolls, write “1-3 wolves”."]
    if not headed and len(results) - 1 in _USUAL_SIDES:
        return [
            f"{_quoted(results[:1])} is read as a result. If it is a heading, end it in a colon."
        ]
    return []


def _plain_heading(lines: list[Line]) -> int:
    """How many lines stand above the results of a list that has no numbers."""
    if 2 * sum(line.bulleted for line in lines) > len(lines):
        return next(at for at, line in enumerate(lines) if line.bulleted)
    marked = [at for at, line in enumerate(lines[:3], 1) if line.heads or _DIE.fullmatch(line.text)]
    titles = lines[0].text.split("\t") if lines else [""]
    if all(_COLUMN_NAMES.fullmatch(one) or _COLUMN_TITLE.fullmatch(one) for one in titles):
        marked.append(1)
    if marked or len(lines) < 3:
        return max(marked, default=0)
    first, rest = lines[0].text, lines[1:]
    stands_apart = rest[0].after_gap and not any(line.after_gap for line in rest[1:])
    if first.endswith(":") or stands_apart:
        return 1
    # "d6 Weather" is a heading, where "2d4 wolves" is a result.
    die = _DIE.search(first)
    if not die or not (throw := _throw(die[0])):
        return 0
    after = first[die.end() :].strip()
    fits = len(_totals(throw)) in (len(rest), len(_unwrapped(rest)))
    alone = not any(_DIE.search(line.text) for line in rest)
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


def _heading_remarks(lines: list[Line]) -> list[str]:
    return [f"Took {_quoted([line.text for line in lines])} as the heading."] if lines else []


def _quoted(texts: list[str]) -> str:
    text = _result(" / ".join(texts))
    return f"“{text[:80]}{'…' * (len(text) > 80)}”"


def _read_numbered(lines: list[Line], starts: list[Numbered | None]) -> Reading:
    head = _first_result(starts)
    name, throw = _heading(lines[:head])
    remarks = _heading_remarks(lines[:head])
    # A second column or page repeats the heading.
    repeated = {line.text for line in lines[:head]}
    kept = [at for at in range(head, len(lines)) if starts[at] or lines[at].text not in repeated]
    found, left_out, wrapped, side_by_side = rows_of(
        [lines[at] for at in kept], [starts[at] for at in kept]
    )
    if wrapped:
        remarks.append(f"Joined {counted(wrapped, 'wrapped line')}.")
    if wrapped and side_by_side:
        remarks.append("They may belong to either column: check them, or copy a column at a time.")
    if left_out:
        remarks.append(f"Left out {_quoted(left_out)}.")
    if all((row.low, row.high) == (1, 1) for row in found):
        # Markdown numbers such a list by itself.
        found = [row._replace(low=at, high=at) for at, row in enumerate(found, 1)]
    found = [
        one for row in found for one in [Numbered(at, at, row.text) for at in row.only] or [row]
    ]
    if {(row.low, row.high) for row in found} == set(product(range(1, 7), repeat=2)):
        # A d66 with a dash between its dice.
        found = [Numbered(10 * a + b, 10 * a + b, text) for a, b, text, *_ in found]
    found.sort(key=lambda row: row.low)
    low, high = found[0].low, max(row.high for row in found)
    if found[-1].and_up:
        high = next((sides for sides in _USUAL_SIDES if sides >= high), high)
    if low == 0 and not found[0].and_down:
        throw = None
    elif not throw and (throw := _likely_throw(found, high)):
        remarks.append(f"The numbers run from {low} to {high}, so it is rolled with {throw}.")
    if not throw and high > limits.SIDES:
        return _unread(f"The numbers run to {high}, but a die has at most {limits.SIDES:,} sides.")
    totals = _totals(throw) if throw else list(range(min(low, 1), max(high, 1) + 1))
    rows = tuple(
        Row(
            min(row.low, totals[0]) if row.and_down else row.low,
            max(row.high, totals[-1]) if row.and_up else row.high,
            _result(row.text),
        )
        for row in found[: limits.TABLE_RESULTS + 1]
    )
    table = Table(rows, throw)
    return Reading(table, name, tuple(remarks), tuple(_gaps_and_overlaps(table, totals)))


def _first_result(starts: list[Numbered | None]) -> int:
    """A title may begin with a number too, as `20 things in a pocket` does."""
    first, *others = [(at, row) for at, row in enumerate(starts) if row]
    is_title = others and not first[1].clear and first[1].low > others[0][1].low <= 2
    return others[0][0] if is_title and others[-1][1].low > others[0][1].low else first[0]


def _likely_throw(rows: list[Numbered], high: int) -> Throw | None:
    low = rows[0].low
    digits = set("".join(f"{row.low}{row.high}" for row in rows))
    for sides in DIGIT_DICE:
        if digits <= set("123456") and sides // 6 <= low and sides // 2 < high <= sides:
            return Throw.of(1, sides)
    if rows[0].and_down:
        return (
            Throw.of(2, 6) if high == 12 or (low, high, rows[-1].and_up) == (6, 10, True) else None
        )
    if 2 <= low <= 4 and high % low == 0 and high // low in _USUAL_SIDES[:-1]:
        return Throw.of(low, high // low)
    return None


def _gaps_and_overlaps(table: Table, totals: list[int]) -> list[str]:
    problems, possible, covered = [], set(totals), set[int]()
    furthest: Row | None = None
    for row in table.rows:
        if not (own := possible.intersection(range(row.low, row.high + 1))) and row.low <= row.high:
            problems.append(f"{row.span} cannot come up on {table.die}.")
        if furthest and (twice := own & covered):
            problems.append(
                f"There is an overlap: {_spans(totals, twice)} is given to both "
                f"{_quoted([furthest.text])} and {_quoted([row.text])}."
            )
        covered |= own
        furthest = row if not furthest or row.high > furthest.high else furthest
    if missing := possible - covered:
        problems.insert(0, f"There is a gap: nothing is given for {_spans(totals, missing)}.")
    return problems


def _spans(totals: list[int], some: set[int]) -> str:
    runs = [list(run) for among, run in groupby(totals, some.__contains__) if among]
    spans = [Row(run[0], run[-1], "").span for run in runs]
    return ", ".join(spans[:10]) + " and more" * (len(spans) > 10)

"""Numbered results fitted to a die, with whatever keeps them from being rolled."""

from itertools import groupby, product

from rules.base import limits
from rules.dice.throws import DIGIT_DICE, Throw
from rules.tables.account import Reading, as_result, quoted
from rules.tables.numbering import Numbered
from rules.tables.table import DICE_IN_WORDS, Row, Table

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_DICE_IN_A_RESULT = 20
TOO_MANY = f"A table can have at most {limits.TABLE_RESULTS:,} results."
TOO_FEW = "A table needs at least two results, one on each line."


def fitted(found: list[Numbered], throw: Throw | None) -> Reading:
    """With no `throw`, the die follows from the numbers."""
    if not found or len(found) > limits.TABLE_RESULTS:
        return Reading.refused(TOO_MANY if found else TOO_FEW)
    if throw and _is_fudge(throw) and min(row.low for row in found) >= 0:
        return fitted(found, None).doubting(f"The numbers do not fit {throw}, so it is not used.")
    remarks, doubts = [], []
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
        high = next((sides for sides in USUAL_SIDES if sides >= high), high)
    if low < 0 and not throw and low < high < low + limits.SIDES:
        throw = Throw.of(1, high - low + 1, low - 1)
        doubts.append(f"No die is named, so it is rolled with {throw}. Put another in the heading.")
    elif low == 0 and not found[0].and_down and not (throw and totals_of(throw)[0] == 0):
        throw = None
    elif not throw and (throw := _likely_throw(found, high)):
        remarks.append(f"The numbers run from {low} to {high}, so it is rolled with {throw}.")
    if not throw and max(high, -low) > limits.SIDES:
        return Reading.refused(
            f"The numbers run to {high}, but a die has at most {limits.SIDES:,} sides."
        )
    totals = totals_of(throw) if throw else list(range(min(low, 1), max(high, 1) + 1))
    rows = tuple(
        Row(
            min(row.low, totals[0]) if row.and_down else row.low,
            max(row.high, totals[-1]) if row.and_up else row.high,
            as_result(row.text),
        )
        for row in found[: limits.TABLE_RESULTS + 1]
    )
    table = Table(rows, throw)
    problems = tuple(_gaps_and_overlaps(table, totals))
    reading = Reading(table, problems=problems, numbered=True)
    return checked(reading.remarking(*remarks).doubting(*doubts))


def listed(results: list[str], throw: Throw | None) -> Reading:
    """Results that have no numbers take those of the die, in order."""
    totals = totals_of(throw) if throw else []
    if throw and len(totals) == len(results):
        rows = tuple(Row(at, at, text) for at, text in zip(totals, results, strict=True))
        return checked(Reading(Table(rows, throw)))
    if throw and _is_fudge(throw):
        return listed(results, None).doubting(f"The results do not fit {throw}, so it is not used.")
    wrong = (
        f"The heading says {throw}, which takes {len(totals)} results, but here are {len(results)}."
    )
    reading = Reading(Table.of(results), problems=(wrong,) if throw else ())
    return checked(reading.remarking("Each result is as likely as the next."))


def _is_fudge(throw: Throw) -> bool:
    return throw.groups[0].sides == "F"


def checked(reading: Reading) -> Reading:
    rows = reading.table.rows
    if not 2 <= len(rows) <= limits.TABLE_RESULTS:
        return Reading.refused(TOO_FEW if len(rows) < 2 else TOO_MANY)
    return reading._replace(problems=(*reading.problems, *filter(None, map(_fault_of, rows))))


def totals_of(throw: Throw) -> list[int]:
    totals = {throw.plus}
    for group in throw.groups:
        values = group.values
        for _ in range(group.dice):
            totals = {total + value for total in totals for value in values}
    return sorted(totals)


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
    if 2 <= low <= 4 and high % low == 0 and high // low in USUAL_SIDES[:-1]:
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
                f"{quoted([furthest.text])} and {quoted([row.text])}."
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

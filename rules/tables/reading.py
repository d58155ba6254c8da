"""Reads a table as it is pasted from a book, a blog or a spreadsheet, and says how it did."""

import re

from rules.base import limits
from rules.tables.account import Choices, Reading
from rules.tables.columns import Columns
from rules.tables.fitting import TOO_MANY, checked
from rules.tables.grid import Grid, grid_of
from rules.tables.lines import lines_of
from rules.tables.loose import ROLL_COLUMNS, read_lines
from rules.tables.markup import untagged, without_obsidian
from rules.tables.table import Table

_MOST_LINES = 10 * limits.TABLE_RESULTS
_MOST_NAMED = 5
_NO_CHOICES = Choices()
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"(?:\d\d?-{_MONTH}|{_MONTH}-\d\d|\d\d?/\d\d?/\d{{2,4}})(?=[\t,;])")


def read_table(text: str, choices: Choices = _NO_CHOICES) -> Reading:
    """
    >>> read_table("d6 Weather\\n1-3 rain\\n5-6 fog").problems
    ('There is a gap: nothing is given for 4.',)
    """
    if len(text.encode(errors="replace")) > limits.PASTED_BYTES:
        return Reading.refused(f"A table can be at most {limits.PASTED_BYTES // 1000} KB of text.")
    typed = untagged(text)
    bare, block_ids = without_obsidian(typed)
    reading = _read(bare, choices)
    # With a space before its address, a link is mere words.
    for kept in dict.fromkeys((typed, typed.replace("](", "] ("))):
        if reading.problems and kept != bare and not (literal := _read(kept, choices)).problems:
            return literal.doubting("Brackets and ^ are read as part of the results.")
    more = len(reading.problems) - _MOST_NAMED
    rest = (f"There {'is' if more == 1 else 'are'} {more} more like these.",) if more > 0 else ()
    return reading._replace(
        passed_over=(*reading.passed_over, *block_ids),
        problems=reading.problems[:_MOST_NAMED] + rest,
    )


def read_stored_table(text: str, choices: Choices) -> Reading:
    """A text that was once accepted stays in use, if need be as its plain lines."""
    reading = read_table(text, choices)
    if not reading.problems or len(text) > limits.PASTED_BYTES:
        return reading
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    doubt = f"{reading.problems[0]} Until the table is edited, each line is one result."
    makeshift = checked(Reading(Table.of(lines), doubts=(doubt,), is_makeshift=True))
    return reading if makeshift.problems else makeshift


def _read(text: str, choices: Choices) -> Reading:
    if len(lines := lines_of(text)) > _MOST_LINES:
        return Reading.refused(TOO_MANY)
    if date := next(filter(None, (_DATE.match(line.text) for line in lines)), None):
        return Reading.refused(
            f"“{date[0]}” is a range that a spreadsheet made into a date. Type it again."
        )
    grid = grid_of(text)
    width = grid.width if grid else len(ROLL_COLUMNS)
    if (column := max(choices.roll_column or 0, choices.result_column or 0)) > width:
        return Reading.refused(f"This table has no column {column}. Choose another.")
    by_lines = read_lines(lines, choices)._replace(roll_columns=ROLL_COLUMNS)
    reading = _read_grid(grid, choices, by_lines) if grid else by_lines
    if choices.weights and not grid:
        reading = reading._replace(problems=("Weights need a column of their own: “3,wolves”.",))
    return reading


def _read_grid(grid: Grid, choices: Choices, by_lines: Reading) -> Reading:
    """Whole cells come first. Only if they make no table is the text taken line by line."""
    columns = Columns(grid, choices)
    reading = columns.chosen() or columns.fitting()
    if not reading:
        reading = columns.faulty() or columns.unnumbered()
        if not by_lines.problems and (reading.problems or by_lines.numbered):
            reading = by_lines.doubting(
                "No column makes a whole table, so it is read line by line.", *reading.problems[:1]
            )
    return reading._replace(roll_columns=columns.names, result_columns=columns.names)

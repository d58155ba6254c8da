"""Rows of cells read as wholes: which column has the rolls, and which have the results."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise, product
from math import gcd, lcm

from rules.base import limits
from rules.dice.throws import Throw
from rules.tables.account import NO_ROLLS, Choices, Reading, as_result, quoted
from rules.tables.fitting import checked, fitted, listed
from rules.tables.grid import Grid
from rules.tables.headings import DIE, WEIGHTS, name_and_die, names_columns, names_rolls
from rules.tables.numbering import SURELY_SIDE_BY_SIDE, Numbered, roll_in
from rules.tables.table import Row, Table

_WEIGHT = re.compile(r"[x×]?(\d{1,5}(?:[.,]\d{1,3})?|\d{1,3}/[1-9]\d{0,2}) ?[%x×]?")


class Columns:
    """The readings of one grid. Here columns count from 0."""

    def __init__(self, grid: Grid, choices: Choices) -> None:
        self._grid, self._choices = grid, choices
        head = _heading_rows(grid, choices.heading)
        self._head, self._body = grid.rows[:head], grid.rows[head:]
        self._titles = self._head[-1] if head else [""] * grid.width
        self._all = range(grid.width)
        self._rolls = [[roll_in(row[at]) for row in self._body] for at in self._all]
        self._numeric = [at for at in self._all if self._is_numeric(at)]

    @property
    def names(self) -> tuple[str, ...]:
        first = self._body[0] if self._body else self._titles
        return tuple((self._titles[at] or f"{at + 1}: {first[at]}")[:40] for at in self._all)

    def chosen(self) -> Reading | None:
        """The reading that the player asked for, if they named the rolls."""
        column, weights = self._choices.roll_column, self._choices.weights
        if column is None and weights:
            column = next((at + 1 for at in self._all if self._weights(at)), 1)
        if column is None:
            return None
        if column == NO_ROLLS:
            return self.unnumbered()
        if self._is_weights(at := column - 1):
            return self._weighted(at)
        return self._by(at, self._other_rolls(at))

    def fitting(self) -> Reading | None:
        """The first reading whose rolls make a complete table."""
        return next((one for one in self._readings() if not one.problems), None)

    def faulty(self) -> Reading | None:
        """For its problems: the reading by a column that is meant for rolls."""
        for at in self._all:
            if self._is_weights(at) and self._weights(at):
                return self._weighted(at)
            if at in self._numeric and (at == 0 or names_rolls(self._titles[at])):
                return next(self._side_by_side(), None) or self._by(at, [])
        return None

    def unnumbered(self) -> Reading:
        rows = [row for row in self._body if not self._is_heading(row)]
        results = [text for row in rows if (text := self._result(row, list(self._all)))]
        _, throw = name_and_die(self._heading)
        reading = listed(results, throw)
        if reading.problems and self._choices.roll_column == NO_ROLLS:
            reading = listed(results, None)
        if self._choices.heading is None and not (self._grid.ruled or names_columns(self._titles)):
            taken = "the heading" if self._head else "a result"
            reading = reading.doubting(f"{quoted(self._grid.rows[0])} is read as {taken}.")
        if len(self._all) > 1 and self._choices.roll_column is self._choices.result_column is None:
            reading = reading.doubting("No column has rolls, so each row is one result.")
        return self._accounted(reading, list(self._all), [], [])

    def _readings(self) -> Iterator[Reading]:
        named = [at for at in self._numeric if names_rolls(self._titles[at])]
        if not named:
            yield from (self._weighted(at) for at in self._all if self._is_weights(at))
        yield from self._in_two_columns()
        yield from self._side_by_side()
        # A column with a roll in every row goes before one that leaves rows out.
        for at in sorted(named or self._numeric, key=lambda at: not all(self._rolls[at])):
            # Where the first column is numbers, its faults are not hidden by another's counting up.
            meant = named or at == 0 or 0 not in self._numeric or 0 in self._complete
            if meant and at in self._complete and not self._is_weights(at):
                yield self._guessed(at)

    def _guessed(self, at: int) -> Reading:
        others = self._other_rolls(at)
        reading = self._by(at, others)
        lows = [roll.low for roll in self._rolls[at] if roll]
        name = quoted([self.names[at]])
        if others:
            return reading.doubting(f"Several columns could be the rolls. {name} is used.")
        following = max(roll.high for roll in self._rolls[at] if roll) + 1
        for other in self._numeric:
            first, title = self._rolls[other][0], self._titles[other]
            if first and first.low == following and title in ("", self._titles[at]):
                return reading.doubting(
                    f"The numbers from {following} are read as part of the results, "
                    "as they do not make a whole table with the others."
                )
        if not names_rolls(self._titles[at]) and (at or lows != sorted(lows)):
            return reading.doubting(f"The numbers in {name} are read as rolls, and not as weights.")
        return reading

    def _is_numeric(self, at: int) -> bool:
        cells = sum(any(map(str.isalnum, row[at])) for row in self._body)
        return 2 * sum(map(bool, self._rolls[at])) > cells

    @cached_property
    def _complete(self) -> list[int]:
        """The columns whose numbers give each roll of a die once."""
        return [
            at
            for at in self._numeric
            if not self._fitted(at, [r._replace(text="x") for r in self._rolls[at] if r]).problems
        ]

    def _other_rolls(self, chosen: int) -> list[int]:
        """Beside a column that is headed Roll, one that merely counts up is part of the result."""
        named = names_rolls(self._titles[chosen])
        others = [
            at
            for at in self._complete
            if at != chosen and (names_rolls(self._titles[at]) or not named)
        ]
        return others if len(others) < len(self._all) - 1 else []

    def _by(self, at: int, others: list[int]) -> Reading:
        results = [one for one in self._all if one != at and one not in others]
        return self._read([(self._rolls[at], [at], results)], others)

    def _in_two_columns(self) -> Iterator[Reading]:
        """From and To, or the two dice of a d66."""
        for left, right in pairwise(self._all):
            if left not in self._numeric or right not in self._numeric:
                continue
            results = [at for at in self._all if at not in (left, right)]
            firsts = self._rolls[left].copy()
            for at in range(1, len(firsts)):
                firsts[at] = firsts[at] or firsts[at - 1]
            pairs = [
                (a.low, (b or a).high) if a else (0, 0)
                for a, b in zip(firsts, self._rolls[right], strict=True)
            ]
            if pairs == list(product(range(1, 7), repeat=2)):
                rolls: list[Numbered | None] = [
                    Numbered(10 * a + b, 10 * a + b, "") for a, b in pairs
                ]
                yield self._read([(rolls, [left, right], results)], [], Throw.of(1, 66))
            elif any(a < b for a, b in pairs) and all(
                a.high == a.low for a in self._rolls[left] if a
            ):
                rolls = [Numbered(a, b, "") for a, b in pairs]
                yield self._read([(rolls, [left, right], results)], [])

    def _side_by_side(self) -> Iterator[Reading]:
        """A long table, set as several short ones of the same shape."""
        width = len(self._all)
        for step in range(2, width // 2 + 1):
            starts = range(0, width, step)
            titles = [self._titles[at] for at in starts]
            if width % step or not all(at in self._numeric for at in starts):
                continue
            if any(one and one != titles[0] and not names_rolls(one) for one in titles):
                continue
            blocks = [(self._rolls[at], [at], list(range(at + 1, at + step))) for at in starts]
            reading = self._read(blocks, [])
            said = "The columns of numbers are read as one table, set side by side."
            sure = all(titles) or len(self._body) >= SURELY_SIDE_BY_SIDE
            yield reading.remarking(said) if sure else reading.doubting(said)

    def _read(
        self,
        blocks: list[tuple[list[Numbered | None], list[int], list[int]]],
        others: list[int],
        throw: Throw | None = None,
    ) -> Reading:
        """Each block has a roll for each row, the columns that gave it, and those of its result."""
        found: list[Numbered] = []
        unused, doubts = [], []
        for rolls, sources, results in blocks:
            for roll, row in zip(rolls, self._body, strict=True):
                text, mark = self._result(row, results), "".join(row[at] for at in sources)
                if roll and (text or mark):
                    found.append(roll._replace(text=text))
                elif text and found and not mark and not any(row[at] for at in others):
                    found[-1] = found[-1]._replace(text=f"{found[-1].text} {text}")
                    doubts.append(f"{quoted([text])} has no roll, and is joined to the row above.")
                elif (text or mark) and not self._is_heading(row):
                    unused.append(as_result(f"{mark}\t{text}"))
                    if any(map(str.isalnum, mark)) or not mark:
                        doubts.append(f"{quoted(unused[-1:])} has no roll, and is passed over.")
        first = blocks[0][1][0]
        reading = fitted(found, throw) if throw else self._fitted(first, found)
        results = [at for block in blocks for at in block[2]]
        if (
            sum(bool(roll_in(self._titles[at])) for at in results) > 1
            and not self._choices.result_column
        ):
            doubts.append(
                "The columns are numbered too, and are joined. Choose one for the results."
            )
        return self._accounted(reading.doubting(*doubts[:3]), results, others, unused)

    def _fitted(self, at: int, found: list[Numbered]) -> Reading:
        if own := name_and_die([self._titles[at]])[1]:
            return fitted(found, own)
        # A die in the words above, or over another column, may be for something else.
        throw = name_and_die(self._heading)[1]
        reading = fitted(found, throw)
        if throw and reading.problems and not (free := fitted(found, None)).problems:
            return free.doubting(f"The heading speaks of {throw}, which the numbers do not fit.")
        return reading

    def _weights(self, at: int) -> list[Fraction]:
        """Empty if the column is not weights. An odd cell that is no number weighs nothing."""
        found = [_WEIGHT.fullmatch(row[at]) for row in self._body]
        ranges = any(roll and not one for roll, one in zip(self._rolls[at], found, strict=True))
        if ranges or 2 * sum(map(bool, found)) <= len(found):
            return []
        return [Fraction(one[1].replace(",", ".") if one else 0) for one in found]

    def _is_weights(self, at: int) -> bool:
        if self._choices.weights is not None:
            return self._choices.weights
        weights, title = self._weights(at), self._titles[at]
        shares = sum(weights) == 100 and all(row[at].endswith("%") for row in self._body)
        return bool(weights) and not DIE.search(title) and (shares or bool(WEIGHTS.search(title)))

    def _weighted(self, at: int) -> Reading:
        name = quoted([self.names[at]])
        if not any(weights := self._weights(at)):
            return Reading.refused(f"To be weights, each cell of {name} must be a number.")
        scale = lcm(*(weight.denominator for weight in weights))
        sides = [int(weight * scale) for weight in weights]
        if sum(sides) > limits.SIDES:
            common = gcd(*sides)
            sides = [one // common for one in sides]
        if sum(sides) > limits.SIDES:
            return Reading.refused(f"The weights need a die of over {limits.SIDES:,} sides.")
        results = [one for one in self._all if one != at]
        texts = [self._result(row, results) for row in self._body]
        spans = list(zip(sides, accumulate(sides), texts, strict=True))
        rows = tuple(Row(top - size + 1, top, text) for size, top, text in spans if size)
        reading = checked(Reading(Table(rows)))
        said = f"The numbers in {name} are read as weights: the higher, the likelier."
        # In a list of gear, a weight is how heavy the thing is.
        sure = self._choices.weights or at == 0 or self._titles[0].lower().startswith("result")
        reading = reading.remarking(said) if sure else reading.doubting(said)
        unused = [
            as_result("\t".join(row))
            for row, size in zip(self._body, sides, strict=True)
            if not size
        ]
        if unused:
            reading = reading.doubting(f"{quoted(unused)} has no weight, and is passed over.")
        return self._accounted(reading, results, [], unused)

    def _result(self, row: list[str], columns: list[int]) -> str:
        return as_result("\t".join(row[at] for at in self._wanted(columns) if row[at]))

    def _wanted(self, columns: list[int]) -> list[int]:
        only = self._choices.result_column
        return [only - 1] if only and only - 1 in columns else columns

    def _is_heading(self, row: list[str]) -> bool:
        return row in self._head

    @property
    def _heading(self) -> list[str]:
        return [*self._grid.above, *("\t".join(filter(None, row)) for row in self._head)]

    def _accounted(
        self, reading: Reading, results: list[int], others: list[int], unused: list[str]
    ) -> Reading:
        wanted = self._wanted(results)
        left_out = [*others, *(at for at in results if at not in wanted)]
        columns = [", ".join(filter(None, (row[at] for row in self._body))) for at in left_out]
        if any(line[0].isdecimal() for line in self._grid.outside):
            reading = reading.doubting("Numbered lines outside the table are passed over.")
        titles = ["\t".join(row[at] for at in wanted) for row in self._head]
        return reading._replace(
            name=name_and_die([*self._grid.above, *titles])[0],
            heading=tuple(map(as_result, self._heading)),
            passed_over=tuple(filter(None, (*unused, *columns, *self._grid.outside))),
        )


def _heading_rows(grid: Grid, heading: bool | None) -> int:
    """How many rows stand above the results. A spreadsheet may have a title over its header."""
    if heading is False:
        return 0
    rows = grid.rows
    titles = next((at for at, row in enumerate(rows[:4]) if sum(map(bool, row)) > 1), 0)
    titles = 0 if any(roll_in(row[0]) for row in rows[:titles]) else titles
    first, rest = rows[titles], rows[titles + 1 :]
    if heading:
        return titles + 1
    figures = [
        at
        for at in range(grid.width)
        if 2 * sum(bool(roll_in(row[at]) or _WEIGHT.fullmatch(row[at])) for row in rest) > len(rest)
    ]
    if figures:
        cell = first[figures[0]]
        return titles + (not roll_in(cell) and not _WEIGHT.fullmatch(cell))
    return titles + (grid.ruled or names_columns(first) or bool(DIE.fullmatch(first[0])))

"""A table of results, and a roll on it."""

import re
from typing import NamedTuple

from rules.base.values import number
from rules.dice import Dice
from rules.dice.expressions import read_sum
from rules.dice.throws import Roll, Throw, roll_total
from rules.refusals import Refusal

_DICE_TERM = r"\d{0,3}d(?:\d{1,4}|%)(?:k[hl]\d{1,2})?"
_SUM = rf"{_DICE_TERM}(?: ?[-+−–] ?(?:{_DICE_TERM}|\d{{1,3}})(?!\d|,\d{{3}})){{0,4}}"
_TIMES = r" ?[x×*] ?"
_FACTOR = r"\d{1,6}(?:,\d{3})?"
_UNIT = r"(?:[csegp]p|h[pd]|xp|ft|lbs?|kg|k?m|mi|yds?|hrs?|mins?|dmg)\b"
DICE_IN_WORDS = re.compile(
    rf"(?<![\w.])(?:\({_SUM}\){_TIMES}{_FACTOR}|{_FACTOR}{_TIMES}\({_SUM}\)"
    rf"|(?:{_FACTOR}[×*]|{_FACTOR} [×*] )?{_SUM}(?:{_TIMES}{_FACTOR})?)(?:(?!\w)|(?={_UNIT}))",
    re.IGNORECASE,
)


class Row(NamedTuple):
    low: int
    high: int
    text: str

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Table(NamedTuple):
    """With no `throw`, it takes one die with a side for each number from its first to its last."""

    rows: tuple[Row, ...]
    throw: Throw | None = None

    @classmethod
    def of(cls, results: list[str]) -> "Table":
        return cls(tuple(Row(at, at, text) for at, text in enumerate(results, 1)))

    @property
    def die(self) -> str:
        return str(self.throw or f"d{self._sides}")

    @property
    def _sides(self) -> int:
        return max(row.high for row in self.rows) + (self.rows[0].low == 0)

    def look_up(self, dice: Dice, purpose: str) -> Roll:
        """The roll's `outcome` is the result, just as it is written."""
        if self.throw:
            total, roll = roll_total(dice, self.throw, purpose)
            working = roll.working if len(roll.faces) > 1 or self.throw.plus else ""
        else:
            faces = dice.roll(1, self._sides, purpose) if self._sides > 1 else ()
            roll, working = Roll(label="", sides=self._sides, faces=faces), ""
            # A table that counts from 0 reads the highest face as 0, as a d10 shows it.
            total = (roll.natural or 1) % (self._sides + (self.rows[0].low != 0))
        result = next(row.text for row in self.rows if row.low <= total <= row.high)
        return roll.replace(label=purpose, working=working, outcome=result)

    def roll(self, dice: Dice, name: str) -> tuple[Roll, ...]:
        """The table's roll, whose `outcome` has numbers in place of dice, and then those dice."""
        first, inner = self.look_up(dice, name), []

        def rolled(found: re.Match[str]) -> str:
            try:
                throw = read_sum(found[0])
            except Refusal:
                return found[0]
            total, roll = roll_total(dice, throw, first.outcome[:80])
            inner.append(roll)
            return number(total)

        result = DICE_IN_WORDS.sub(rolled, first.outcome)
        return (first.replace(outcome=result), *inner)

"""Dice as they are written, such as `2d6+1`, and the record of a roll."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.base.values import MINUS, Several, Value, signed
from rules.refusals import Refusal

_THROW = re.compile(r"(\d*)d(\d+|%)([+-]\d+)?", re.ASCII)


class Throw(NamedTuple):
    dice: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        count = self.dice if self.dice > 1 else ""
        return f"{count}d{self.sides}{signed(self.plus) if self.plus else ''}"


def read_throw(text: str, most_dice: int = limits.DICE) -> Throw:
    """
    >>> read_throw("2D6 + 1")
    Throw(dice=2, sides=6, plus=1)
    """
    plain = re.sub(r"\s*([d+-])\s*", r"\1", text.strip().lower().replace(MINUS, "-"))
    found = _THROW.fullmatch(plain[: limits.NAME_LENGTH].replace("–", "-"))
    if not found:
        raise Refusal("Write dice as a count, d, the sides and any modifier, such as 2d6+1.")
    count, sides, plus = found.groups()
    throw = Throw(int(count or 1), 100 if sides == "%" else int(sides), int(plus or 0))
    if not 1 <= throw.dice <= most_dice:
        raise Refusal(f"Roll from 1 to {most_dice} dice at a time.")
    if not 2 <= throw.sides <= limits.SIDES:
        raise Refusal(f"A die has from 2 to {limits.SIDES:,} sides.")
    if abs(throw.plus) > limits.VALUE:
        raise Refusal(f"A modifier runs from {MINUS}{limits.VALUE} to +{limits.VALUE}.")
    return throw


def added(value: int, label: str = "") -> str:
    """` + 3`, ` − level 2`, or nothing for 0: a step of a roll's working."""
    words = f"{label} {abs(value)}".lstrip()
    return f" {'+' if value > 0 else MINUS} {words}" if value else ""


class Roll(Value):
    """One roll as the log shows it: the faces, then `working`, then `outcome`."""

    label: str
    sides: int
    faces: Several[int]
    working: str = ""
    outcome: str = ""
    success: bool | None = None
    terms: str = ""
    # The ids of the traits and conditions that counted.
    parts: Several[int] = ()

    @property
    def natural(self) -> int:
        return sum(self.faces)

    def __str__(self) -> str:
        faces = " ".join(f"[{face}]" for face in self.faces)
        text = f"{self.label}: {faces} {self.working}".rstrip()
        return f"{text}. {self.outcome}" if self.outcome else text

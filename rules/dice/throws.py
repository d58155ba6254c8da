"""A dice expression as a value, such as `2d6+1`, and the record of a roll."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Literal, NamedTuple

from rules.base.values import MINUS, Several, Value, number, signed
from rules.dice.sources import Dice

# A d66 is two d6, read as tens and units.
DIGIT_DICE = {66: "tens, then units", 666: "hundreds, tens, then units"}
_FUDGE_FACES = "Fudge dice, with 1 for a minus, 2 for a blank and 3 for a plus"


class Group(NamedTuple):
    """Like dice. `keep` counts the highest, or below 0 the lowest. Negative `times` subtracts."""

    dice: int
    sides: int | Literal["F"]
    keep: int = 0
    times: int = 1

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}{keep}{by(abs(self.times))}"

    @property
    def values(self) -> tuple[int, ...]:
        """What one die can come to, each as likely as the next."""
        if self.sides == "F":
            return (-1, 0, 1)
        if self.sides in DIGIT_DICE:
            lowest = self.sides // 6
            return tuple(n for n in range(lowest, self.sides + 1) if set(str(n)) <= set("123456"))
        return tuple(range(1, self.sides + 1))

    def roll(self, dice: Dice, purpose: str) -> "Thrown":
        if self.sides == "F":
            faces = dice.roll(self.dice, 3, f"{purpose} ({_FUDGE_FACES})".lstrip())
            return Thrown(self, 3, faces, tuple(face - 2 for face in faces))
        if self.sides in DIGIT_DICE:
            each = len(str(self.sides))
            faces = dice.roll(self.dice * each, 6, f"{purpose} ({DIGIT_DICE[self.sides]})".lstrip())
            digits = "".join(map(str, faces))
            values = tuple(int(digits[at : at + each]) for at in range(0, len(digits), each))
            return Thrown(self, 6, faces, values)
        faces = dice.roll(self.dice, self.sides, purpose)
        return Thrown(self, self.sides, faces, faces)


class Thrown(NamedTuple):
    """A group on the table: the `faces` to show, and the `values` that they come to."""

    group: Group
    sides: int
    faces: tuple[int, ...]
    values: tuple[int, ...]

    @property
    def kept(self) -> tuple[int, ...]:
        if not (keep := self.group.keep):
            return self.values
        return tuple(sorted(self.values, reverse=keep > 0)[: abs(keep)])


class Throw(NamedTuple):
    """The sum of the groups and `plus`, all multiplied by `times`."""

    groups: tuple[Group, ...]
    plus: int = 0
    times: int = 1

    @classmethod
    def of(cls, dice: int, sides: int, plus: int = 0) -> "Throw":
        return cls((Group(dice, sides),), plus)

    def __str__(self) -> str:
        text = "".join(f"{'+' if group.times > 0 else MINUS}{group}" for group in self.groups)
        text = (text + (signed(self.plus) if self.plus else "")).removeprefix("+") or "0"
        return f"({text}){by(self.times)}" if self.times > 1 else text

    def roll(self, dice: Dice, purpose: str = "") -> tuple[Thrown, ...]:
        return tuple(group.roll(dice, purpose) for group in self.groups)


def by(times: int, gap: str = "") -> str:
    """`×3`, or nothing for 1."""
    return f"{gap}×{gap}{times}" if times > 1 else ""


def summed(terms: Sequence[tuple[tuple[int, ...], int]]) -> str:
    """Each term is some numbers and what their sum is multiplied by.

    >>> summed([((3, 4), 10), ((2,), -1)])
    '(3 + 4) × 10 − 2'
    """
    text = ""
    for (first, *rest), times in terms:
        words = number(first) + "".join(added(value) or " + 0" for value in rest)
        if (rest and times != 1) or (first < 0 and (text or times < 0)):
            words = f"({words})"
        text += f" {'+' if times > 0 else MINUS} {words}{by(abs(times), ' ')}"
    return text.removeprefix(" + ").lstrip()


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
    # Of unlike dice, the sides of each. `sides` is then the most.
    mixed_sides: Several[int] = ()

    @classmethod
    def of(cls, thrown: tuple[Thrown, ...], label: str, working: str, outcome: str = "") -> "Roll":
        sides = tuple(group.sides for group in thrown for _ in group.faces)
        return cls(
            label=label,
            sides=max(sides),
            faces=tuple(face for group in thrown for face in group.faces),
            working=working.lstrip(),
            outcome=outcome,
            mixed_sides=sides if len(set(sides)) > 1 else (),
        )

    @property
    def dice(self) -> tuple[tuple[int, int], ...]:
        """Each face, with the sides of its die."""
        return tuple(zip(self.faces, chain(self.mixed_sides, repeat(self.sides)), strict=False))

    @property
    def natural(self) -> int:
        return sum(self.faces)

    def __str__(self) -> str:
        faces = " ".join(f"[{face}]" for face in self.faces)
        text = f"{self.label}: {faces} {self.working}".rstrip()
        stop = "" if self.working.endswith(", so") else "."
        return f"{text}{stop} {self.outcome}" if self.outcome else text


def roll_total(dice: Dice, throw: Throw, purpose: str = "") -> tuple[int, Roll]:
    """The dice added up, with no damage table."""
    thrown = throw.roll(dice, purpose)
    inside = sum(sum(group.kept) * group.group.times for group in thrown) + throw.plus
    total = inside * throw.times
    if all(group.kept == group.faces and group.group.times == 1 for group in thrown):
        working = added(throw.plus)
    else:
        verb = "keeping" if any(group.keep for group in throw.groups) else "as"
        terms = [(group.kept, group.group.times) for group in thrown]
        working = f"{verb} {summed(terms)}{added(throw.plus)}"
    if working.partition(" ")[2] != number(inside) or working.startswith(" "):
        working += f" = {number(inside)}"
    if throw.times > 1:
        working += f", and{by(throw.times, ' ')} = {number(total)}"
    return total, Roll.of(thrown, str(throw), working)

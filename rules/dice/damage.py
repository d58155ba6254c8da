"""The damage table, through which every damage die is read."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import icepool

from rules.dice.odds import percent
from rules.dice.sources import Dice
from rules.dice.throws import Roll, Throw, added

# The least that a die must show for each amount of damage. Below the first, it does none.
DAMAGE_TABLE = {2: 1, 6: 2, 10: 4}


def read_die(face: int) -> int:
    return max((damage for least, damage in DAMAGE_TABLE.items() if face >= least), default=0)


def _plain_and_gain(face: int, modifier: int) -> tuple[int, int]:
    return read_die(face), read_die(face + modifier) - read_die(face)


def _total(*dice: tuple[int, int]) -> int:
    return sum(plain for plain, _ in dice) + max(gain for _, gain in dice)


def damage_of(faces: Sequence[int], modifier: int = 0) -> int:
    """The modifier goes on the one die where it does most good.

    >>> damage_of([1, 5], 1)
    2
    """
    return _total(*(_plain_and_gain(face, modifier) for face in faces))


class Chance(NamedTuple):
    damage: int
    ways: int
    out_of: int

    @property
    def percent(self) -> str:
        return percent(self.ways, self.out_of)


@lru_cache(maxsize=256)
def damage_odds(throw: Throw, modifier: int = 0) -> tuple[Chance, ...]:
    added_to_one = modifier + throw.plus
    die = icepool.d(throw.sides).map(lambda face: _plain_and_gain(face, added_to_one))
    # Only the sum and the best gain matter, which keeps many dice quick.
    so_far = die
    for _ in range(throw.dice - 1):
        so_far = icepool.map(lambda a, b: (a[0] + b[0], max(a[1], b[1])), so_far, die, star=False)
    totals = so_far.map(_total, star=False)
    return tuple(Chance(damage, ways, totals.denominator()) for damage, ways in totals.items())


def roll_damage(
    dice: Dice, throw: Throw, label: str, modifier: int = 0, times: int = 1
) -> tuple[int, Roll]:
    faces = dice.roll(throw.dice, throw.sides, label)
    modifier += throw.plus
    damage = damage_of(faces, modifier)
    on_one = " on one die" if modifier and throw.dice > 1 else ""
    working = f"{added(modifier)}{on_one} reads {damage}{f' × {times}' if times > 1 else ''}"
    roll = Roll(
        label=label,
        sides=throw.sides,
        faces=faces,
        working=working.lstrip(),
        outcome=f"{damage * times} damage",
    )
    return damage * times, roll

"""The damage table, through which every damage die is read.

Each die that is kept is read by itself. The modifier goes on the one added die where it does most
good. A multiplier multiplies the damage, a subtracted die takes its damage off, and the total is
never below 0. Flat damage is read as a face would be.
"""

from functools import lru_cache, reduce
from itertools import groupby
from typing import NamedTuple

import icepool

from rules.base.values import number
from rules.dice.odds import percent
from rules.dice.sources import Dice
from rules.dice.throws import Group, Roll, Throw, added, by, summed
from rules.refusals import Refusal

# The least that a die must show for each amount of damage. Below the first, it does none.
DAMAGE_TABLE = {2: 1, 6: 2, 10: 4}
# Of some dice: their damage with no modifier, and the most that the modifier adds on one of them.
_Reading = tuple[int, float]
_NO_GAIN = float("-inf")


def read_die(face: int) -> int:
    return max((damage for least, damage in DAMAGE_TABLE.items() if face >= least), default=0)


def _reading(value: int, times: int, modifier: int) -> _Reading:
    plain = read_die(value) * times
    return plain, read_die(value + modifier) * times - plain if times > 0 else _NO_GAIN


def _joined(first: _Reading, second: _Reading) -> _Reading:
    return first[0] + second[0], max(first[1], second[1])


def _damage(reading: _Reading) -> int:
    return int(max(0, sum(reading)))


def _check(throw: Throw) -> None:
    if not any(group.times > 0 for group in throw.groups):
        raise Refusal("The damage table needs a die to read, such as d8.")


class Chance(NamedTuple):
    damage: int
    ways: int
    out_of: int

    @property
    def percent(self) -> str:
        return percent(self.ways, self.out_of)


@lru_cache(maxsize=256)
def damage_odds(throw: Throw, modifier: int = 0) -> tuple[Chance, ...]:
    """The exact chance of each amount of damage, from the least."""
    if not throw.groups:
        return (Chance(read_die(throw.plus + modifier), 1, 1),)
    _check(throw)
    dice = [die for group in throw.groups for die in _readings(group, modifier + throw.plus)]
    # Only the sum and the best gain matter, which keeps many dice quick.
    joined = reduce(lambda a, b: icepool.map(_joined, a, b, star=False), dice)
    totals = joined.map(lambda reading: _damage(reading) * throw.times, star=False)
    return tuple(Chance(damage, ways, totals.denominator()) for damage, ways in totals.items())


def _readings(group: Group, modifier: int) -> list[icepool.Die]:
    """Independent dice whose outcomes are readings."""

    def read(value: int) -> _Reading:
        return _reading(value, group.times, modifier)

    # One value stands for each run that reads alike, so a d1000 costs no more than a d12.
    runs = [list(run) for _, run in groupby(group.values, read)]
    die = icepool.Die({run[0]: len(run) for run in runs})
    if not group.keep:
        return [die.map(read)] * group.dice
    pool = die.pool(group.dice)
    kept = pool.highest(group.keep) if group.keep > 0 else pool.lowest(-group.keep)
    return [kept.expand().map(lambda values: reduce(_joined, map(read, values)), star=False)]


def roll_damage(
    dice: Dice, throw: Throw, label: str, modifier: int = 0, times: int = 1
) -> tuple[int, Roll]:
    _check(throw)
    thrown = throw.roll(dice, label)
    modifier, times = modifier + throw.plus, times * throw.times
    kept = [(value, group.group.times) for group in thrown for value in group.kept]
    readings = [_reading(value, weight, modifier) for value, weight in kept]
    damage = _damage(reduce(_joined, readings)) * times
    best = max(range(len(kept)), key=lambda at: readings[at][1])
    helped = kept[best][0]
    each = [
        ((read_die(value + modifier * (at == best)),), weight)
        for at, (value, weight) in enumerate(kept)
    ]
    steps = []
    if any(group.kept != group.faces for group in thrown):
        verb = "keeping" if any(group.keep for group in throw.groups) else "as"
        steps.append(f"{verb} {' and '.join(number(value) for value, _ in kept)}")
    if modifier:
        which = f"with {number(helped)}" if steps or len(kept) > 1 else ""
        steps.append(f"{which}{added(modifier)} = {number(helped + modifier)}")
    if len(kept) > 1 or kept[0][1] > 1 or times > 1:
        worth = f"({summed(each)})" if len(kept) > 1 and times > 1 else summed(each)
        steps.append(f"worth {worth}{by(times, ' ')}")
    working = ", ".join(steps) or f"on the {throw.groups[0]}"
    return damage, Roll.of(thrown, label, f"{working}, so", f"{damage} damage")

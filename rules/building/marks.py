"""Choosing the traits that count for HP or AC, so as to reach a figure."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import PartId, Several, signed
from rules.dice import Dice
from rules.hero import Hero
from rules.parts.traits import Side, Stat
from rules.refusals import Refusal
from rules.sheet.derived import POSITIVE_PLACES, armour_class, starting_hp

_OFFERS = 2
# The search stops here, far below any sum of negatives that a hero is played with.
_LOWEST_SUM = -3 * limits.VALUE

# How many marks differ from the hero's, and the side that is marked of each trait.
_Way = tuple[int, tuple[tuple[int, Side], ...]]


class SetMarks(Action):
    """Mark these sides of traits for HP or AC, and take that mark off every other trait."""

    stat: Stat
    positive: Several[PartId] = ()
    negative: Several[PartId] = ()

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if set(self.positive) & set(self.negative):
            raise Refusal(f"Only one side of a trait can be marked for {self.stat.upper()}.")
        for trait_id, side in self._sides().items():
            if side not in (trait := hero.trait(trait_id)).sides:
                raise Refusal(f"“{hero.short_name(trait)}” has no {side} side.")
        summary = f"Marked {self.words(hero)} for {self.stat.upper()}"
        return Outcome(self.marked(hero), summary)

    def marked(self, hero: Hero) -> Hero:
        sides = self._sides()
        traits = (trait.replace(**{self.stat: sides.get(trait.id)}) for trait in hero.traits)
        return hero.replace(traits=tuple(traits))

    def words(self, hero: Hero) -> str:
        """`tough +2 and lame −1`."""
        traits = ((hero.trait(trait_id), side) for trait_id, side in self._sides().items())
        each = [f"{hero.short_name(trait)} {signed(trait.value(side))}" for trait, side in traits]
        *first, last = each or ["no trait"]
        return f"{', '.join(first)} and {last}" if first else last

    def unmarks(self, hero: Hero) -> bool:
        """Whether the traits that it names take the place of any other."""
        sides = self._sides()
        marked = (trait for trait in hero.traits if trait.marked_side(self.stat))
        return bool(sides) and any(trait.id not in sides for trait in marked)

    def _sides(self) -> dict[int, Side]:
        sides: dict[int, Side] = dict.fromkeys(self.positive, "positive")
        return sides | dict.fromkeys(self.negative, "negative")


def figure(hero: Hero, stat: Stat) -> int:
    """What the traits give a draft, whatever HP it was brought in with."""
    if stat == "ac":
        return armour_class(hero).total
    arrival = hero.arrival and hero.arrival.replace(max_hp=None)
    return starting_hp(hero.replace(arrival=arrival)).total


def marks_giving(hero: Hero, stat: Stat, wanted: int) -> list[SetMarks]:
    """The ways to the figure that change the fewest marks. Empty if there is none."""
    ways = _ways_by_sum(hero, stat)
    sums = sorted(ways, reverse=stat == "ac")

    def given_by(total: int) -> int:
        return figure(_action(stat, ways[total][0]).marked(hero), stat)

    rest = sums[bisect_left(sums, wanted, key=given_by) :]
    fitting = takewhile(lambda total: given_by(total) == wanted, rest)
    return [_action(stat, way) for way in _best([way for one in fitting for way in ways[one]])]


def _ways_by_sum(hero: Hero, stat: Stat) -> dict[int, list[_Way]]:
    """Built up a trait at a time, keeping the best ways to each sum and count of positives."""
    reached: dict[tuple[int, int], list[_Way]] = {(0, 0): [(0, ())]}
    for trait in hero.traits:
        grown: dict[tuple[int, int], list[_Way]] = {}
        for side in (None, *filter(trait.value, trait.sides)):
            value = trait.value(side) if side else 0
            changed, mark = side != trait.marked_side(stat), ((trait.id, side),) if side else ()
            for (total, positives), ways in reached.items():
                key = (total + value, positives + (value > 0))
                if key[0] >= _LOWEST_SUM and key[1] <= POSITIVE_PLACES:
                    grown.setdefault(key, []).extend((n + changed, m + mark) for n, m in ways)
        reached = {key: _best(ways) for key, ways in grown.items()}
    by_sum: dict[int, list[_Way]] = {}
    for (total, _), ways in reached.items():
        by_sum.setdefault(total, []).extend(ways)
    return by_sum


def _best(ways: list[_Way]) -> list[_Way]:
    ways = sorted(ways)[:_OFFERS]
    return [way for way in ways if way[0] == ways[0][0]]


def _action(stat: Stat, way: _Way) -> SetMarks:
    def on(wanted: Side) -> Iterator[int]:
        return (trait_id for trait_id, side in way[1] if side == wanted)

    return SetMarks(stat=stat, positive=tuple(on("positive")), negative=tuple(on("negative")))

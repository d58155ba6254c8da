"""A hero's past, read from the history's milestones.

A share link can show this, and it is worked out from the whole hero: it must hold no reason.
"""

from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from rules.growth.ledger import Account, accounts, strands
from rules.hero import Hero
from traitsheet.characters.models import Character, Entry, Standing


class Moment(NamedTuple):
    """`entry` is the number of the entry that holds this hero, or None for the present."""

    label: str
    hero: Hero
    entry: int | None = None


class Series(NamedTuple):
    """A value at each moment, or None where the hero did not have it."""

    name: str
    values: list[int | None]


def _milestones(character: Character) -> QuerySet[Entry]:
    return character.entries.filter(
        standing__in=[Standing.DONE, Standing.FIXED], snapshot__isnull=False
    )


def hero_at(character: Character, number: int | None) -> tuple[Entry, Hero] | None:
    entry = _milestones(character).filter(number=number or 0).first()
    return (entry, Hero.model_validate(entry.snapshot)) if entry else None


class Growth:
    def __init__(self, character: Character, hero: Hero) -> None:
        self._character = character
        self.hero = hero

    @cached_property
    def levels(self) -> list[Moment]:
        """The hero on reaching each level that they still hold. A copy's record starts later."""
        entries = _milestones(self._character).filter(verb__in=["create", "begin_play", "level_up"])
        held, found = {level.id for level in self.hero.levels}, []
        for number, snapshot in entries.order_by("number").values_list("number", "snapshot"):
            then = Hero.model_validate(snapshot)
            if then.in_play and then.levels[-1].id in held:
                found.append(Moment(f"Level {then.level}", then, number))
        return found

    @cached_property
    def moments(self) -> list[Moment]:
        return [*self.levels, Moment("Now", self.hero)]

    @cached_property
    def hp(self) -> Series:
        return Series("Maximum HP", [moment.hero.max_hp for moment in self.moments])

    @cached_property
    def traits(self) -> list[Series]:
        heroes = [moment.hero for moment in self.moments]
        return [
            Series(strand.name, [strand.value(hero) for hero in heroes])
            for strand in strands(*heroes)
        ]

    @cached_property
    def accounts(self) -> list[Account]:
        if self.levels:
            return accounts(self.levels[0].hero, self.hero)
        # A copy that has gone back a level has only its first record to go by.
        first = _milestones(self._character).order_by("number").first()
        return accounts(Hero.model_validate(first.snapshot) if first else self.hero, self.hero)

"""Where every point of a hero came from: creation, bought, free or story."""

from typing import NamedTuple

from rules.base.short_names import fitted
from rules.base.terms import Sum, Term
from rules.growth.advancement import POINTS_PER_LEVEL
from rules.hero import Hero
from rules.parts.traits import Side, Trait
from rules.parts.two_weapons import TWO_WEAPONS


class Strand(NamedTuple):
    """One number to follow: a trait, one side of a split trait, or two-weapon training."""

    trait: int | None
    side: Side | None
    name: str

    def value(self, hero: Hero) -> int | None:
        """None while the hero does not have it."""
        if self.trait is None:
            return hero.two_weapon_rank or None
        held = next((trait for trait in hero.traits if trait.id == self.trait), None)
        if held is None:
            return None
        return held.value(self.side) if self.side else held.positive + held.negative

    def bought(self, hero: Hero) -> int:
        return sum(p.trait == self.trait and self.side in (None, p.side) for p in hero.purchases)

    def free(self, hero: Hero) -> int:
        rises = hero.archetype and hero.archetype.id == self.trait and self.side != "negative"
        return len(hero.levels) - 1 if rises else 0


def strands(*heroes: Hero) -> list[Strand]:
    """Each thing that any of these versions of a hero has, ordered and named as in the last."""
    traits: dict[int, Trait] = {}
    split = {p.trait for hero in heroes for p in hero.purchases if p.split}
    for hero in reversed(heroes):
        for trait in (*hero.archetypes, *hero.regular_traits):
            traits.setdefault(trait.id, trait)
            split |= {trait.id} if trait.is_split else set()
    names = {id_: heroes[-1].short_name(trait) for id_, trait in traits.items()}
    for purchase in heroes[-1].purchases:
        if purchase.trait is not None:
            names.setdefault(purchase.trait, fitted(purchase.name))
    found = []
    for id_, name in names.items():
        if id_ in split:
            found += [Strand(id_, "positive", name), Strand(id_, "negative", f"{name} (drawback)")]
        else:
            found.append(Strand(id_, None, name))
    if any(hero.two_weapon_rank for hero in heroes):
        found.append(Strand(None, None, TWO_WEAPONS))
    return found


class Account(NamedTuple):
    name: str
    creation: int
    bought: int
    free: int
    story: int
    lost: bool

    @property
    def now(self) -> int:
        return self.creation + self.bought + self.free + self.story


def accounts(first: Hero, hero: Hero) -> list[Account]:
    """`first` is the hero as play began, or as early after that as is known."""
    from_story = {trait.id for trait in first.traits if trait.origin != "creation"}
    found = []
    for strand in strands(first, hero):
        at_first = (strand.value(first) or 0) - strand.bought(first) - strand.free(first)
        creation = 0 if strand.trait in from_story else at_first
        bought, free, now = strand.bought(hero), strand.free(hero), strand.value(hero)
        story = (now or 0) - creation - bought - free
        if now is not None or creation or bought:
            found.append(Account(strand.name, creation, bought, free, story, lost=now is None))
    return found


def bank(hero: Hero) -> Sum:
    """How the kept points come to be what they are."""
    from_levels = POINTS_PER_LEVEL * (len(hero.levels) - 1)
    at_start = hero.bank + len(hero.purchases) - from_levels
    return Sum(
        (
            Term("kept at the start", at_start),
            Term("from levels", from_levels),
            Term("spent", -len(hero.purchases)),
        )
    )

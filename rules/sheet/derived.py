"""HP, AC, the attack bonus and the class bonus, each with its terms; and the Fray die."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.base.short_names import fitted
from rules.base.terms import Sum, Term
from rules.hero import Condition, Hero
from rules.parts.fray import FRAY_DIE
from rules.parts.items import SHIELD_BONUS
from rules.parts.traits import Stat, Trait
from rules.sheet.effects import conditions_in_play

BASE_HP = 6
HP_PER_LEVEL = 3
BASE_AC = 9
POSITIVE_PLACES = 2


class Bonus(NamedTuple):
    """A number that one trait supplies."""

    trait: Trait | None
    value: int
    working: str


def modifier_terms(hero: Hero, stat: Stat) -> tuple[Term, ...]:
    """The best two marked positives, and every marked negative."""
    marked = [
        Term(hero.short_name(trait), trait.value(side))
        for trait in hero.traits
        if (side := trait.marked_side(stat))
    ]
    return best_and_negatives(marked)


def best_and_negatives(marked: list[Term]) -> tuple[Term, ...]:
    positives = sorted((term for term in marked if term.value > 0), key=lambda term: -term.value)
    return (*positives[:POSITIVE_PLACES], *(term for term in marked if term.value < 0))


def starting_hp(hero: Hero) -> Sum:
    """For a hero who arrives from another table: the HP stated, else what their level gives."""
    if hero.arrival and hero.arrival.max_hp:
        return Sum((Term("brought in with", hero.arrival.max_hp),))
    first = Sum((Term("", BASE_HP), *modifier_terms(hero, "hp")), at_least=1)
    if not hero.arrival or hero.arrival.level == 1:
        return first
    later = (hero.arrival.level - 1) * hp_gain(hero).total
    return Sum((Term("first level", first.total), Term("later levels", later)))


def hp_gain(hero: Hero, conditions: Iterable[Condition] = ()) -> Sum:
    passing = (Term(fitted(condition.name), condition.value) for condition in conditions)
    return Sum((Term("", HP_PER_LEVEL), *modifier_terms(hero, "hp"), *passing), at_least=1)


def maximum_hp(hero: Hero) -> Sum:
    if not hero.in_play:
        return starting_hp(hero)
    terms = [Term(f"level {level.number}:", level.hp) for level in hero.levels]
    if hero.hp_correction:
        terms.append(Term("corrected by", hero.hp_correction))
    return Sum(tuple(terms), at_least=1)


def armour_class(hero: Hero) -> Sum:
    marked = (Term(fitted(c.name), c.value) for c in conditions_in_play(hero) if c.ac and c.value)
    armour, base = hero.armour, Term("", BASE_AC)
    if armour and armour.ac is not None:
        base = Term(fitted(armour.name), armour.ac)
    shield = [Term(fitted(hero.shield.name), SHIELD_BONUS)] if hero.shield else []
    helps = (*shield, *modifier_terms(hero, "ac"), *marked)
    return Sum((base, *(Term(label, -value) for label, value in helps)))


def class_bonus(hero: Hero) -> Bonus:
    """The better archetype."""
    best = max(hero.archetypes, key=lambda trait: trait.positive, default=None)
    if best is None:
        return Bonus(None, 0, "no archetype yet")
    return Bonus(best, best.positive, hero.short_name(best))


def attack_bonus(hero: Hero) -> Bonus:
    """The earmarked trait, else the better archetype; halved if the house rules say so."""
    bonus = class_bonus(hero)
    if earmarked := next((trait for trait in hero.traits if trait.attack), None):
        bonus = Bonus(earmarked, earmarked.value(earmarked.sides[0]), hero.short_name(earmarked))
    if hero.rules.attack_bonus == "half" and bonus.value > 0:
        return Bonus(bonus.trait, bonus.value // 2, f"half of {bonus.working} {bonus.value}")
    return bonus


def fray_die(hero: Hero) -> int | None:
    """Its sides: the hero's own, else those of their class, if they have one."""
    return hero.own_fray_die or (FRAY_DIE[hero.fray_class] if hero.fray_class else None)


def fray_harms_any_foe(hero: Hero) -> bool:
    if hero.own_fray_reach:
        return hero.own_fray_reach == "any"
    return hero.fray_class == "magic user"


def fray_reach(hero: Hero) -> str:
    return "any foe" if fray_harms_any_foe(hero) else f"foes up to {hero.level} HD"

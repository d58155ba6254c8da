"""The points of a draft, and the rules of creation that it breaks."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rules.base.values import counted
from rules.hero import Hero
from rules.parts.house_rules import PRESETS, Preset
from rules.parts.traits import FREE_ARCHETYPE_POINTS, Trait

ProblemCode = Literal[
    "no_archetype",
    "archetype_too_low",
    "overspent",
    "over_cap",
    "too_many_negatives",
    "too_many_abilities",
]
_OF_THE_BUDGET = ("overspent", "over_cap", "too_many_negatives")
_ARCHETYPES_OFFERED = 3


class Budget(NamedTuple):
    starting: int
    attribute: int
    negatives: int
    negatives_allowed: int
    spent: int

    @property
    def available(self) -> int:
        return self.starting + self.attribute + self.negatives

    @property
    def left(self) -> int:
        return self.available - self.spent


class Problem(NamedTuple):
    """`message` says how to mend it; `brief` goes on the rows of the `traits` involved."""

    code: ProblemCode
    message: str
    brief: str = ""
    traits: tuple[int, ...] = ()


def _cost(trait: Trait) -> int:
    free = FREE_ARCHETYPE_POINTS if trait.kind == "archetype" else 0
    return max(0, trait.positive - free)


def budget(hero: Hero) -> Budget:
    return Budget(
        starting=hero.rules.starting_points,
        attribute=hero.rules.attribute_points,
        negatives=-sum(trait.negative for trait in hero.traits),
        negatives_allowed=hero.rules.negatives_allowed,
        spent=sum(map(_cost, hero.traits)) + hero.two_weapon_rank,
    )


def points_kept(hero: Hero) -> int:
    """Those in the bank, or those that a draft would take into play."""
    if hero.in_play:
        return hero.bank
    return hero.arrival.points if hero.arrival else max(0, budget(hero).left)


def problems(hero: Hero) -> tuple[Problem, ...]:
    """Why this draft cannot begin play. A hero from another table needs only an archetype."""
    found = []
    if hero.archetype is None:
        message = "Every hero needs an archetype. Say in a few words what they are and do."
        found.append(Problem("no_archetype", message))
    if not hero.arrival and not hero.in_play:
        found += [*_trait_problems(hero), *_total_problems(hero)]
    return tuple(found)


def legal_presets(hero: Hero) -> tuple[Preset, ...]:
    """The presets under which a draft that breaks its own rules would break no budget.

    A draft with no archetype is tried with its likeliest, whose first points are free.
    """
    likeliest = [trait.replace(kind="archetype") for trait in likely_archetypes(hero)[:1]]
    mended = hero.put(likeliest[0]) if likeliest else hero

    def fits(draft: Hero) -> bool:
        return not any(problem.code in _OF_THE_BUDGET for problem in problems(draft))

    if fits(hero):
        return ()
    others = (name for name in PRESETS if name != hero.rules.preset)
    return tuple(
        name for name in others if fits(mended.replace(rules=hero.rules.with_preset(name)))
    )


def likely_archetypes(hero: Hero) -> tuple[Trait, ...]:
    """The highest traits of a draft that has no archetype."""
    able = [trait for trait in hero.regular_traits if trait.positive and not trait.negative]
    best = sorted(able, key=lambda trait: -trait.positive)[:_ARCHETYPES_OFFERED]
    return () if hero.archetype else tuple(best)


def briefs(found: Iterable[Problem]) -> dict[int, tuple[str, ...]]:
    """What to say on each trait's row, by its id."""
    rows: dict[int, tuple[str, ...]] = {}
    for problem in found:
        for trait in problem.traits:
            rows[trait] = (*rows.get(trait, ()), problem.brief)
    return rows


def _trait_problems(hero: Hero) -> Iterator[Problem]:
    archetype, cap = hero.archetype, hero.rules.cap
    if archetype and archetype.positive < FREE_ARCHETYPE_POINTS:
        brief = f"starts at {FREE_ARCHETYPE_POINTS} for free: raise it"
        message = f"The archetype “{hero.short_name(archetype)}” {brief}."
        yield Problem("archetype_too_low", message, brief, (archetype.id,))
    for trait in hero.regular_traits:
        excess = max(trait.positive, -trait.negative) - cap
        if excess > 0:
            mend = "Lower it" if trait.positive > cap else "Move it toward 0"
            yield Problem(
                "over_cap",
                f"“{hero.short_name(trait)}” is {excess} over the cap of {cap}. "
                f"{mend}, or raise the cap in the house rules.",
                f"{excess} over the cap of {cap}: {mend.lower()}",
                (trait.id,),
            )


def _total_problems(hero: Hero) -> Iterator[Problem]:
    points = budget(hero)
    if points.left < 0:
        can_take_more = points.negatives < points.negatives_allowed
        other_way = "take a negative" if can_take_more else "add points in the house rules"
        yield Problem(
            "overspent",
            f"You have spent {counted(-points.left, 'point')} too many. "
            f"Lower a trait, or {other_way}.",
        )
    if (excess := points.negatives - points.negatives_allowed) > 0:
        yield Problem(
            "too_many_negatives",
            f"Negatives come to {points.negatives}, and {points.negatives_allowed} are allowed. "
            f"Move them {counted(excess, 'step')} toward 0, or allow more in the house rules.",
            f"negatives are {excess} over the {points.negatives_allowed} allowed: ease one",
            tuple(trait.id for trait in hero.traits if trait.negative),
        )
    if (excess := len(hero.abilities) - hero.ability_slots) > 0:
        slots = counted(hero.ability_slots, "special ability", "special abilities")
        yield Problem(
            "too_many_abilities",
            f"There is room for {slots}. Remove {excess}, or allow more in the house rules.",
        )

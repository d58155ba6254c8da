"""Fill in the rest, and Random hero, which fills in an empty draft."""

import random
from collections import Counter
from collections.abc import Sequence

from rules.base import limits
from rules.hero import Hero
from rules.ideas.fit import Barred, contradicted, nearest_archetype, typed_themes
from rules.ideas.lists import (
    ABILITIES,
    ARCHETYPES,
    PEOPLE,
    ArchetypeIdea,
    TraitIdea,
    find_ability,
    find_idea,
)
from rules.ideas.spending import spend_points
from rules.parts.fray import FrayClass
from rules.parts.house_rules import HouseRules

_REPLACED_BY_QUICK_DEATH = "ambush"
# The class of anyone who lives by a skill.
_CLASS_OF_ANY_TRADE: FrayClass = "thief"


def random_hero(rules: HouseRules, rng: random.Random) -> Hero:
    """A complete draft that is legal under these house rules."""
    return fill_in(Hero(rules=rules), rng)


def fill_in(hero: Hero, rng: random.Random, *, backstory: bool = True) -> Hero:
    """Add what a draft lacks and spend its points. A hero in play is returned as it is."""
    if hero.in_play:
        return hero
    first_new_id = hero.next_id
    # The class is settled last, so that a guess at it never steers the traits.
    hero = spend_points(_with_archetype(hero, rng), rng, first_new_id)
    if not hero.fray:
        hero = hero.replace(fray=_fray(hero), fray_from_idea=True)
    hero = _with_abilities(hero, rng)
    kept = [trait for trait in hero.traits if trait.id < first_new_id]
    added = [trait for trait in hero.traits if trait.id >= first_new_id]
    added.sort(key=lambda trait: (bool(trait.negative), -trait.positive))
    leading = [trait for trait in added if trait.is_archetype]
    return hero.replace(
        name=hero.name or _name(contradicted(hero), rng),
        description=hero.description or (_description(hero, rng) if backstory else ""),
        traits=(*leading, *kept, *(trait for trait in added if not trait.is_archetype)),
    )


def _with_archetype(hero: Hero, rng: random.Random) -> Hero:
    if hero.archetype or len(hero.traits) >= limits.TRAITS:
        return hero
    ruled_out = contradicted(hero)
    held = [find_idea(trait.name) for trait in hero.traits]
    shown = [idea.theme for idea in held if isinstance(idea, TraitIdea)]
    typed = typed_themes(hero)
    named = nearest_archetype(f"{hero.name}, {hero.description}")

    def fit(idea: ArchetypeIdea) -> tuple[bool, bool, bool, int, float]:
        shared = sum(theme in idea.themes for theme in (*shown, *typed))
        return ruled_out.allows(idea), idea.fray == hero.fray, idea is named, shared, rng.random()

    return hero.add(max(ARCHETYPES, key=fit).trait())


def _fray(hero: Hero) -> FrayClass:
    """The hero's own class, else the one of the archetypes that are most like the hero."""
    if hero.fray_class:
        return hero.fray_class
    if hero.archetype and (nearest := nearest_archetype(hero.archetype.name)):
        return nearest.fray
    votes = Counter[FrayClass](
        idea.fray for theme in typed_themes(hero) for idea in ARCHETYPES if theme == idea.themes[0]
    )
    return max(votes, key=votes.__getitem__, default=_CLASS_OF_ANY_TRADE)


def _with_abilities(hero: Hero, rng: random.Random) -> Hero:
    """The archetypes' own abilities in their order, then others of the class. No more than that."""
    nearest = [idea for trait in hero.archetypes if (idea := nearest_archetype(trait.name))]
    names = [idea.abilities[0] for idea in nearest]
    of_class = [idea.name for idea in ABILITIES if idea.source == hero.fray]
    for others in (
        [name for idea in nearest for name in idea.abilities[1:]],
        of_class[:1],
        of_class[1:],
    ):
        names += rng.sample(others, len(others))
    ruled_out = contradicted(hero)
    held = {known.name for ability in hero.abilities if (known := find_ability(ability.name))}
    if any(trait.quick_death for trait in hero.traits):
        held.add(_REPLACED_BY_QUICK_DEATH)
    for name in dict.fromkeys(names):
        has_room = len(hero.abilities) < min(hero.ability_slots, limits.LIST_LENGTH)
        known = find_ability(name)
        if has_room and name not in held and known and ruled_out.allows(known):
            hero = hero.add(known.ability())
    return hero


def _name(ruled_out: Barred, rng: random.Random) -> str:
    byname = _one_of(PEOPLE["bynames"], ruled_out, rng)
    return f"{rng.choice(PEOPLE['given_names'])} {byname}".strip()


def _description(hero: Hero, rng: random.Random) -> str:
    """A past and an aim. Neither names the hero, so both still fit after a rename."""
    listed = find_idea(hero.archetype.name) if hero.archetype else None
    ruled_out = contradicted(hero)
    own = listed.pasts if isinstance(listed, ArchetypeIdea) else ()
    past = _one_of(own, ruled_out, rng) or _one_of(PEOPLE["pasts"], ruled_out, rng)
    return f"{past} {_one_of(PEOPLE['aims'], ruled_out, rng)}".strip()


def _one_of(texts: Sequence[str], ruled_out: Barred, rng: random.Random) -> str:
    return rng.choice([text for text in texts if ruled_out.allows_text(text)] or [""])

"""Fill in the rest, and Random hero, which fills in an empty draft."""

import random

from rules import limits
from rules.fray import FRAY_DIE
from rules.hero import Hero
from rules.house_rules import HouseRules
from rules.ideas.fit import barred, nearest_archetype
from rules.ideas.lists import (
    ABILITIES,
    ARCHETYPES,
    PEOPLE,
    ArchetypeIdea,
    TraitIdea,
    as_listed,
    find_ability,
    find_idea,
)
from rules.ideas.spending import spend_points

_REPLACED_BY_QUICK_DEATH = "ambush"


def random_hero(rules: HouseRules, rng: random.Random) -> Hero:
    """A complete draft that is legal under these house rules."""
    return fill_in(Hero(rules=rules), rng)


def fill_in(hero: Hero, rng: random.Random) -> Hero:
    """Add what a draft lacks and spend its points. A hero in play is returned as it is."""
    if hero.in_play:
        return hero
    first_new_id = hero.next_id
    hero = _with_fray(_with_archetype(hero, rng), rng)
    hero = _with_abilities(spend_points(hero, rng, first_new_id), rng)
    added = [trait for trait in hero.traits if trait.id >= first_new_id]
    added.sort(key=lambda trait: (not trait.is_archetype, bool(trait.negative), -trait.positive))
    return hero.replace(
        name=hero.name or _name(rng),
        description=hero.description or _description(hero, rng),
        traits=(*(trait for trait in hero.traits if trait.id < first_new_id), *added),
    )


def _with_archetype(hero: Hero, rng: random.Random) -> Hero:
    if hero.archetype or len(hero.traits) >= limits.TRAITS:
        return hero
    ruled_out = barred(hero)
    held = [find_idea(trait.name) for trait in hero.traits]
    shown = [idea.theme for idea in held if isinstance(idea, TraitIdea)]

    def fit(idea: ArchetypeIdea) -> tuple[bool, bool, int, float]:
        shared = sum(theme in idea.themes for theme in shown)
        return ruled_out.allows(idea), idea.fray == hero.fray, shared, rng.random()

    return hero.add(max(ARCHETYPES, key=fit).trait())


def _with_fray(hero: Hero, rng: random.Random) -> Hero:
    nearest = nearest_archetype(hero.archetype.name) if hero.archetype else None
    fray = hero.fray_class or (nearest.fray if nearest else rng.choice(list(FRAY_DIE)))
    return hero.replace(fray=fray)


def _with_abilities(hero: Hero, rng: random.Random) -> Hero:
    """The archetypes' own abilities in their order, then others of the class. No more than that."""
    nearest = [idea for trait in hero.archetypes if (idea := nearest_archetype(trait.name))]
    names = [idea.abilities[0] for idea in nearest]
    for others in (
        [name for idea in nearest for name in idea.abilities[1:]],
        [idea.name for idea in ABILITIES if idea.source == hero.fray],
    ):
        names += rng.sample(others, len(others))
    held = {as_listed(ability.name) for ability in hero.abilities}
    if any(trait.quick_death for trait in hero.traits):
        held.add(_REPLACED_BY_QUICK_DEATH)
    for name in dict.fromkeys(names):
        has_room = len(hero.abilities) < min(hero.ability_slots, limits.LIST_LENGTH)
        if has_room and name not in held and (known := find_ability(name)):
            hero = hero.add(known.ability())
    return hero


def _name(rng: random.Random) -> str:
    return f"{rng.choice(PEOPLE['given_names'])} {rng.choice(PEOPLE['bynames'])}"


def _description(hero: Hero, rng: random.Random) -> str:
    """A past and an aim. They have no subject, so they outlast a change of name."""
    listed = find_idea(hero.archetype.name) if hero.archetype else None
    pasts = listed.pasts if isinstance(listed, ArchetypeIdea) else PEOPLE["pasts"]
    return f"{rng.choice(pasts)} {rng.choice(PEOPLE['aims'])}"

"""Spending a draft's points on ideas. What the player put in is never changed."""

import random

from rules.base import limits
from rules.hero import Hero
from rules.ideas.fit import ANYONE, barred, themes
from rules.ideas.lists import TRAITS, TraitIdea, find_idea
from rules.parts.traits import STATS, Stat, Trait
from rules.sheet.budget import budget
from rules.sheet.derived import POSITIVE_PLACES

# A sheet of more traits than this is hard to hold in mind, so further points raise them instead.
_EASY_TO_READ = 9
# Above this, a trait marked for HP or AC would make fights dull.
_HIGHEST_MARKED = 3
_OWN_THEME_WEIGHT = 3
_THEME_USED_WEIGHT = 0.35
_MARK_HELD_WEIGHT = 0.3


def spend_points(hero: Hero, rng: random.Random, first_new_id: int) -> Hero:
    """Add flaws and strengths, and raise the traits whose ids start at `first_new_id`."""
    left = _spendable(hero)
    if left < 0 or (left == 0 and hero.regular_traits):
        return hero
    if not budget(hero).negatives:
        for _ in range(rng.choice((1, 2, 2))):
            hero = _with_one_of(hero, [idea for idea in _open(hero) if not idea.positive], rng)
    archetype = hero.archetype
    if archetype and archetype.id >= first_new_id:
        hero = hero.put(archetype.stepped(_spendable(hero) // rng.randint(6, 12)))
    hero = _with_strength(hero, rng, of_theme=next(iter(themes(hero)), None))
    for stat in rng.sample(STATS, len(STATS)):
        if not _helping(hero, stat):
            hero = _with_strength(hero, rng, marked=stat)
    hero = _with_strengths(hero, rng, up_to=_EASY_TO_READ, keeping=_spendable(hero) // 3)
    hero = _raised(hero, rng, first_new_id)
    return _with_strengths(hero, rng, up_to=limits.TRAITS, keeping=0)


def _spendable(hero: Hero) -> int:
    """The points left, without those from negatives that the player will have to ease."""
    points = budget(hero)
    over_cap = sum(max(0, -trait.negative - hero.rules.cap) for trait in hero.regular_traits)
    return points.left - max(over_cap, points.negatives - points.negatives_allowed)


def _open(hero: Hero) -> list[TraitIdea]:
    """The ideas that suit the hero, say something new, and fit within the limits."""
    if hero.rules.cap == 0 or len(hero.traits) >= limits.TRAITS:
        return []
    suited, ruled_out = themes(hero), barred(hero)
    said = {claim for idea in _held(hero) for claim in idea.says}
    negatives_left = max(0, hero.rules.negatives_allowed - budget(hero).negatives)
    hurt = {stat for t in hero.traits for stat in STATS if t.marked_side(stat) == "negative"}
    full = [stat for stat in STATS if _helping(hero, stat) >= POSITIVE_PLACES]
    has_quick_death = any(trait.quick_death for trait in hero.traits)
    return [
        idea
        for idea in TRAITS
        if (idea.theme in suited or idea.theme == ANYONE)
        and ruled_out.allows(idea)
        and said.isdisjoint(idea.says)
        and (negatives_left or not idea.negative)
        and not (hurt and "negative" in (idea.hp, idea.ac))
        and not any(getattr(idea, stat) == "positive" for stat in full)
        and not (has_quick_death and idea.quick_death)
    ]


def _helping(hero: Hero, stat: Stat) -> int:
    return sum(trait.marked_side(stat) == "positive" for trait in hero.traits)


def _held(hero: Hero) -> list[TraitIdea]:
    found = (find_idea(trait.name) for trait in hero.regular_traits)
    return [idea for idea in found if isinstance(idea, TraitIdea)]


def _with_one_of(hero: Hero, ideas: list[TraitIdea], rng: random.Random) -> Hero:
    """Favour the hero's own themes, and among them the ones and the marks not yet drawn on."""
    if not ideas:
        return hero
    used = [idea.theme for idea in _held(hero)]
    helped = [stat for stat in STATS if _helping(hero, stat)]
    weights = [
        (1 if idea.theme == ANYONE else _OWN_THEME_WEIGHT)
        * _THEME_USED_WEIGHT ** used.count(idea.theme)
        * _MARK_HELD_WEIGHT ** sum(getattr(idea, stat) == "positive" for stat in helped)
        for idea in ideas
    ]
    (idea,) = rng.choices(ideas, weights)
    cap, points = hero.rules.cap, budget(hero)
    negative = min(-idea.negative, cap, max(0, points.negatives_allowed - points.negatives))
    positive = min(idea.positive, cap, _spendable(hero) + negative)
    return hero.add(idea.trait().replace(positive=positive, negative=-negative))


def _with_strength(
    hero: Hero, rng: random.Random, *, of_theme: str | None = None, marked: Stat | None = None
) -> Hero:
    if _spendable(hero) <= 0:
        return hero
    may_split = not any(trait.is_split for trait in hero.traits)
    ideas = [
        idea
        for idea in _open(hero)
        if idea.positive
        and (may_split or not idea.negative)
        and of_theme in (None, idea.theme)
        and (marked is None or getattr(idea, marked) == "positive")
    ]
    return _with_one_of(hero, ideas, rng)


def _with_strengths(hero: Hero, rng: random.Random, *, up_to: int, keeping: int) -> Hero:
    while len(hero.regular_traits) < up_to and _spendable(hero) > keeping:
        before, hero = hero, _with_strength(hero, rng)
        if hero is before:
            break
    return hero


def _raised(hero: Hero, rng: random.Random, first_new_id: int) -> Hero:
    for _ in range(_spendable(hero)):
        rising = [t for t in hero.traits if t.id >= first_new_id and _can_rise(t, hero.rules.cap)]
        regular = [trait for trait in rising if not trait.is_archetype]
        if not rising:
            break
        hero = hero.put(
            rng.choice(list(filter(_is_defining, regular)) or regular or rising).stepped(1)
        )
    return hero


def _is_defining(trait: Trait) -> bool:
    """Whether it says who the hero is. A small knack should not be what they are best at."""
    idea = find_idea(trait.name)
    return isinstance(idea, TraitIdea) and idea.theme != ANYONE and idea.positive > 1


def _can_rise(trait: Trait, cap: int) -> bool:
    if trait.is_archetype:
        return trait.positive < limits.VALUE
    highest = min(cap, _HIGHEST_MARKED) if "positive" in (trait.hp, trait.ac) else cap
    return 0 < trait.positive < highest

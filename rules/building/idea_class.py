"""A Fray class that came with an idea lasts as long as that archetype."""

from rules.hero import Hero
from rules.ideas import ARCHETYPES, find_idea
from rules.ideas.fit import nearest_archetype
from rules.parts.fray import suggest_class
from rules.parts.traits import Trait


def after_removal(hero: Hero, archetype: Trait) -> Hero:
    # A pasted draft, or one of release 1.0, does not say where its class came from.
    if hero.fray_from_idea or hero.fray == getattr(find_idea(archetype.name), "fray", None):
        return hero.replace(fray=None, fray_from_idea=False)
    return hero


def after_rewording(hero: Hero, was: str, now: str) -> Hero:
    if not hero.fray_from_idea:
        return hero
    quoted = (idea for idea in ARCHETYPES if idea.name.casefold() in now.casefold())
    if idea := next(quoted, None):
        return hero.replace(fray=idea.fray)
    idea = nearest_archetype(now)
    if idea and idea == nearest_archetype(was):
        return hero
    return hero.replace(fray=suggest_class(now) or (idea.fray if idea else None))

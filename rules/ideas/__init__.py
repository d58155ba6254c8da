"""Ideas for a hero: the lists, the builder's suggestions, Fill in the rest and Random hero."""

from rules.ideas.filling import fill_in, random_hero
from rules.ideas.lists import (
    ABILITIES,
    ARCHETYPES,
    TRAITS,
    AbilityIdea,
    ArchetypeIdea,
    TraitIdea,
    find_ability,
    find_idea,
)
from rules.ideas.suggestions import archetype_ideas, trait_ideas

__all__ = [
    "ABILITIES",
    "ARCHETYPES",
    "TRAITS",
    "AbilityIdea",
    "ArchetypeIdea",
    "TraitIdea",
    "archetype_ideas",
    "fill_in",
    "find_ability",
    "find_idea",
    "random_hero",
    "trait_ideas",
]

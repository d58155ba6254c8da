"""Which ideas suit a hero, and which would repeat or contradict what is on the sheet."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.hero import Hero
from rules.ideas.lists import (
    ARCHETYPES,
    THEME_WORDS,
    TOPIC_WORDS,
    AbilityIdea,
    ArchetypeIdea,
    TraitIdea,
    as_listed,
    find_ability,
    find_idea,
)
from rules.parts.fray import FrayClass, suggest_class
from rules.parts.traits import Trait

ANYONE = "anyone"

_CLASS_THEMES: dict[FrayClass, tuple[str, ...]] = {
    "thief": ("shadow", "street", "nimble"),
    "cleric": ("faith", "healing", "hardy"),
    "fighter": ("war", "brawn", "hardy"),
    "magic user": ("sorcery", "lore", "uncanny"),
}
_FILLER_WORDS = frozenset({"a", "an", "and", "for", "in", "of", "on", "the", "to", "with", "s"})


class Barred(NamedTuple):
    """The names that a hero has already, and the claims that would contradict them."""

    names: frozenset[str]
    claims: frozenset[str]

    def allows(self, idea: ArchetypeIdea | TraitIdea | AbilityIdea) -> bool:
        return idea.name not in self.names and self.claims.isdisjoint(idea.says)


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold())) - _FILLER_WORDS


def _opposites(claims: frozenset[str]) -> set[str]:
    return {("-" if claim[0] == "+" else "+") + claim[1:] for claim in claims}


@lru_cache(maxsize=4096)
def _barred_by(name: str, is_archetype: bool) -> Barred:
    if idea := find_idea(name):
        claims = _opposites(idea.says)
    else:
        # "Swims well" and "never learned to swim" share their word, so the whole topic is closed.
        words = _words(name)
        # In an archetype, a word such as "magic" invites more of the same.
        doubtful = words.difference(*THEME_WORDS.values()) if is_archetype else words
        claims = {f"-{topic}" for topic, known in TOPIC_WORDS.items() if known & words}
        claims |= {f"+{topic}" for topic, known in TOPIC_WORDS.items() if known & doubtful}
    return Barred(frozenset({as_listed(name)}), frozenset(claims))


def barred(hero: Hero) -> Barred:
    """What would repeat or contradict the sheet."""
    each = [_barred_by(trait.name, trait.is_archetype) for trait in hero.traits]
    implied = [
        *(nearest_archetype(trait.name) for trait in hero.archetypes),
        *(find_ability(ability.name) for ability in hero.abilities),
    ]
    none: frozenset[str] = frozenset()
    each += [Barred(none, frozenset(_opposites(idea.says))) for idea in implied if idea]
    return Barred(none.union(*(b.names for b in each)), none.union(*(b.claims for b in each)))


def contradicted(hero: Hero) -> Barred:
    """As `barred`, but an archetype or an ability may build on a strength that was typed."""
    others = tuple(t for t in hero.traits if t.is_archetype or t.negative or not _themes_of(t))
    return barred(hero.replace(traits=others))


def _themes_of(trait: Trait) -> list[str]:
    if not trait.positive or find_idea(trait.name):
        return []
    words = _words(trait.name)
    return [theme for theme, known in THEME_WORDS.items() if known & words]


@lru_cache(maxsize=1024)
def nearest_archetype(name: str) -> ArchetypeIdea | None:
    """The listed archetype of this name, else the one that a word of the name points to."""
    if isinstance(idea := find_idea(name), ArchetypeIdea):
        return idea
    words, suggested = _words(name), suggest_class(name)
    related = [idea for idea in ARCHETYPES if words.intersection(idea.aka)]

    def fit(idea: ArchetypeIdea) -> tuple[bool, int, int]:
        places = [place for place, word in enumerate(idea.aka) if word in words]
        return idea.fray == suggested, len(places), -places[0]

    return max(related, key=fit, default=None)


def typed_themes(hero: Hero) -> tuple[str, ...]:
    """The themes that the player's own words point to, once for each strength that does."""
    return tuple(theme for trait in hero.traits for theme in _themes_of(trait))


def themes(hero: Hero) -> tuple[str, ...]:
    """The themes of the hero's archetypes, else of the player's words and the Fray class."""
    nearest = [nearest_archetype(trait.name) for trait in hero.archetypes]
    if found := [theme for idea in nearest if idea for theme in idea.themes]:
        return tuple(dict.fromkeys(found))
    fray = hero.fray_class
    return tuple(dict.fromkeys((*typed_themes(hero), *(_CLASS_THEMES[fray] if fray else ()))))

"""Which ideas suit a hero, and which would repeat or contradict what is on the sheet."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.fray import FrayClass, suggest_class
from rules.hero import Hero
from rules.ideas.lists import (
    ARCHETYPES,
    TOPIC_WORDS,
    ArchetypeIdea,
    TraitIdea,
    as_listed,
    find_idea,
)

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

    def allows(self, idea: ArchetypeIdea | TraitIdea) -> bool:
        return idea.name not in self.names and self.claims.isdisjoint(idea.says)


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold())) - _FILLER_WORDS


@lru_cache(maxsize=4096)
def _barred_by(name: str) -> Barred:
    if idea := find_idea(name):
        claims = {("-" if claim[0] == "+" else "+") + claim[1:] for claim in idea.says}
    else:
        # "Swims well" and "never learned to swim" share their word, so the whole topic is closed.
        words = _words(name)
        topics = [topic for topic, known in TOPIC_WORDS.items() if known & words]
        claims = {sign + topic for topic in topics for sign in "+-"}
    return Barred(frozenset({as_listed(name)}), frozenset(claims))


def barred(hero: Hero) -> Barred:
    each = [_barred_by(trait.name) for trait in hero.traits]
    none: frozenset[str] = frozenset()
    return Barred(none.union(*(b.names for b in each)), none.union(*(b.claims for b in each)))


@lru_cache(maxsize=1024)
def nearest_archetype(name: str) -> ArchetypeIdea | None:
    """The listed archetype of this name, else the one that a word of the name points to."""
    if isinstance(idea := find_idea(name), ArchetypeIdea):
        return idea
    words, suggested = _words(name), suggest_class(name)
    related = [idea for idea in ARCHETYPES if words.intersection(idea.aka)]
    return max(
        related,
        key=lambda idea: (idea.fray == suggested, len(words.intersection(idea.aka))),
        default=None,
    )


def themes(hero: Hero) -> tuple[str, ...]:
    """The themes of the hero's archetypes, else of the Fray class. Empty if nothing is known."""
    nearest = [nearest_archetype(trait.name) for trait in hero.archetypes]
    if found := [theme for idea in nearest if idea for theme in idea.themes]:
        return tuple(dict.fromkeys(found))
    fray = hero.fray_class
    return _CLASS_THEMES[fray] if fray else ()

"""Which ideas suit a hero, and which would repeat or contradict what is on the sheet."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.hero import Hero
from rules.ideas.lists import (
    ARCHETYPES,
    THEME_WORDS,
    TOPICS,
    AbilityIdea,
    ArchetypeIdea,
    TraitIdea,
    as_listed,
    find_ability,
    find_idea,
)
from rules.ideas.reading import read, stem, terms, words
from rules.parts.fray import FrayClass, suggest_class
from rules.parts.traits import Trait

ANYONE = "anyone"

_CLASS_THEMES: dict[FrayClass, tuple[str, ...]] = {
    "thief": ("shadow", "street", "nimble"),
    "cleric": ("faith", "healing", "hardy"),
    "fighter": ("war", "brawn", "hardy"),
    "magic user": ("sorcery", "lore", "uncanny"),
}
_THEME_TERMS = frozenset(stem(word) for known in THEME_WORDS.values() for word in known)


class Barred(NamedTuple):
    """The names that a hero has already, and the claims and terms that would contradict them."""

    names: frozenset[str] = frozenset()
    claims: frozenset[str] = frozenset()
    terms: frozenset[str] = frozenset()

    def allows(self, idea: ArchetypeIdea | TraitIdea | AbilityIdea) -> bool:
        return (
            idea.name not in self.names
            and self.claims.isdisjoint(idea.says)
            and self.allows_text(idea.name)
        )

    def allows_text(self, text: str) -> bool:
        return self.terms.isdisjoint(terms(text))


def _joined(each: Iterable[Barred]) -> Barred:
    return Barred(*(frozenset[str]().union(*field) for field in zip(*each, strict=True)))


def _opposites(claims: frozenset[str]) -> frozenset[str]:
    return frozenset(("-" if claim[0] == "+" else "+") + claim[1:] for claim in claims)


@lru_cache(maxsize=1024)
def _barred_by_text(text: str) -> Barred:
    """A lack closes its topic, and rules out all that needs it. A gift rules out only the lack."""
    _, affirmed, denied = read(text)
    claims, needed = set[str](), set(denied)
    for name, topic in TOPICS.items():
        if topic.lacks & affirmed or topic.has & denied:
            claims |= {f"+{name}", f"-{name}"}
            needed |= topic.needs
        elif topic.has & affirmed or topic.lacks & denied:
            claims.add(f"-{name}")
    return Barred(claims=frozenset(claims), terms=frozenset(needed))


@lru_cache(maxsize=4096)
def _barred_by_trait(name: str, is_archetype: bool) -> Barred:
    if idea := find_idea(name):
        claims = _opposites(idea.says)
    else:
        # A trait has said all that there is to say on its topics. But in an archetype, a word
        # such as "magic" invites more of the same.
        said = terms(name) - _THEME_TERMS if is_archetype else terms(name)
        claims = frozenset(f"+{topic}" for topic, known in TOPICS.items() if known.has & said)
    return Barred(frozenset({as_listed(name)}), claims)


def _prose(hero: Hero) -> list[str]:
    return [hero.description, *(trait.note for trait in hero.traits)]


def _barred(hero: Hero, closing: Iterable[Trait]) -> Barred:
    typed = [trait.name for trait in hero.traits if not find_idea(trait.name)]
    implied = [
        *(nearest_archetype(trait.name) for trait in hero.archetypes),
        *(find_ability(ability.name) for ability in hero.abilities),
    ]
    return _joined(
        [
            *map(_barred_by_text, (hero.name, *typed, *_prose(hero))),
            *(_barred_by_trait(trait.name, trait.is_archetype) for trait in closing),
            *(Barred(claims=_opposites(idea.says)) for idea in implied if idea),
        ]
    )


def barred(hero: Hero) -> Barred:
    """What would repeat or contradict the sheet."""
    return _barred(hero, hero.traits)


def contradicted(hero: Hero) -> Barred:
    """As `barred`, but an archetype or an ability may build on a strength that was typed."""
    others = (t for t in hero.traits if t.is_archetype or t.negative or not _themes_of(t))
    return _barred(hero, others)


def _themes_of(trait: Trait) -> tuple[str, ...]:
    return _themes_in(trait.name) if trait.positive and not find_idea(trait.name) else ()


@lru_cache(maxsize=1024)
def _themes_in(text: str) -> tuple[str, ...]:
    said = set(words(read(text).plain))
    return tuple(theme for theme, known in THEME_WORDS.items() if known & said)


@lru_cache(maxsize=1024)
def nearest_archetype(name: str) -> ArchetypeIdea | None:
    """The listed archetype of this name, else the one that a word of the name points to."""
    if isinstance(idea := find_idea(name), ArchetypeIdea):
        return idea
    plain = read(name).plain
    said, suggested = set(words(plain)), suggest_class(plain)
    related = [idea for idea in ARCHETYPES if said.intersection(idea.aka)]

    def fit(idea: ArchetypeIdea) -> tuple[bool, int, int]:
        places = [place for place, word in enumerate(idea.aka) if word in said]
        return idea.fray == suggested, len(places), -places[0]

    return max(related, key=fit, default=None)


def typed_themes(hero: Hero) -> tuple[str, ...]:
    """The themes that the player's own words point to, once for each text that does."""
    found = (*map(_themes_of, hero.traits), *map(_themes_in, _prose(hero)))
    return tuple(theme for each in found for theme in each)


def themes(hero: Hero) -> tuple[str, ...]:
    """The themes of the hero's archetypes, else of the player's words and the Fray class."""
    nearest = [nearest_archetype(trait.name) for trait in hero.archetypes]
    if found := [theme for idea in nearest if idea for theme in idea.themes]:
        return tuple(dict.fromkeys(found))
    fray = hero.fray_class
    return tuple(dict.fromkeys((*typed_themes(hero), *(_CLASS_THEMES[fray] if fray else ()))))

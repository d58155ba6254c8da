"""The ideas, read from the TOML files beside this one. Each file explains its own fields."""

import tomllib
from functools import cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from rules.base.values import Name, Value, signed
from rules.hero import Ability
from rules.ideas.reading import stem
from rules.parts.fray import FrayClass
from rules.parts.traits import FREE_ARCHETYPE_POINTS, Side, Trait


class ArchetypeIdea(Value):
    name: Name
    fray: FrayClass
    themes: tuple[str, ...]
    says: frozenset[str] = frozenset()
    aka: tuple[str, ...] = ()
    abilities: tuple[str, ...]
    pasts: tuple[str, ...]

    @property
    def score(self) -> str:
        return signed(FREE_ARCHETYPE_POINTS)

    def trait(self) -> Trait:
        return Trait(id=0, name=self.name, kind="archetype", positive=FREE_ARCHETYPE_POINTS)


class TraitIdea(Value):
    name: Name
    theme: str
    positive: int = 0
    negative: int = 0
    hp: Side | None = None
    ac: Side | None = None
    quick_death: bool = False
    says: frozenset[str] = frozenset()

    @cached_property
    def score(self) -> str:
        return self.trait().score

    def trait(self) -> Trait:
        return Trait(id=0, **self.model_dump(exclude={"theme", "says"}))


class AbilityIdea(Value):
    name: Name
    source: FrayClass
    restriction: str = ""
    no_heavy_armour: bool = False
    says: frozenset[str] = frozenset()
    aka: tuple[str, ...] = ()

    def ability(self) -> Ability:
        return Ability(id=0, **self.model_dump(exclude={"says", "aka"}))


class Topic(NamedTuple):
    has: frozenset[str]
    lacks: frozenset[str]
    needs: frozenset[str]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))


def _trait_idea(theme: str, name: str, fields: dict[str, Any]) -> TraitIdea:
    sides: dict[str, Side] = {"+": "positive", "-": "negative"}
    return TraitIdea(
        name=name,
        theme=theme,
        positive=fields.get("plus", 0),
        negative=-fields.get("minus", 0),
        quick_death=fields.get("quick_death", False),
        says=frozenset(fields.get("says", "").split()),
        hp=sides[fields["hp"]] if "hp" in fields else None,
        ac=sides[fields["ac"]] if "ac" in fields else None,
    )


ARCHETYPES = tuple(
    ArchetypeIdea(name=name, **fields) for name, fields in _read("archetypes").items()
)
TRAITS = tuple(
    _trait_idea(theme, name, fields)
    for theme, ideas in _read("traits").items()
    for name, fields in ideas.items()
)
ABILITIES = tuple(
    AbilityIdea(name=name, source=source, **fields)
    for source, ideas in _read("abilities").items()
    for name, fields in ideas.items()
)
TOPICS = {
    name: Topic(*(frozenset(map(stem, fields.get(field, "").split())) for field in Topic._fields))
    for name, fields in _read("topics").items()
}
THEME_WORDS = {theme: frozenset(words.split()) for theme, words in _read("themes").items()}
PEOPLE: dict[str, list[str]] = _read("people")

_IDEAS: dict[str, ArchetypeIdea | TraitIdea] = {idea.name: idea for idea in ARCHETYPES}
_IDEAS |= {idea.name: idea for idea in TRAITS}
_ABILITIES = {name: idea for idea in ABILITIES for name in (idea.name, *idea.aka)}


def as_listed(name: str) -> str:
    """A name as the lists would spell it."""
    return " ".join(name.casefold().replace("'", "’").split())


def find_idea(name: str) -> ArchetypeIdea | TraitIdea | None:
    return _IDEAS.get(as_listed(name))


def find_ability(name: str) -> AbilityIdea | None:
    return _ABILITIES.get(as_listed(name))

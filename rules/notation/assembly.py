"""A hero put together from the parts and facts that a text states."""

from collections.abc import Iterator
from typing import Any

from rules.base import limits
from rules.base.values import counted, number
from rules.hero import Ability, Arrival, Condition, Hero
from rules.notation.facts import Fact
from rules.notation.scores import Unreadable
from rules.parts.house_rules import HouseRules
from rules.parts.traits import Trait
from rules.refusals import Refusal, refusing_invalid
from rules.sheet.budget import budget
from rules.sheet.derived import armour_class, starting_hp

_HERO_FIELDS = ("name", "fray", "xp", "two_weapon_rank")
_MOST = {
    Trait: (limits.TRAITS, "traits"),
    Condition: (limits.CONDITIONS, "conditions"),
    Ability: (limits.LIST_LENGTH, "special abilities"),
}


class Assembly:
    def __init__(self) -> None:
        self.parts = Hero()
        self.stated: dict[str, Any] = {}
        self.description: list[str] = []

    def state(self, fact: Fact) -> None:
        if any(self.stated.get(field, value) != value for field, value in fact.fields.items()):
            raise Unreadable("An earlier line says otherwise, and that one counts.")
        self.stated.update(fact.fields)

    def add(self, part: Trait | Condition | Ability) -> None:
        most, plural = _MOST[type(part)]
        held = (*self.parts.traits, *self.parts.conditions, *self.parts.abilities)
        if sum(type(other) is type(part) for other in held) >= most:
            raise Refusal(f"A hero can have at most {most} {plural}.")
        self.parts = self.parts.add(part)

    def hero(self) -> Hero:
        elsewhere = self.stated.get("in_play") or self.stated.get("level", 1) > 1
        with refusing_invalid():
            return Hero.model_validate(
                dict(self.parts)
                | self._only(*_HERO_FIELDS)
                | {
                    "description": "\n".join(self.description),
                    "rules": self._only(*HouseRules.model_fields),
                    "arrival": self._only(*Arrival.model_fields) if elsewhere else None,
                }
            )

    def _only(self, *fields: str) -> dict[str, Any]:
        return {field: self.stated[field] for field in fields if field in self.stated}

    def differences(self, hero: Hero) -> Iterator[tuple[str, str]]:
        """Each stated field that the rules work out differently, with a remark that says so."""
        said = self.stated
        worked_out = hero.replace(arrival=hero.arrival and hero.arrival.replace(max_hp=None))
        hp, ac, left = starting_hp(worked_out).total, armour_class(hero).total, budget(hero).left
        if said.get("max_hp", hp) != hp:
            outcome = "The stated HP is kept." if hero.arrival else f"The hero has {hp}."
            yield "max_hp", f"The text says {said['max_hp']} HP; the traits give {hp}. {outcome}"
        elif not hero.arrival and said.get("hp", hp) != hp:
            yield (
                "hp",
                f"A new hero starts at full HP. To keep {said['hp']}, add “Status: in play”.",
            )
        if said.get("ac", ac) != ac:
            yield "ac", f"The text says AC {number(said['ac'])}; the marks give AC {number(ac)}."
        if not hero.arrival and said.get("points", left) != left:
            kept = counted(said["points"], "point")
            yield "points", f"The text says {kept} kept; the budget leaves {number(left)}."
        if hero.arrival and said.get("in_play") is False:
            yield "in_play", "A hero above level 1 is read as already in play."

"""A hero put together from the parts and facts that a text states."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.base import limits
from rules.base.values import Part, counted, number
from rules.hero import Ability, Arrival, Condition, Hero, Pool
from rules.notation.heroes.reading import Gains
from rules.notation.lines.facts import Fact
from rules.notation.phrases.scores import Unreadable
from rules.parts.companions import Companion
from rules.parts.items import Item
from rules.parts.magic import Power, Specialty
from rules.parts.traits import Trait
from rules.refusals import Refusal, refusing_invalid
from rules.sheet.budget import budget
from rules.sheet.derived import armour_class, starting_hp

_MOST: dict[type[Part], tuple[str, int, str]] = {
    Trait: ("traits", limits.TRAITS, "traits"),
    Condition: ("conditions", limits.CONDITIONS, "conditions"),
    Ability: ("abilities", limits.LIST_LENGTH, "special abilities"),
    Item: ("items", limits.LIST_LENGTH, "items"),
    Pool: ("pools", limits.LIST_LENGTH, "pools"),
    Power: ("powers", limits.LIST_LENGTH, "powers"),
    Specialty: ("specialties", limits.LIST_LENGTH, "specialties"),
    Companion: ("companions", limits.COMPANIONS, "companions"),
}
_BLANK = Hero(arrival=Arrival())


class Assembly:
    """`parts` is the hero so far, but for the facts and the description."""

    def __init__(self, start: Hero) -> None:
        self.parts = start
        self.stated: dict[str, Any] = {}
        self.description: list[str] = [start.description] if start.description else []
        self.uncounted: set[int] = set()

    def state(self, fact: Fact) -> Gains:
        if any(self.stated.get(path, value) != value for path, value in fact.fields.items()):
            raise Unreadable("An earlier line says otherwise, and that one counts.")
        self.stated.update(fact.fields)
        return Gains(facts=tuple(fact.fields))

    def add(self, *parts: Part) -> Gains:
        first = self.parts.next_id
        for part in parts:
            field, most, plural = _MOST[type(part)]
            if len(getattr(self.parts, field)) >= most:
                raise Refusal(f"A hero can have at most {most} {plural}.")
            self.parts = self.parts.add(part)
        return Gains(parts=tuple(range(first, self.parts.next_id)))

    def stock(self, coin: int = 0, rations: int = 0) -> Gains:
        food = self.parts.food
        if rations:
            food = food.replace(rations=(food.rations or 0) + rations)
        self.parts = self.parts.replace(coin=self.parts.coin + coin, food=food)
        return Gains(coin=coin, rations=rations)

    def hero(self) -> Hero:
        said = dict(self.stated)
        if "food.rations" in said:
            said["food.rations"] += self.parts.food.rations or 0
        hero = self.parts.replace(description="\n".join(self.description), pools=self._pools())
        if said.get("in_play") or said.get("arrival.level", 1) > 1:
            hero = hero.replace(arrival=hero.arrival or Arrival())
        with refusing_invalid():
            return Hero.model_validate(_with(hero, said).model_dump())

    def _pools(self) -> tuple[Pool, ...]:
        """A new pool that has the name of an ability counts its uses."""
        pools = list(self.parts.pools)
        for ability in self.parts.abilities:
            if all(pool.ability != ability.id for pool in pools):
                for place, pool in enumerate(pools):
                    free = pool.ability is None and pool.id not in self.uncounted
                    if free and pool.name.casefold() == ability.name.casefold():
                        pools[place] = pool.replace(ability=ability.id)
                        break
        return tuple(pools)

    def differences(self, hero: Hero) -> Iterator[tuple[str, str]]:
        """Each stated field that the rules work out differently, with a remark that says so."""
        said = self.stated
        hp, ac, left = starting_hp(hero).total, armour_class(hero).total, budget(hero).left
        usual = starting_hp(_with(hero, {"arrival.max_hp": None})).total
        if (most := said.get("arrival.max_hp", hp)) != hp:
            remark = f"The text says {most} HP; the traits give {hp}. The hero has {hp}."
            yield "arrival.max_hp", remark
        elif not hero.arrival and (current := said.get("arrival.hp", hp)) != hp:
            remark = f"A new hero starts at full HP. To keep {current}, add “Status: in play”."
            yield "arrival.hp", remark
        # A sheet that says it is in play has had its HP fixed level by level.
        elif "arrival.max_hp" in said and not said.get("in_play") and usual != most:
            remark = f"The text says {most} HP; the traits give {usual}. The stated HP is kept."
            yield "arrival.max_hp", remark
        if said.get("ac", ac) != ac:
            yield "ac", f"The text says AC {number(said['ac'])}; the marks give AC {number(ac)}."
        if not hero.arrival and said.get("arrival.points", left) != left:
            kept = counted(said["arrival.points"], "point")
            yield "arrival.points", f"The text says {kept} kept; the budget leaves {number(left)}."
        if not hero.arrival and "arrival.next_xp" in said:
            remark = "The XP for the next level is kept only with “Status: in play”."
            yield "arrival.next_xp", remark
        if hero.arrival and said.get("in_play") is False:
            yield "in_play", "A hero above level 1 is read as already in play."


def _with(hero: Hero, facts: Mapping[str, Any]) -> Hero:
    """A fact that is not the hero's, or belongs to an arrival that they lack, is passed over."""
    for path, value in facts.items():
        field, _, inner = path.partition(".")
        if inner and (group := getattr(hero, field)):
            hero = hero.replace(**{field: group.replace(**{inner: value})})
        elif not inner and field in Hero.model_fields:
            hero = hero.replace(**{field: value})
    return hero


def without(hero: Hero, gains: Gains) -> Hero:
    """The hero without what a line gave them."""
    for field, _, _ in _MOST.values():
        held = tuple(part for part in getattr(hero, field) if part.id not in gains.parts)
        hero = hero.replace(**{field: held})
    pools = (
        pool.replace(ability=None) if pool.ability in gains.parts else pool for pool in hero.pools
    )
    blanks = {}
    for path in gains.facts:
        field, _, inner = path.partition(".")
        blank = getattr(_BLANK, field, None)
        blanks[path] = getattr(blank, inner) if inner else blank
    if gains.rations:
        blanks["food.rations"] = max(0, (hero.food.rations or 0) - gains.rations) or None
    if "in_play" in blanks or ("arrival.level" in blanks and hero.level > 1):
        hero = hero.replace(arrival=None)
    return _with(hero, blanks).replace(
        pools=tuple(pools),
        powers=tuple(power for power in hero.powers if power.pool not in gains.parts),
        coin=max(0, hero.coin - gains.coin),
        description=without_line(hero.description, gains.description),
    )


def without_line(text: str, line: str) -> str:
    lines = text.splitlines()
    if line and line in lines:
        lines.remove(line)
    return "\n".join(lines)

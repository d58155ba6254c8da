"""All that there is to say of a hero, fact by fact, for `comparison`.

Each field of `Hero` must be behind some fact, and a test fails until a new one is. A fact that
stands for a whole value keeps it as its `source`, so the value's own fields are never missed.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.values import number, signed
from rules.hero import PART_LISTS, Ability, Condition, Hero, Pool
from rules.parts.companions import Companion
from rules.parts.house_rules import setting_name
from rules.parts.items import Item
from rules.parts.magic import Power, Specialty
from rules.parts.traits import Trait
from rules.parts.two_weapons import TWO_WEAPONS
from rules.sheet.derived import armour_class, attack_bonus, fray_die, fray_harms_any_foe
from rules.sheet.pool_sizes import pool_name


class Fact(NamedTuple):
    """`shown` may be shared, so it quotes no private text. A part has a `group` and a `part` id."""

    name: str
    shown: str = ""
    source: object = None
    group: str = ""
    part: int = 0


def facts(hero: Hero) -> Iterator[Fact]:
    yield from _numbers(hero)
    yield from (_trait(hero, trait) for trait in hero.traits)
    yield from map(_condition, hero.conditions)
    yield from map(_ability, hero.abilities)
    yield from (_pool(hero, pool) for pool in hero.pools)
    yield from (_of("Powers", power, f"for {power.cost}") for power in hero.powers)
    yield from (_of("Specialties", held, str(held.rating)) for held in hero.specialties)
    saves = hero.last_saves
    yield Fact("Saves due for a spell", f"against {saves.dc}" if saves else "", saves)
    yield from map(_item, hero.items)
    yield from map(_companion, hero.companions)
    yield from _road(hero)
    for setting, value in hero.rules:
        yield Fact(f"House rule: {setting_name(setting)}", _setting(value))


def bookkeeping(hero: Hero) -> Iterator[Fact]:
    """What mostly changes along with some fact, and is then not worth a line of its own."""
    yield Fact("Record of levels", source=(hero.levels, hero.hp_correction, hero.arrival))
    yield Fact("Record of points spent", source=hero.purchases)
    yield Fact("Choice of Fray class", source=(hero.fray, hero.fray_from_idea))
    yield Fact("Food and foraging", source=hero.food)
    yield Fact("Latest spell", source=hero.casting)
    order = [part.id for field in PART_LISTS for part in getattr(hero, field)]
    yield Fact("Order of the lists", source=order)


def _numbers(hero: Hero) -> Iterator[Fact]:
    yield Fact("Name", hero.title, hero.name)
    yield Fact("Description", source=hero.description)
    yield Fact("End of the story", hero.ending.fate if hero.ending else "", hero.ending)
    yield Fact("Level", str(hero.level))
    yield Fact("XP", str(hero.xp))
    yield Fact("XP for the next level", "" if hero.next_xp is None else str(hero.next_xp))
    yield Fact("HP", f"{hero.hp}/{hero.max_hp}")
    yield Fact("AC", number(armour_class(hero).total))
    yield Fact("Attack", signed(attack_bonus(hero).value))
    yield Fact("Fray class", hero.fray_class or "")
    yield Fact("Own Fray die", _own_fray(hero), (hero.own_fray_die, hero.own_fray_reach))
    yield Fact("Kept points", str(hero.bank))
    yield Fact(TWO_WEAPONS, f"rank {hero.two_weapon_rank}" if hero.two_weapon_rank else "")
    yield Fact("Coin", f"{hero.coin:,}")
    yield Fact("Adventure", str(hero.adventure))
    yield Fact("Attempts to Defy Death", str(hero.deaths_defied))
    yield Fact("Game session", _joined(str(hero.session), hero.in_session and "under way"))
    foe = hero.foe
    yield Fact("Wounded foe", f"{foe.left} of {foe.hd} HD left" if foe else "", foe)
    fight = hero.fight
    yield Fact("Fight", f"under way, in round {fight.round}" if fight else "", fight)


def _own_fray(hero: Hero) -> str:
    if not (hero.own_fray_die or hero.own_fray_reach) or not (sides := fray_die(hero)):
        return ""
    return f"d{sides}, any foe" if fray_harms_any_foe(hero) else f"d{sides}"


def _road(hero: Hero) -> Iterator[Fact]:
    clock, load, food = hero.clock, hero.load, hero.food
    yield Fact("Time", f"day {clock.day}, turn {clock.turn}", clock)
    steps = (("weight", load.weight), ("size", load.size))
    yield Fact("Load", _joined(*(step and f"{of} {number(step)}" for of, step in steps)), load)
    yield Fact("Rations", "" if food.rations is None else str(food.rations))
    yield Fact("Pack animal", "one" if food.pack_animal else "")


def _trait(hero: Hero, trait: Trait) -> Fact:
    return _of("Traits", trait, trait.score)._replace(name=hero.short_name(trait))


def _condition(condition: Condition) -> Fact:
    return _of("Conditions", condition, signed(condition.value))


def _ability(ability: Ability) -> Fact:
    return _of("Abilities", ability, "")


def _pool(hero: Hero, pool: Pool) -> Fact:
    shown = f"{number(pool.left)}/{pool.maximum}"
    return _of("Pools", pool, shown)._replace(name=pool_name(hero, pool))


def _item(item: Item) -> Fact:
    about = _joined(item.figures, item.in_use and item.use)
    return _of("Gear", item, f"×{item.quantity:,}" + (f" [{about}]" if about else ""))


def _companion(companion: Companion) -> Fact:
    shown = _joined(f"{companion.left}/{companion.kind.hd} HD", companion.kept_out and "kept out")
    return Fact(companion.name, shown, companion, "Companions", companion.id)


def _of(
    group: str, part: Trait | Condition | Ability | Pool | Power | Specialty | Item, shown: str
) -> Fact:
    return Fact(part.name, shown, part, group, part.id)


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return number(value) if isinstance(value, int) else str(value)


def _joined(*words: object) -> str:
    return ", ".join(word for word in words if word and isinstance(word, str))

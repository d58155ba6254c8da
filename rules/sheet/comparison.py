"""What differs between two moments of one hero."""

from typing import NamedTuple

from rules.base.values import number, signed
from rules.hero import Hero
from rules.parts.two_weapons import TWO_WEAPONS
from rules.sheet.derived import armour_class, attack_bonus, fray_die, fray_harms_any_foe


class Difference(NamedTuple):
    """An empty side means that the hero did not have it."""

    name: str
    then: str
    now: str


def _own_fray(hero: Hero) -> str:
    if not (hero.own_fray_die or hero.own_fray_reach) or not (sides := fray_die(hero)):
        return ""
    return f"d{sides}, any foe" if fray_harms_any_foe(hero) else f"d{sides}"


def _facts(hero: Hero) -> dict[object, tuple[str, str]]:
    """The label and the value of each fact, under a key that a rename does not change."""
    numbers = {
        "Name": hero.title,
        "Level": str(hero.level),
        "XP": str(hero.xp),
        "HP": f"{hero.hp}/{hero.max_hp}",
        "AC": number(armour_class(hero).total),
        "Attack": signed(attack_bonus(hero).value),
        "Fray class": hero.fray_class or "",
        "Own Fray die": _own_fray(hero),
        "Kept points": str(hero.bank),
        TWO_WEAPONS: f"rank {hero.two_weapon_rank}" if hero.two_weapon_rank else "",
        "Coin": f"{hero.coin:,}",
        "Rations": str(hero.food.rations or ""),
    }
    return {
        **{name: (name, text) for name, text in numbers.items()},
        **{trait.id: (trait.name, trait.score) for trait in hero.traits},
        **{held.id: (held.name, signed(held.value)) for held in hero.conditions},
        **{ability.id: (ability.name, "known") for ability in hero.abilities},
        **{item.id: (item.name, f"{item.quantity} carried") for item in hero.items},
    }


def differences(then: Hero, now: Hero) -> list[Difference]:
    before, after = _facts(then), _facts(now)
    found = []
    for key, (name, _) in (before | after).items():
        (old_name, old), (_, new) = before.get(key, (name, "")), after.get(key, (name, ""))
        if old != new or old_name != name:
            found.append(Difference(name, old if old_name == name else f"{old_name} {old}", new))
    return found

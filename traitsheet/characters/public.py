"""What a share link shows."""

from rules.hero import Hero

# A field that is added to the hero stays private until it is listed here.
_PUBLIC = (
    "name",
    "description",
    "rules",
    "fray",
    "traits",
    "two_weapon_rank",
    "abilities",
    "conditions",
    "arrival",
    "levels",
    "hp",
    "hp_correction",
    "xp",
    "bank",
    "coin",
    "pools",
    "clock",
    "load",
    "food",
    "next_id",
)


def public_hero(hero: Hero) -> Hero:
    items = tuple(item.replace(description="") for item in hero.items)
    return Hero().replace(items=items, **{field: getattr(hero, field) for field in _PUBLIC})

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
    "clock",
    "load",
    "food",
    "next_id",
)


def public_hero(hero: Hero) -> Hero:
    return Hero().replace(**{field: getattr(hero, field) for field in _PUBLIC})

"""What a share link shows."""

from django.urls import reverse

from rules.hero import Hero
from traitsheet.characters.models import Character

# What the owner can add to the sheet that a link shows.
EXTRAS = ("log", "journal", "growth")

# A field that is added to the hero stays private until it is listed here.
_PUBLIC = (
    "name",
    "description",
    "rules",
    "fray",
    "own_fray_die",
    "own_fray_reach",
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
    # A copy needs the purchases to go back a level. Their reasons may quote the journal.
    purchases = tuple(purchase.replace(reason="") for purchase in hero.purchases)
    listed = {field: getattr(hero, field) for field in _PUBLIC}
    return Hero().replace(items=items, purchases=purchases, **listed)


def shared_portrait(character: Character) -> str:
    """The portrait's address under the share link, or nothing."""
    tag = character.portrait_tag
    return tag and f"{reverse('shared_portrait', args=[character.share_token])}?v={tag}"

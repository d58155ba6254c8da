"""What a hero carries."""

from typing import Literal

from rules.values import Line, Name, Part, Score, Value

WEAPON_DICE = 10


class Effect(Value):
    """The condition that an item gives while it is in use. It takes the item's name and id."""

    value: Score
    ac: bool = False
    always: bool = False


class Item(Part):
    name: Name
    kind: Literal["weapon", "armour", "shield", "item"] = "item"
    in_use: bool = False
    effect: Effect | None = None
    # A weapon's damage, as `rules.throws.read_throw` reads it.
    dice: Line = ""
    # Armour's.
    ac: Score | None = None
    weight: Literal["light", "medium", "heavy"] = "light"
    accustomed: bool = False

"""What a hero carries."""

from typing import Literal

from rules.base.values import Count, Line, Name, Part, Prose, Score, Value, number
from rules.dice.expressions import read_damage_dice, read_throw
from rules.refusals import Refusal

SHIELD_BONUS = 1

Kind = Literal["weapon", "armour", "shield", "item"]
Weight = Literal["light", "medium", "heavy"]


class Effect(Value):
    """The condition that an item gives while it is in use. It takes the item's name and id."""

    value: Score
    ac: bool = False
    always: bool = False


class Item(Part):
    name: Name
    kind: Kind = "item"
    quantity: Count = 1
    # The player's notes, which a share link leaves out.
    description: Prose = ""
    in_use: bool = False
    effect: Effect | None = None
    # A weapon's damage, or what a plain item rolls, as `read_throw` reads it.
    dice: Line = ""
    # Only armour has these.
    ac: Score | None = None
    weight: Weight = "light"
    accustomed: bool = False

    @property
    def is_protection(self) -> bool:
        return self.kind in ("armour", "shield")

    @property
    def has_use(self) -> bool:
        """Whether being in use makes any difference."""
        return self.kind != "item" or self.effect is not None

    @property
    def figures(self) -> str:
        """`d8`, `AC 7, light`, or nothing for a plain item."""
        if self.kind == "armour" and self.ac is not None:
            return f"AC {number(self.ac)}, {self.weight}"
        return f"AC {SHIELD_BONUS} better" if self.kind == "shield" else self.dice

    @property
    def use(self) -> str:
        """What it is called when this item is in use."""
        return {"armour": "worn", "item": "in use"}.get(self.kind, "in hand")

    def checked(self) -> "Item":
        """With what its kind needs, and nothing that belongs to another kind."""
        if self.kind == "weapon" and not self.dice:
            raise Refusal("A weapon needs its damage dice, such as d8.")
        if self.kind == "armour" and self.ac is None:
            raise Refusal("Armour needs an AC.")
        item = self
        if self.kind != "armour":
            item = self.replace(ac=None, weight="light", accustomed=False)
        read = read_damage_dice if self.kind == "weapon" else read_throw
        dice = str(read(self.dice)) if self.dice and not self.is_protection else ""
        return item.replace(dice=dice, in_use=self.in_use and self.quantity > 0)


COMMON_ARMOUR = (
    Item(id=0, name="leather", kind="armour", ac=7, weight="light"),
    Item(id=0, name="chain", kind="armour", ac=5, weight="medium"),
    Item(id=0, name="plate", kind="armour", ac=3, weight="heavy"),
)
COMMON_GEAR = (
    *COMMON_ARMOUR,
    Item(id=0, name="shield", kind="shield"),
    Item(id=0, name="dagger", kind="weapon", dice="d4"),
    Item(id=0, name="short sword", kind="weapon", dice="d6"),
    Item(id=0, name="bow", kind="weapon", dice="d6"),
    Item(id=0, name="sword", kind="weapon", dice="d8"),
    Item(id=0, name="great axe", kind="weapon", dice="d10"),
)

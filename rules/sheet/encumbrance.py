"""Encumbrance: what weight, size, armour and rations come to."""

from typing import NamedTuple

from rules.base.values import counted, signed
from rules.hero import Hero

WEIGHTS = {
    0: "worn gear",
    -1: "camping gear, or up to a third of the hero’s weight",
    -2: "lighter than the hero",
    -3: "up to one and a half times the hero’s weight",
    -4: "over one and a half times the hero’s weight",
}
SIZES = {
    0: "not bulky",
    -2: "up to the hero’s size",
    -3: "up to twice the hero’s size",
    -4: "over twice the hero’s size",
}
ARMOUR = {"light": 0, "medium": -1, "heavy": -2}
RATIONS_THAT_WEIGH = 2
PACK = -1
RATIONS_IN_A_PACK = 3
RATIONS_A_STEP = 2


class Burden(NamedTuple):
    label: str
    value: int


class Encumbrance(NamedTuple):
    burdens: tuple[Burden, ...]

    @property
    def total(self) -> int:
        return sum(burden.value for burden in self.burdens)

    @property
    def working(self) -> str:
        named = (f"{burden.label} {signed(burden.value)}" for burden in self.burdens)
        return "; ".join(named) or WEIGHTS[0]


def encumbrance(hero: Hero) -> Encumbrance:
    load, rations = hero.load, hero.food.rations or 0
    # Of these, only the worst counts.
    readings = [Burden(WEIGHTS[load.weight], load.weight), Burden(SIZES[load.size], load.size)]
    if rations >= RATIONS_THAT_WEIGH:
        readings.append(Burden("a pack of rations", PACK))
    burdens = [min(readings, key=lambda reading: reading.value)]
    if hero.rules.armour_encumbers and (armour := hero.armour):
        label = f"{armour.weight} armour{', used to it' if armour.accustomed else ''}"
        burdens.append(Burden(label, ARMOUR[armour.weight] + armour.accustomed))
    if not hero.food.pack_animal:
        extra = rations - RATIONS_IN_A_PACK
        label = f"{counted(extra, 'ration')} past {RATIONS_IN_A_PACK}"
        burdens.append(Burden(label, -(extra // RATIONS_A_STEP)))
    return Encumbrance(tuple(burden for burden in burdens if burden.value < 0))

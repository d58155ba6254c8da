"""Encumbrance: what weight, size, armour and rations come to."""

from typing import Annotated, NamedTuple

from pydantic import Field

from rules import limits
from rules.actions import Action, Outcome
from rules.dice import Dice
from rules.hero import Hero
from rules.road import Load, SizeStep, WeightStep
from rules.values import counted, signed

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

_Weight = Annotated[float, Field(ge=0, le=limits.COUNT, allow_inf_nan=False)]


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


def _weight_step(carried: float, body: float) -> WeightStep:
    if carried == 0:
        return 0
    if 3 * carried <= body:
        return -1
    if carried < body:
        return -2
    return -3 if 2 * carried <= 3 * body else -4


def _carrying(hero: Hero, load: Load) -> Outcome:
    hero = hero.replace(load=load)
    now = encumbrance(hero)
    return Outcome(hero, f"Changed the load: encumbrance {signed(now.total)}", now.working)


class SetLoad(Action):
    """Pick the load's step of weight or of size."""

    phase = "play"
    weight: WeightStep | None = None
    size: SizeStep | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        return _carrying(hero, hero.load.replace(**self.model_dump(exclude_none=True)))


class WeighLoad(Action):
    """Find the step from what the load and the hero weigh, in any one unit."""

    phase = "play"
    load_weight: _Weight
    hero_weight: Annotated[_Weight, Field(ge=1)]

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        step = _weight_step(self.load_weight, self.hero_weight)
        return _carrying(hero, hero.load.replace(weight=step))


class MarkLoad(Action):
    """Have the encumbrance apply to every roll, or not."""

    phase = "play"
    on: bool = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        summary = f"{'Marked' if self.on else 'Unmarked'} the load for every roll"
        return Outcome(hero.replace(load=hero.load.replace(always=self.on)), summary)

"""Saying what the hero carries."""

from typing import Annotated

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import signed
from rules.dice import Dice
from rules.hero import Hero
from rules.parts.road import Load, SizeStep, WeightStep
from rules.sheet.encumbrance import encumbrance

_Weight = Annotated[float, Field(ge=0, le=limits.COUNT, allow_inf_nan=False)]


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

"""Living off the land: areas, attempts and rewards."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import Line, Score, counted, number
from rules.dice import CHECK_DICE, Dice
from rules.dice.throws import Roll, added
from rules.hero import Hero
from rules.parts.road import Area
from rules.play.checks import Trial
from rules.refusals import Refusal
from rules.travel.exposure import relieve
from rules.travel.food import restock, starving, with_food
from rules.travel.repeated_rolls import remembered_net

FORAGES_A_DAY = 2
AREA_DIE, SWING_DIE, ATTEMPTS_DIE = 12, 4, 4
PREDATOR, WINDFALL = CHECK_DICE[0], CHECK_DICE[0] * CHECK_DICE[1]
WINDFALL_RATIONS = 2


def forage_check(hero: Hero) -> Trial:
    if hero.food.area is None:
        raise Refusal("Foraging needs an area. Find one first.")
    return Trial(remembered_net(hero, hero.food.forage_picks), hero.food.area.dc)


def why_not(hero: Hero) -> str:
    """Empty if the hero can forage in their area now."""
    food = hero.food
    if food.forages_today >= FORAGES_A_DAY:
        return f"A forage takes half a day, so a hero can make at most {FORAGES_A_DAY} a day."
    if food.reward_due:
        return "Choose what the last forage gave first."
    if food.area and not food.area.attempts:
        return "This area has no attempts left. Find a new one."
    return ""


def _die(dice: Dice, sides: int, label: str) -> Roll:
    return Roll(label=label, sides=sides, faces=dice.roll(1, sides, label))


class FindArea(Action):
    """Move to a new area to forage in. A DC or attempts that are not given are rolled."""

    phase = "play"
    topic = "roll"
    name: Line = ""
    dc: Score | None = None
    attempts: Annotated[int, Field(ge=1, le=limits.VALUE)] | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        rolls: list[Roll] = []
        dc, attempts, working = self.dc, self.attempts, ""
        if dc is None:
            rolls += [
                _die(dice, AREA_DIE, "The area’s DC"),
                _die(dice, SWING_DIE, "Taken from the DC"),
                _die(dice, SWING_DIE, "Added to the DC"),
            ]
            base, less, more = (roll.natural for roll in rolls)
            dc, working = base - less + more, f" ({base}{added(-less)}{added(more)})"
        if attempts is None:
            rolls.append(_die(dice, ATTEMPTS_DIE, "Attempts in the area"))
            attempts = rolls[-1].natural
        return Outcome(
            with_food(hero, area=Area(name=self.name, dc=dc, attempts=attempts)),
            f"Found an area to forage{f': {self.name}' if self.name else ''}",
            f"DC {number(dc)}{working}, {counted(attempts, 'attempt')}.",
            tuple(rolls),
        )


class Forage(Action):
    """Spend half a day, and one of the area's attempts, looking for food."""

    phase = "play"
    topic = "roll"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        trial, food = forage_check(hero), hero.food
        if reason := why_not(hero):
            raise Refusal(reason)
        assert food.area
        roll = trial.roll(dice, "Foraged")
        area = food.area.replace(attempts=food.area.attempts - 1)
        hero = with_food(hero, area=area, forages_today=food.forages_today + 1)
        if roll.natural == WINDFALL and starving(hero):
            hero, stock, _ = restock(with_food(hero, fed=True), 1)
            words = f"A windfall: fed for the day, and a ration. {stock}"
        elif roll.natural == WINDFALL:
            hero, stock, _ = restock(hero, WINDFALL_RATIONS)
            words = f"A windfall of {WINDFALL_RATIONS} rations. {stock}"
        elif roll.success:
            hero, words = with_food(hero, reward_due=True), "Found food: choose what it gives."
        elif roll.natural == PREDATOR:
            words = "No food, and a hungry predator finds the hero."
        else:
            words = "Found nothing."
        return Outcome(hero, "Foraged", words, (roll,))


class TakeForage(Action):
    """Choose what a successful forage gave. `relief` is a point off starving."""

    phase = "play"
    reward: Literal["fed", "relief", "ration"]

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not hero.food.reward_due:
            raise Refusal("There is nothing to choose: each successful forage gives one reward.")
        hero = with_food(hero, reward_due=False)
        if self.reward == "fed":
            return Outcome(with_food(hero, fed=True), "Ate the forage", "Fed for the day.")
        if self.reward == "ration":
            return restock(hero, 1).as_outcome("Kept the forage as a ration")
        if not (hunger := starving(hero)):
            raise Refusal("The hero is not starving. Choose a meal or a ration.")
        return relieve(hero, hunger).as_outcome("Ate the forage")

"""Rations, the daily save, and starving."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import Count, counted, signed
from rules.dice import Dice
from rules.hero import Condition, Hero
from rules.parts.road import Food
from rules.parts.tracks import STARVING, Track
from rules.play.checks import Trial
from rules.play.conditions import called
from rules.refusals import Refusal
from rules.sheet.encumbrance import encumbrance
from rules.travel.exposure import endure
from rules.travel.repeated_rolls import Event, remembered_net, tracked

RATION_DC = 9
PACK_ANIMAL_DC = 10

_Rations = Annotated[int, Field(ge=1, le=limits.VALUE)]


def with_food(hero: Hero, **changes: Any) -> Hero:
    return hero.replace(food=hero.food.replace(**changes))


def starving(hero: Hero) -> Condition | None:
    return next(iter(tracked(hero, "starving")), None)


def cost(food: Food, count: int) -> int:
    """Each ration costs the base price, doubled for each one already held."""
    held = food.rations or 0
    return sum(food.price << unit for unit in range(held, held + count))


def ration_save(hero: Hero) -> Trial:
    food = hero.food
    dc = (PACK_ANIMAL_DC if food.pack_animal else RATION_DC) + food.rises
    return Trial(remembered_net(hero, food.picks), dc, hero.level)


def _begin_starving(hero: Hero) -> Hero:
    if starving(hero):
        return hero
    track = Track(kind="starving", since=hero.clock.day)
    if (held := called(hero, STARVING)) and not held.track:
        return hero.put(held.replace(value=min(0, held.value), track=track))
    return hero.add(Condition(id=0, name=STARVING, track=track))


def restock(hero: Hero, by: int) -> Event:
    """Gain or lose rations, and say what follows from it."""
    held = hero.food.rations or 0
    now = held + by
    if now < 0:
        raise Refusal(f"The hero has {counted(held, 'ration')}, so cannot lose {-by}.")
    if now > limits.VALUE:
        raise Refusal(f"A hero can hold at most {limits.VALUE} rations.")
    after = with_food(hero, rations=now, rises=hero.food.rises if held else 0)
    words = f"Has rations {signed(now)}"
    if (load := encumbrance(after).total) != encumbrance(hero).total:
        words += f", encumbrance {signed(load)}"
    if now == 0:
        after, words = _begin_starving(after), f"{words}, and is starving"
    return Event(after, f"{words}.")


def eat(hero: Hero, dice: Dice) -> Event:
    """Settle the food of the day that ends."""
    food, hunger = hero.food, starving(hero)
    if food.fed:
        return Event(hero, "Fed today, so no save for food.")
    if food.rations:
        roll = ration_save(hero).roll(dice, "Ration save")
        hero = hero.replace(food=food.after(roll.success, hero.rules))
        if roll.success:
            return Event(hero, f"The rations last (next DC {ration_save(hero).dc}).", (roll,))
        used = restock(hero, -1)
        return Event(used.hero, f"A ration is used up. {used.words}", (roll,))
    if hunger and hunger.track:
        if hunger.track.since < hero.clock.day:
            return endure(hero, hunger, dice)
        return Event(hero, "The saves against starving begin with the new day.")
    if food.rations == 0:
        return Event(_begin_starving(hero), "A day without food: starving at 0.")
    return Event(hero)


class BuyRations(Action):
    """Buy rations from the purse, which starts the daily DC over. Pay `at_most` that much."""

    phase = "play"
    count: _Rations = 1
    at_most: Annotated[int, Field(ge=0)] | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        stocked, words, _ = restock(hero, self.count)
        price, rations = cost(hero.food, self.count), counted(self.count, "ration")
        if self.at_most is not None and price > self.at_most:
            raise Refusal(
                f"The price of {rations} has risen from {self.at_most:,} to {price:,}, "
                "so nothing was bought."
            )
        if price > hero.coin:
            raise Refusal(
                f"Each ration costs double the one before, so {rations} would cost {price:,}, "
                f"and the purse holds {hero.coin:,}."
            )
        paid = with_food(stocked, rises=0).replace(coin=hero.coin - price)
        return Outcome(paid, f"Bought {rations} for {price:,} coin", words)


class FindRations(Action):
    """Gain rations for nothing."""

    phase = "play"
    count: _Rations = 1

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        return restock(hero, self.count).as_outcome(f"Found {counted(self.count, 'ration')}")


class LoseRations(Action):
    """Lose rations, or give them away."""

    phase = "play"
    count: _Rations = 1

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        return restock(hero, -self.count).as_outcome(f"Lost {counted(self.count, 'ration')}")


class SetRationPrice(Action):
    """Set what the first ration costs."""

    phase = "play"
    price: Count

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        summary = f"Set the base price of rations to {self.price:,}"
        return Outcome(with_food(hero, price=self.price), summary)


class KeepPackAnimal(Action):
    """Take on a pack animal, or part with it."""

    phase = "play"
    on: bool = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        summary = "Took on a pack animal" if self.on else "Parted with the pack animal"
        return Outcome(with_food(hero, pack_animal=self.on), summary)


class MarkFed(Action):
    """Say whether the hero has been fed today, as at an inn."""

    phase = "play"
    on: bool = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        return Outcome(with_food(hero, fed=self.on), "Fed today" if self.on else "Not fed today")


class StopTrackingFood(Action):
    """Put rations, foraging and starving aside. The price and the picks are kept."""

    phase = "play"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hunger := starving(hero):
            hero = hero.drop(hunger)
        hero = with_food(hero, rations=None, rises=0, fed=False, area=None, reward_due=False)
        return Outcome(hero, "Stopped tracking food")

"""Turns and days, and every check that falls due with them."""

from rules.actions import Action, Outcome
from rules.dice import Dice
from rules.hero import Hero
from rules.parts.road import Clock
from rules.parts.tracks import Due
from rules.refusals import Refusal
from rules.travel.exposure import endure
from rules.travel.food import eat, with_food
from rules.travel.light import burn
from rules.travel.repeated_rolls import Event


def _checks_due(hero: Hero, due: Due, dice: Dice) -> list[Event]:
    """Each check starts from the result of the one before. The last event has the final hero."""
    events = [Event(hero)]
    for held in hero.conditions:
        if held.track and held.track.due == due:
            check = burn if held.track.kind == "light" else endure
            events.append(check(events[-1].hero, held, dice))
    return events


def _report(hero: Hero, summary: str, events: list[Event]) -> Outcome:
    words = " ".join(event.words for event in events if event.words) or "No check was due."
    return Outcome(hero, summary, words, tuple(roll for event in events for roll in event.rolls))


class NextTurn(Action):
    """A dungeon turn passes: check each burning light, and each hazard that is due every turn."""

    phase = "play"
    topic = "roll"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        events = _checks_due(hero, "turn", dice)
        clock = hero.clock.replace(turn=hero.clock.turn + 1)
        return _report(events[-1].hero.replace(clock=clock), f"Turn {clock.turn}", events)


class NextDay(Action):
    """Settle the day that ends, its daily hazards and then its food, and begin the next."""

    phase = "play"
    topic = "roll"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hero.food.reward_due:
            raise Refusal("Choose what the forage gave before the day ends.")
        events = _checks_due(hero, "day", dice)
        events.append(eat(events[-1].hero, dice))
        clock = Clock(day=hero.clock.day + 1)
        hero = with_food(events[-1].hero, fed=False, forages_today=0).replace(clock=clock)
        return _report(hero, f"Day {clock.day} begins", events)

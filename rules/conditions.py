"""Temporary traits."""

from typing import Literal

from rules.actions import Action, Outcome
from rules.dice import Dice
from rules.hero import Condition, Hero
from rules.notation import read_condition
from rules.values import PartId, Prose, Score, signed

ALARM_AT = -5


def alarms(hero: Hero) -> tuple[Condition, ...]:
    """The conditions that count as an attribute reaching 0."""
    return tuple(condition for condition in hero.conditions if condition.value <= ALARM_AT)


def _alarm(condition: Condition) -> str:
    return "This counts as an attribute reaching 0" if condition.value <= ALARM_AT else ""


class AddCondition(Action):
    """Add a condition as typed, such as `behind cover +2 [ac]`. One already held adds up."""

    line: Prose = ""
    negative: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        condition = read_condition(self.line)
        if self.negative:
            condition = condition.replace(value=-abs(condition.value))
        for held in hero.conditions:
            if held.name.casefold() == condition.name.casefold():
                marked = hero.put(held.replace(ac=held.ac or condition.ac))
                return StepCondition(condition=held.id, by=condition.value).apply(marked, dice)
        summary = f"Gained {condition.name} {signed(condition.value)}"
        return Outcome(hero.add(condition), summary, _alarm(condition))


class StepCondition(Action):
    """Raise or lower a condition."""

    condition: PartId
    by: Score

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        condition = hero.condition(self.condition)
        condition = condition.replace(value=condition.value + self.by)
        verb = "Raised" if self.by > 0 else "Lowered"
        summary = f"{verb} {condition.name} to {signed(condition.value)}"
        return Outcome(hero.put(condition), summary, _alarm(condition))


class MarkCondition(Action):
    """Mark a condition for AC or to apply `always`, to every roll; or take the mark off."""

    condition: PartId
    mark: Literal["ac", "always"] = "ac"
    on: bool = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        condition = hero.condition(self.condition).replace(**{self.mark: self.on})
        verb = "Marked" if self.on else "Unmarked"
        purpose = "AC" if self.mark == "ac" else "every roll"
        return Outcome(hero.put(condition), f"{verb} {condition.name} for {purpose}")


class ClearCondition(Action):
    """Take a condition off the sheet."""

    condition: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        condition = hero.condition(self.condition)
        return Outcome(hero.drop(condition), f"Cleared {condition.name} {signed(condition.value)}")

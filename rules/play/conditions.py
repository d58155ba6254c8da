"""Temporary traits."""

from typing import Literal

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import PartId, Prose, Score, signed
from rules.dice import Dice
from rules.hero import Condition, Hero
from rules.notation import read_conditions
from rules.parts.tracks import STARVING, Track
from rules.refusals import Refusal
from rules.sheet.effects import LOAD_ID, conditions_in_play, is_light

ALARM_AT = -5


def alarms(hero: Hero) -> tuple[Condition, ...]:
    """The conditions that count as an attribute reaching 0. Encumbrance has its own limit."""
    return tuple(held for held in conditions_in_play(hero) if held.id != LOAD_ID and alarm(held))


def alarm(condition: Condition) -> str:
    return "This counts as an attribute reaching 0" if condition.value <= ALARM_AT else ""


def called(hero: Hero, name: str) -> Condition | None:
    return next((held for held in hero.conditions if held.name.casefold() == name.casefold()), None)


def condition_range(condition: Condition) -> tuple[int, int]:
    """The least and the most that it can be. A tracked condition cannot change its sign."""
    if condition.track is None:
        return -limits.VALUE, limits.VALUE
    if not is_light(condition):
        return -limits.VALUE, 0
    return (-limits.VALUE, -1) if condition.value < 0 else (0, limits.VALUE)


def stepped(condition: Condition, by: int) -> Condition:
    """Move the value, which stops short of a change of sign if the condition is tracked."""
    value, track = condition.value + by, condition.track
    if track is None:
        return condition.replace(value=value)
    least, most = condition_range(condition)
    if not is_light(condition):
        value, rule = min(value, most), "never rises above 0"
    elif condition.value < 0:
        value, rule = min(value, most), "is darkness, which stays below 0"
    else:
        value, rule = max(value, least), "is a light, which never falls below 0"
    if by and value == condition.value:
        raise Refusal(f"“{condition.name}” {rule}. Clear it to be rid of it.")
    return condition.replace(value=value, track=track)


def end_scene(hero: Hero) -> tuple[Hero, str]:
    """Without the conditions that last for the scene, and a sentence that names any."""
    ended = ", ".join(f"{held.name} {signed(held.value)}" for held in hero.conditions if held.scene)
    if not ended:
        return hero, ""
    lasting = tuple(held for held in hero.conditions if not held.scene)
    return hero.replace(conditions=lasting), f"Ended with the scene: {ended}"


def require_sign(line: str) -> None:
    """For one who may mean either: a referee's `blinded` is seldom a bonus. Raises `Refusal`."""
    for condition, _, has_sign in read_conditions(line):
        if condition.value > 0 and not has_sign and condition.name.casefold() != STARVING:
            raise Refusal(
                f"Is {condition.name} a penalty of {signed(-condition.value)} or a bonus of "
                f"{signed(condition.value)}? Tap “As a penalty” or “As a bonus”, or type the sign."
            )


class AddCondition(Action):
    """Add a condition as typed, such as `behind cover +2 [ac]`. One already held adds up."""

    line: Prose = ""
    negative: bool = False
    # It lasts until the scene ends.
    scene: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        summaries, details = [], []
        for condition, remarks, _ in read_conditions(self.line):
            hero, summary, detail = self._add(hero, condition, dice)[:3]
            summaries.append(summary)
            guessed = not self.negative and condition.name.casefold() != STARVING
            details += [detail, *remarks] if guessed else [detail]
        return Outcome(hero, ". ".join(summaries), " ".join(filter(None, dict.fromkeys(details))))

    def _add(self, hero: Hero, condition: Condition, dice: Dice) -> Outcome:
        starving = condition.name.casefold() == STARVING
        if self.negative or starving:
            condition = condition.replace(value=-abs(condition.value))
        if self.scene:
            condition = condition.replace(scene=True)
        if held := called(hero, condition.name):
            if condition.scene and not held.scene:
                raise Refusal(f"“{held.name}” outlasts the scene. Give this one another name.")
            hero = hero.put(held.replace(always=held.always or condition.always))
            mark = MarkCondition(condition=held.id, on=held.ac or condition.ac).apply(hero, dice)
            step = StepCondition(condition=held.id, by=condition.value)
            return step.apply(mark.hero, dice) if step.by else mark
        if starving:
            condition = condition.replace(track=Track(kind="starving", since=hero.clock.day - 1))
        summary = f"Gained {condition.name} {signed(condition.value)}"
        summary += " for the scene" if condition.scene else ""
        return Outcome(hero.add(condition), summary, alarm(condition))


class StepCondition(Action):
    """Raise or lower a condition."""

    condition: PartId
    by: Score

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        condition = stepped(hero.condition(self.condition), self.by)
        verb = "Raised" if self.by > 0 else "Lowered"
        summary = f"{verb} {condition.name} to {signed(condition.value)}"
        return Outcome(hero.put(condition), summary, alarm(condition))


class MarkCondition(Action):
    """Mark a condition for AC, to apply `always` or to end with the `scene`; or unmark it."""

    condition: PartId
    mark: Literal["ac", "always", "scene"] = "ac"
    on: bool = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        condition = hero.condition(self.condition).replace(**{self.mark: self.on})
        verb = "Marked" if self.on else "Unmarked"
        purpose = {"ac": "AC", "always": "every roll", "scene": "the scene"}[self.mark]
        return Outcome(hero.put(condition), f"{verb} {condition.name} for {purpose}")


class ClearCondition(Action):
    """Take a condition off the sheet."""

    condition: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        condition = hero.condition(self.condition)
        return Outcome(hero.drop(condition), f"Cleared {condition.name} {signed(condition.value)}")

"""Checks, saves and plain dice."""

from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import Line, Score, number
from rules.dice import CHECK_DICE, DIFFICULTIES, Dice
from rules.dice.damage import roll_damage
from rules.dice.expressions import read_throw
from rules.dice.odds import Odds, odds, reaches
from rules.dice.throws import Roll, added, roll_total
from rules.events import Attempted, Event
from rules.hero import Hero
from rules.parts.picks import Pick, Picks, Purpose
from rules.refusals import Refusal
from rules.sheet.net import Net, net, why_immobile, with_standing

Difficulty = Annotated[int, Field(ge=-limits.VALUE, le=limits.VALUE)]
ONE_OFF = "one-off"


class Trial(NamedTuple):
    """A check, or with a `level` a save, before it is rolled."""

    net: Net
    dc: int
    level: int = 0

    @property
    def bonus(self) -> int:
        return self.net.total + self.level

    @property
    def name(self) -> str:
        """`Hard check`, `DC 14 save`."""
        named = next((name for name, dc in DIFFICULTIES.items() if dc == self.dc), "")
        return f"{named.title() or f'DC {number(self.dc)}'} {'save' if self.level else 'check'}"

    def succeeds(self, natural: int) -> bool:
        return reaches(natural, *CHECK_DICE, needed=self.dc - self.bonus)

    @property
    def odds(self) -> Odds:
        return odds(*CHECK_DICE, self.dc - self.bonus)

    def roll(self, dice: Dice, label: str) -> Roll:
        """`label` also tells a player with real dice what they are rolling for."""
        faces = dice.roll(*CHECK_DICE, label)
        natural, success = sum(faces), self.succeeds(sum(faces))
        total = natural + self.bonus
        sums = f"{added(self.net.total)}{added(self.level, 'level')} = {number(total)}"
        overruled = f", a natural {natural}" if success != (total >= self.dc) else ""
        return Roll(
            label=label,
            sides=CHECK_DICE[1],
            faces=faces,
            working=f"{sums} against {number(self.dc)}{overruled}".lstrip(),
            outcome="Success" if success else "Failure",
            success=success,
            terms=self.net.working,
            parts=self.net.parts,
        )


class Picking(Action):
    """A roll to which traits and conditions apply."""

    picks: Picks = ()
    every_roll: bool = Field(
        default=True,
        description="Count the conditions that apply to every roll, picked or not.",
    )
    modifier: Score = 0

    def all_picks(self, hero: Hero) -> tuple[Pick, ...]:
        return with_standing(hero, self.picks) if self.every_roll else self.picks


class RollAction(Action):
    """A roll from the tray."""

    phase = "play"
    topic = "roll"
    # What the hero is trying, for the log.
    about: Line = ""

    @property
    def events(self) -> tuple[Event, ...]:
        return (Attempted(about=self.about),) if self.about else ()

    def summary(self, name: str) -> str:
        return f"{name}: {self.about}" if self.about else name


class RollCheck(Picking, RollAction):
    """Roll a check: the net of the picks and of a one-off `modifier`, against a DC."""

    adds_level: ClassVar[bool] = False
    dc: Difficulty = DIFFICULTIES["average"]
    purpose: Purpose = "other"
    movement: bool = False

    def trial(self, hero: Hero) -> Trial:
        picked = net(hero, self.all_picks(hero), purpose=self.purpose, movement=self.movement)
        level = hero.level if self.adds_level else 0
        return Trial(picked.plus(ONE_OFF, self.modifier), self.dc, level)

    def why_not(self, hero: Hero) -> str:
        """Empty if it can be rolled."""
        return why_immobile(hero, self.trial(hero).net) if self.movement else ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if reason := self.why_not(hero):
            raise Refusal(reason)
        trial = self.trial(hero)
        return Outcome(hero, self.summary(trial.name), rolls=(trial.roll(dice, trial.name),))


class RollSave(RollCheck):
    """Roll a save: a check that also adds the hero's level."""

    adds_level = True


class RollDice(RollAction):
    """Roll any dice, such as `2d6+1` or `4d6kh3`. With `table`, read them on the damage table."""

    dice: Line = ""
    table: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        throw = read_throw(self.dice)
        if self.table:
            _, roll = roll_damage(dice, throw, str(throw))
            result = roll.outcome
        else:
            total, roll = roll_total(dice, throw)
            result = number(total)
        return Outcome(hero, self.summary(f"Rolled {result} on {throw}"), rolls=(roll,))

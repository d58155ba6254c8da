"""Hit points in play."""

from rules.actions import Action, Outcome
from rules.base.values import Line
from rules.dice import Dice
from rules.dice.amounts import Amount, settle
from rules.hero import Hero, HitPoints
from rules.refusals import Refusal


def hp_change(before: Hero, after: Hero) -> str:
    return f"{before.hp} → {after.hp} HP"


def heal(hero: Hero, amount: int | str, dice: Dice, *, table: bool = False) -> Outcome:
    if hero.hp == hero.max_hp:
        raise Refusal(f"HP is at its maximum of {hero.max_hp} already.")
    total, rolls = settle(amount, dice, "Healing", table=table)
    if table:
        rolls = tuple(roll.replace(outcome=f"{total} HP") for roll in rolls)
    healed = hero.with_hp(hero.hp + total)
    return Outcome(healed, f"Gained {healed.hp - hero.hp} HP", hp_change(hero, healed), rolls)


class LoseHp(Action):
    """Take damage. HP stops at 0. Dice add up, or with `table` are read on the damage table."""

    phase = "play"
    amount: Amount
    table: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hero.hp == 0:
            raise Refusal("HP is at 0 already, and goes no lower.")
        total, rolls = settle(self.amount, dice, "Damage", table=self.table)
        hurt = hero.with_hp(hero.hp - total)
        lost = hero.hp - hurt.hp
        summary = f"Lost {lost} HP" if lost == total else f"Took {total} damage"
        return Outcome(hurt, summary, hp_change(hero, hurt), rolls)


class GainHp(Action):
    """Heal. HP stops at the maximum. Dice add up, or with `table` are read on the damage table."""

    phase = "play"
    amount: Amount
    table: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        return heal(hero, self.amount, dice, table=self.table)


class CorrectMaxHp(Action):
    """Set the maximum by hand. The levels keep the HP that they fixed; the wounds stay."""

    phase = "play"
    topic = "growth"
    max_hp: HitPoints
    reason: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if self.max_hp == hero.max_hp:
            raise Refusal(f"The maximum is {hero.max_hp} already.")
        from_levels = sum(level.hp for level in hero.levels)
        corrected = hero.replace(hp_correction=self.max_hp - from_levels)
        return Outcome(
            with_wounds_of(hero, corrected),
            f"Corrected maximum HP from {hero.max_hp} to {self.max_hp}",
            self.reason,
        )


def with_wounds_of(before: Hero, after: Hero) -> Hero:
    """Move current HP with a changed maximum. Bookkeeping never brings a hero down to 0."""
    return after.with_hp(max(min(before.hp, 1), before.hp + after.max_hp - before.max_hp))

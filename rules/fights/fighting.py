"""The actions of a hero's own fight: a round, its steps alone, morale and the end."""

from collections import Counter

from rules.actions import Action, Outcome
from rules.base.values import PartId, counted
from rules.dice import Dice
from rules.fights import rounds
from rules.fights.attacks import AttackPlan
from rules.fights.morale import check_morale
from rules.hero import Hero
from rules.parts.foes import Fight
from rules.play.checks import RollAction
from rules.play.health import hp_change
from rules.refusals import Refusal


def fight_of(hero: Hero) -> Fight:
    if hero.fight is None:
        raise Refusal("There is no fight. Add foes first.")
    return hero.fight


def _outcome(before: Hero, exchange: rounds.Exchange, summary: str) -> Outcome:
    hero, fight = exchange.hero, exchange.fight
    notes = [hp_change(before, hero)] if hero.hp != before.hp else []
    if hero.hp == 0:
        notes.append("The hero is down")
    elif not fight.standing:
        notes.append("No foe is left standing")
    return Outcome(hero.replace(fight=fight), summary, ". ".join(notes), exchange.rolls)


class FightRound(AttackPlan):
    """Attack, roll the Fray die, and take the attacks of every foe that still stands.

    The `target` is a foe's id. Without one, or once it is down, it is the first foe standing.
    """

    target: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight = fight_of(hero)
        exchange = rounds.whole_round(hero, fight, self, dice, self.target)
        return _outcome(hero, exchange, self.summary(f"Round {fight.round}"))


class AttackFoe(AttackPlan):
    """Only the hero's attack, or both with `two_weapons`, on a foe in the fight."""

    target: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight = fight_of(hero)
        exchange = rounds.attack(hero, fight, self, dice, self.target)
        foe = fight.target(self.target)
        assert foe
        name = f"{'Sneak attack' if self.sneak else 'Attack'} on {foe.name}"
        return _outcome(hero, exchange, self.summary(name))


class FrayFoe(RollAction):
    """Only the Fray die, on the `target` if it can be harmed, else on the first foe that can."""

    target: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        exchange = rounds.fray(hero, fight_of(hero), dice, self.target)
        return _outcome(hero, exchange, self.summary("Fray die"))


class FoesAttack(Action):
    """Only the attacks of every standing foe, or of one `foe`."""

    phase = "play"
    topic = "roll"
    foe: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight, only = fight_of(hero), None if self.foe is None else [self.foe]
        who = "The foes attack" if self.foe is None else f"{fight.foe(self.foe).name} attacks"
        return _outcome(hero, rounds.foes_turn(hero, fight, dice, only), who)


class CheckMorale(Action):
    """Roll morale for the kind of this `foe`, or else for the first kind whose check is due."""

    phase = "play"
    topic = "roll"
    foe: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight, roll = check_morale(fight_of(hero), dice, self.foe)
        return Outcome(hero.replace(fight=fight), roll.label, rolls=(roll,))


class EndFight(Action):
    """Put the foes away, and write one summary of the fight."""

    phase = "play"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight = fight_of(hero)
        verb = "Defeated" if not fight.standing else "Fought" if hero.hp else "Fell to"
        fates = Counter(
            "still standing" if foe.stands else "fled" if foe.left else "slain"
            for foe in fight.foes
        )
        foes = ", ".join(f"{count} {fate}" for fate, count in fates.items())
        detail = f"{counted(fight.rounds, 'round')}, {fight.hp_lost} HP lost. {foes}"
        return Outcome(hero.replace(fight=None), f"{verb} {fight.roll_call}", detail)

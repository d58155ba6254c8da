"""A hero's steps in a party's fight, where a referee rolls for the foes and may veil their figures.

Nothing is stored while dice are still being asked for, or when a step is refused. So neither may
depend on a secret, or a player could try numbers until it gave way.
"""

from collections import deque

from rules.actions import Outcome
from rules.dice import Dice, RandomDice
from rules.dice.damage import roll_damage
from rules.dice.throws import Roll, Throw
from rules.events import FoughtWithParty
from rules.fights import rounds
from rules.fights.attacks import AttackPlan
from rules.fights.companions import companions_attacks
from rules.fights.fighting import (
    AttackFoe,
    CompanionsAttack,
    FightRound,
    FrayFoe,
    refuse_another_fight,
)
from rules.fights.rounds import Exchange
from rules.hero import Hero
from rules.parts.foes import Blow, Fight
from rules.refusals import Refusal
from rules.sheet.derived import fray_die

Step = FightRound | AttackFoe | FrayFoe | CompanionsAttack

NO_FORECAST = "The referee rolls for these foes, so there is no forecast."

_Request = tuple[int, int, str]


class _Noted:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.thrown: deque[tuple[_Request, tuple[int, ...]]] = deque()

    def roll(self, count: int, sides: int, purpose: str = "") -> tuple[int, ...]:
        faces = self._dice.roll(count, sides, purpose)
        self.thrown.append(((count, sides, purpose), faces))
        return faces


def _roll_fray(hero: Hero, dice: Dice) -> Roll | None:
    sides = fray_die(hero)
    return roll_damage(dice, Throw.of(1, sides), "Fray die")[1] if sides else None


class _DiceInAdvance:
    """Takes every die that the step could need, hit or miss, and hands on those that it does."""

    def __init__(self, dice: Dice, hero: Hero, step: Step) -> None:
        noted = _Noted(dice)
        for strike in step.strikes(hero) if isinstance(step, AttackPlan) else ():
            strike.roll(noted)
            strike.roll_damage(noted)
        if isinstance(step, FightRound | FrayFoe):
            _roll_fray(hero, noted)
        if isinstance(step, FightRound | CompanionsAttack):
            for attack in companions_attacks(hero):
                attack.natural(noted)
                attack.roll_damage(noted)
        self._thrown = noted.thrown

    def roll(self, count: int, sides: int, purpose: str = "") -> tuple[int, ...]:
        while True:
            request, faces = self._thrown.popleft()
            if request == (count, sides, purpose):
                return faces


def _fray(hero: Hero, fight: Fight, dice: Dice, target: int | None = None) -> Exchange:
    """The Fray die alone. If it can harm nobody, it is spent and not refused."""
    if not rounds.fray_target(hero, fight, target) and (roll := _roll_fray(hero, dice)):
        return Exchange(hero, fight, rolls=(roll.replace(working="", outcome="It harms nobody"),))
    return rounds.fray(hero, fight, dice, target)


def refuse_unless_fighting(hero: Hero, fight: Fight) -> None:
    if not fight.standing:
        raise Refusal("No foe is standing. The referee ends the fight, or shows more.")
    if hero.hp == 0:
        raise Refusal("A hero at 0 HP cannot fight. Regain some HP first.")


def taking_part(fight: Fight) -> FoughtWithParty:
    return FoughtWithParty(fight=fight.id, foes=fight.roll_call)


def take_step(
    hero: Hero, fight: Fight, step: Step, dice: Dice | None = None
) -> tuple[Outcome, tuple[Blow, ...]]:
    """The hero is unchanged, and a round leaves out the foes' attacks. Raises `Refusal`."""
    refuse_another_fight(step.fight, fight)
    refuse_unless_fighting(hero, fight)
    foe, dice = fight.target(step.target), dice or RandomDice()
    assert foe
    if any(one.veiled for one in fight.standing):
        dice = _DiceInAdvance(dice, hero, step)
    match step:
        case FightRound():
            name, after = (
                f"Round {fight.round}",
                rounds.heroes_turn(hero, fight, step, dice, foe.id),
            )
        case AttackFoe():
            name = f"{'Sneak attack' if step.sneak else 'Attack'} on {foe.name}"
            after = rounds.attack(hero, fight, step, dice, foe.id)
        case FrayFoe():
            name, after = "Fray die", _fray(hero, fight, dice, foe.id)
        case CompanionsAttack():
            after = rounds.companions_turn(hero, fight, dice, foe.id)
            name = step.title(hero)
    detail = "" if after.fight.standing else "No foe is left standing"
    return Outcome(
        hero, step.summary(name), detail, after.rolls, (taking_part(fight),)
    ), after.blows

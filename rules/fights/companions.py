"""Companions in a fight: who takes part, whom they strike, and the dice of one attack."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.values import number, signed
from rules.dice import Dice
from rules.dice.damage import read_die, roll_damage
from rules.dice.expressions import read_foe_damage
from rules.dice.odds import Odds, odds, reaches
from rules.dice.throws import Roll, Throw, added
from rules.fights.attacks import ATTACK_DIE, HITS_AT
from rules.hero import Hero
from rules.parts.companions import Companion
from rules.parts.foes import Fight, FightFoe


class CompanionAttack(NamedTuple):
    """One attack, before it is rolled. Its dice are asked for alike, whoever the foe is."""

    companion: Companion
    label: str
    throw: Throw

    def _needed(self, foe_ac: int) -> int:
        return HITS_AT - self.companion.kind.bonus - foe_ac

    def odds(self, foe_ac: int) -> Odds:
        return odds(1, ATTACK_DIE, self._needed(foe_ac))

    def natural(self, dice: Dice) -> int:
        return dice.roll(1, ATTACK_DIE, self.label)[0]

    def roll(self, dice: Dice, foe: FightFoe) -> Roll:
        """Against a veiled foe, the working leaves out the AC."""
        natural, bonus, ac = self.natural(dice), self.companion.kind.bonus, foe.kind.ac
        hit, total = reaches(natural, 1, ATTACK_DIE, self._needed(ac)), natural + bonus + ac
        working = f"{added(bonus)} = {number(natural + bonus)}"
        if not foe.veiled:
            overruled = f", a natural {natural}" if hit != (total >= HITS_AT) else ""
            working = f"{added(bonus)}{added(ac, 'AC')} = {number(total)}{overruled}"
        return Roll(
            label=self.label,
            sides=ATTACK_DIE,
            faces=(natural,),
            working=working.lstrip(),
            outcome="Hit" if hit else "Miss",
            success=hit,
            terms=f"attack bonus {signed(bonus)}",
        )

    def roll_damage(self, dice: Dice) -> tuple[int, Roll | None]:
        """Flat damage has no roll."""
        if not self.throw.groups:
            return read_die(self.throw.plus), None
        return roll_damage(dice, self.throw, f"{self.companion.name}’s damage")


def fighting(hero: Hero) -> tuple[Companion, ...]:
    return tuple(companion for companion in hero.companions if companion.fights)


def companions_attacks(hero: Hero) -> Iterator[CompanionAttack]:
    """Those of one round, in order."""
    for companion in fighting(hero):
        attacks = companion.kind.attacks
        for nth, dice in enumerate(attacks, 1):
            which = f" {nth} of {len(attacks)}" if attacks[1:] else ""
            label = f"{companion.name}’s attack{which}"
            yield CompanionAttack(companion, label, read_foe_damage(dice))


def companions_target(fight: Fight, target: FightFoe) -> FightFoe | None:
    """The target, or else the next that stands: down the list, and round to the top."""
    at = [foe.id for foe in fight.foes].index(target.id)
    return next((foe for foe in fight.foes[at:] + fight.foes[:at] if foe.stands), None)


def quarry(hero: Hero, foe: FightFoe) -> Companion | None:
    """The companion whom this foe attacks, if it is not the hero."""
    return next((one for one in fighting(hero) if one.id == foe.set_on), None)

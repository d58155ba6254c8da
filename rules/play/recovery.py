"""Bandaging, rest and Defy Death."""

from rules.actions import Action, Outcome
from rules.base.values import Line
from rules.dice import Dice
from rules.dice.amounts import AmountOrNothing, settle
from rules.dice.damage import damage_odds, roll_damage
from rules.dice.odds import percent
from rules.dice.throws import Throw
from rules.hero import Hero
from rules.play.health import hp_change
from rules.play.pools import spent_pools
from rules.refusals import Refusal
from rules.sheet.pool_sizes import pool_name

BANDAGE_HP = 2
DEFIANCE_DICE = (4, 6, 8, 10, 12)
HP_AFTER_FAILURE = 1


class Bandage(Action):
    """Bind wounds after a fight."""

    phase = "play"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hero.hp == hero.max_hp:
            raise Refusal(f"There is nothing to bandage: HP is at its maximum of {hero.max_hp}.")
        healed = hero.with_hp(hero.hp + BANDAGE_HP)
        return Outcome(healed, f"Bandaged {healed.hp - hero.hp} HP", hp_change(hero, healed))


class Rest(Action):
    """Regain `amount` HP, or else all. Companions heal, and the pools that rest refills fill."""

    phase = "play"
    amount: AmountOrNothing | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pools = spent_pools(hero)
        hurt = [companion for companion in hero.companions if companion.is_hurt]
        if not pools and not hurt and (hero.hp == hero.max_hp or self.amount == 0):
            raise Refusal("That rest would heal no HP and refill no pool.")
        total, rolls = settle(hero.max_hp if self.amount is None else self.amount, dice, "Rest")
        rested = hero.with_hp(hero.hp + total)
        notes = [hp_change(hero, rested)] if rested.hp != hero.hp else []
        if pools:
            notes.append(f"Refilled {', '.join(pool_name(hero, pool) for pool in pools)}")
        for pool in pools:
            rested = rested.put(pool.holding(pool.maximum))
        if hurt:
            notes.append(f"Healed {', '.join(companion.name for companion in hurt)}")
        for companion in hurt:
            rested = rested.put(companion.with_left(companion.kind.hd))
        return Outcome(rested, "Rested", ". ".join(notes), rolls)


def defiance(hero: Hero) -> Throw:
    """The dice for the next attempt to Defy Death."""
    return Throw.of(hero.level, DEFIANCE_DICE[min(hero.deaths_defied, len(DEFIANCE_DICE) - 1)])


def defiance_chance(hero: Hero) -> str:
    chances = damage_odds(defiance(hero))
    return percent(sum(c.ways for c in chances if c.damage < hero.hp), chances[0].out_of)


class DefyDeath(Action):
    """Take a damage die for each level, to get past what cannot be got past."""

    phase = "play"
    topic = "roll"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hero.hp == 0:
            raise Refusal("Defy Death is paid for in HP, so it cannot be tried at 0 HP.")
        damage, roll = roll_damage(dice, defiance(hero), "Defy Death")
        success = damage < hero.hp
        after = hero.with_hp(hero.hp - damage if success else HP_AFTER_FAILURE)
        after = after.replace(deaths_defied=hero.deaths_defied + 1)
        roll = roll.replace(
            working=f"{roll.working} {roll.outcome} against {hero.hp} HP",
            outcome="Success" if success else "Failure",
            success=success,
        )
        summary = "Defied Death" if success else "Failed to Defy Death"
        cost = hp_change(hero, after) if after.hp != hero.hp else "No HP lost"
        detail = f"{cost}. Next time, {defiance(after)}"
        return Outcome(after, summary, detail, (roll,))


class NewAdventure(Action):
    """Start the Defy Death die over. A fight that is under way goes on."""

    phase = "play"
    name: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fresh = hero.replace(adventure=hero.adventure + 1, deaths_defied=0, foe=None)
        summary = f"Began adventure {fresh.adventure}{f': {self.name}' if self.name else ''}"
        return Outcome(fresh, summary, f"Defy Death starts at {defiance(fresh)}")

"""Powers: named uses of a pool."""

from rules.actions import Action, Outcome
from rules.base.values import Count, Line, LongLine, Name, PartId, signed
from rules.dice import Dice
from rules.dice.expressions import read_damage_dice
from rules.hero import Condition, Hero, find
from rules.parts.magic import Power
from rules.play.conditions import called
from rules.play.health import heal
from rules.play.pools import pool_change, spent
from rules.refusals import Refusal
from rules.sheet.pool_sizes import pool_name
from rules.sheet.twins import refuse_twin


def power_cost(hero: Hero, power: Power) -> str:
    """`2 blood tokens`."""
    names = (pool_name(hero, pool) for pool in hero.pools if pool.id == power.pool)
    return f"{power.cost} {next(names, 'of a pool that is gone')}" if power.cost else "free"


def power_effect(hero: Hero, power: Power) -> str:
    """What it does, in words, ending with the player's own."""
    effects = []
    if condition := _condition(hero, power):
        worth = f"{signed(condition.value)} ({hero.short_name(hero.trait(power.trait or 0))})"
        effects.append(f"{worth} for the scene{', counts for AC' if power.ac else ''}")
    elif power.trait is not None:
        effects.append("its trait is gone")
    if power.heals:
        effects.append(f"heals {power.heals} on the damage table")
    return "; ".join(filter(None, (*effects, power.note)))


def _condition(hero: Hero, power: Power) -> Condition | None:
    for trait in hero.traits:
        if trait.id == power.trait:
            value = trait.value(trait.sides[0])
            return Condition(id=0, name=power.name, value=value, ac=power.ac, scene=True)
    return None


class AddPower(Action):
    """Name a use of a pool. It may give a condition worth a `trait` for the scene, or heal."""

    phase = "play"
    name: Name
    pool: PartId
    cost: Count = 1
    trait: PartId | None = None
    ac: bool = False
    heals: Line = ""
    note: LongLine = ""

    def described(self, hero: Hero, part_id: int) -> Power:
        power = Power(
            id=part_id,
            name=self.name,
            pool=find(hero.pools, self.pool, "pool").id,
            cost=self.cost,
            trait=None if self.trait is None else hero.trait(self.trait).id,
            ac=self.ac and self.trait is not None,
            heals=self.heals and str(read_damage_dice(self.heals)),
            note=self.note,
        )
        refuse_twin(hero, power)
        return power

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        power = self.described(hero, 0)
        return Outcome(hero.add(power), f"Added the power {power.name}", _about(hero, power))


class ChangePower(AddPower):
    """Describe a power afresh."""

    power: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        power = self.described(hero, find(hero.powers, self.power, "power").id)
        return Outcome(hero.put(power), f"Changed the power {power.name}", _about(hero, power))


def _about(hero: Hero, power: Power) -> str:
    return ": ".join(filter(None, (power_cost(hero, power), power_effect(hero, power))))


class RemovePower(Action):
    """Take a power off the sheet."""

    phase = "play"
    power: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        power = find(hero.powers, self.power, "power")
        return Outcome(hero.drop(power), f"Removed the power {power.name}")


class UsePower(Action):
    """Pay for a power and take its effect. If it would do nothing, nothing is paid."""

    phase = "play"
    power: PartId

    @classmethod
    def may_roll(cls) -> bool:
        return True

    @property
    def rolls_dice(self) -> bool:
        return True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        power = find(hero.powers, self.power, "power")
        pool = find(hero.pools, power.pool, "pool")
        condition, held = _condition(hero, power), called(hero, power.name)
        if power.trait is not None and not condition:
            raise Refusal(f"The trait behind {power.name} is gone. Choose another for it.")
        if condition and held and not power.heals:
            raise Refusal(f"“{held.name}” is in effect already.")
        paid = spent(hero, pool, power.cost)
        after, notes = hero.put(paid), [pool_change(hero, pool, paid)] if power.cost else []
        if gains := condition if not held else None:
            after = after.add(gains)
            notes.append(f"{signed(gains.value)} until the scene ends")
        summary = f"Used {power.name}"
        if not power.heals or (gains and hero.hp == hero.max_hp):
            return Outcome(after, summary, ". ".join(notes))
        healed = heal(after, power.heals, dice, table=True)
        return healed._replace(summary=summary, detail=". ".join((*notes, healed.detail)))

"""Pools: spell uses, tokens and whatever else is spent and refilled."""

from typing import Literal

from rules.actions import Action, Outcome
from rules.base.values import Line, Name, PartId, number
from rules.dice import Dice
from rules.dice.amounts import Amount, settle
from rules.hero import Hero, Pool, PoolSize, find
from rules.notation.lines.pools import read_pool
from rules.parts.magic import Follows, TraitIds
from rules.refusals import Refusal
from rules.sheet.pool_sizes import pool_name, pool_size, resized


def pool_of(hero: Hero, ability: int) -> Pool | None:
    return next((pool for pool in hero.pools if pool.ability == ability), None)


def loose_pools(hero: Hero) -> tuple[Pool, ...]:
    """Those that count no special ability's uses."""
    abilities = {ability.id for ability in hero.abilities}
    return tuple(pool for pool in hero.pools if pool.ability not in abilities)


def spent_pools(hero: Hero) -> tuple[Pool, ...]:
    """Those that a rest would refill."""
    return tuple(pool for pool in hero.pools if pool.rest_refills and pool.current < pool.maximum)


def pool_change(hero: Hero, before: Pool, after: Pool) -> str:
    return f"{number(before.left)} → {number(after.left)} {pool_name(hero, before)}"


def spent(hero: Hero, pool: Pool, amount: int) -> Pool:
    """Raises `Refusal` if the pool cannot pay."""
    name = pool_name(hero, pool)
    if any(held.id == pool.ability and not hero.can_use(held) for held in hero.abilities):
        raise Refusal(f"In heavy armour, {name} is unavailable.")
    if amount > pool.current and not pool.may_owe:
        if not pool.current:
            raise Refusal(f"There is none left of {name}.")
        raise Refusal(f"That takes {amount}, and {name} has only {pool.current} left.")
    return pool.holding(pool.left - amount)


def _put(hero: Hero, pool: Pool, verb: str) -> Outcome:
    left = f"{pool.debt} in debt" if pool.debt else f"{pool.current} of {pool.maximum} left"
    return Outcome(hero.put(pool), f"{verb} {pool_name(hero, pool)}", left)


def _ability_for_new_pool(hero: Hero, name: str) -> int | None:
    if any(pool_name(hero, held).casefold() == name.casefold() for held in hero.pools):
        raise Refusal(f"There is a pool called {name} already.")
    return next((a.id for a in hero.abilities if a.name.casefold() == name.casefold()), None)


def _following(hero: Hero, pool: Pool, follows: Follows, traits: tuple[int, ...]) -> Pool:
    chosen = () if follows == "number" else tuple(hero.trait(id_).id for id_ in sorted({*traits}))
    if follows == "level" and len(chosen) != 1:
        raise Refusal("Choose the one trait that the level is multiplied by.")
    pool = pool.replace(follows=follows, traits=chosen)
    return resized(pool, pool_size(hero, pool).total)


def _without_magic_pool(hero: Hero) -> Hero:
    """One pool pays for spells."""
    for pool in hero.pools:
        if pool.magic:
            hero = hero.put(pool.replace(magic=False))
    return hero


class AddPool(Action):
    """Add a pool as typed: `spells 3`, or `luck 1/3`. An ability's name counts its uses."""

    phase = "play"
    line: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool, remark = read_pool(self.line)
        name = pool.name
        ability = _ability_for_new_pool(hero, name)
        detail = ". ".join(filter(None, (f"{pool.current} of {pool.maximum}", remark)))
        return Outcome(hero.add(pool.replace(ability=ability)), f"Added the pool {name}", detail)


class CountUses(Action):
    """Give a special ability a pool."""

    phase = "play"
    ability: PartId
    maximum: PoolSize

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        ability = hero.ability(self.ability)
        if pool_of(hero, ability.id):
            raise Refusal(f"The uses of {ability.name} are counted already.")
        size = self.maximum
        pool = Pool(id=0, name=ability.name, maximum=size, current=size, ability=ability.id)
        return Outcome(hero.add(pool), f"Added the pool {pool.name}", f"{size} of {size}")


class AddGrowingPool(Action):
    """Add a pool whose maximum `follows` level × one of the `traits`, or a magic pool."""

    phase = "play"
    name: Name
    follows: Literal["level", "magic"]
    traits: TraitIds = ()

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        ability, magic = _ability_for_new_pool(hero, self.name), self.follows == "magic"
        pool = Pool(id=0, name=self.name, maximum=1, current=1, ability=ability, magic=magic)
        pool = _following(hero, pool, self.follows, self.traits)
        after = (_without_magic_pool(hero) if magic else hero).add(pool)
        detail = f"Maximum {pool.maximum}: {pool_size(hero, pool).working}"
        return Outcome(after, f"Added the pool {pool.name}", detail)


class SpendPool(Action):
    """Spend `amount`, or else one. Only a pool that may owe goes below 0."""

    phase = "play"
    pool: PartId
    amount: Amount = 1

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool = find(hero.pools, self.pool, "pool")
        total, rolls = settle(self.amount, dice, "Spent")
        verb = "Used" if total == 1 else f"Used {total} of"
        return _put(hero, spent(hero, pool, total), verb)._replace(rolls=rolls)


class RefillPool(Action):
    """Regain `amount`, or else all. A debt is paid first, and a pool stops at its maximum."""

    phase = "play"
    pool: PartId
    amount: Amount | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool = find(hero.pools, self.pool, "pool")
        if not (room := pool.maximum - pool.left):
            raise Refusal(f"The pool {pool_name(hero, pool)} is full already.")
        total, rolls = settle(self.amount or room, dice, "Regained")
        gain = min(total, room)
        outcome = _put(hero, pool.holding(pool.left + gain), f"Regained {gain} of")
        return outcome._replace(rolls=rolls)


class DescribePool(Action):
    """Set all of how a pool works. `maximum` counts only if it `follows` a number."""

    phase = "play"
    pool: PartId
    follows: Follows = "number"
    maximum: PoolSize | None = None
    traits: TraitIds = ()
    rest_refills: bool = False
    may_owe: bool = False
    magic: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool = _following(hero, find(hero.pools, self.pool, "pool"), self.follows, self.traits)
        if self.follows == "number" and self.maximum:
            pool = resized(pool, self.maximum)
        if pool.debt and not self.may_owe:
            raise Refusal(f"Pay off the debt of {pool.debt} first.")
        pool = pool.replace(rest_refills=self.rest_refills, may_owe=self.may_owe, magic=self.magic)
        return _put(_without_magic_pool(hero) if self.magic else hero, pool, "Changed the pool")


class RemovePool(Action):
    """Take a pool off the sheet, and its powers with it."""

    phase = "play"
    pool: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool = find(hero.pools, self.pool, "pool")
        lost = ", ".join(power.name for power in hero.powers if power.pool == pool.id)
        after = hero.drop(pool).replace(powers=tuple(p for p in hero.powers if p.pool != pool.id))
        summary = f"Removed the pool {pool_name(hero, pool)}"
        return Outcome(after, summary, lost and f"With its powers: {lost}")

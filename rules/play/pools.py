"""Pools: spell uses, tokens and whatever else is spent and refilled."""

from rules.actions import Action, Outcome
from rules.base.values import Line, PartId
from rules.dice import Dice
from rules.hero import Hero, Pool, PoolSize, find
from rules.notation.pool_lines import read_pool
from rules.refusals import Refusal


def pool_of(hero: Hero, ability: int) -> Pool | None:
    return next((pool for pool in hero.pools if pool.ability == ability), None)


def loose_pools(hero: Hero) -> tuple[Pool, ...]:
    """Those that count no special ability's uses."""
    abilities = {ability.id for ability in hero.abilities}
    return tuple(pool for pool in hero.pools if pool.ability not in abilities)


def pool_name(hero: Hero, pool: Pool) -> str:
    """An ability's pool goes by the ability's wording."""
    return next((held.name for held in hero.abilities if held.id == pool.ability), pool.name)


def spent_pools(hero: Hero) -> tuple[Pool, ...]:
    """Those that a rest would refill."""
    return tuple(pool for pool in hero.pools if pool.rest_refills and pool.current < pool.maximum)


def _set(hero: Hero, pool: Pool, current: int, verb: str) -> Outcome:
    after = hero.put(pool.replace(current=current))
    return Outcome(after, f"{verb} {pool_name(hero, pool)}", f"{current} of {pool.maximum} left")


class AddPool(Action):
    """Add a pool as typed: `spells 3`, or `luck 1/3`. An ability's name counts its uses."""

    phase = "play"
    line: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool, remark = read_pool(self.line)
        name = pool.name
        if any(pool_name(hero, held).casefold() == name.casefold() for held in hero.pools):
            raise Refusal(f"There is a pool called {name} already.")
        ability = next((a.id for a in hero.abilities if a.name.casefold() == name.casefold()), None)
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


class SpendPool(Action):
    """Spend one."""

    phase = "play"
    pool: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool = find(hero.pools, self.pool, "pool")
        if any(held.id == pool.ability and not hero.can_use(held) for held in hero.abilities):
            raise Refusal(f"In heavy armour, {pool_name(hero, pool)} is unavailable.")
        if not pool.current:
            raise Refusal(f"There is none left of {pool_name(hero, pool)}.")
        return _set(hero, pool, pool.current - 1, "Used")


class RefillPool(Action):
    """Regain `amount`, or else all. A pool stops at its maximum."""

    phase = "play"
    pool: PartId
    amount: PoolSize | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool = find(hero.pools, self.pool, "pool")
        if pool.current == pool.maximum:
            raise Refusal(f"The pool {pool_name(hero, pool)} is full already.")
        current = min(pool.maximum, pool.current + (self.amount or pool.maximum))
        return _set(hero, pool, current, f"Regained {current - pool.current} of")


class ChangePool(Action):
    """Set a pool's maximum, and whether rest refills it. What was spent stays spent."""

    phase = "play"
    pool: PartId
    maximum: PoolSize
    rest_refills: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool = find(hero.pools, self.pool, "pool")
        current = max(0, pool.current + self.maximum - pool.maximum)
        pool = pool.replace(maximum=self.maximum, rest_refills=self.rest_refills)
        return _set(hero, pool, current, "Changed the pool")


class RemovePool(Action):
    """Take a pool off the sheet."""

    phase = "play"
    pool: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        pool = find(hero.pools, self.pool, "pool")
        return Outcome(hero.drop(pool), f"Removed the pool {pool_name(hero, pool)}")

"""A pool's maximum with its terms, and keeping it up with the hero."""

from typing import NamedTuple

from rules.base import limits
from rules.base.short_names import captions
from rules.base.terms import Sum, Term
from rules.base.values import number
from rules.hero import Hero, Pool
from rules.sheet.derived import best_and_negatives


class Size(NamedTuple):
    """A maximum that the player sets has no `working`."""

    total: int
    working: str = ""


def pool_name(hero: Hero, pool: Pool) -> str:
    """An ability's pool goes by the ability's wording."""
    return next((held.name for held in hero.abilities if held.id == pool.ability), pool.name)


def pool_captions(hero: Hero) -> tuple[str, ...]:
    """What to call each pool where there is room for a word or two."""
    return captions(tuple(pool_name(hero, pool) for pool in hero.pools))


def pool_size(hero: Hero, pool: Pool) -> Size:
    if pool.follows == "number":
        return Size(pool.maximum)
    chosen = [trait for trait in hero.traits if trait.id in pool.traits]
    if pool.follows == "magic":
        sides = [Term(hero.short_name(t), t.value(side)) for t in chosen for side in t.sides]
        size = Sum((Term("half HP", hero.max_hp // 2), *best_and_negatives(sides)))
        total, working = size.total, size.working
    elif chosen:
        value = chosen[0].value(chosen[0].sides[0])
        total = hero.level * value
        working = f"level {hero.level} × {hero.short_name(chosen[0])} {number(value)}"
    else:
        total, working = 0, f"level {hero.level} × a trait that is gone"
    return (
        Size(min(total, limits.COUNT), working) if total > 0 else Size(1, f"{working}, at least 1")
    )


def resized(pool: Pool, maximum: int) -> Pool:
    """What was spent stays spent, but a smaller maximum makes no debt."""
    left = max(min(pool.left, 0), pool.left + maximum - pool.maximum)
    return pool.replace(maximum=maximum).holding(left)


def follow_hero(hero: Hero) -> tuple[Hero, list[str]]:
    """With every maximum up to date, and a sentence for each that moved."""
    moved = []
    # A draft has no maximum HP yet, so its pools wait for play to begin.
    for pool in hero.pools if hero.in_play else ():
        if pool.follows != "number" and (total := pool_size(hero, pool).total) != pool.maximum:
            hero = hero.put(resized(pool, total))
            moved.append(f"Maximum of {pool_name(hero, pool)} {pool.maximum} → {total}")
    return hero, moved

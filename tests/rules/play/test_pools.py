import pytest

from rules.building.abilities import AddAbility, RemoveAbility, RestrictAbility
from rules.building.editing import EditText
from rules.play.gear import AddItem
from rules.play.pools import (
    AddPool,
    CountUses,
    DescribePool,
    RefillPool,
    SpendPool,
    loose_pools,
)
from rules.sheet.pool_sizes import pool_name
from tests.rules.heroes import do, playing, refusal


def test_a_pool_stays_between_none_and_its_maximum():
    hero = do(playing(), AddPool(line="level 1 spells 1/3"))
    (pool,) = hero.pools
    assert (pool.name, pool.current, pool.maximum) == ("level 1 spells", 1, 3)
    hero = do(hero, SpendPool(pool=pool.id))
    assert "none left" in refusal(hero, SpendPool(pool=pool.id))
    assert do(hero, RefillPool(pool=pool.id, amount=1)).pools[0].current == 1
    assert do(hero, RefillPool(pool=pool.id, amount=9)).pools[0].current == 3
    assert "full already" in refusal(do(hero, RefillPool(pool=pool.id)), RefillPool(pool=pool.id))


@pytest.mark.parametrize(("maximum", "current"), [(5, 3), (1, 0)])
def test_what_was_spent_stays_spent_under_a_new_maximum(maximum, current):
    hero = do(playing(), AddPool(line="luck 1/3"))
    assert (
        do(hero, DescribePool(pool=hero.pools[0].id, maximum=maximum)).pools[0].current == current
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("spells", "name and its maximum"),
        ("spells 0", "maximum cannot be below 1"),
        ("spells 4/3", "more than its maximum"),
        ("Luck 2", "already"),
    ],
)
def test_bad_lines_name_the_cause(line, cause):
    assert cause in refusal(do(playing(), AddPool(line="luck 3")), AddPool(line=line))


def test_a_pool_follows_its_ability():
    hero = do(playing(), AddAbility(name="hex"), AddPool(line="Hex 2"))
    (ability,), (pool,) = hero.abilities, hero.pools
    assert "counted already" in refusal(hero, CountUses(ability=ability.id, maximum=1))
    hero = do(hero, EditText(part=ability.id, was="hex", text="curse"))
    assert (pool_name(hero, pool), loose_pools(hero)) == ("curse", ())
    hero = do(
        hero, RestrictAbility(ability=ability.id, no_heavy_armour=True), AddItem(line="plate")
    )
    assert "heavy armour" in refusal(hero, SpendPool(pool=pool.id))
    assert loose_pools(do(hero, RemoveAbility(ability=ability.id))) == (pool,)

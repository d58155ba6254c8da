from itertools import product

import pytest

from rules.actions import perform
from rules.dice import GivenDice
from rules.dice.odds import percent
from rules.play.pools import AddPool, DescribePool
from rules.play.recovery import Bandage, DefyDeath, NewAdventure, Rest, defiance, defiance_chance
from tests.rules.heroes import do, levelled, playing, refusal


def defied(hero, *faces):
    return perform(hero, DefyDeath(), GivenDice(faces))


def test_a_bandage_gives_two_up_to_the_maximum():
    assert [do(playing().with_hp(hp), Bandage()).hp for hp in (0, 3, 5)] == [2, 5, 6]
    assert "nothing to bandage" in refusal(playing(), Bandage())


@pytest.mark.parametrize(("amount", "hp"), [(None, 6), (0, 1), (2, 3), (40, 6)])
def test_rest_heals_as_asked_and_refills_the_pools_that_allow_it(amount, hp):
    hero = do(playing().with_hp(1), AddPool(line="spells 0/2"), AddPool(line="tokens 1/3"))
    hero = do(hero, DescribePool(pool=hero.pools[1].id, maximum=3, rest_refills=False))
    hero = do(hero, Rest(amount=amount))
    assert (hero.hp, [pool.current for pool in hero.pools]) == (hp, [2, 1])


def test_the_die_rises_until_a_new_adventure():
    hero, dice = playing(), []
    for _ in range(6):
        dice.append(str(defiance(hero)))
        hero = defied(hero, 1).hero
    assert dice == ["d4", "d6", "d8", "d10", "d12", "d12"]
    assert str(defiance(do(hero.with_hp(1), Rest()))) == "d12"
    assert str(defiance(do(hero, NewAdventure()))) == "d4"


@pytest.mark.parametrize(("hp", "left", "success"), [(9, 6, True), (4, 1, True), (3, 1, False)])
def test_a_die_a_level_is_read_as_damage(hp, left, success):
    outcome = defied(levelled(playing()).with_hp(hp).replace(deaths_defied=1), 6, 2)
    assert (outcome.hero.hp, outcome.rolls[0].success) == (left, success)
    assert outcome.detail == f"{hp} → {left} HP. Next time, 2d8"


def test_a_hero_who_is_down_cannot_defy_death():
    assert "at 0 HP" in refusal(playing().with_hp(0), DefyDeath())


@pytest.mark.parametrize("hp", [1, 2, 5, 9])
def test_the_chance_agrees_with_every_roll(hp):
    hero = levelled(playing()).with_hp(hp).replace(deaths_defied=3)
    wins = sum(defied(hero, *faces).rolls[0].success for faces in product(range(1, 11), repeat=2))
    assert defiance_chance(hero) == percent(wins, 100)

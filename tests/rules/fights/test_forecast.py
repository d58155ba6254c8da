import random

import pytest

from rules.dice import RandomDice
from rules.fights.fighting import FightRound, SetFoeOn
from rules.fights.forecast import forecast
from rules.refusals import Refusal
from tests.rules.fights.fighters import accompanied, foes, mixed_foes, plan, sword, veteran
from tests.rules.heroes import do

BAND = ("Brann HD 3, AC 5, d8", "Wolf HD 2, AC 7, 2 x d4", "Wasp HD 1, AC 9, +5, sting (2)")


def test_the_worked_forecasts():
    hero = veteran()
    ogre, ghouls = foes("ogre HD 4, AC 5, +4, d10"), foes("4 ghouls HD 3, AC 7, +3, 2 x d4")
    assert forecast(hero, ogre, plan(hero)) == pytest.approx(0.958, abs=0.0006)
    assert forecast(hero, ghouls, plan(hero)) == pytest.approx(0.128, abs=0.0006)


def wins(hero, action, dice):
    while hero.hp and hero.fight.standing:
        hero, action = action.apply(hero, dice).hero, action.replace(sneak=False)
    return hero.hp > 0


@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_fighting_it_out(seed, fights=400):
    chance, fight = random.Random(seed), mixed_foes(seed, 3, most_hd=3)
    reach = chance.choice((None, "any"))
    how = {"level": chance.randint(1, 2), "ac": chance.randint(2, 7), "own_fray_reach": reach}
    heroes = [veteran("stab +2 [quick death]", hp=hp, fight=fight, **how) for hp in range(1, 9)]
    action = FightRound(
        **sword(heroes[0], chance.choice(("d4", "d10", "2d6"))),
        two_weapons=seed % 2,
        sneak=seed % 3 == 0,
        target=chance.choice(fight.foes).id,
    )
    # The most even fight shows an error best.
    expected = {hero: forecast(hero, fight, action, action.target) for hero in heroes}
    hero, dice = min(heroes, key=lambda hero: abs(expected[hero] - 0.5)), RandomDice(seed)
    seen = sum(wins(hero, action, dice) for _ in range(fights)) / fights
    assert seen == pytest.approx(expected[hero], abs=3 * 0.5 / fights**0.5)


@pytest.mark.parametrize("seed", range(3))
def test_joining_unlikely_states_moves_it_by_less_than_half_a_point(seed):
    hero, fight = veteran(hp=70, level=3), mixed_foes(seed, 10)
    both = plan(hero, two_weapons=True)
    exact = forecast(hero, fight, both, kept=10**9)
    assert 0.01 < exact < 0.999
    assert forecast(hero, fight, both) == pytest.approx(exact, abs=0.005)


def test_so_it_does_in_a_long_and_even_fight():
    hero, fight = veteran(hp=70, level=2, ac=-5), mixed_foes(2, 40, most_hd=4)
    both = plan(hero, two_weapons=True)
    exact = forecast(hero, fight, both, kept=10**9)
    assert 0.1 < exact < 0.9
    assert forecast(hero, fight, both) == pytest.approx(exact, abs=0.005)


def test_and_against_a_hundred_different_foes():
    hero, fight = veteran(hp=560, level=3, ac=-5), mixed_foes(1, 100)
    # What it comes to with 300 states kept, which takes too long to repeat here.
    assert forecast(hero, fight, plan(hero, two_weapons=True)) == pytest.approx(0.3386, abs=0.005)


def test_a_fight_that_is_settled_or_hopeless():
    hero, fight = veteran(), foes("ogre HD 4, AC 5")
    assert forecast(hero.replace(hp=0), fight, plan(hero)) == 0
    assert forecast(hero, fight.struck([(1, 4)]), plan(hero)) == 1
    assert forecast(hero, fight, plan(hero, "d2-9")) == 0


def test_an_endless_fight_is_refused():
    hero = veteran(hp=999_999)
    with pytest.raises(Refusal, match="too long"):
        forecast(hero, foes("100 titans HD 99, AC -9, 12 x 10d12"), plan(hero))


@pytest.mark.parametrize("seed", range(4))
def test_with_companions_it_agrees_with_fighting_it_out(seed, fights=400):
    fight = mixed_foes(seed, 4, most_hd=4)
    heroes = [accompanied(veteran(hp=hp, fight=fight), *BAND[seed % 2 :]) for hp in range(1, 9)]
    action = FightRound(**sword(heroes[0], "d4"), two_weapons=seed > 1, target=seed % 4 + 1)
    expected = {hero: forecast(hero, fight, action, action.target) for hero in heroes}
    hero, dice = min(heroes, key=lambda hero: abs(expected[hero] - 0.5)), RandomDice(seed)
    margin = 3 * 0.5 / fights**0.5
    seen = sum(wins(hero, action, dice) for _ in range(fights)) / fights
    assert seen == pytest.approx(expected[hero], abs=margin)
    assert seen > forecast(hero.replace(companions=()), fight, action, action.target) + margin


def test_a_companions_share_is_exact():
    fight = foes("troll HD 2, AC 5, +4, sting (2)")
    hero = accompanied(veteran(hp=1), "Wasp HD 1, AC 9, +5, sting (6)")
    # The hero does no harm. The wasp kills on 10 or more, and then the troll on 11 or more.
    assert forecast(hero, fight, plan(hero, "d2-9")) == round(0.55 / (1 - 0.45 * 0.5), 4)


@pytest.mark.parametrize("seed", range(3))
def test_with_companions_joining_states_moves_it_by_less_than_half_a_point(seed):
    hero, fight = accompanied(veteran(hp=30, level=3), *BAND), mixed_foes(seed, 10)
    exact = forecast(hero, fight, plan(hero), 4, kept=10**9)
    assert 0.01 < exact < 0.999
    assert forecast(hero, fight, plan(hero), 4) == pytest.approx(exact, abs=0.005)


def test_it_counts_only_those_who_fight_and_is_not_given_while_a_foe_is_on_one():
    fight = foes("4 ghouls HD 3, AC 7, +3, 2 x d4")
    hero = accompanied(veteran(fight=fight), *BAND[:2])
    brann, wolf = hero.companions
    idle = hero.put(brann.with_left(0)).put(wolf.replace(kept_out=True))
    assert forecast(idle, fight, plan(hero)) == forecast(veteran(), fight, plan(hero))
    hero = do(hero, SetFoeOn(foe=2, companion=wolf.id))
    with pytest.raises(Refusal, match="while Ghoul 2 is set on Wolf"):
        forecast(hero, hero.fight, plan(hero))
    assert forecast(hero, hero.fight.struck([(2, 3)]), plan(hero)) > 0.5

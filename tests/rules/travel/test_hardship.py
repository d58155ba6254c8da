from rules.actions import perform
from rules.dice import GivenDice
from rules.play.conditions import AddCondition
from rules.travel.clock import NextDay
from rules.travel.exposure import AddHazard, Remedy, has_felled
from tests.rules.heroes import do, playing, refusal


def test_starving_that_is_typed_as_a_condition_is_checked_like_any_other():
    hero = do(playing(), AddCondition(line="starving -2"))
    (roll,) = perform(hero, NextDay(), GivenDice([4, 4])).rolls
    assert roll.working == "− 2 + level 1 = 7 against 15"
    assert "rules of its own" in refusal(playing(), AddHazard(name="Starving"))


def test_a_collapse_lasts_until_the_net_is_back_above_the_limit():
    hero = do(playing(), AddHazard(name="cold"))
    for _ in range(5):
        hero = perform(hero, NextDay(), GivenDice([1, 1])).hero
    felled = []
    for _ in range(2):
        hero = do(hero, Remedy(condition=hero.conditions[0].id))
        felled.append(has_felled(hero, hero.conditions[0]))
    assert felled == [True, False]

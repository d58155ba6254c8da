"""What a fight remembers until it is ended."""

import pytest

from rules.actions import perform
from rules.base import limits
from rules.dice import GivenDice
from rules.fights.fighting import EndFight, FoesAttack
from rules.fights.morale import morale_due
from rules.parts.foes import Blow
from rules.play.health import CorrectMaxHp, GainHp, LoseHp
from rules.play.recovery import DefyDeath, NewAdventure
from rules.play.spells import Cast
from tests.rules.fights.fighters import foes, veteran
from tests.rules.heroes import do


@pytest.fixture
def hero():
    return veteran(hp=20, fight=foes("2 ogres HD 4, AC 5, d6"))


def test_the_summary_counts_each_loss_once_and_no_round_for_single_steps(hero):
    hero = perform(hero, FoesAttack(), GivenDice([20, 6, 1])).hero
    hero = perform(hero, DefyDeath(), GivenDice([4])).hero
    hero = do(hero, LoseHp(amount=3), Cast(trait=hero.archetype.id, cost=4))
    assert hero.hp == 10
    hero = do(hero, GainHp(amount=5), CorrectMaxHp(max_hp=18))
    assert perform(hero, EndFight()).detail == "10 HP lost. 2 still standing"


def test_a_new_adventure_keeps_the_fight(hero):
    assert do(hero, NewAdventure()).fight == hero.fight


@pytest.mark.parametrize(("morale", "due"), [(11, 1), (12, 0)])
def test_no_check_is_due_that_cannot_fail(morale, due):
    fight = foes(f"2 ogres HD 4, AC 5, ML {morale}").struck([Blow(1, 4)])
    assert len(morale_due(fight)) == due


def test_a_renamed_foe_is_named_apart_from_its_kind():
    fight = foes("3 Ogres HD 4, AC 5")
    assert fight.put(fight.foe(2).replace(name="Gnash")).roll_call == "Gnash, 2 Ogres"


def test_a_name_that_was_cut_for_its_number_is_not_a_new_name():
    fight = foes(f"12 {'o' * limits.NAME_LENGTH} HD 4, AC 5")
    assert not any(foe.own_name for foe in fight.foes)

"""Companions in a fight. The hero's Fray die harms only foes of 1 HD."""

import pytest

from rules.actions import perform
from rules.dice import DiceNeeded, GivenDice
from rules.fights.fighting import CompanionsAttack, EndFight, FightRound, FoesAttack, SetFoeOn
from rules.fights.keeping_companions import (
    HealCompanion,
    KeepCompanionOut,
    RemoveCompanion,
    WoundCompanion,
)
from rules.fights.morale import morale_due
from rules.fights.shared import take_step
from rules.parts.foes import Fight
from tests.rules.fights.fighters import accompanied, foes, veteran
from tests.rules.fights.test_rounds import left, rolled
from tests.rules.heroes import do, refusal

BRANN, WOLF = "Brann HD 3, AC 3, +3, d10", "Wolf HD 2, AC 7, +2, 2 x d6"
GHOULS = "3 ghouls HD 2, AC 7, +3, 2 x d6, ML 8"


def facing(line, *companions):
    return accompanied(veteran(fight=foes(line)), *companions)


def set_on_first(hero, foe=1):
    return do(hero, SetFoeOn(foe=foe, companion=hero.companions[0].id))


def asked(hero, action, *faces):
    """What each die is asked for as, when they are given one at a time."""
    purposes = []
    for count in range(len(faces)):
        with pytest.raises(DiceNeeded) as needed:
            perform(hero, action, GivenDice(faces[:count]))
        purposes.append(str(needed.value).rpartition(":")[0])
    rolled(hero, action, *faces)
    return purposes


def test_they_act_after_the_fray_die_and_before_the_foes():
    hero = facing("2 rats HD 1, AC 9", BRANN, WOLF)
    assert asked(hero, FightRound(), 1, 1, 20, 2, 1, 1, 1) == [
        "Attack (unarmed)",
        "Fray die",
        "Brann’s attack",
        "Brann’s damage",
        "Wolf’s attack 1 of 2",
        "Wolf’s attack 2 of 2",
        "Rat 2 attacks",
    ]


@pytest.mark.parametrize(("bonus", "least"), [("+3", 10), ("+30", 2), ("-9", 20)])
def test_what_one_needs_to_hit_ac_7(bonus, least):
    hero = facing(GHOULS, f"Brann HD 3, AC 3, {bonus}, d10")
    assert left(rolled(hero, CompanionsAttack(), least - 1)) == [2, 2, 2]
    assert left(rolled(hero, CompanionsAttack(), least, 5)) == [1, 2, 2]


def test_the_worked_attack_of_a_companion():
    hero = facing("ogre HD 4, AC 6", "Brann HD 3, AC 3, +1, d6")
    assert left(rolled(hero, CompanionsAttack(), 12)) == [4]
    assert left(rolled(hero, CompanionsAttack(), 13, 6)) == [2]


def test_the_worked_attack_on_a_companion():
    hero = set_on_first(facing("orc HD 1, AC 6, +3, d8", "Brann HD 2, AC 7"))
    assert rolled(hero, FoesAttack(), 9).hero.companions[0].left == 2
    assert not rolled(hero, FoesAttack(), 10, 7).hero.companions[0].stands


def test_no_damage_carries_on_and_the_next_attack_goes_to_the_next_foe():
    outcome = rolled(facing(GHOULS, BRANN, WOLF), CompanionsAttack(target=2), 20, 10, 20, 6, 20, 2)
    assert left(outcome) == [1, 0, 0]
    assert outcome.summary == "Brann and Wolf attack"
    assert outcome.rolls[1].outcome == "4 damage: Ghoul 2 falls"
    assert morale_due(outcome.hero.fight)


def test_the_round_stops_when_a_companion_fells_the_last_foe():
    outcome = rolled(
        facing("ogre HD 2, AC 5", "Wasp HD 1, AC 9, sting (6)", WOLF), FightRound(), 1, 20
    )
    assert outcome.detail == "No foe is left standing"
    assert outcome.rolls[-1].outcome == "Hit, 2 damage: Ogre falls"


def test_one_who_is_down_or_kept_out_neither_strikes_nor_is_set_upon():
    hero = facing(GHOULS, BRANN, WOLF)
    brann, wolf = (one.id for one in hero.companions)
    hero = do(hero, WoundCompanion(companion=brann, amount=3), KeepCompanionOut(companion=wolf))
    assert len(rolled(hero, FightRound(), *[1] * 7).rolls) == 2
    assert "all down or kept out" in refusal(hero, CompanionsAttack())
    assert "Brann is down" in refusal(hero, SetFoeOn(foe=1, companion=brann))
    assert "Wolf is kept out" in refusal(hero, SetFoeOn(foe=1, companion=wolf))


def test_a_foe_set_on_one_rolls_against_that_ac_and_can_be_turned_back():
    hero = set_on_first(facing("orc HD 2, AC 7, +3, d6", BRANN))
    assert rolled(hero, FoesAttack(), 13).hero.companions[0].left == 3
    outcome = rolled(hero, FoesAttack(), 14, 6)
    assert (outcome.hero.hp, outcome.detail) == (9, "Brann 3 → 1 HD")
    assert rolled(do(hero, SetFoeOn(foe=1)), FoesAttack(), 12, 6).hero.hp == 7


def test_the_foe_of_a_downed_companion_turns_to_the_hero_at_once():
    hero = set_on_first(set_on_first(facing(GHOULS, WOLF)), foe=2)
    faces = (20, 6, 20, 2, 1, 1, 1, 1)
    assert asked(hero, FoesAttack(), *faces)[:3] == [
        "Ghoul 1 attacks Wolf",
        "Ghoul 1 hits Wolf",
        "Ghoul 1 attacks",
    ]
    outcome = rolled(hero, FoesAttack(), *faces)
    assert (outcome.hero.hp, outcome.rolls[1].outcome) == (8, "−2 HD: Wolf is down")
    healed = do(outcome.hero, HealCompanion(companion=hero.companions[0].id))
    assert not any(foe.set_on for foe in healed.fight.foes)


@pytest.mark.parametrize("leaving", [KeepCompanionOut, RemoveCompanion, WoundCompanion])
def test_so_it_does_however_the_companion_leaves(leaving):
    hero = set_on_first(facing(GHOULS, "Pip HD 1, AC 9"))
    assert do(hero, leaving(companion=hero.companions[0].id)).fight.foe(1).set_on is None


def test_the_summary_names_those_who_took_part_and_wounds_outlast_it():
    hero = facing("orc HD 2, AC 7, +3, d6", BRANN, WOLF, "Mule HD 2, AC 8")
    hero = do(set_on_first(hero), KeepCompanionOut(companion=hero.companions[2].id))
    ended = perform(rolled(hero, FightRound(), 1, 1, 1, 1, 20, 6).hero, EndFight())
    assert ended.detail == "1 round, 0 HP lost. 1 still standing. With Brann (1 of 3 HD), Wolf"
    assert [one.left for one in ended.hero.companions] == [1, 2, 2]


def test_a_veiled_foes_ac_is_not_in_their_rolls():
    def told(line):
        fight = foes(line)
        fight = fight.put(fight.foe(1).replace(veiled=True))
        dice = GivenDice([1, 1, 1, 19, 6])
        outcome, blows = take_step(accompanied(veteran(), BRANN), fight, FightRound(), dice)
        assert blows == ((1, 2),)
        return outcome.rolls

    assert told("ogre HD 9, AC 8") == told("ogre HD 30, AC 0")


def test_a_fight_stored_before_companions_opens():
    kind = {"name": "Orc", "hd": 2, "ac": 7, "bonus": 2, "attacks": ["d6"], "morale": None}
    stored = {"foes": [{"id": 1, "name": "Orc", "kind": kind, "left": 2}], "next_id": 2}
    assert rolled(veteran(fight=Fight.model_validate(stored)), FoesAttack(), 20, 6).hero.hp == 7

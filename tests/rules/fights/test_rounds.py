import pytest

from rules.actions import perform
from rules.dice import DiceNeeded, GivenDice
from rules.fights import rounds
from rules.fights.adding_foes import (
    AddFoes,
    EnterFoes,
    HealFoe,
    RemoveFoe,
    RenameFoe,
    SendOffFoe,
    WoundFoe,
)
from rules.fights.fighting import AttackFoe, CheckMorale, EndFight, FightRound, FoesAttack, FrayFoe
from rules.fights.morale import morale_due
from rules.fights.view import fight_view
from tests.rules.fights.fighters import foes, plan, sword, veteran
from tests.rules.heroes import do, refusal


def facing(*lines, **how):
    return veteran("stab +3 [quick death]", fight=foes(*lines), **how)


def rolled(hero, action, *faces, **how):
    dice = GivenDice(faces, **how)
    outcome = perform(hero, action, dice)
    assert dice.unused == []
    return outcome


def left(outcome):
    return [foe.left for foe in outcome.hero.fight.foes]


def names(hero):
    return [foe.name for foe in hero.fight.foes]


@pytest.mark.parametrize(("ac", "least"), [(3, 14), (5, 12), (-9, 20), (19, 2)])
def test_what_a_foe_at_plus_3_needs_to_hit(ac, least):
    hero = facing("orc HD 1, AC 7, +3, d6", ac=ac)
    assert rolled(hero, FoesAttack(), least - 1).hero.hp == 9
    assert rolled(hero, FoesAttack(), least, 6).hero.hp == 7


def test_a_foes_d4_showing_1_does_nothing():
    assert rolled(facing("imp HD 1, AC 7, d4"), FoesAttack(), 20, 1).hero.hp == 9


@pytest.mark.parametrize(("flat", "hp"), [(1, 9), (2, 8), (6, 7)])
def test_flat_damage_needs_no_roll(flat, hp):
    outcome = rolled(facing(f"imp HD 1, AC 7, Att sting ({flat})"), FoesAttack(), 20)
    assert (outcome.hero.hp, outcome.rolls[0].outcome[:5]) == (hp, "1 hit")


def test_the_fray_die_carries_on():
    hero = do(facing("3 ghouls HD 3, AC 7", level=3, own_fray_die=8), WoundFoe(foe=1, amount=2))
    outcome = rolled(hero, FrayFoe(), 8)
    assert left(outcome) == [0, 2, 3]
    assert outcome.rolls[0].outcome == "2 damage: Ghoul 1 falls, 1 to Ghoul 2"


def test_spare_damage_passes_over_better_armour():
    hero = facing("a HD 1 AC 7", "b HD 1 AC 5", "c HD 1 AC 8")
    assert left(rolled(hero, AttackFoe(**sword(hero)), 15, 8)) == [0, 1, 0]
    assert left(rolled(hero, AttackFoe(**sword(hero), target=2), 15, 8)) == [0, 0, 0]


def test_the_attack_goes_to_the_leader_and_the_fray_die_to_the_minion():
    hero = facing("leader HD 4 AC 5", "minion HD 1 AC 7", fray="fighter")
    outcome = rolled(hero, FightRound(**sword(hero)), 15, 4, 8, 20, 6)
    assert (left(outcome), outcome.hero.hp, outcome.hero.fight.round) == ([2, 0], 7, 2)
    assert [roll.outcome for roll in outcome.rolls] == [
        "Hit",
        "2 damage to Leader",
        "2 damage: Minion falls",
        "1 hit",
        "−2 HP",
    ]


def test_a_fray_die_that_can_harm_nobody_is_not_rolled():
    hero = facing("ogre HD 4 AC 5")
    assert [roll.sides for roll in rolled(hero, FightRound(), 1, 1).rolls] == [20, 20]
    assert "none is standing" in refusal(hero, FrayFoe())


def test_quick_death_spares_nothing_and_the_second_weapon_finds_another_foe():
    hero = facing("3 guards HD 3 AC 7")
    assert left(rolled(hero, AttackFoe(sneak=True, two_weapons=True), 19, 19)) == [0, 0, 3]
    hero = facing("2 ogres HD 4 AC 7")
    assert left(rolled(hero, AttackFoe(**sword(hero), sneak=True), 19, 8)) == [0, 4]


def test_a_round_stops_when_either_side_is_down():
    won = rolled(facing("rat HD 1 AC 9"), FightRound(two_weapons=True), 20, 2)
    assert "No foe is standing" in refusal(won.hero, FightRound())
    lost = rolled(facing("5 ogres HD 4 AC 5", hp=2), FightRound(), 1, 20, 6)
    assert "stops at 0 HP" in refusal(lost.hero, FightRound())
    ended = perform(lost.hero, EndFight())
    assert (ended.hero.fight, ended.summary) == (None, "Fell to 5 Ogres")
    assert ended.detail == "1 round, 2 HP lost. 5 still standing"


@pytest.mark.parametrize(("face", "outcome"), [(20, "hit"), (1, "miss")])
def test_the_next_prompt_says_whether_the_attack_hit(face, outcome):
    with pytest.raises(DiceNeeded) as needed:
        rolled(facing("2 cats HD 3 AC 7, +3, d8"), FightRound(), face)
    assert needed.value.so_far[0].purpose.endswith(f": {outcome}")


def test_like_dice_together_come_to_the_same_as_one_by_one():
    hero = facing("2 cats HD 3 AC 7, +3, 2d4/d8")
    singly = rolled(hero, FoesAttack(), 15, 1, 4, 3, 16, 2, 2, 17, 8)
    assert (
        rolled(hero, FoesAttack(), 15, 3, 16, 17, 1, 4, 2, 2, 8, like_dice_together=True) == singly
    )
    with pytest.raises(DiceNeeded, match="damage for 2 hits: roll 4d4") as needed:
        rolled(hero, FoesAttack(), 15, 3, 16, 17, like_dice_together=True)
    assert needed.value.so_far == (("Cats, to hit", 20, (15, 3, 16, 17)),)


def test_morale_is_due_at_the_first_to_fall_and_at_half():
    hero, due = facing("5 orcs HD 1 AC 7 ML 7"), []
    for foe in (1, 2, 3, 4):
        hero = do(hero, WoundFoe(foe=foe))
        due.append(bool(morale_due(hero.fight)))
        hero = rolled(hero, CheckMorale(), 3, 4).hero
        assert len(hero.fight.standing) == 5 - foe
    assert due == [True, False, True, False]
    assert rolled(hero, CheckMorale(), 4, 4).hero.fight.standing == ()
    assert "morale score" in refusal(facing("bones HD 1 AC 7"), CheckMorale())


def test_like_foes_are_numbered_only_when_there_are_several():
    hero = do(veteran(), AddFoes(line="wolf HD 2 AC 7"), EnterFoes(name="Ogre", hd=4, ac=5))
    assert names(hero) == ["Wolf", "Ogre"]
    hero = do(hero, AddFoes(line="2 wolves HD 2 AC 7"))
    assert names(hero) == ["Wolf 1", "Wolf 2", "Wolf 3", "Ogre"]
    hero = do(hero, RenameFoe(foe=1, name="Greymuzzle"), RemoveFoe(foe=3))
    assert names(hero) == ["Greymuzzle", "Wolf", "Ogre"]
    assert "at most 100 foes" in refusal(hero, AddFoes(line="98 rats HD 1 AC 9"))


def test_each_foe_keeps_its_own_wounds():
    hero = do(facing("2 ogres HD 4 AC 5"), WoundFoe(foe=1, amount=3), WoundFoe(foe=2, amount=9))
    assert left(perform(hero, HealFoe(foe=2, amount=9))) == [1, 4]
    gone = do(hero, SendOffFoe(foe=1))
    assert gone.fight.standing == ()
    assert do(gone, SendOffFoe(foe=1, back=True)) == hero
    assert do(hero, RemoveFoe(foe=1), RemoveFoe(foe=2)).fight is None
    assert "not in the fight" in refusal(hero, FightRound(target=7))


def test_a_fight_that_is_not_the_heros_gives_its_blows_and_keeps_its_secrets():
    hero, fight = veteran(), foes("2 ogres HD 3 AC 7 +6")
    fight = fight.put(*(foe.replace(veiled=True) for foe in fight.foes))
    exchange = rounds.whole_round(hero, fight, plan(hero), GivenDice((19, 8, 1)))
    assert exchange.blows == ((1, 3), (2, 1))
    assert fight.struck(exchange.blows).foes == exchange.fight.foes
    assert "AC" not in str([*exchange.rolls, fight_view(hero, exchange.fight, owned=False)])

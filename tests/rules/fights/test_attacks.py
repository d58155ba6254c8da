from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.actions import perform
from rules.building.editing import ChooseFray
from rules.dice import GivenDice
from rules.dice.damage import damage_odds, read_die
from rules.dice.throws import Throw
from rules.fights.attacks import FaceNewFoe, Hand, RollAttack, RollFray
from rules.parts.items import Item
from rules.parts.picks import Pick
from rules.play.gear import AddItem, StepItem
from tests.rules.heroes import do, named, playing, refusal

D8 = Hand(dice="d8")


def fighter(*lines, archetype="soldier +3", **settings):
    return playing(*lines, archetype=archetype, starting_points=30, **settings)


def picks(hero, *names, **how):
    return [Pick(part=named(hero, name).id, **how) for name in names]


def fight(hero, action, *faces):
    dice = GivenDice(faces)
    outcome = perform(hero, action, dice)
    assert dice.unused == []
    return outcome


def nets(hero, **fields):
    return [strike.net.total for strike in RollAttack(**fields).strikes(hero)]


def test_the_worked_miss():
    hero = fighter("strong +3")
    (roll,) = fight(hero, RollAttack(picks=picks(hero, "strong"), foe_ac=6), 7).rolls
    assert (roll.working, roll.outcome) == ("+ 6 + AC 6 = 19 against 20", "Miss")


def test_the_attack_bonus_takes_a_place_even_from_better_traits():
    hero = fighter("strong +3", "quick +3", "clumsy -1", archetype="soldier +2")
    assert nets(hero, picks=picks(hero, "strong", "quick", "clumsy", "soldier")) == [2 + 3 - 1]


@pytest.mark.parametrize(
    ("setting", "half", "total"),
    [("full", False, 5), ("full", True, 2), ("half", False, 2), ("half", True, 2)],
)
def test_the_attack_bonus_is_halved_at_most_once(setting, half, total):
    hero = fighter(archetype="soldier +5", attack_bonus=setting)
    assert nets(hero, picks=picks(hero, "soldier", half=half)) == [total]


def test_the_chance_to_hit_agrees_with_brute_force():
    hero = fighter()
    for modifier, ac in product(range(-25, 26), range(-10, 13)):
        (strike,) = RollAttack(modifier=modifier, foe_ac=ac).strikes(hero)
        ways = sum(n == 20 or (n != 1 and n + 3 + modifier + ac >= 20) for n in range(1, 21))
        assert (strike.odds.ways, strike.odds.out_of) == (ways, 20)


def test_the_damage_table():
    assert [read_die(face) for face in (-1, 1, 2, 5, 6, 9, 10, 30)] == [0, 0, 1, 1, 2, 2, 4, 4]


@pytest.mark.parametrize(
    "throw", [Throw.of(1, 2), Throw.of(1, 8), Throw.of(2, 6, 1), Throw.of(3, 4, -3)]
)
@pytest.mark.parametrize("modifier", [0, 2, 5])
def test_damage_odds_agree_with_trying_the_modifier_on_each_die(throw, modifier):
    bonus, found = modifier + throw.plus, Counter()
    for faces in product(range(1, throw.groups[0].sides + 1), repeat=throw.groups[0].dice):
        totals = (
            sum(read_die(face + bonus * (at == chosen)) for at, face in enumerate(faces))
            for chosen in range(throw.groups[0].dice)
        )
        found[max(totals)] += Fraction(1, throw.groups[0].sides ** throw.groups[0].dice)
    assert {c.damage: Fraction(c.ways, c.out_of) for c in damage_odds(throw, modifier)} == found


@pytest.mark.parametrize(
    ("names", "choice", "damage"),
    [(["strong"], "other", 1), (["strong"], "attack", 2), ([], "other", 2)],
)
def test_the_damage_modifier_is_the_other_positive_unless_chosen(names, choice, damage):
    hero = fighter("strong +1")
    attack = RollAttack(picks=picks(hero, *names), main=D8, foe_hd=5, damage_from=choice)
    assert fight(hero, attack, 20, 4).detail == f"{damage} damage, {5 - damage} HD left"


def test_quick_death_kills_a_small_foe_and_multiplies_damage_on_a_great_one():
    hero = fighter("quick death +3", "wiry +2")
    sneak = RollAttack(picks=picks(hero, "wiry"), sneak=True, main=D8, foe_hd=3)
    assert fight(hero, sneak, 15).detail == "Quick Death: the foe is killed outright"
    assert fight(hero, sneak.replace(foe_hd=8), 15, 4).detail == "6 damage, 2 HD left"
    assert fight(hero, sneak, 1).detail == "No hit"


def test_quick_death_is_the_bonus_trait_and_counts_once():
    hero = fighter("quick death +3", "wiry +2")
    assert nets(hero, sneak=True, picks=picks(hero, "quick death", "wiry")) == [3 + 2 + 3]
    hero = fighter("quick death +3 [attack]", "wiry +2")
    assert nets(hero, sneak=True, picks=picks(hero, "quick death", "wiry")) == [3 + 2]


def test_quick_death_needs_its_trait_and_no_heavy_armour():
    assert "+1 or more" in refusal(fighter("quick death -1"), RollAttack(sneak=True))
    plate = Item(id=0, name="plate", kind="armour", in_use=True, ac=3, weight="heavy")
    assert "heavy armour" in refusal(fighter("quick death +3").add(plate), RollAttack(sneak=True))


def test_training_eases_both_penalties():
    ranks = [fighter().replace(two_weapon_rank=rank) for rank in range(5)]
    penalties = [[total - 3 for total in nets(hero, two_weapons=True)] for hero in ranks]
    assert penalties == [[-2, -4], [-1, -3], [0, -2], [0, -1], [0, 0]]


def test_both_of_two_attacks_can_be_quick_death():
    hero = fighter("quick death +2")
    attack = RollAttack(two_weapons=True, sneak=True, main=D8, off=Hand(dice="d4"), foe_hd=9)
    outcome = fight(hero, attack, 8, 7, 10, 1)
    assert [roll.outcome for roll in outcome.rolls] == ["Hit", "8 damage", "Hit", "2 damage"]
    assert outcome.detail == "10 damage: the foe is killed, with 1 to spare"


def test_a_weapon_from_the_gear_brings_its_name_and_dice():
    hero = fighter().add(Item(id=0, name="maul", kind="weapon", dice="2d6"))
    outcome = fight(hero, RollAttack(main=Hand(item=hero.items[0].id), foe_hd=9), 20, 6, 3)
    assert (
        str(outcome.rolls[1]) == "Damage (maul): [6] [3] with 3 + 3 = 6, worth 2 + 2, so 4 damage"
    )


def test_blows_add_up_until_the_foe_falls_or_is_left():
    blow = RollAttack(main=D8, foe_hd=4)
    wounded = fight(fighter(), blow, 20, 3).hero
    assert fight(wounded, blow, 20, 3).detail == "2 damage: the foe is killed"
    assert fight(do(wounded, FaceNewFoe()), blow, 20, 3).detail == "2 damage, 2 HD left"


def test_the_fray_die_reaches_foes_up_to_the_level_and_a_magic_users_any():
    assert fight(fighter(), RollFray(foe_hd=1), 8).detail.startswith("2 damage")
    assert "at most the hero’s level" in refusal(fighter(), RollFray(foe_hd=2))
    mage = do(fighter(), ChooseFray(fray="magic user"))
    assert fight(mage, RollFray(foe_hd=9), 4).detail == "1 damage, 8 HD left"
    assert "Fray class" in refusal(fighter(archetype="cook"), RollFray())


def test_a_weapons_condition_counts_in_its_own_attack_only():
    blade = Item(id=0, name="blade", kind="weapon", dice="d8", in_use=True, effect={"value": 2})
    hero = fighter().add(blade).replace(two_weapon_rank=4)
    held = Hand(item=hero.items[0].id)
    assert nets(hero, main=held, two_weapons=True) == [5, 3]
    assert nets(hero, off=held, two_weapons=True, picks=[Pick(part=held.item)]) == [3, 5]
    assert "both weapons" in refusal(hero, RollAttack(main=held, off=held, two_weapons=True))


def test_a_foe_with_another_ac_is_another_foe():
    wounded = fight(fighter(), RollAttack(main=D8, foe_hd=3), 20, 3).hero
    other = RollAttack(main=D8, foe_hd=3, foe_ac=2)
    assert fight(wounded, other, 20, 3).detail == "2 damage, 1 HD left"


def test_a_weapon_that_is_used_up_cannot_attack():
    hero = do(fighter(), AddItem(line="javelin d6"))
    (javelin,) = hero.weapons
    hero = do(hero, StepItem(item=javelin.id, by=-1))
    assert refusal(hero, RollAttack(main=Hand(item=javelin.id))) == "There is none left of javelin."

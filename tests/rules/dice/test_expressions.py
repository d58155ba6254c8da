from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions import perform
from rules.base.numbers import read_whole_number
from rules.catalogue import parse_action
from rules.dice import DiceNeeded, GivenDice, RandomDice
from rules.dice.damage import damage_odds, roll_damage
from rules.dice.expressions import read_damage_dice, read_throw
from rules.play.checks import RollDice
from rules.play.gear import AddItem, GainCoin, HealWithItem, RollItem, SpendCoin
from rules.play.health import GainHp, LoseHp
from rules.play.recovery import Rest
from rules.refusals import Refusal
from tests.rules.heroes import do, playing, refusal


def rolled(action, faces, hero=None):
    dice = GivenDice(faces)
    outcome = perform(hero or playing(), action, dice)
    dice.refuse_leftovers()
    return outcome


@pytest.mark.parametrize(
    ("text", "faces", "log"),
    [
        ("D6+D4", [5, 2], "d6+d4: [5] [2] = 7"),
        ("d20+5+d6", [11, 3], "d20+d6+5: [11] [3] + 5 = 19"),
        ("1d6 + -1", [4], "d6−1: [4] − 1 = 3"),
        ("1d8+1+2", [4], "d8+3: [4] + 3 = 7"),
        ("d12-d4+d4", [9, 4, 1], "d12−d4+d4: [9] [4] [1] as 9 − 4 + 1 = 6"),
        ("3d6x10", [1, 2, 3], "3d6×10: [1] [2] [3] as (1 + 2 + 3) × 10 = 60"),
        ("1,000 * d4 + 5", [2], "d4×1000+5: [2] as 2 × 1000 + 5 = 2005"),
        ("(d6+1)*10", [2], "(d6+1)×10: [2] + 1 = 3, and × 10 = 30"),
        ("4d6kh3", [2, 6, 1, 5], "4d6kh3: [2] [6] [1] [5] keeping 6 + 5 + 2 = 13"),
        ("2d20kl1", [15, 4], "2d20kl1: [15] [4] keeping 4"),
        ("4dF+1", [1, 2, 3, 1], "4dF+1: [1] [2] [3] [1] as −1 + 0 + 1 − 1 + 1 = 0"),
        ("d66", [3, 5], "d66: [3] [5] as 35"),
        ("d666+1", [3, 5, 1], "d666+1: [3] [5] [1] as 351 + 1 = 352"),
    ],
)
def test_expressions_with_own_dice(text, faces, log):
    outcome = rolled(RollDice(dice=text), faces)
    assert str(outcome.rolls[0]) == log
    assert outcome.summary == f"Rolled {log.split()[-1]} on {log.partition(':')[0]}"


@pytest.mark.parametrize(
    ("spelling", "meant"),
    [
        ("/r 2d6", "2d6"),
        ("/gmroll 2d6 # for the ogre", "2d6"),
        ("2d6 + (-1) + (1d4)", "2d6+d4−1"),
        ("!roll 2d6", "2d6"),
        ("[[2d6]]", "2d6"),
        ("２ｄ６", "2d6"),
        ("2d6\u00a0—\u00a01", "2d6−1"),
        ("3d6*10 gp", "3d6×10"),
        ("4d6k3", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("4d6 drop lowest", "4d6kh3"),
        ("3d6dh1", "3d6kl2"),
        ("2d20kh", "2d20kh1"),
        ("d00", "d100"),
    ],
)
def test_spellings(spelling, meant):
    assert str(read_throw(spelling)) == meant
    assert read_throw(meant) == read_throw(spelling)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("60d6+41d4", "1 to 100 dice"),
        ("4d6kh5", "at most 4"),
        ("4d6dl4", "at least one"),
        ("d6*d6", "not by other dice"),
        ("d6x0", "multiplier runs"),
        ("d6+60+60", "modifier runs"),
        ("d6+", "such as"),
        ("1d6!", "do not explode"),
        ("1d6/2", "type d3"),
        ("1d20 adv", "type 2d20kh1"),
        ("d20+2 with disadvantage", "type 2d20kl1"),
        ("2d6r1", "not rerolled"),
        ("5d10>7", "no target"),
        ("4d6-L", "4d6dl1"),
        ("2d6, 1d4", "put + between"),
        ("d20+STR", "Type a number in their place"),
        ("5", "such as"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(playing(), RollDice(dice=text))


def test_own_dice_are_asked_for_a_group_at_a_time():
    with pytest.raises(DiceNeeded, match=r"tens, then units.*roll 2d6"):
        rolled(RollDice(dice="d20+d66"), [20])


@pytest.mark.parametrize(
    ("text", "faces", "words"),
    [
        ("d8+3", [2], "+ 3 = 5, so 1 damage"),
        ("d8", [6], "on the d8, so 2 damage"),
        ("d8+d4+1", [5, 3], "with 5 + 1 = 6, worth 2 + 1, so 3 damage"),
        ("2d12kh1", [3, 11], "keeping 11, so 4 damage"),
        ("(d8+1)x2", [5], "+ 1 = 6, worth 2 × 2, so 4 damage"),
        ("d4-d12", [2, 12], "worth 1 − 4, so 0 damage"),
    ],
)
def test_any_roll_can_be_read_on_the_damage_table(text, faces, words):
    assert str(rolled(RollDice(dice=text, table=True), faces).rolls[0]).endswith(f"] {words}")


@pytest.mark.parametrize(
    "text",
    ["2d4", "d6+1", "d12-d4+d4", "3d6kh2+1", "3d6kl1-2", "d6x2+d8", "(d8+1)x3", "d66", "2dF"],
)
@pytest.mark.parametrize("modifier", [0, 3])
def test_damage_odds_are_those_of_every_possible_roll(text, modifier):
    throw = read_damage_dice(text)
    _, sample = roll_damage(RandomDice(1), throw, "")
    every = list(product(*(range(1, sides + 1) for _, sides in sample.dice)))
    seen = Counter(roll_damage(GivenDice(faces), throw, "", modifier)[0] for faces in every)
    assert {c.damage: Fraction(c.ways, c.out_of) for c in damage_odds(throw, modifier)} == {
        damage: Fraction(ways, len(every)) for damage, ways in seen.items()
    }


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("11,000", 11000), ("1 200", 1200), ("1\u202f200", 1200), ("1'200", 1200)],
        *[("50gp", 50), ("50 Gold", 50), ("3 HP", 3), ("５０", 50), ("5.0", 5), ("007", 7)],
        *[("–1", -1), ("— 1", -1), ("+ 1", 1), ("1.000.000", 10**6), ("1,000.00", 1000)],
    ],
)
def test_whole_numbers(text, number):
    assert read_whole_number(text) == number


@pytest.mark.parametrize("text", ["1,5", "1.5", "12,34", "1 2", "5²", "50 sp", "--1", "", "0,500"])
def test_what_is_no_whole_number(text):
    with pytest.raises(Refusal, match="whole number"):
        read_whole_number(text)


def test_every_number_field_has_the_one_reader():
    assert parse_action("roll_check", {"modifier": "–1", "dc": "+ 9"}).modifier == -1
    assert parse_action("change_xp", {"amount": "1,200 xp"}).amount == 1200
    assert parse_action("set_load", {"weight": "–2"}).weight == -2
    load = parse_action("weigh_load", {"load_weight": "1,200", "hero_weight": "70.5"})
    assert (load.load_weight, load.hero_weight) == (1200, 70.5)
    assert parse_action("rest", {"amount": " "}).amount is None


@pytest.mark.parametrize(
    ("verb", "amount", "message"),
    [
        ("gain_coin", "1.000", "The amount 1.000 could be 1 or 1,000"),
        ("change_xp", "2.500", "The amount 2.500 could be 2.5 or 2,500"),
        ("lose_hp", "lots", "The amount must be a whole number, a sum or dice"),
        ("lose_hp", "3-5", "The amount cannot be below 1"),
        ("lose_hp", 0, "The amount cannot be below 1"),
        ("lose_hp", 1.5, "The amount must be a whole number"),
        ("gain_hp", "101d6", "1 to 100 dice"),
    ],
)
def test_a_bad_amount_names_the_cause(verb, amount, message):
    with pytest.raises(Refusal, match=message):
        parse_action(verb, {"amount": amount})


def test_damage_healing_and_coin_take_sums_and_dice():
    hero = do(playing("tough +3 [hp]"), LoseHp(amount="5+3"))
    assert hero.max_hp - hero.hp == 8
    assert rolled(GainHp(amount="2d4+2"), [1, 2], hero).hero.hp == hero.hp + 5
    assert rolled(Rest(amount="d6"), [4], hero).hero.hp == hero.hp + 4
    assert rolled(LoseHp(amount="d6"), [6]).summary == "Lost 6 HP"
    assert rolled(LoseHp(amount="d6", table=True), [6]).summary == "Lost 2 HP"
    assert rolled(LoseHp(amount="d4-3"), [1]).summary == "Lost 0 HP"
    rich = rolled(GainCoin(amount="3d6x10+200"), [1, 2, 3]).hero
    assert (rich.coin, rolled(SpendCoin(amount="d6"), [6], rich).hero.coin) == (260, 254)


def test_a_potion_is_rolled_or_used_to_heal():
    hero = do(playing(), AddItem(line="healing potion (2d4+2) x3, rope, sword"))
    potion, rope, sword = (item.id for item in hero.items)
    assert rolled(RollItem(item=potion), [1, 1], hero)[:2] == (
        hero,
        "Rolled 4 on 2d4+2: healing potion",
    )
    assert "maximum" in refusal(hero, HealWithItem(item=potion))
    hero = hero.with_hp(1)
    healed = rolled(HealWithItem(item=potion), [1, 1], hero).hero
    assert (healed.hp, healed.items[0].quantity) == (5, 2)
    assert "no dice" in refusal(hero, HealWithItem(item=rope))
    assert "cannot heal" in refusal(hero, HealWithItem(item=sword))


PIECES = [*'0126dDFxk%+-−*(),.:/[]" ', "kh", "66", "999", "gp", "AC ", "２", "²", "sword", "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused(text):
    hero = playing().replace(hp=1)
    for verb, field in [
        *[("add_item", "line"), ("add_pool", "line"), ("roll_dice", "dice")],
        *[("gain_coin", "amount"), ("gain_hp", "amount"), ("change_xp", "amount")],
    ]:
        try:
            outcome = perform(hero, parse_action(verb, {field: text}), RandomDice(1))
        except Refusal as refused:
            assert str(refused).endswith(".")
        else:
            assert outcome.summary

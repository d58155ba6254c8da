from itertools import product

import pytest

from rules.actions import perform
from rules.dice import GivenDice
from rules.dice.expressions import read_throw
from rules.dice.odds import percent
from rules.dice.throws import Throw
from rules.parts.picks import Pick
from rules.play.checks import RollCheck, RollDice, RollSave, Trial
from rules.play.conditions import AddCondition, MarkCondition
from rules.refusals import Refusal
from rules.sheet.net import Net, net, standing_picks
from tests.rules.heroes import do, levelled, named, playing, refusal


def hero_with(*lines):
    return playing(*lines, starting_points=30, negative_allowance=9)


def pick(hero, name, **how):
    return Pick(part=named(hero, name).id, **how)


def picks(hero, *names):
    return [pick(hero, name) for name in names]


def trial(total, dc, level=0):
    return Trial(Net().plus("all", total), dc, level)


def test_swimming_with_two_negatives_and_a_positive():
    hero = hero_with("weak -2", "heavy -2", "swims +3")
    assert net(hero, picks(hero, "weak", "heavy", "swims")).total == -1


def test_two_positives_every_negative_a_condition_and_a_bonus_trait():
    hero = do(hero_with("a +3", "b +2", "c +1", "d -1", "e +3"), AddCondition(line="bold +2"))
    chosen = [*picks(hero, *"cabd"), Pick(part=hero.conditions[0].id), pick(hero, "e", bonus=True)]
    result = net(hero, chosen)
    assert result.total == 9
    assert [(m.label, m.left_out) for m in result.modifiers if m.left_out] == [
        ("c", "only 2 positives count")
    ]
    assert named(hero, "c").id not in result.parts


def test_only_the_best_bonus_trait_counts():
    hero = hero_with("a +1", "b +3")
    assert net(hero, [pick(hero, name, bonus=True) for name in "ab"]).total == 3


@pytest.mark.parametrize(
    ("name", "how", "total"),
    [
        ("c", {"flip": True}, 3 + 2 - 3),
        ("d", {"flip": True}, 3 + 3),
        ("d", {"flip": True, "half": True}, 3 + 2),
        ("d", {"half": True}, 3 + 2 - 3),
        ("d", {"bonus": True}, 3 + 2 - 3),
        ("c", {"half": True}, 3 + 2),
    ],
)
def test_a_flipped_or_halved_trait_counts_as_its_new_value_does(name, how, total):
    hero = hero_with("a +3", "b +2", "c +3", "d -3")
    assert net(hero, [*picks(hero, "a", "b"), pick(hero, name, **how)]).total == total


def test_a_half_is_rounded_down_and_a_condition_can_be_flipped():
    hero = do(hero_with("a +3"), AddCondition(line="wet -2"))
    wet = Pick(part=hero.conditions[0].id, flip=True)
    assert net(hero, [pick(hero, "a", half=True), wet]).total == 1 + 2


def test_the_sides_of_a_split_trait_count_apart_and_each_once():
    hero = hero_with("proud +3/-1")
    plus, minus = pick(hero, "proud"), pick(hero, "proud", side="negative")
    totals = [net(hero, chosen).total for chosen in ([plus], [minus], [plus, minus, plus])]
    assert totals == [3, -1, 2]


def test_a_task_is_routine_with_a_positive_and_no_negative():
    hero = hero_with("a +1", "b -1")
    routine = [net(hero, picks(hero, *names)).is_routine for names in ("a", "ab", "")]
    assert routine == [True, False, False]


def test_a_condition_for_every_roll_comes_picked():
    hero = do(hero_with(), AddCondition(line="cursed -1"), AddCondition(line="wet -1"))
    cursed = hero.conditions[0].id
    hero = do(hero, MarkCondition(condition=cursed, mark="always"))
    assert standing_picks(hero) == (Pick(part=cursed),)


def test_a_pick_that_has_left_the_sheet_is_refused():
    assert "no longer on the sheet" in refusal(hero_with(), RollCheck(picks=[Pick(part=77)]))


@pytest.mark.parametrize(("total", "dc", "ways"), [(2, 11, 36), (-1, 17, 1), (9, 9, 63)])
def test_the_worked_odds(total, dc, ways):
    odds = trial(total, dc).odds
    assert (odds.ways, odds.out_of) == (ways, 64)


def test_the_odds_agree_with_brute_force_for_every_net_and_dc():
    totals = [a + b for a, b in product(range(1, 9), repeat=2)]
    for total, dc in product(range(-99, 100), range(-99, 100)):
        ways = sum(n == 16 or (n != 2 and n + total >= dc) for n in totals)
        assert trial(total, dc).odds.ways == ways


def test_a_roll_succeeds_exactly_as_often_as_its_odds_say():
    for tried in (trial(2, 11), trial(-9, 17), trial(9, 9), trial(-1, 13, level=3)):
        rolls = [tried.roll(GivenDice(faces), "") for faces in product(range(1, 9), repeat=2)]
        assert sum(roll.success for roll in rolls) == tried.odds.ways


def test_a_save_adds_the_level_outside_the_net_and_changes_nothing():
    hero = levelled(hero_with("wiry +2"))
    save = RollSave(picks=picks(hero, "wiry"), modifier=-1, dc=13, about="the dart")
    outcome = perform(hero, save, GivenDice([6, 4]))
    assert save.trial(hero).net.total == 1
    assert (outcome.hero, outcome.summary) == (hero, "Hard save: the dart")
    assert str(outcome.rolls[0]) == "Hard save: [6] [4] + 1 + level 2 = 13 against 13. Success"
    assert outcome.rolls[0].terms == "wiry +2, one-off −1"


def test_a_natural_roll_that_overrules_the_sum_says_so():
    roll = trial(9, 9).roll(GivenDice([1, 1]), "Check")
    assert (roll.success, roll.working) == (False, "+ 9 = 11 against 9, a natural 2")


@pytest.mark.parametrize(
    ("ways", "out_of", "text"), [(36, 64, "56%"), (1, 8, "13%"), (1, 999, "<1%"), (0, 8, "0%")]
)
def test_percentages(ways, out_of, text):
    assert percent(ways, out_of) == text


@pytest.mark.parametrize(
    ("text", "throw"),
    [("2d6+1", (2, 6, 1)), (" D20 ", (1, 20, 0)), ("3 d 4 − 2", (3, 4, -2)), ("d%", (1, 100, 0))],
)
def test_dice_as_people_write_them(text, throw):
    assert read_throw(text) == Throw.of(*throw)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("999999d6", "1 to 100 dice"),
        ("0d6", "1 to 100 dice"),
        ("d1", "2 to 1,000 sides"),
        ("d6+500", "modifier runs"),
        ("1 2d6", "such as 2d6"),
        ("", "such as 2d6"),
    ],
)
def test_impossible_dice_name_the_rule(text, rule):
    assert rule in refusal(hero_with(), RollDice(dice=text))


def test_plain_dice_add_up():
    outcome = perform(hero_with(), RollDice(dice="2d6+1"), GivenDice([3, 5]))
    assert outcome.summary == "Rolled 9 on 2d6+1"


def test_a_nine_on_a_d8_is_refused():
    with pytest.raises(Refusal, match="A d8 shows 1 to 8"):
        perform(hero_with(), RollCheck(), GivenDice([9, 1]))

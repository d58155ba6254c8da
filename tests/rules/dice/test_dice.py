import pytest

from rules.dice import DiceNeeded, GivenDice, RandomDice
from rules.refusals import Refusal


def test_random_dice_show_every_face_and_no_other():
    assert set(RandomDice(seed=1).roll(200, 8)) == set(range(1, 9))


def test_given_dice_are_used_in_order_until_they_run_out():
    dice = GivenDice([3, 8, 1])
    assert dice.roll(2, 8) == (3, 8)
    with pytest.raises(Refusal, match="1 die too many"):
        dice.refuse_leftovers()
    with pytest.raises(DiceNeeded, match="damage: roll 1d6"):
        dice.roll(2, 6, "damage")


def test_a_die_cannot_show_more_than_its_sides():
    with pytest.raises(Refusal, match="cannot show 9"):
        GivenDice([9]).roll(1, 8)


def test_a_zero_is_the_highest_face_only_of_dice_that_are_marked_so():
    assert GivenDice([0, 7]).roll(2, 10) == (10, 7)
    assert GivenDice([0]).roll(1, 100) == (100,)
    with pytest.raises(Refusal, match="cannot show 0"):
        GivenDice([0]).roll(1, 20)

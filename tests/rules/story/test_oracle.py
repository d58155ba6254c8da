from fractions import Fraction
from itertools import product

import pytest

from rules.actions import perform
from rules.catalogue import parse_action
from rules.dice import DiceNeeded, GivenDice
from rules.refusals import Refusal
from rules.story.oracle import LIKELIHOODS
from tests.rules.heroes import playing

HERO = playing()


def answer(likelihood, *faces):
    asked = parse_action("ask_oracle", {"question": "Is it locked?", "likelihood": likelihood})
    outcome = perform(HERO, asked, GivenDice(faces))
    assert (outcome.hero, outcome.summary) == (HERO, "Is it locked?")
    return outcome.rolls[0].outcome


def test_a_d6_gives_six_answers():
    answers = [answer(0, face) for face in range(1, 7)]
    assert answers == ["No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"]


def test_likely_takes_the_best_die_and_unlikely_the_worst():
    assert (answer(1, 5, 3), answer(-1, 5, 3)) == ("Yes", "No, but")


@pytest.mark.parametrize(
    ("likelihood", "eighths", "percent"),
    [(-2, 1, 13), (-1, 2, 25), (0, 4, 50), (1, 6, 75), (2, 7, 88)],
)
def test_the_chance_shown_is_that_of_every_way_the_dice_fall(likelihood, eighths, percent):
    throws = list(product(range(1, 7), repeat=1 + abs(likelihood)))
    yeses = sum(answer(likelihood, *faces).startswith("Yes") for faces in throws)
    assert Fraction(yeses, len(throws)) == LIKELIHOODS[likelihood].chance == Fraction(eighths, 8)
    assert LIKELIHOODS[likelihood].percent == percent


def test_a_player_with_dice_is_told_how_many_to_roll():
    with pytest.raises(DiceNeeded, match="The oracle: roll 3d6"):
        answer(-2)


def test_there_are_only_five_likelihoods():
    with pytest.raises(Refusal, match=r"(?i)likelihood"):
        answer(3, 1, 1, 1, 1)

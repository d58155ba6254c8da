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


EVEN = HERO.replace(rules=HERO.rules.replace(oracle_yes="even"))


def answer(likelihood, *faces, hero=HERO):
    asked = parse_action("ask_oracle", {"question": "Is it locked?", "likelihood": likelihood})
    outcome = perform(hero, asked, GivenDice(faces))
    assert (outcome.hero, outcome.summary) == (hero, "Is it locked?")
    return outcome.rolls[0].outcome


def test_a_d6_gives_six_answers():
    answers = [answer(0, face) for face in range(1, 7)]
    assert answers == ["No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"]


def test_likely_takes_the_best_die_and_unlikely_the_worst():
    assert (answer(1, 5, 3), answer(-1, 5, 3)) == ("Yes", "No, but")


def test_by_a_house_rule_even_faces_are_yes():
    answers = [answer(0, face, hero=EVEN) for face in (1, 3, 5, 2, 4, 6)]
    assert answers == ["No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"]


def test_the_best_die_is_then_the_best_answer():
    assert (answer(1, 5, 2, hero=EVEN), answer(-1, 5, 2, hero=EVEN)) == ("Yes, but", "No, but")


@pytest.mark.parametrize("hero", [HERO, EVEN], ids=["high", "even"])
@pytest.mark.parametrize(
    ("likelihood", "eighths", "percent"),
    [(-2, 1, 13), (-1, 2, 25), (0, 4, 50), (1, 6, 75), (2, 7, 88)],
)
def test_the_chance_shown_is_that_of_every_way_the_dice_fall(likelihood, eighths, percent, hero):
    throws = list(product(range(1, 7), repeat=1 + abs(likelihood)))
    yeses = sum(answer(likelihood, *faces, hero=hero).startswith("Yes") for faces in throws)
    assert Fraction(yeses, len(throws)) == LIKELIHOODS[likelihood].chance == Fraction(eighths, 8)
    assert LIKELIHOODS[likelihood].percent == percent


def test_a_player_with_dice_is_told_how_many_to_roll():
    with pytest.raises(DiceNeeded, match="The oracle: roll 3d6"):
        answer(-2)


def test_there_are_only_five_likelihoods():
    with pytest.raises(Refusal, match=r"(?i)likelihood"):
        answer(3, 1, 1, 1, 1)


def test_the_history_names_the_house_rule():
    outcome = perform(HERO, parse_action("change_house_rules", {"oracle_yes": "even"}))
    assert outcome.summary == "Changed the house rules: oracle says yes on even"

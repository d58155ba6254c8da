import pytest

from rules.actions import perform
from rules.catalogue import parse_action
from rules.fights.bestiary import BESTIARY
from rules.fights.foe_forms import GivenFoes
from rules.fights.stat_lines import read_stat_blocks
from rules.refusals import Refusal
from tests.rules.fights.fighters import veteran


@pytest.mark.parametrize(
    "line", [*BESTIARY, "imp HD 1, AC -2\n3 wolves HD 2, AC 7, -1, 2 x d4, d8"]
)
def test_the_filled_forms_add_what_the_line_does(line):
    kinds = [
        {field: figure.text for field, figure in reading.figures.items() if figure.text}
        for reading in read_stat_blocks(line)
    ]
    assert GivenFoes(kinds=kinds).bands() == GivenFoes(line=line).bands()


def test_with_neither_a_line_nor_a_form_nothing_is_added():
    with pytest.raises(Refusal, match="stat line"):
        perform(veteran(), parse_action("add_foes", {}))


def test_a_line_is_answered_with_its_guesses_and_what_was_passed_over():
    line = "Knight HD 3, AAC 15, MV 90'"
    (reading,) = read_stat_blocks(line)
    detail = perform(veteran(), parse_action("add_foes", {"line": line})).detail
    assert f"Guessed: {reading.guesses[0]}" in detail
    assert detail.endswith("Passed over: MV 90'")

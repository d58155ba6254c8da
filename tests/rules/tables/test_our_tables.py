import pytest

from rules.actions import perform
from rules.dice import GivenDice
from rules.story.table_rolls import OUR_TABLES, RollTable
from tests.rules.heroes import playing


def test_every_part_fills_an_ordinary_die_and_no_result_comes_twice():
    parts = [table for recipe in OUR_TABLES.values() for table in recipe.parts.values()]
    assert [table.die for table in parts] == ["d100"] * 5 + ["d66"] * 5 + ["2d6"]
    results = [row.text.lower() for table in parts for row in table.rows]
    assert sorted(results) == sorted(set(results))


@pytest.mark.parametrize(
    ("table", "faces", "result", "detail"),
    [
        ("spark", [54, 82], "Hoard · silence", ""),
        (
            "person",
            [5, 1, 1, 3, 6, 1, 1],
            "Anselm Addercott",
            "Actor; hums when lying. Wants a brother brought home, willing or not.",
        ),
        ("place", [6, 5, 6, 6], "A watermill, where you are expected", ""),
        ("twist", [2, 1], "Fire breaks out.", ""),
        ("how_much", [3, 4], "About what you expected", ""),
    ],
)
def test_a_roll_on_one_of_our_tables(table, faces, result, detail):
    outcome = perform(playing(), RollTable(table=table), GivenDice(faces))
    (roll,) = outcome.rolls
    assert (roll.outcome, outcome.detail, list(roll.faces)) == (result, detail, faces)

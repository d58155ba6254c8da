"""What the picture of a level says, and what a picture's file is called."""

import pytest

from rules.actions import perform
from rules.catalogue import parse_action
from rules.notation import read_hero
from tests.web.visitors import MARA
from traitsheet.sharing.grown import gained_levels, grown
from traitsheet.sharing.picture import sheet_picture


def after(hero, verb, **values):
    return perform(hero, parse_action(verb, values)).hero


def rows(said):
    return [row.words for section in said.sections for row in section.rows]


def test_each_level_says_what_grew_with_it_and_gives_no_reason():
    first = after(read_hero(MARA).hero, "begin_play")
    (wiry,) = (trait.id for trait in first.traits if trait.name == "wiry")
    points = [{"trait": wiry, "reason": "PRIVATE"}, {"new": "swims", "reason": "PRIVATE"}]
    second = after(first, "level_up", level=2, points=points)
    third = after(second, "level_up", level=3, points=[{"two_weapons": True, "reason": "PRIVATE"}])

    assert gained_levels(third) == [2, 3]
    assert grown(third, 2) == grown(second, 2)
    assert rows(grown(third, 2)) == ["river smuggler +3 → +4", "wiry +2 → +3", "swims +1 (new)"]
    assert grown(third, 2).vitals[0].words == f"HP {first.max_hp} → {second.max_hp}"
    assert [row.name for row in grown(third, 3).sections[0].rows] == [
        "river smuggler",
        "two weapon fighting",
    ]
    assert "PRIVATE" not in repr([grown(third, 2), grown(third, 3)])


@pytest.mark.parametrize("level", ["1", "2", "0", "x"])
def test_a_level_that_was_not_gained_has_no_picture(sheet, level):
    query = {"panels": "dialogs/new_level:", "view": f"level={level}"}
    assert "nothing to show" in sheet.visitor.get(f"{sheet.url}panels/", query).text


@pytest.mark.parametrize(
    ("name", "file_name"),
    [("../Mara: Voss?", "mara-voss.png"), ("川の守り手", "川の守り手.png"), ("🐉", "hero.png")],
)
def test_the_file_is_named_after_the_hero(name, file_name):
    assert sheet_picture(read_hero(MARA).hero.replace(name=name)).file_name == file_name

"""Whole readings come first, the player may choose another, and no word is lost in silence."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RandomDice
from rules.tables.account import Choices
from rules.tables.reading import read_stored_table, read_table

WATCHES = "Day,Night,Meeting,Mood\n1-4,1,pedlar,glad\n5,2-3,wolves,thin\n6,4-6,ghost,sad"


def rows(text, **choices):
    return list(read_table(text, Choices(**choices)).sound_table().rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "| dice: 1d4 | Smell |\n|---|---|\n| 1-2 | tar |\n| 3-4 | wet wool |\n^smells",
            [(1, 2, "tar"), (3, 4, "wet wool")],
        ),
        (
            "| d6 | Road |\n"
            "|---|---|\n"
            "| 1-3 | [Toll bridge](places/toll-bridge.md) |\n"
            "| 4-6 | mud |",
            [(1, 3, "Toll bridge"), (4, 6, "mud")],
        ),
        (
            "Roll | Sky\n:-:|---\n1–4 | clear\n5–6 | sleet\n--  | comet",
            [(1, 4, "clear"), (5, 6, "sleet")],
        ),
        (
            "| Day | Night | Meeting |\n"
            "|---|---|---|\n"
            "| 1-4 | 1 | pedlar |\n"
            "| 5 | 2-3 | wolves |\n"
            "| 6 | 4-6 | ghost |",
            [(1, 4, "pedlar"), (5, 5, "wolves"), (6, 6, "ghost")],
        ),
        (
            "| 2dF | Ground |\n"
            "|---|---|\n"
            "| -2 | bog |\n"
            "| -1 | moor |\n"
            "| 0 | field |\n"
            "| 1 | wood |\n"
            "| 2 | crag |",
            [(-2, -2, "bog"), (-1, -1, "moor"), (0, 0, "field"), (1, 1, "wood"), (2, 2, "crag")],
        ),
        (
            "d6 Blade\n1-4 plain\n5 Roll d100: (01–70): keen;\n(71–00): singing\n6 cursed",
            [
                (1, 4, "plain"),
                (5, 5, "Roll d100: (01–70): keen; (71–00): singing"),
                (6, 6, "cursed"),
            ],
        ),
        (
            "d4 Gems\n"
            "1. Agate worth 10 gp\n"
            "2. Jet worth 15 gp\n"
            "3. Jade worth 20 gp\n"
            "4. Opal worth 25 gp",
            [
                (1, 1, "Agate worth 10 gp"),
                (2, 2, "Jet worth 15 gp"),
                (3, 3, "Jade worth 20 gp"),
                (4, 4, "Opal worth 25 gp"),
            ],
        ),
        (
            "Roll\tItem\tPrice\tWeight\n"
            "1\tRope\t5\tlight\n"
            "2\tLamp\t6\tlight\n"
            "3\tAxe\t7\theavy\n"
            "4\tMap\t8\tlight",
            [
                (1, 1, "Rope · 5 · light"),
                (2, 2, "Lamp · 6 · light"),
                (3, 3, "Axe · 7 · heavy"),
                (4, 4, "Map · 8 · light"),
            ],
        ),
        (
            "Roll\tHD\tMonster\n1\t1\tRat\n2\t1\tOrc\n3\t2\tWolf\n4\t4\tOgre",
            [(1, 1, "1 · Rat"), (2, 2, "1 · Orc"), (3, 3, "2 · Wolf"), (4, 4, "4 · Ogre")],
        ),
        (
            "Weight,Result\n3,wolves\n2,pedlar\n1,dragon",
            [(1, 3, "wolves"), (4, 5, "pedlar"), (6, 6, "dragon")],
        ),
        (
            'Item,Note\n"Rope, hemp",long\nLamp,dented\nAxe,blunt',
            [(1, 1, "Rope, hemp · long"), (2, 2, "Lamp · dented"), (3, 3, "Axe · blunt")],
        ),
        (
            "A lost knight\n"
            "d4 starving wolves\n"
            "A stuck wedding party\n"
            "d6 bandits\n"
            "A talking crow\n"
            "Rain",
            [
                (1, 1, "A lost knight"),
                (2, 2, "d4 starving wolves"),
                (3, 3, "A stuck wedding party"),
                (4, 4, "d6 bandits"),
                (5, 5, "A talking crow"),
                (6, 6, "Rain"),
            ],
        ),
        (
            "1 [[Places/Ford|The ford]]\n2 [Mill](mill.md) ^ab1",
            [(1, 1, "The ford"), (2, 2, "Mill")],
        ),
        ("Result;Chance\nfog;12,5%\nsun;87,5%", [(1, 25, "fog"), (26, 200, "sun")]),
        ("Sky,\n,\nd6,Result\n1-5,sun\n6+,fog", [(1, 5, "sun"), (6, 6, "fog")]),
        ("|d4|Bird|\n|-|-|\n|1-3|owl|grey|\n|4|jay|", [(1, 3, "owl · grey"), (4, 4, "jay")]),
        (
            "1 Scar. Roll: 1: arm,\n2: leg\n2 Limp",
            [(1, 1, "Scar. Roll: 1: arm, 2: leg"), (2, 2, "Limp")],
        ),
        ("d2,d4,Find\n1,1,axe\n,2-3,bow\n2,4,cap", [(1, 1, "axe"), (2, 3, "bow"), (4, 4, "cap")]),
        ("dF\n−1 bog\n0 moor\n+1 crag", [(-1, -1, "bog"), (0, 0, "moor"), (1, 1, "crag")]),
        ("4dF\nbog\nmoor", [(1, 1, "bog"), (2, 2, "moor")]),
        ("^up\n^down", [(1, 1, "^up"), (2, 2, "^down")]),
        ("Weight, Result\n2, fog\n1, sun", [(1, 2, "fog"), (3, 3, "sun")]),
        ("Weight Result\n2 fog\n1 sun", [(1, 2, "fog"), (3, 3, "sun")]),
        ("```csv\nWeight,Result\n2,fog\n  \nn/a,hail\n1,sun\n```", [(1, 2, "fog"), (3, 3, "sun")]),
        ("Chance,Result\n1-2,fog\n3,sun\n4,hail", [(1, 2, "fog"), (3, 3, "sun"), (4, 4, "hail")]),
        ("|1|owl|\n|-|-|\n|2|jay|", [(1, 1, "owl"), (2, 2, "jay")]),
        (
            "1. Jet worth 3 gp\n2. Opal worth 4 gp",
            [(1, 1, "Jet worth 3 gp"), (2, 2, "Opal worth 4 gp")],
        ),
    ],
)
def test_a_table_is_read_as_its_writer_meant(text, expected):
    assert rows(text) == expected


def test_two_columns_of_d6_are_a_d66():
    text = "\n".join(
        f"{a if b == 1 else ''}\t{b}\tr{a}{b}" for a in range(1, 7) for b in range(1, 7)
    )
    assert rows(f"d6\td6\tRoom\n{text}")[7] == (22, 22, "r22")


def test_where_two_columns_fit_the_player_is_asked():
    reading = read_table(WATCHES)
    assert reading.doubts == ("Several columns could be the rolls. “Day” is used.",)
    assert reading.passed_over == ("1, 2-3, 4-6",)
    assert reading.roll_columns == ("Day", "Night", "Meeting", "Mood")
    assert not read_table(WATCHES, Choices(roll_column=2)).doubts


@pytest.mark.parametrize(
    ("text", "choices", "first"),
    [
        (WATCHES, {"roll_column": 2}, (1, 1, "pedlar · glad")),
        (WATCHES, {"result_column": 4}, (1, 4, "glad")),
        (WATCHES, {"roll_column": 0, "result_column": 3}, (1, 1, "pedlar")),
        ("3\twolves\n5\tfog", {"weights": True}, (1, 3, "wolves")),
        ("Weight,Result\n2,wolves\n1,fog", {"weights": False}, (1, 1, "fog")),
        ("Birds\nOwl\nJay", {"heading": True}, (1, 1, "Owl")),
        ("|Owl|\n|-|\n|Jay|\n|Wren|", {"heading": False}, (1, 1, "Owl")),
        ("1 Owl 3 Jay\n2 Wren 4 Rook", {"roll_column": 1}, (1, 1, "Owl 3 Jay")),
        ("1 cart\n2 mules", {"roll_column": 0}, (1, 1, "1 cart")),
    ],
)
def test_the_players_choice_is_followed(text, choices, first):
    assert rows(text, **choices)[0] == first


def test_a_second_column_with_a_gap_is_pointed_out():
    assert "from 3" in read_table("1|owl|3|jay\n2|wren|5|rook").doubts[0]


def test_a_choice_that_does_not_fit_is_named():
    assert "no column 5" in read_table(WATCHES, Choices(roll_column=5)).problems[0]
    assert "must be a number" in read_table(WATCHES, Choices(1, weights=True)).problems[0]


MARKS = ["{n}", "{n}", "{n}", "{n}.", "{n}-{n}", "{m}", "--", "", "-{n}", "d6", "@", "# @", "^@"]
CELLS = ["@", "@", "@ @", "", "{m}", "{m} @", "**@**", "[@](x)", '"@, @"', "@:", "2d4 @"]
LINES = st.tuples(st.sampled_from(MARKS), st.lists(st.sampled_from(CELLS), min_size=3, max_size=3))
TOPS = ["", "@\n", "d4~@\n", "Weight~@\n", "@~@\n-~-\n", "@\n\nRoll~@~@\n"]
CHOICES = st.builds(
    Choices,
    st.none() | st.integers(0, 3),
    st.none() | st.integers(1, 3),
    st.none() | st.booleans(),
    st.none() | st.booleans(),
)


@st.composite
def tables(draw):
    """Mostly sound, in any layout, with each word unlike the others."""
    width, lines = draw(st.integers(1, 3)), []
    for n, (mark, cells) in enumerate(draw(st.lists(LINES, min_size=2, max_size=5)), 1):
        lines.append("~".join(["{n}", *cells[:width]]).format(n=n, m=n + 3))
        if draw(st.integers(0, 3)) == 3:
            lines.append("~".join([mark, *cells[width:]]).format(n=n, m=n + 3))
    text = draw(st.sampled_from(TOPS)) + "\n".join(lines)
    numbers = count()
    text = re.sub("@", lambda _: f"w{next(numbers)}w", text)
    return text.replace("~", draw(st.sampled_from(["|", "\t", ",", ";", " "])))


@settings(max_examples=500, derandomize=True, deadline=None)
@given(tables(), st.just(Choices()) | CHOICES)
def test_every_word_is_used_passed_over_or_marked(text, choices):
    reading = read_table(text, choices)
    if reading.problems:
        return
    used = [row.text for row in reading.table.rows]
    shown = " ".join([*used, *reading.said, *reading.passed_over])
    assert set(re.findall(r"w\d+w", shown)) == set(re.findall(r"w\d+w", text))
    assert reading.table.roll(RandomDice(1), "Any")[0].outcome


@pytest.mark.parametrize("text", ["rain\n[d6](x.md)", "1 rain\n2 [](a.md)"])
def test_a_link_whose_words_alone_make_no_table_is_kept_whole(text):
    reading = read_table(text)
    assert [row.low for row in reading.sound_table().rows] == [1, 2]
    assert ".md)" in reading.table.rows[1].text and reading.doubts


def test_a_stored_text_that_makes_no_table_is_rolled_as_its_lines():
    reading = read_stored_table("1-3 rain\n\n5-6 fog", Choices())
    assert [row.text for row in reading.sound_table().rows] == ["1-3 rain", "5-6 fog"]
    assert reading.is_makeshift and "nothing is given for 4" in reading.doubts[0]

"""Tables as they are pasted from books, blogs, Word and spreadsheets."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import DiceNeeded, GivenDice, RandomDice
from rules.tables.reading import read_table

ROAD = [("1–3", "Wolves, hungry"), ("4", "2d4 bandits"), ("5–6", "Rain")]


def rows(text):
    return [(row.span, row.text) for row in read_table(text).sound_table().rows]


def rolled(text, *faces):
    dice = GivenDice(faces)
    rolls = read_table(text).sound_table().roll(dice, "Road")
    dice.refuse_leftovers()
    return rolls[0].outcome


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Wolves, hungry\n4 2d4 bandits\n5-6 Rain",
        "\ufeff1–3. Wolves, hungry\r\n\r\n4. 2d4 bandits\r\n\r\n5—6. Rain\r\n",
        "(1 to 3) Wolves, hungry\n(4) 2d4 bandits\n(5-6) Rain",
        "1 - 3: Wolves, hungry\n4: 2d4 bandits\n5,6 Rain",
        "01-03 - Wolves, hungry\n04 - 2d4 bandits\n05-06 - Rain",
        "On the road\nd6 Result\n1-3 Wolves,\nhungry\n4 2d4 ban-\ndits\n47\nd6 Result\n5+ Rain",
        "d6\nResult\n1-3\nWolves, hungry\n4\n2d4 bandits\n5-6\nRain",
        "1-3\n4\n5-6\nWolves, hungry\n2d4 bandits\nRain",
        "| d6 | Road |\n|:-:|---|\n| **1-3** | Wolves, hungry |\n| 4 | 2d4 bandits |\n|5-6|Rain|",
        "Roll\tResult\t\n1-3\tWolves, hungry\t\n\t\t\n4\t2d4 bandits\t\n5-6\tRain\t",
        "From\tTo\tResult\n1\t3\tWolves, hungry\n4\t4\t2d4 bandits\n5\t6\tRain",
        'Roll,Result\n1-3,"Wolves, hungry"\n4,2d4 bandits\n5-6,Rain\n,',
        '"1-3";"Wolves,\nhungry"\n"4";"2d4 bandits"\n"5-6";"Rain"',
        'Result,Roll\n"Wolves, hungry",1-3\n2d4 bandits,4\nRain,5-6',
        "1-3,Wolves, hungry\n4,2d4 bandits\n5-6,Rain",
        "- 1-3 Wolves, hungry\n- 4 2d4 bandits\n- 5-6 Rain\n\nPosted by the referee",
        "1-3 Wolves, hungry 4 2d4 bandits 5-6 Rain",
        "5-6. Rain\n4. 2d4 bandits\n1-3. Wolves, hungry",
        "≤3 Wolves, hungry\n4 2d4 bandits\n5-6 Rain",
        "d6\n3- Wolves, hungry\n4 2d4 bandits\n≥5 Rain",
        "1, 2, 3 Wolves, hungry\n4 2d4 bandits\n5 or 6 Rain",
        "Roll 1-3: Wolves, hungry\nOn a 4: 2d4 bandits\nRoll 5-6: Rain",
        "Wolves, hungry (1-3)\n2d4 bandits (4)\nRain (5-6)",
        "1-3 . . . . Wolves, hungry\n4 . . . . 2d4 bandits\n5-6-Rain",
        "1-3 Wolves, hungry     5-6 Rain\n4 2d4 bandits",
        "1-3\t4\t5-6\nWolves, hungry\t2d4 bandits\tRain",
        "> *1-3.* Wolves, hungry\n> 4\\. 2d4 bandits\n> 5-6. _Rain_",
        "[b]1-3[/b] Wolves, hungry\n[b]4[/b] 2d4 bandits\n[b]5-6[/b] Rain",
        "<table><tr><th>d6<th>Road<tr><td>1&ndash;3</td>\n<td>Wolves,<br>hungry</td></tr>"
        "<tr><td>4<td>2d4 bandits<tr><td>5-6<td><b>Rain</b></table>",
        "d6\n3 or less Wolves, hungry\n4 2d4 bandits\n5 or more Rain",
    ],
)
def test_one_table_reads_the_same_however_it_was_copied(text):
    assert rows(text) == ROAD


@pytest.mark.parametrize(
    "text",
    [
        "Owl\n3 wolves\n10-foot pole\nFog",
        "Finds:\n•\tOwl\n•\t3 wolves\n•\t10-foot pole\n•\tFog",
        "d4 Finds\nOwl\n3 wolves\n10-foot pole\nFog",
        "# Finds\n1. Owl\n1. 3 wolves\n1. 10-foot pole\n1. Fog",
        "| Finds |\n|---|\n| Owl |\n| 3 wolves |\n| 10-foot pole |\n| Fog |",
        "1 - Owl\n2 - 3 wolves\n3 - 10-foot pole\n4 - Fog",
        "4 finds\n1.\tOwl\n2.\t3 wolves\n3.\t10-foot pole\n4.\tFog",
        "1 Owl 3 10-foot pole\n2 3 wolves 4 Fog",
        "1\tOwl\t3\t10-foot pole\n2\t3 wolves\t4\tFog",
        "Owl, 3 wolves, 10-foot pole, Fog",
        "Encounters\nOwl\n3 wolves\n10-foot pole\nFog",
        "a) Owl\nb) 3 wolves\nc) 10-foot pole\nd) Fog",
        "[b]Finds[/b]\n[list=1]\n[*]Owl\n[*]3 wolves[*]10-foot pole\n[*]Fog\n[/list]",
        "<ol>\n<li>Owl</li>\n<li>3 wolves</li><li>10-foot pole</li><li>Fog</li>\n</ol>",
    ],
)
def test_a_count_in_a_result_is_not_taken_for_its_number(text):
    assert rows(text) == [("1", "Owl"), ("2", "3 wolves"), ("3", "10-foot pole"), ("4", "Fog")]


def test_a_plain_list_may_begin_with_counts_and_dice():
    results = ["2d4 wolves", "10 gold", "3 rats", "50 feet of rope", "rain"]
    assert [text for _, text in rows("\n".join(results))] == results


def test_a_wrapped_line_may_begin_with_a_number():
    text = "1 A caravan with\n12 guards\n2 A shrine to the\n3 sisters\n3 Rain\n4 Fog"
    assert [text for _, text in rows(text)][:2] == [
        "A caravan with 12 guards",
        "A shrine to the 3 sisters",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1 Rain.\n2 Two pilgrims on the long road to\nKarsk.\n3 A troll who wants\n4 goats.",
        "d3\nRain.\nTwo pilgrims on the long road to\nKarsk.\nA troll who wants 4 goats.",
    ],
)
def test_an_unfinished_sentence_goes_on_below(text):
    assert [result for _, result in rows(text)] == [
        "Rain.",
        "Two pilgrims on the long road to Karsk.",
        "A troll who wants 4 goats.",
    ]


def test_a_result_may_have_numbers_that_are_no_range():
    assert rows("1,3 Rope\n2 or 4 Key") == [
        ("1", "Rope"),
        ("2", "Key"),
        ("3", "Rope"),
        ("4", "Key"),
    ]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Rope 70%\nKey 30%", "The numbers are read as part of the results."),
        ("Birds\nOwl\nJay\nWren\nRook", "“Birds” is read as a result"),
        ("Rain.\nTwo pilgrims on the long road to\nKarsk.\nFog.", "Each line is one result."),
    ],
)
def test_a_plain_list_that_may_be_something_else_says_so(text, remark):
    assert read_table(text).doubts[0].startswith(remark)


def test_three_columns_are_read_downwards():
    text = "\n".join(f"{n} a{n} {n + 4} a{n + 4} {n + 8} a{n + 8}" for n in range(1, 5))
    assert rows(text) == [(str(n), f"a{n}") for n in range(1, 13)]


D66 = "\n".join(f"{a}{b} r{a}{b}" for a in range(1, 7) for b in range(1, 7))


@pytest.mark.parametrize(
    ("text", "die", "faces", "result"),
    [
        ("01-98 dull\n99-00 gold", "d100", [100], "gold"),
        ("d%\n01-99 dull\n00 gold", "d100", [100], "gold"),
        ("00-49 low\n50-99 high", "d100", [100], "low"),
        ("1-8 dull\n9-0 gold", "d10", [10], "gold"),
        ("2-6 foe\n7 wary\n8-12 friend", "2d6", [3, 4], "wary"),
        ("2d4\na\nb\nc\nd\ne\nf\ng", "2d4", [4, 4], "g"),
        ("d8+d12\n2-10 low\n11-20 high", "d8+d12", [8, 3], "high"),
        (D66, "d66", [3, 5], "r35"),
        ("\n".join(f"{r[0]}-{r[1:]}" for r in D66.split("\n")), "d66", [5, 3], "r53"),
        ("11-36 low\n41-66 high", "d66", [4, 1], "high"),
        ("\n".join(f"r{n}" for n in range(1, 67)), "d66", [19], "r19"),
        ("2d4 wolves and d6x10gp\nrain", "d2", [1, 2, 3, 4], "5 wolves and 40gp"),
        ("(1d4+1)×10 gp\nrain", "d2", [1, 3], "40 gp"),
        ("10 x (1d4 + 1) gp\nrain", "d2", [1, 3], "40 gp"),
        ("1d6 - 1 rats\nrain", "d2", [1, 3], "2 rats"),
        ("lose 1d6hp\nrain", "d2", [1, 3], "lose 3hp"),
        ("1d6+100 ants (1d4)\nrain", "d2", [1, 3, 2], "103 ants (2)"),
        ("|d2|Loot|\n|-|-|\n|1|d6*10 gp, d4*5 sp|\n|2|dust|", "d2", [1, 3, 2], "30 gp, 10 sp"),
        ("|2dF|Ground|\n|-|-|\n|-2 to -1|bog|\n|0|moor|\n|+1 or more|crag|", "2dF", [1, 2], "bog"),
        ("1d6+1 rats - 2 asleep, and R2D2\nrain", "d2", [1, 6], "7 rats - 2 asleep, and R2D2"),
    ],
)
def test_the_die_follows_from_the_numbers(text, die, faces, result):
    assert (read_table(text).table.die, rolled(text, *faces)) == (die, result)


def test_own_dice_are_asked_for_one_roll_at_a_time():
    with pytest.raises(DiceNeeded, match="2d4 wolves: roll 2d4"):
        rolled("2d4 wolves\nrain", 1)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("1-2 a\n5 b\n7-8 c", "There is a gap: nothing is given for 3–4, 6."),
        ("1 a\n2 b\n4 c", "There is a gap: nothing is given for 3."),
        ("d20\n1-9 a\n10-18 b", "There is a gap: nothing is given for 19–20."),
        (D66.replace("41 r41\n", ""), "There is a gap: nothing is given for 41."),
        ("1-3 a\n3-6 b", "There is an overlap: 3 is given to both “a” and “b”."),
        ("1 a\n2 b\n2 c\n3 d", "There is an overlap: 2 is given to both “b” and “c”."),
        ("1 A\n2 B\n3 C\n2 D", "There is an overlap: 2 is given to both “B” and “D”."),
        ("1 A\n2 B\n3 C\n40 D", "There is a gap: nothing is given for 4–39."),
        ("d4\n1-4 a\n5 b", "5 cannot come up on d4."),
        ("1. a\n2.\n3. c", "2 has no result."),
        ("d6\na\nb\nc", "The heading says d6, which takes 6 results, but here are 3."),
        (
            "3-Jan\ta\n4\tb",
            "“3-Jan” is a range that a spreadsheet made into a date. Type it again.",
        ),
        ("", "A table needs at least two results, one on each line."),
        ("a\n" * 1001, "A table can have at most 1,000 results."),
    ],
)
def test_what_is_wrong_is_named(text, problem):
    assert read_table(text).problems == (problem,)


def test_the_heading_names_the_table():
    assert read_table("Road omens (d4)\nRoll Result\n1-2 a\n3-4 b").name == "Road omens"


def test_lines_that_wrap_in_two_columns_are_pointed_out():
    reading = read_table("1 A cart with 3 A monk who\nno horse sings\n2 Rain 4 Fog")
    assert "either column" in reading.doubts[-1]


PIECES = [*'012346-–.,;|"+#\t \n\n\n', "00", "11", "66", "d6", "2d6", "owl", " or less", "---"]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_problems_or_a_table_that_rolls(text):
    reading = read_table(text)
    for seed in range(0 if reading.problems else 20):
        assert reading.table.roll(RandomDice(seed), "Any")[0].outcome

import contextlib
import random

import pytest

from rules.hero import Arrival, Hero
from rules.notation import read_hero, write_hero
from rules.parts.house_rules import PRESETS, HouseRules
from rules.refusals import Refusal

LINES = [
    "Name: Odo Brack",
    "Rules: generous",
    "Fray: cleric",
    "Archetype: bell founder +3",
    "broad in the back +2 [hp, ac]",
    "slaughterman, quick death +3 [attack]",
    "patient, slow to start +2/-2",
    "half deaf -2",
    "Ability: bless water",
    "Condition: singed -1",
]
CLEAN = "\n".join(LINES) + "\n"


def each(pattern):
    return "\n".join(pattern.format(line, number) for number, line in enumerate(LINES, start=1))


def read(*lines):
    return read_hero("\n".join(["Name: Odo", "Archetype: tinker 2", *lines]))


def labels(reading):
    return [trait.label for trait in reading.hero.regular_traits]


def test_a_clean_hero_is_read_whole_and_written_back_the_same():
    reading = read_hero(CLEAN)
    assert [line.meaning for line in reading.lines] == [
        "name Odo Brack",
        "generous rules",
        "Fray class cleric",
        "archetype bell founder +3",
        "trait broad in the back +2, marked HP, AC",
        "trait slaughterman, quick death +3, marked attack, Quick Death",
        "trait patient, slow to start +2/−2",
        "trait half deaf −2",
        "special ability bless water",
        "condition singed −1",
    ]
    assert (reading.remarks, reading.notes, reading.hero.arrival) == ((), "", None)
    assert write_hero(reading.hero) == CLEAN


AS_SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "byte order mark": "\ufeff" + CLEAN,
    "title": "My winter hero\n==============\n\n" + CLEAN,
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \n"),
    "spacing": each("\t {0}  ").replace(": ", "  :\t").replace(" +", "\u00a0 +"),
    "no space after keys": CLEAN.replace(": ", ":"),
    "case": CLEAN.replace("Name", "NAME").replace("Fray: cleric", "fray: Cleric"),
    "true minus": CLEAN.replace("-", "−"),
    "dashes": CLEAN.replace("-", "–"),
    "bullets": each("- {0}"),
    "numbers": each("{1}. {0}"),
    "bold lines": each("**{0}**"),
    "bold keys": CLEAN.replace("Name:", "**Name:**").replace("Archetype:", "__Archetype__:"),
    "Markdown headings": each("## {0}"),
    "quotes": each('"{0}"'),
    "forum quote": each("> {0}"),
    "code fence": f"```\n{CLEAN}```",
    "one line": " | ".join(LINES),
    "name as a heading": CLEAN.replace("Name:", "#"),
    "sections": CLEAN.replace("broad", "## Traits\nbroad")
    .replace("half", "Weak points:\nhalf")
    .replace("Ability:", "Abilities:\n*")
    .replace("Condition:", "### Conditions\n*"),
    "table": "| Trait | Value |\n|---|---|\n" + each("| {0} |").replace(": ", " | "),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_hero_as_people_save_it_reads_like_the_clean_one(text):
    reading = read_hero(text)
    assert reading.hero == read_hero(CLEAN).hero
    assert (reading.remarks, reading.notes) == ((), "")


def test_items_keep_the_number_of_their_line():
    lines = read_hero("Odo\r\n\r\nwiry +2 | lame -1").lines
    assert [(line.number, line.text) for line in lines] == [
        (1, "Odo"),
        (3, "wiry +2"),
        (3, "lame -1"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Archetype: tinker",
        "archetype, tinker, 2",
        "tinker (A)",
        "(A) tinker +2",
        "tinker +2 (A)",
        "Archetype:\ntinker",
        "Archetype, tinker (2), wiry (1)",
    ],
)
def test_the_archetype_can_be_marked_in_several_ways(line):
    assert read_hero(line).hero.archetype.label == "tinker +2"


def test_another_archetype_becomes_the_second_and_a_third_is_kept_in_the_notes():
    reading = read("Archetype: spy 1", "Archetype: cook 1")
    assert reading.hero.second_archetype.label == "spy +1"
    assert "second archetype" in reading.remarks[0]
    assert reading.notes == "Archetype: cook 1"


def test_a_phrase_without_a_value_is_a_trait_and_a_sentence_is_description():
    reading = read("keen nose", "He mends pots for a living.", "He left his home at 12.")
    assert labels(reading) == ["keen nose +1"]
    assert reading.hero.description == "He mends pots for a living.\nHe left his home at 12."
    assert reading.remarks[0] == "“keen nose” has no value, so it is read as +1."


def test_wrapped_prose_stays_description():
    prose = "He has walked every road between the hills and the coast, and sleeps in\nhis cart."
    assert read(prose).hero.description == prose


@pytest.mark.parametrize(
    "line",
    [
        "Goal: get rich",
        "Gold: plenty",
        "age 19",
        "Motto: waste nothing",
        "wiry 0",
        "arrows 21",
        "wiry 1.5",
        "Rules: brutal",
        "Fray: wizard",
        "HP: 14/13",
        "Level: high",
        "Status: asleep",
        "Name: Somebody Else",
        "two weapon fighting -1/-1",
    ],
)
def test_a_line_not_understood_is_listed_and_kept_in_the_notes(line):
    reading = read(line)
    assert reading.hero == read().hero
    assert reading.notes == line
    assert line in reading.remarks[0]
    assert not reading.lines[-1].understood


def test_a_sign_or_a_key_makes_a_trait_of_an_odd_value():
    assert labels(read("mighty +21", "Trait: wiry 0", "rich 20")) == [
        "mighty +21",
        "wiry 0",
        "rich +20",
    ]


def test_gear_under_its_heading_is_not_read_as_traits():
    reading = read("Gear:", "rope", "torches 3", "Traits:", "wiry 2")
    assert (reading.notes, labels(reading)) == ("", ["wiry +2"])
    assert [(item.name, item.quantity) for item in reading.hero.items] == [
        ("rope", 1),
        ("torches", 3),
    ]


def test_an_empty_field_of_a_form_takes_no_trait():
    reading = read("Fray:", "wiry +2", "Age:", "shy -1", "Ability:", "bold +1", "Condition: none")
    assert labels(reading) == ["wiry +2", "shy −1", "bold +1"]
    assert reading.hero.conditions == reading.hero.abilities == ()


def test_flaws_without_a_sign_are_negative_with_a_remark():
    reading = read("Flaws:", "greedy 2", "vain", "lame -1")
    assert labels(reading) == ["greedy −2", "vain −1", "lame −1"]
    assert len(reading.remarks) == 2


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("Flat", PRESETS["flat"]),
        ("8/4/2", HouseRules(starting_points=8, cap=4, negative_allowance=2, attribute_points=6)),
        (
            "8 / 4/2/1",
            HouseRules(starting_points=8, cap=4, negative_allowance=2, attribute_points=1),
        ),
    ],
)
def test_the_rules_are_a_preset_or_numbers(typed, rules):
    assert read(f"Rules: {typed}").hero.rules == rules


@pytest.mark.parametrize(
    ("typed", "fray", "remarks"),
    [
        ("d6", "thief", 1),
        ("1d8", "fighter", 0),
        ("Magic-User", "magic user", 0),
        ("cleric (d6)", "cleric", 0),
        ("cleric (d8)", "cleric", 1),
    ],
)
def test_the_fray_is_a_class_or_a_die(typed, fray, remarks):
    reading = read(f"Fray: {typed}")
    assert (reading.hero.fray, len(reading.remarks)) == (fray, remarks)


def test_two_weapon_fighting_is_a_rank_and_not_a_trait():
    reading = read("two weapon fighting 0/-2")
    assert (reading.hero.two_weapon_rank, labels(reading)) == (2, [])


def test_only_the_first_attack_mark_counts():
    reading = read("axe 2 [attack]", "bow 2 [attack]")
    assert [trait.attack for trait in reading.hero.regular_traits] == [True, False]
    assert "bow" in reading.lines[-1].remark


def test_a_stated_hp_or_ac_gets_a_remark_only_if_it_differs():
    assert read("HP: 8", "AC: 7", "wiry 2 [hp, ac]").remarks == ()
    reading = read("HP: 13", "AC: 4")
    assert reading.hero.arrival is None
    assert reading.remarks == tuple(line.remark for line in reading.lines[2:])
    assert reading.remarks == (
        "The text says 13 HP; the traits give 6. The hero has 6.",
        "The text says AC 4; the marks give AC 9.",
    )


@pytest.mark.parametrize(
    ("text", "arrival"),
    [
        ("Level: 1", None),
        ("Status: In Play", Arrival()),
        ("Level: 3\nHP: 9/13\nPoints: 2", Arrival(level=3, max_hp=13, hp=9, points=2)),
        ("Level 3, HP 13, AC 9", Arrival(level=3, max_hp=13)),
    ],
)
def test_a_hero_from_another_table_is_a_draft_with_an_arrival(text, arrival):
    hero = read(text, "XP: 1,200").hero
    assert (hero.arrival, hero.levels, hero.xp) == (arrival, (), 1200)


def test_a_level_beside_the_name_is_not_a_trait():
    hero = read_hero("Odo Brack (level 3)\nArchetype: tinker 4").hero
    assert (hero.name, hero.level, hero.regular_traits) == ("Odo Brack", 3, ())


REFUSED = {
    "no text": "\ufeff \r\n",
    "100 KB": "é" * 50_001,
    "200 traits": "wiry +1\n" * 201,
    "100 conditions": "Condition: wet -1\n" * 101,
    "200 characters": "Name: " + "o" * 201,
    "Line 2.*to 99": "Odo\nwiry +" + "9" * 5000,
    "above 99": "Level: 100",
    "description can be at most": "He mends pots all day.\n" * 3000,
    "fit in the notes": "Goal: to get rich\n" * 4000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_empty_text_or_one_past_a_limit_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_hero(REFUSED[cause])


def test_any_jumble_gives_a_valid_hero_or_a_refusal():
    pieces = [
        *"\n\n\n  ,:;|\"“”'()[]*_#\\/+-−–.\x00\x01\x02\ufeff\ud800²٣İ影",
        *["0", "2", "21", "+2", "-1", "d6", " | ", "|---|", "(A)", "[hp]", "[attack]", "wiry"],
        *["Name:", "Archetype", "HP: ", "Level ", "Rules: ", "Fray: ", "Abilities:", "Flaws:"],
        *["Condition: ", "Description: ", "Status: in play", "two weapon fighting", *LINES],
    ]
    chance, read_count = random.Random(1), 0
    for _ in range(2000):
        with contextlib.suppress(Refusal):
            reading = read_hero("".join(chance.choices(pieces, k=chance.randint(1, 25))))
            assert Hero.model_validate_json(reading.hero.model_dump_json()) == reading.hero
            assert all(line.understood or line.text in reading.notes for line in reading.lines)
            read_count += 1
    assert read_count > 1800

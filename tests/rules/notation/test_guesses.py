"""Where a heading, a line's shape and its neighbours disagree, the reader says so."""

import random
import re

import pytest

from rules.notation import read_hero

# What is typed below a name, and the meaning of each line but headings. A star is a remark.
CASES = {
    "a list runs to the next heading": (
        "## Flaws\n\n**Greedy (2)**\nShe will sell anything.\n\n**Hot-headed (1)**\nStarts fights."
        "\n\n**Seasick (1)**\nAn odd thing in a smuggler.\n## Traits\nsly 2",
        "*Greedy −2, with a note | *Hot-headed −1, with a note | *Seasick −1, with a note | sly +2",
    ),
    "past a key and a lower heading": (
        "## Flaws\n- vain 1\nXP: 2\n### Social\n- rude 2\n### Pack rat\n\nKeeps it all.",
        "*vain −1 | XP 2 | *rude −2 | *Pack rat −1, with a note",
    ),
    "a spaced list": ("Flaws:\n\nvain 1\n\nslow 2\nXP: 1", "*vain −1 | *slow −2 | XP 1"),
    "after the flaws": ("Flaws:\nvain 1\n\nslow 2\nsly +2", "*vain −1 | *slow +2 | sly +2"),
    "after an unknown list": ("Troubles:\n- debt 1\n\n- rival 2", "*debt +1 | *rival +2"),
    "flaws with no heading": ("Weak spot: greed 2", "*Weak spot: greed +2"),
    "a mixed list": ("Strengths & flaws:\nvain 1\nsly +2", "*vain +1 | sly +2"),
    "signs as bullets": (
        "+ strong 2\n+ quick 1\n- drunk 2\n- vain 1",
        "strong +2 | quick +1 | *drunk −2 | *vain −1",
    ),
    "dashes as bullets": ("- strong 2\n- quick 1", "strong +2 | quick +1"),
    "crosses as bullets": ("✅ strong 2\n❌ vain 1\n(-) shy 2", "strong +2 | *vain −1 | *shy −2"),
    "traits below gear": (
        "Gear:\nrope\nwiry +2\ngreedy -2",
        "item rope | *item wiry, +2, in use | *item greedy, −2, in use",
    ),
    "traits below prose": (
        "Background:\nShe grew up on the docks.\nwiry 2\nknife work 3",
        "description | *wiry +2 | *knife work +3",
    ),
    "traits named like keys": (
        "Traits:\nCharm: +3\nContacts: +2\nEnemies: -2\nExperience 2\nXP: 4",
        "Charm +3 | Contacts +2 | Enemies −2 | *Experience +2 | XP 4",
    ),
    "a list with one value": (
        "Traits:\nBroad back (2), Sings well, Knows the tolls",
        "Broad back +2 | *Sings well +1 | *Knows the tolls +1",
    ),
    "gear with no heading": (
        "ferryman 2\n\nLeather Armour\nQuiver w/12 arrows\nchalk",
        "ferryman +2 | *armour Leather Armour, AC 7, light, worn | "
        "*item Quiver; item arrows ×12 | *item chalk",
    ),
    "a lone backpack": (
        "sly 2\nBackpack\nRope\nwiry 1",
        "sly +2 | *item Backpack | *item Rope | wiry +1",
    ),
    "a backpack that heads a list": ("Backpack\n- rope", "item rope"),
    "a level for a value": ("Archetype: fighter level 3", "*archetype fighter level +3"),
    "gold": ("Gold: 12", "*12 coin"),
    "a bare score": (
        "Str 14 +1\nDex 12\nferryman 2",
        "*Str +1 | *kept in the notes | ferryman +2",
    ),
    "scores in a row": (
        "STR 14 (+1), DEX: 16 (+2) WIS 5 / -2 CON 10 (0) XP: 3",
        "*STR +1 | *DEX +2 | *WIS −2 | *kept in the notes | XP 3",
    ),
    "scores below their names": ("STR\tDEX\n16 (+2)\t10", "*STR +2 | *kept in the notes"),
    "scores in a table": ("Stat\tScore\tMod\nINT\t7\t-1", "*INT −1"),
    "scores in brackets": ("Str (14) +1\nDex -1 (8)", "*Str +1 | *Dex −1"),
    "traits in brackets": ("Strength (3)", "Strength +3"),
    "no scores": ("Strength 3\nCharisma 3/-1", "Strength +3 | Charisma +3/−1"),
    "a class and its die": (
        "Class: Cleric\nFray Die: 1d6",
        "Fray class cleric | Fray class cleric",
    ),
    "a die and its class": (
        "Fray Die: 1d6\nClass: Cleric",
        "Fray class cleric | Fray class cleric",
    ),
    "a figure before a bare key": ("Attack Bonus +1 AC:\nHP: 6", "*kept in the notes | 6 HP"),
}


@pytest.mark.parametrize(("typed", "meant"), CASES.values(), ids=CASES)
def test_each_line_is_read_as_meant_or_marked(typed, meant):
    lines = read_hero(f"Name: Ivy\n{typed}").lines[1:]
    said = [
        "*" * bool(line.remark) + line.meaning.removeprefix("trait ")
        for line in lines
        if line.meaning != "heading"
    ]
    assert " | ".join(said) == meant


# Each @ becomes a word that is nowhere else in the text.
SHAPES = [
    *["", "", "@", "@ 2", "@ @ -1", "@ (2) - @ @", "@ +2, @, @", "@ 1; @ 2", "@: @", "@:", "@ d6"],
    *["She @ the @ @.", "Name: @", "Archetype: @ 3", "Class: @", "Fray: d6 @", "HP: 6 (@)"],
    *["Flaws:", "Gear:", "Notes", "Abilities", "Background", "Traits: @, @ 2", "Gear: @, 2 @"],
    *["STR 14 (+1) @", "Gold: 3 @", "@\t2\t@", "Trait\tValue\tNotes", "| @ | -1 | @ |", "@ 1/3"],
    *["@, level 2 @", "Condition: @ -1 (@)", "Ability: @ [from: @]", "@ +1 [@]", "~~@~~"],
]
DRESS = ["{}", "{}", "{}", "- {}", "+ {}", "    {}", "**{}**", "## {}", "### {}", "> {}"]


def test_every_word_is_used_or_shown_as_passed_over_or_marked():
    chance = random.Random(21)

    def word(_):
        return "zq" + "".join(chance.choices("bcdfghklmnprtvw", k=6))

    for _ in range(600):
        shapes = ["Rules: flat", *chance.choices(SHAPES, k=chance.randint(1, 9))]
        chance.shuffle(shapes)
        text = re.sub("@", word, "\n".join(chance.choice(DRESS).format(one) for one in shapes))
        reading = read_hero(text)
        shown = [
            line.text
            for line in reading.lines
            if line.remark or line.meaning in {"heading", "title"}
        ]
        accounted = " ".join([reading.hero.model_dump_json(), reading.notes, *shown])
        assert [one for one in re.findall(r"zq\w+", text) if one not in accounted] == [], text


def test_no_entry_below_a_heading_of_flaws_is_a_strength_without_a_remark():
    chance = random.Random(21)
    between = ["", "", "", "She regrets it.", "XP: 1", "Note: old", "Gear: rope", "STR 9"]
    for _ in range(400):
        lines = [chance.choice(["## Flaws", "Flaws:", "**Weaknesses**", "FLAWS", "My flaws"])]
        for name in ("vain", "greedy", "slow"):
            entry = chance.choice(["{} 2", "{} (1)", "{}: 2", "2: {}", "{}"]).format(name)
            lines += chance.choices(between, k=chance.randint(0, 2))
            lines.append(chance.choice(["{}", "- {}", "**{}**", "1. {}"]).format(entry))
        text = "\n".join(["Name: Ivy", *lines])
        read = read_hero(text).lines
        assert not [line for line in read if line.read_as == "trait" and not line.remark], text


@pytest.mark.parametrize(
    ("typed", "marked"),
    [
        ("History\nStealth", True),
        ("Bag", True),
        ("History:\nOrphan", False),
        ("History\nShe grew up on the docks.", False),
    ],
)
def test_a_plain_heading_that_may_be_an_entry_is_marked(typed, marked):
    line = read_hero(f"Name: Ivy\nsly 2\n{typed}").lines[2]
    assert (line.meaning, bool(line.remark)) == ("heading", marked)

"""Whole stat blocks: their layouts, their guesses, and what becomes of every word."""

import re
import sys
from collections import Counter
from random import Random

import pytest

from rules.base import limits
from rules.dice.damage import damage_odds
from rules.dice.expressions import read_foe_damage
from rules.fights.foe_forms import FoeForm
from rules.fights.stat_attacks import read_attacks
from rules.fights.stat_lines import read_foes, read_stat_blocks
from rules.refusals import Refusal

BLOCKS = [
    (
        "Wyrm, 5 HD\nAC: 2\nHit Dice: 5\nAttacks: 2 claws, 1 bite or breath, 1 tail\n"
        "Damage: 1d4 claw, 2d8 bite or breath, 1d6 tail\nMorale: 9\nAge 1 2 3\nHit Dice 4 5 6",
        ["Wyrm, 5 HD: HD 5, AC 2, +5, 2 × d4, 2d8, d6, ML 9"],
    ),
    (
        "Ox\nAC: 7\nHD: 3\nAttacks: 1 butt or 1 trample\nDamage: 1d6 butt, 2d4 trample",
        ["Ox: HD 3, AC 7, +3, d6"],
    ),
    (
        (
            "# Fen stalker\n"
            "\n"
            "| Armour Class | 6 [13] |\n"
            "| --- | --- |\n"
            "| Hit Dice | 3 (13hp) |\n"
            "| Attacks | 1 × bite (1d8) |\n"
            "| THAC0 | 17 [+2] |\n"
            "| Morale | 8 |"
        ),
        ["Fen stalker: HD 3, AC 6, +3, d8, ML 8"],
    ),
    (
        ("Name\tHD\tAC\tHit\tDmg\tMorale\tSkill\tMove\nReed witch\t3\t7\t+4\t1d6\t9\t+2\t30'"),
        ["Reed witch: HD 3, AC 7, +4, d6, ML 9"],
    ),
    (
        (
            "Moss boar\n"
            "Herd size: 2d6\n"
            "Lair Group: 3d10\n"
            "Armor Class: 7\n"
            "Hit Dice: 3\n"
            "Attacks: Tusk (2d4)\n"
            "Morale: 9"
        ),
        ["Moss boar: HD 3, AC 7, +3, 2d4, ML 9"],
    ),
    (
        (
            "Lamp moth\n"
            "Armour Class 7 [12]\n"
            "Hit Dice 2 (9hp)\n"
            "Attacks 1 × bite (1d4)\n"
            "THAC0 18 [+1]\n"
            "Morale 7\n"
            "Dust: Blinds for 1d6 turns."
        ),
        ["Lamp moth: HD 2, AC 7, +2, d4, ML 7"],
    ),
    (
        (
            "Cairn ape\n"
            "ARMOUR CLASS 6 [14]\n"
            "HIT DICE 4\n"
            "MELEE ATTACKS 2 fists (1d6)\n"
            "INTELLIGENCE Low (5-7)"
        ),
        ["Cairn ape: HD 4, AC 6, +4, 2 × d6"],
    ),
    (
        (
            "Glass toad\n"
            "Hit Dice: 6\n"
            "Armor Class: 4 [15]\n"
            "Attacks: Bite (1d10)\n"
            "Its glare dazzles, so that anyone near fights at -4."
        ),
        ["Glass toad: HD 6, AC 4, +6, d10"],
    ),
    (
        (
            "Ditch crawler\n"
            "Hit Dice: 2\n"
            "Armor Class: 5 [14]\n"
            "Attacks: Bite (1d8)\n"
            "Special: Venom, +6 save"
        ),
        ["Ditch crawler: HD 2, AC 5, +2, d8"],
    ),
    (
        (
            "Peat walker\n"
            "Armor Class: 7\n"
            "Hit Dice: 2\n"
            "Damage: 1d6\n"
            "Special: turned as 5HD\n"
            "Morale: 12"
        ),
        ["Peat walker: HD 2, AC 7, +2, d6, ML 12"],
    ),
    (
        ("Tarn troll\nARMOUR CLASS 4 [16]\nHIT DICE 6\nMELEE ATTACKS 2 claws (1d6)\nMORALE 75"),
        ["Tarn troll: HD 6, AC 4, +6, 2 × d6"],
    ),
    (("Midge sprite: HD 1; AC 7[12]; Atk sting (1 + poison)"), ["Midge sprite: HD 1, AC 7, +1, 1"]),
    (
        ("Well kraken\nHit Dice: 6\nArmor Class: 7 [12]\nAttacks: 8 (1d3)"),
        ["Well kraken: HD 6, AC 7, +6, 8 × d3"],
    ),
    (
        ("Mire hag: AC 5, HD 3, Att 2 x\nclaw (1d4), 1 x bite (1d8), ML 9"),
        ["Mire hag: HD 3, AC 5, +3, 2 × d4, d8, ML 9"],
    ),
    (
        ("Hail giant\nHit Dice: 10+1d6 points\nArmor Class: 4 [15]\nAttacks: Maul (4d6)"),
        ["Hail giant: HD 10, AC 4, +10, 4d6"],
    ),
    (
        ("Mire hags (8): Init +3; Atk talons +1 (1d4); AC 7; HD 2"),
        ["8 Mire hags: HD 2, AC 7, +1, d4"],
    ),
    (
        ("1. Orc chief HD 4 AC 4\n2. 4 orcs HD 1 AC 6"),
        ["Orc chief: HD 4, AC 4, +4, d6", "4 Orcs: HD 1, AC 6, +1, d6"],
    ),
    (("Knight HD 3, AC 2 (plate +1), d8"), ["Knight: HD 3, AC 2, +3, d8"]),
    (
        (
            "| Name | HD | AC | Attacks | ML |\n"
            "|---|---|---|---|---|\n"
            "| Eel | 2 | 8 | bite (1d4) | 7 |\n"
            "| [Pike](pike.md) | 4 | 6 | 2 × bite (1d6) | 9 |"
        ),
        ["Eel: HD 2, AC 8, +2, d4, ML 7", "Pike: HD 4, AC 6, +4, 2 × d6, ML 9"],
    ),
    (
        (
            "| | Eel | Pike |\n"
            "|---|---|---|\n"
            "| **AC** | 8 | 6 |\n"
            "| **HD** | 2 | 4 |\n"
            "| Damage | 1d4 | 1d8 |\n"
            "| Morale | 7 | |"
        ),
        ["Eel: HD 2, AC 8, +2, d4, ML 7", "Pike: HD 4, AC 6, +4, d8, ML 7"],
    ),
    (
        ("Eel\n\n| HD | AC | Dmg |\n|-|-|-|\n| 2 | 8 | 1d4 |\nIt hides for 1d6 days."),
        ["Eel: HD 2, AC 8, +2, d4"],
    ),
    (("Eel\nArmor Class:\t8\tMove:\t90'\nHit Dice:\t2\tDamage:\t1d4"), ["Eel: HD 2, AC 8, +2, d4"]),
    (
        (
            "HD AC Atk. Dmg. Move ML Skill Save\n"
            "Reed cat 3 6 +4 x2 1d6 40' 8 +1 14+\n"
            "Old toad 1 9 +0 1d2 10' 6 +0 15+"
        ),
        ["Reed cat: HD 3, AC 6, +4, 2 × d6, ML 8", "Old toad: HD 1, AC 9, +0, d2, ML 6"],
    ),
    (
        ("Reed cat\nHD AC Hit Dmg Morale Skill Move\n3 6 +4/+4 1d6/1d4 8 +1 40'"),
        ["Reed cat: HD 3, AC 6, +4, d6, d4, ML 8"],
    ),
    (('name,hd,ac,damage\n"Eel, giant",2,8,1d4'), ["Eel, giant: HD 2, AC 8, +2, d4"]),
    (
        ("Eel\nArmour Class\n8 [11]\nHit Dice\n2 (9hp)\nAttacks\n2 × bite (1d4)\nMorale\n7"),
        ["Eel: HD 2, AC 8, +2, 2 × d4, ML 7"],
    ),
    (
        (
            "Fen ghast\n"
            "Pale things that wade by night.\n"
            "AC 6 [13], HD 2* (9hp), Att 2 × claw\n"
            "(1d3 + chill), 1 × long\n"
            "bite (1d4 +\n"
            "chill), THAC0 18 [+1], MV 90’ (30’), SV D12 W13\n"
            "P14 B15 S16 (2), ML\n"
            "9, AL Chaotic, XP 25, NA 1d6 (2d8), TT B\n"
            "▶ Leader: A 3HD ghast leads 2d6 others."
        ),
        ["Fen ghast: HD 2, AC 6, +2, 2 × d3, d4, ML 9"],
    ),
    (
        (
            "MUD APE\n"
            "FREQUENCY: Rare\n"
            "NO. APPEARING: 2-12\n"
            "ARMOR CLASS: 6\n"
            'MOVE: 12"\n'
            "HIT DICE: 4 + 1\n"
            "% IN LAIR: 10%\n"
            "NO. OF ATTACKS: 3\n"
            "DAMAGE/ATTACK: 1-3/1-3/2-7\n"
            "SPECIAL ATTACKS: Hug for 2-16\n"
            "\n"
            "MUD HOG\n"
            "FREQUENCY: Common\n"
            "ARMOR CLASS: 7\n"
            "HIT DICE: 3\n"
            "NO. OF ATTACKS: 1\n"
            "DAMAGE/ATTACK: 3-12"
        ),
        ["MUD APE: HD 4, AC 6, +4, 2 × d3, d6+1", "MUD HOG: HD 3, AC 7, +3, 3d4"],
    ),
    (
        (
            "Mud ape\n"
            "No. Enc.: 1d6 (2d4)\n"
            "Armor Class: 6\n"
            "Hit Dice: 4\n"
            "Attacks: 3 (2 claws, bite)\n"
            "Damage: 1d4/1d8\n"
            "Save: F2\n"
            "Morale: 7"
        ),
        ["Mud ape: HD 4, AC 6, +4, 2 × d4, d8, ML 7"],
    ),
    (
        (
            "Mud ape\n"
            "Armor Class: 6\n"
            "Hit Dice: 9 (+8)\n"
            "No. of Attacks: 2 claws, 1 bite\n"
            "Damage: 1d8 bite, 1d4 claw\n"
            "Save As: Fighter: 9"
        ),
        ["Mud ape: HD 9, AC 6, +8, 2 × d4, d8"],
    ),
    (
        (
            "Mud ape: HD 4; AC 6[13]; Atk claw/claw/bite (1d3/1d3/1d6); Move 12; Save "
            "13; CL/XP 4/120; Special: hug (2d6), +1 to hit in mud"
        ),
        ["Mud ape: HD 4, AC 6, +4, 2 × d3, d6"],
    ),
    (("name: Eel\nac: 8\nhit_dice: 2\ndamage: 1d4-1"), ["Eel: HD 2, AC 8, +2, d4−1"]),
    (("Attack dog HD 2, AC 7, 2 attacks, d4"), ["Attack dog: HD 2, AC 7, +2, 2 × d4"]),
    (("Wolf HD 2, AC 7, MV 40, bite d8"), ["Wolf: HD 2, AC 7, +2, d8"]),
    (("Wolf HD 2, AC 7, hp 9, +3, 1d8 damage"), ["Wolf: HD 2, AC 7, +3, d8"]),
    (
        ('Goblins (4) (AC 6; MV 6"; HD 1-1; hp 4, 3, 3, 2; #AT 1; D 1-6; AL LE)'),
        ["4 Goblins: HD 1, AC 6, +1, d6"],
    ),
]


@pytest.mark.parametrize(("text", "foes"), BLOCKS, ids=lambda each: ascii(each[:14]))
def test_a_block_is_read_with_no_guess(text, foes):
    assert [str(band) for band in read_foes(text)] == foes
    assert not [why for reading in read_stat_blocks(text) for why in reading.guesses]


@pytest.mark.parametrize(
    ("text", "field", "guess"),
    [
        ("Tar beetle (AC 4, HD 2, ATK 1 bite +2 and hot tar to 5', DAM 1d6)", "attacks", "d6"),
        ("Imp HD 1, AC 7, Att 1 × touch (sleep for 2d4 turns)", "attacks", "d6"),
        ("Imp HD 1, AC 7, #AT 3, D 1-4/1-6", "attacks", "d4, d6"),
        ("Imp HD 1, AC 7, Att bite (1d4), Dmg 1d8", "attacks", "d4"),
        ("Imp HD 1, AC 7, Att 2 to 5 × bite (1d4)", "attacks", "2 × d4"),
        ("Imp HD 1, AC 7\nIt bites for 1d8.", "attacks", "d6"),
        ("Imp HD 1, AC 7 [12] or 5 [14]", "ac", "7"),
        ("Imp HD 1, AC 7, Att 2 paws + hug, Dmg d4 paw, 2d6 hug", "attacks", "2 × d4"),
        ("Imp HD 1, AAC 14", "ac", "5"),
        ("Imp HD 1, AC 7, THAC0 19, Att bite +4 (d4)", "bonus", "1"),
        ("Imp HD 1, AC 7, +3, Dmg d8", "bonus", "3"),
        ("Imp\nSmall fiend\nHD 1, AC 7", "name", "Imp"),
        ("Name HD AC Dmg ML\nImp 1 7 d4", "hd", "1"),
    ],
)
def test_a_guess_is_marked_with_its_reason(text, field, guess):
    (reading,) = read_stat_blocks(text)
    figure = reading.figures[field]
    assert (figure.text, figure.how) == (guess, "guessed")
    assert figure.why in reading.guesses


@pytest.mark.parametrize(
    ("text", "asked", "question"),
    [
        ("2-8 imps, AC 5, HD 1, #AT 1, D 1-8", {"count"}, "Roll the 2-8"),
        ("Imp\nHit Dice: 60 hit points\nAC: 5 [14]\nAttacks: Fist (1d8)", {"hd"}, "hit dice"),
        ("Imp AC 14, HD 1, Dam 1d8", {"ac"}, "write AC 5; if it is 11, AC 6"),
        ("# Imp\n\n4 HP, 1 Armor, 8 STR, 14 DEX, 9 WIL, fork (d8)", {"hd", "ac"}, "is missing"),
    ],
)
def test_what_is_missing_is_asked_and_the_rest_is_kept(text, asked, question):
    (reading,) = read_stat_blocks(text)
    assert {name for name, each in reading.figures.items() if each.how == "missing"} == asked
    assert question in reading.questions[0]
    assert (reading.name.text, reading.attacks.text) == ("Imp", "d8")
    with pytest.raises(Refusal):
        read_foes(text)


def test_what_is_passed_over_is_shown():
    (reading,) = read_stat_blocks("Imp\nHerd: 2d6\nHD 1, AC 7, Att bite (d4) or spit (d8), ML 75")
    assert reading.passed_over == ("Herd: 2d6", "or spit (d8), ML 75")
    assert reading.remarks == ("A morale of 75 is from another game, and is left out.",)


@pytest.mark.parametrize("text", ["1", "2 × 3, d4", "d4−1", "d6×10", "d8+d4"])
def test_the_attacks_of_a_reading_can_be_read_from_the_form(text):
    (reading,) = read_stat_blocks(f"Imp HD 1, AC 7, Damage: {text}")
    assert reading.attacks.text == text
    form = FoeForm(name="Imp", hd=1, ac=7, attacks=text)
    assert form.band().kind.damage == text


@pytest.mark.parametrize(("flat", "damage"), [("1", 0), ("2", 1), ("6", 2), ("10", 4)])
def test_flat_damage_is_read_as_a_face(flat, damage):
    assert [tuple(each) for each in damage_odds(read_foe_damage(flat))] == [(damage, 1, 1)]


def _words(text):
    return Counter(re.findall(r"[^\W_]+", text))


def test_every_word_is_used_passed_over_or_marked():
    random = Random(21)
    texts = (text.replace("(pike.md)", "") for text, _ in BLOCKS)
    blocks = [re.findall(r"\S+|\s", text) for text in texts]
    pieces = [piece for block in blocks for piece in block]
    for _ in range(600):
        mixed = list(random.choice(blocks))
        for _ in range(random.randrange(8)):
            at = random.randrange(len(mixed))
            mixed[at : at + random.randrange(2)] = [" ", random.choice(pieces), " "]
        text = "".join(mixed)
        readings = read_stat_blocks(text)
        shown = " ".join(words.text for reading in readings for words in reading.words)
        assert not _words(text) - _words(shown), text
        for reading in readings:
            assert all(each.why for each in reading.figures.values() if each.how == "guessed")
            if reading.hd.how == "read":
                assert any(words.use != "passed" for words in reading.words), text
            if not reading.questions:
                assert read_attacks(reading.attacks.text), text


def test_prose_below_a_block_changes_no_figure():
    random = Random(22)
    phrases = ["2d6", "+3", "1-4", "5HD", "AC 2", "attacks", "damage 1d8", "morale 4", "x2", "and"]
    for text, foes in BLOCKS * 3:
        prose = f"It is said that {' '.join(random.sample(phrases, 3))} will do."
        assert [str(band) for band in read_foes(f"{text}\n\n{prose}")] == foes
        assert prose in read_stat_blocks(f"{text}\n\n{prose}")[-1].passed_over


def test_a_table_cannot_multiply_the_work():
    with pytest.raises(Refusal, match="table is too large"):
        read_stat_blocks("HD\t1\n" * 300 + "AC" + "\t1" * 1500)


def _calls(text):
    calls = Counter()
    sys.setprofile(lambda _frame, event, _arg: calls.update([event]))
    try:
        read_stat_blocks(text)
    finally:
        sys.setprofile(None)
    return calls.total()


@pytest.mark.parametrize(
    ("start", "unit"),
    [
        ("", "Imp HD 1, AC 7\n"),
        ("", "HD 1 AC 7 "),
        ("", "Imp\n"),
        ("Imp HD 1, AC 7, Att ", "bite,\n"),
        ("Imp HD 1, AC 7", ", +1"),
        ("HD 1 AC 7 ", "("),
        ("|HD|AC|\n|-|-|\n", "|1|7|\n"),
    ],
)
def test_the_work_grows_in_step_with_the_text(start, unit):
    times = limits.STAT_LINES_LENGTH // len(unit) // 16
    assert _calls(start + unit * times * 4) < 5 * _calls(start + unit * times)


@pytest.mark.parametrize(
    ("text", "foe", "guessed"),
    [
        ("Reeve: HD 6; AC 3; Atk +1 mace (1d6+1)", "Reeve: HD 6, AC 3, +6, d6+1", {"bonus"}),
        ("Boar: HD 3; AC 7; Atk +4 tusk (1d6+1)", "Boar: HD 3, AC 7, +4, d6+1", set()),
        (
            "Reeve (Ftr5): HP 24; AC 3[16]; Atk +2 axe (1d8+2)",
            "Reeve (Ftr5): HD 5, AC 3, +5, d8+2",
            {"name", "hd", "bonus"},
        ),
        (
            "Hermit\nLevel 2 AC 10 HP 2d4 (5)\nAtt Staff (+1, 1d4)",
            "Hermit: HD 2, AC 10, +1, d4",
            {"ac"},
        ),
        ("Hermit: HD 1; AC 10; THAC0 19", "Hermit: HD 1, AC 10, +1, d6", set()),
        ("3 Pikemen. AL LN; MV 9; AC 5; HD 1", "3 Pikemen: HD 1, AC 5, +1, d6", set()),
        ("Crab: AC 3; HD 2; AT 2; Dmg 1d4", "Crab: HD 2, AC 3, +2, 2 × d4", set()),
        ("Crab: AC 3, HD 2, #AT 1, D d8", "Crab: HD 2, AC 3, +2, d8", set()),
        ("Crab: AC 3, HD 2, damage 3-12 (3d4)", "Crab: HD 2, AC 3, +2, 3d4", set()),
        ("Thug: HD 1, AC 7, attack +2 for 1d8, Shock 2/15", "Thug: HD 1, AC 7, +2, d8", set()),
        ("Imp\nHD 2\nAC 6\nSpellcaster (but HD 1)", "Imp: HD 2, AC 6, +2, d6", set()),
        ("Imp (lesser): HD 2, AC 6", "Imp (lesser): HD 2, AC 6, +2, d6", set()),
        ("Imp HD 2 AC 6 HP 2d6", "Imp: HD 2, AC 6, +2, d6", set()),
        ("Imp HD 2 AC 6 #AT2 1d4", "Imp: HD 2, AC 6, +2, 2 × d4", set()),
        ("Imp HD 2, AC 6, undead, nip d4", "Imp: HD 2, AC 6, +2, d4", set()),
        ("Imp HD 2, AC 6, undead, rots in 1d4rds", "Imp: HD 2, AC 6, +2, d4", {"attacks"}),
        ("Imp HD 2 AC 6 #AT2 1d4/1d8", "Imp: HD 2, AC 6, +2, d4, d8", set()),
        ("Imp HD 2 AC 6 1d4 F2 MV 9", "Imp: HD 2, AC 6, +2, d4", set()),
        ("Imp HD 2, AC 6, Att 2x Nip (d4) Tail (d8)", "Imp: HD 2, AC 6, +2, 2 × d4, d8", set()),
        ("Imp HD 2, AC 6, nip(d4)+tail(d8)", "Imp: HD 2, AC 6, +2, d4, d8", set()),
        ("Imp HD 2, AC 6, nip(d4)/dart(d8)", "Imp: HD 2, AC 6, +2, d4, d8", {"attacks"}),
        ("Imp HD 2, AC 6, Att nip 1d4 then 3", "Imp: HD 2, AC 6, +2, d4", {"attacks"}),
        ("Imp HD 2, AC 6, Att nip (d4) and weapon", "Imp: HD 2, AC 6, +2, d4", {"attacks"}),
        ("Imp HD 2, AC 6, nip (d4), ML 7, N, 2d6", "Imp: HD 2, AC 6, +2, d4, ML 7", {"attacks"}),
        ("Imp HD 2, AC 6, ML 7, N, 2d6", "Imp: HD 2, AC 6, +2, 2d6, ML 7", {"attacks"}),
        ("Imp HD 2, AC 6; ambush on 1-4", "Imp: HD 2, AC 6, +2, d4", {"attacks"}),
        ("Imp\nHD 2\nAC 6\nAttacks: Nip (d4)\n\nTail (d8)", "Imp: HD 2, AC 6, +2, d4", {"attacks"}),
        (
            "Imp\nAC 6 or 7 5\nHD 2+2 5\nAttacks 1 nip (1d4) 1 nip (1d8)",
            "Imp: HD 2, AC 6, +2, d4, d8",
            {"name", "hd", "ac", "attacks"},
        ),
        ("Imp HD 2 or more, AC 6", "Imp: HD 2, AC 6, +2, d6", {"hd"}),
        ("Imp HD 2, AC 6 but only 9 asleep", "Imp: HD 2, AC 6, +2, d6", {"ac"}),
        ("Imp HD 9, AC 6, Att 1 pike (+1) (d8)", "Imp: HD 9, AC 6, +1, d8", {"bonus"}),
        (
            "Imp\nAC 6 [14] 4 [16]\nHD 2 5\nAttacks 1 nip (1d4) 1 nip (1d8)",
            "Imp: HD 2, AC 6, +2, d4, d8",
            {"name", "hd", "ac", "attacks"},
        ),
    ],
)
def test_only_what_is_in_doubt_is_marked(text, foe, guessed):
    (reading,) = read_stat_blocks(text)
    assert str(*read_foes(text)) == foe
    assert {name for name, each in reading.figures.items() if each.how == "guessed"} == guessed


def test_a_label_with_no_figure_is_not_plainly_part_of_the_name():
    assert read_stat_blocks("Grey rot: AC --, HD 2")[0].name.how == "guessed"


def test_a_block_whose_hd_and_ac_are_not_understood_has_no_plain_attacks():
    (reading,) = read_stat_blocks("Ram\nAC: & 6 & 7\nHD: & 5 & 2\nAttacks: & Butt (d8) & Butt (d4)")
    assert reading.attacks.how == "guessed"

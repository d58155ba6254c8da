"""Heroes as they are kept in notes apps, forums, Word, spreadsheets and Markdown."""

import pytest

from rules.notation import read_hero, write_hero
from rules.refusals import Refusal

UNREMARKABLE = {"Rules: standard", "Status: in play"}


def as_read(text):
    """The hero as Copy as text would write them, and then their notes."""
    reading = read_hero(text)
    lines = [line for line in write_hero(reading.hero).splitlines() if line not in UNREMARKABLE]
    return " | ".join(lines + [f"NOTE {line}" for line in reading.notes.splitlines()])


# What is typed below a name, what it is read as, and whether a guess is told.
LINES = [
    ("• Athletic (+3) – ran track in college.", "Athletic +3 - ran track in college.", False),
    ("lame -1 (old war wound)", "lame -1 - old war wound", False),
    ("lame -1, since the siege", "lame -1 - since the siege", False),
    ("Athletic +3: ran track until 2019", "Athletic +3 - ran track until 2019", False),
    ("Athletic (3) - won 2", "Athletic +3 - won 2", False),
    ("Athletic 3 - ran track", "Athletic +3 - ran track", True),
    ("wiry +2 [hp] (all sinew, no fat)", "wiry +2 [hp] - all sinew, no fat", False),
    ("stealthy (+2 at night)", "stealthy +2 - at night", True),
    ("proud +2/-1 — never begs", "proud +2/-1 - never begs", False),
    ("He took a +1 sword from the tomb.", "Description: He took a +1 sword from the tomb.", True),
    (
        "Traits: athletic 3, keen eyes 2, stubborn 1",
        "athletic +3 | keen eyes +2 | stubborn +1",
        False,
    ),
    ("Traits: brave, honest and kind, sly", "brave +1 | honest and kind +1 | sly +1", True),
    ("Athletic (3); keen eyes (2)", "Athletic +3 | keen eyes +2", False),
    ("athletic +3, fears water -2", "athletic +3 | fears water -2", False),
    ("athletic 3, sly 2 and lame -1.", "athletic +3 | sly +2 | lame -1", False),
    ("athletic, 3, sly, 2", "athletic +3 | sly +2", False),
    ("+3 athletic, -1 lame", "athletic +3 | lame -1", False),
    ("athletic +3 / lame -1", "athletic +3 | lame -1", False),
    ("athletic +3 · lame -1 (old wound)", "athletic +3 | lame -1 - old wound", False),
    ("big, slow +2/-1; sly 2", "big, slow +2/-1 | sly +2", False),
    ("sly 2, poacher, quick death 3", "sly +2 | poacher, quick death +3", True),
    ("herbs (1), rain (1), no curses, 2", '"herbs (1), rain (1), no curses" +2', False),
    ("lame —1", "lame -1", False),
    ("vain minus 1", "vain -1", False),
    ("vain (minus one)", "vain -1", False),
    ("strong plus 2, vain minus 1", "strong +2 | vain -1", False),
    ("brings a plus one +2", "brings a plus one +2", False),
    ("brings a plus one 2", "brings a plus one +2", False),
    ("strong (2 points)", "strong +2", False),
    ("vain negative 1", "vain negative +1", True),
    ("vain 1 (flaw)", "vain -1", True),
    ("lame -- 1", "lame +1", True),
    ("strong +2, quick", "strong +2 - quick", True),
    ("Strong (2) Quick (1)", '"Strong (2) Quick" +1', True),
    ("Trait 1: strong +2\nFlaw 1: vain -2", "strong +2 | vain -2", False),
    ("Looks: +2\nHistory: 1", "Looks +2 | History +1", False),
    ("Bad\nvain 1\nGood\nstrong 2", "vain -1 | strong +2", True),
    ("Bad: vain 1, slow 2", "vain -1 | slow -2", True),
    ("Trait\t+\t-\nsmall\t2\t1\ngreedy\t\t2", "small +2/-1 | greedy -2", False),
    ("Archetype:: [[scout]] 3\n==wiry== 2", "Archetype: scout +3 | wiry +2", False),
    ("Class & Level: Thief 3", "Fray: thief | Level: 3", False),
    ("Ki: 3", "Pool: Ki 3/3", True),
    ("Luck: 3", "Luck +3", True),
    ("Torches: 3", "Gear: Torches x3", True),
    ("Total\t4\nPage 1 of 2", "NOTE Total: 4 | NOTE Page 1 of 2", True),
    ("lame‑1", "lame -1", True),
    ("lame - 1", "lame +1", True),
    ("wiry ........ 2", "wiry +2", False),
    ("☐ wiry 2\n☑ sly 1\n✅ bold 1", "wiry +2 | sly +1 | bold +1", False),
    (
        "\uf0b7\twiry 2\no\tsly 1\n\uf0a7\tbold 1\na)\tshy -1",
        "wiry +2 | sly +1 | bold +1 | shy -1",
        False,
    ),
    ("[b]Archetype:[/b] scout 3", "Archetype: scout +3", False),
    ("\x1b[32m- wiry 2\x1b[0m", "wiry +2", False),
    ("~~lame -1~~", "NOTE lame -1", True),
    ("HP 6 / AC 9", "", False),
    ("HP 9 / AC 7", "", True),
    ("6 HP, AC 9 (no armour)", "NOTE AC 9 (no armour)", True),
    ("HP: 6   AC: 9   XP: 1", "XP: 1", False),
    ("Level 3 thief\nHP: 15/21", "Fray: thief | Level: 3 | HP: 15/21", True),
    ("3rd-level magic-user", "Fray: magic user | Level: 3", False),
    ("Thief level 3", "Fray: thief | Level: 3", False),
    ("Elf ranger, level 2", "Level: 2 | Archetype: Elf ranger +2", True),
    ("caster level 3", "caster level +3", False),
    ("HP 6 (4+2)", "NOTE HP 6 (4+2)", True),
    ("Level: 2\nCurrent HP: 5\nMax HP: 12", "Level: 2 | HP: 5/12", True),
    ("Armor: 9", "", False),
    ("Attack: +2", '"Attack" +2', True),
    ("3: Archetype, ghost (weak to salt)", "Archetype: ghost (weak to salt) +3", False),
    ("-1: hunted, 3 priests know her", "hunted, 3 priests know her -1", False),
    ("Strong 2. Carried anvils as a boy.", "Strong +2 - Carried anvils as a boy.", True),
    ("strong 2, carried anvils", "strong +2 - carried anvils", True),
    ("Seer 2 (omens). Weak to iron.", "Seer +2 - (omens). Weak to iron.", True),
    ("strong 2 quick 1 slow -1", '"strong 2 quick 1 slow" -1', True),
    ("Bad stuff:\nclumsy 2", "clumsy -2", True),
    ("Rage 2/day", "Pool: Rage 2/2", True),
    ("Gear: rope,\nflint", "Gear: rope | Gear: flint", False),
    ("Gear: 7 days rations, rations (2 days)", "Rations: 9", False),
    (
        "1. sly (2)\nLies to her friends.\n2. shy (-1)\nbad with crowds",
        "sly +2 - Lies to her friends. | shy -1 - bad with crowds",
        False,
    ),
    ("Level 2 elf ranger", "Level: 2 | Archetype: elf ranger +2", True),
    ("level 2 spells +2", "level 2 spells +2", False),
    ("Level: 2\nXP: 3/5", "Level: 2 | XP: 3 | Next level at: 5", False),
    ("Special abilities:\nturn undead\n\nathletic 3", "athletic +3 | Ability: turn undead", False),
    ("Drawbacks:\nlame 2", "lame -2", True),
    ("Quirks:\nlame 2", "lame +2", True),
    ("Friends:\nOld Tam", "NOTE Old Tam", True),
    ("Weaknesses\n- lame 1\n\nStrengths\n- athletic 3", "lame -1 | athletic +3", True),
    ("Flaws:\n- Greedy: cannot pass a coin", "Greedy -1 - cannot pass a coin", True),
    ("Flaws: lame 1, vain", "lame -1 | vain -1", True),
    ("Carrying:\n2 daggers\n15 gp", "Gear: daggers d4 x2 [in hand] | Coin: 15", True),
    ("Gear:\nsword d6", "Gear: sword d6 [in hand]", False),
    ("Gear: rope, 3 rations, 1,200 gp", "Gear: rope | Coin: 1,200 | Rations: 3", False),
    ("backpack: rope, flint", "Gear: backpack | Gear: rope | Gear: flint", True),
    ("In my sack: rope", "Gear: sack | Gear: rope", True),
    ("Gear:\nbelt pouch: flint, 5 gp", "Gear: belt pouch | Gear: flint | Coin: 5", True),
    ("Gear: rope, quiver: 20 arrows", "Gear: rope | Gear: quiver | Gear: arrows x20", True),
    ("Gear: sack: 2", "Gear: sack x2", False),
    ("Backpack:\nrope", "Gear: rope", False),
    ("Backpack: none", "", False),
    ("mixed bag: odd skills +2", "mixed bag: odd skills +2", False),
    ("Trait\tType\tValue\nghost\t\tarchetype\t3", "Archetype: ghost +3", False),
    ("Trait\t\tType\tValue\nlame\t\t\tflaw\t1", "lame -1", True),
    ("\tTrait\tValue\tNotes\n1\twiry\t\t2\tall sinew", "wiry +2 - all sinew", True),
    ("Trait\t+\t-\nlame\t\t\t1", "lame +1", True),
    ("Trait\tValue\nbold\t2\tquick\t3", "bold +2 - quick; 3", True),
    ("Trait\tValue\tNotes\nsly\tlies well\t+2", "sly +2 - lies well", False),
    ("Trait\tValue\tNotes\nkeen +2\tsees far", "keen +2 - sees far", False),
    ("Inventory\nGold: 12\nrope", "Gear: rope | Coin: 12", False),
    ("sword d8", "Gear: sword d8 [in hand]", True),
    ("Coin: 1.000", "NOTE Coin: 1.000", True),
    ("Magic tokens: 9", "Pool: Magic tokens 9/9", True),
    ("0: Blood Tokens", "Pool: Blood Tokens 0/1", True),
    ("Luck 1/3", "Pool: Luck 1/3", True),
    ("pressure points 2", "pressure points +2", False),
    ("Fray: 1d8 (affects any)", "Fray: fighter, affects any", False),
    (
        "Fray: 1d8 (at night, affects any)",
        "Fray: fighter, affects any | NOTE Fray: 1d8 (at night, affects any)",
        True,
    ),
    ("Fray die: d10", "Fray: own d10", True),
    ("Conditions: wet -1, blessed +1", "Condition: wet -1 | Condition: blessed +1", False),
    ("Condition: wet -1 (until dawn)", "Condition: wet (until dawn) -1", False),
    ("https://example.org/heroes/12", "NOTE https://example.org/heroes/12", True),
    ("w" * 201, f"NOTE {'w' * 201}", True),
]


@pytest.mark.parametrize(("typed", "meant", "told"), LINES)
def test_a_line_is_read_as_meant_and_a_guess_is_told_on_it(typed, meant, told):
    text = f"Name: Cole\n{typed}"
    assert as_read(text) == f"Name: Cole | {meant}".removesuffix(" | ")
    assert any(line.remark for line in read_hero(text).lines) == told


COLE = "Name: Cole | Archetype: ghost +3 | athletic +2 | lame -1"
NOTED = "Name: Cole | Archetype: ghost +3 | athletic +2 - ran track | lame -1 - old wound"
LAYOUTS = {
    "tabs": ("Name\tCole\nArchetype\tghost\t3\nathletic\t2\nlame\t-1", COLE),
    "tabs with empty columns": (
        "\tName\tCole\t\n\tArchetype\tghost\t3\n\tathletic\t\t2\n\tlame\t\t-1",
        COLE,
    ),
    "tabs with notes": (
        "Name\tCole\nArchetype\tghost\t3\nathletic\t2\tran track\nlame\t-1\told wound",
        NOTED,
    ),
    "values first": ("Name:\tCole\nArchetype:\tghost 3\n2\tathletic\n-1\tlame", COLE),
    "pairs across a row": ("Name\tCole\tArchetype\tghost\t3\nathletic\t2\tlame\t-1", COLE),
    "commas": ("Name,Cole,\nArchetype,ghost,3\n,,\nathletic,2,\nlame,-1,", COLE),
    "semicolons": ('"Name";"Cole"\n"Archetype";"ghost";"3"\n"athletic";"2"\n"lame";"-1"', COLE),
    "a column of kinds": (
        "Name\tCole\n\nTrait\tValue\tType\tNotes\nghost\t3\tArchetype\t\n"
        "athletic\t2\tTrait\tran track\nlame\t1\tFlaw\told wound",
        NOTED,
    ),
    "kinds first": (
        "Cole\nType,Name,Value\nArchetype,ghost,3\nTrait,athletic,2\nFlaw,lame,1",
        COLE,
    ),
    "keys across the top": (
        "Name\tArchetype\tTraits\tFlaws\nCole\tghost 3\tathletic 2\tlame 1",
        COLE,
    ),
    "lists side by side": (
        "Cole\nghost 3 (A)\n\n| Strengths | Weaknesses |\n|--|--|\n| athletic 2 | lame 1 |",
        COLE,
    ),
    "one cell a line": ("Name\nCole\nArchetype\nghost\n3\nathletic\n2\nlame\n-1", COLE),
    "a Markdown table": (
        "| Name | Cole | |\n|---|---|---|\n| Archetype | ghost | 3 |\n"
        "| athletic | 2 | |\n|lame|-1||",
        COLE,
    ),
    "a Markdown table with notes": (
        "# Cole\n**Archetype:** ghost (+3)\n\n| Trait | Rating | Comment |\n|:--|:-:|--|\n"
        "| **athletic** | +2 | ran track |\n| *lame* | −1 | old wound |",
        NOTED,
    ),
    "a table of gear": (
        "Cole\n## Gear\n| Item | Qty |\n|--|--|\n| arrows | 20 |\n| rope | 1 |",
        "Name: Cole | Gear: arrows x20 | Gear: rope",
    ),
    "a table of figures": (
        "# Cole\n| Level | HP | XP |\n|--|--|--|\n| 2 | 5/9 | 4 |",
        "Name: Cole | Level: 2 | HP: 5/9 | XP: 4",
    ),
    "Markdown headings": (
        "# Cole\n\n## Archetype\n\nghost 3\n\n## My skills\n\n- athletic 2\n\n"
        "## Flaws (1)\n\n- lame 1",
        COLE,
    ),
    "underlined headings": (
        "Cole\n====\nArchetype - ghost 3\n\nGood at\n-------\nathletic 2\n\nBad at\n------\nlame 1",
        COLE,
    ),
    "front matter": (
        "---\nname: Cole\narchetype: ghost 3\ntraits:\n  - athletic: 2\nflaws:\n  - lame: 1\n---",
        COLE,
    ),
    "notes below their traits": (
        "Cole\n- Archetype: ghost 3\n- athletic +2\n    - ran track\n- lame -1\n\t◦ old wound",
        NOTED,
    ),
    "a checklist": ("Cole\n- [x] ghost +3 (archetype)\n- [ ] athletic +2\n- [ ] lame -1", COLE),
    "emoji": (
        "👻 Cole\n⭐ Archetype: ghost 3\n💪 Strengths\n➤ athletic 2\n⚠️ Flaws\n➤ lame 1",
        COLE,
    ),
    "capitals": (
        "CHARACTER SHEET\nCole\nARCHETYPE\nghost 3\nPOSITIVE TRAITS\nathletic 2\n"
        "MAJOR FLAWS\nlame 1",
        COLE,
    ),
    "framed headings": (
        "=== Cole ===\nArchetype = ghost 3\n--- Traits ---\nathletic = 2\n--- Flaws ---\nlame = 1",
        COLE,
    ),
    "a chat message": ("Name: Cole, Archetype: ghost 3 | athletic 2, lame -1", COLE),
    "a forum list": (
        "[center][size=150][b]Cole[/b][/size][/center]\n[b]Archetype:[/b] [i]ghost[/i] 3\n"
        "[u]Traits[/u]\n[list]\n[*][color=#008000]athletic +2[/color]\n[*]lame -1[/*]\n[/list]",
        COLE,
    ),
    "a forum list on one line": (
        '[quote="Tam"]Name: Cole\nArchetype: ghost 3\n'
        "[LIST=1][*]athletic 2[*]lame -1[/LIST][/quote]",
        COLE,
    ),
    "a forum table": (
        "[table]\n[tr]\n[td]Name[/td]\n[td]Cole[/td]\n[/tr]\n[tr][td]Archetype[/td][td]ghost[/td]"
        "[td]3[/td][/tr][tr][td]athletic[/td][td]2[/td][/tr]\n"
        "[tr][td]lame[/td][td]-1[/td][/tr][/table]",
        COLE,
    ),
    "forum spoilers": (
        "[h1]Cole[/h1]\nghost 3 (A)\nathletic 2\n[spoiler=Flaws]\nlame 1\n[/spoiler]",
        COLE,
    ),
    "links": (
        "[url=https://example.org/c]Cole[/url]\nArchetype: [ghost](https://example.org/g) 3",
        "Name: Cole | Archetype: ghost +3 | NOTE https://example.org/c | "
        "NOTE https://example.org/g",
    ),
    "Word's list": (
        "Name:\u00a0Cole\r\nArchetype:\tghost – 3\r\nTraits\r\n•\tathletic (+2) – ran track\r\n"
        "•\tlame (–1) – old wound\r\n",
        NOTED,
    ),
    "Word's paragraphs": (
        "Cole\n\nArchetype: ghost 3\n\nathletic 2\n\nFlaws\n\nlame 1\n\nvain 2\n",
        f"{COLE} | vain -2",
    ),
    "a level beside the name": (
        "Cole (Level 2 Thief)\nHP 5/9 · AC 9 · Attack +3",
        "Name: Cole | Fray: thief | Level: 2 | HP: 5/9 | NOTE Attack +3",
    ),
    "a form": (
        "Name: Cole    Player: Sam\nClass: fighter    Level: 1\nAge: 31",
        "Name: Cole | Fray: fighter | NOTE Player: Sam | NOTE Age: 31",
    ),
    "private notes in paragraphs": (
        "# Cole\n## Backstory\nHe drowned at sea.\n## Notes\nHe owes Tam 3\n\n"
        "He killed the miller.\n"
        "### Monday\nfound a map\n## Traits\nsly 2",
        "Name: Cole | sly +2 | Description: He drowned at sea. | NOTE He owes Tam 3 | "
        "NOTE He killed the miller. | NOTE Monday | NOTE found a map",
    ),
}
SAVED = {
    "as typed": str,
    "by Windows": lambda text: "\ufeff" + text.replace("\r\n", "\n").replace("\n", "\r\n"),
    "by Word": lambda text: text.replace(" -1", "\u00a0–1").replace(" 3", "\u00a03"),
    "by a forum": lambda text: f"[quote]\n{text}\n[/quote]",
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize(("text", "meant"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_is_read_as_meant(text, meant, saved):
    assert as_read(saved(text)).replace("\u00a0", " ") == meant


def test_our_markdown_export_is_sent_to_import():
    text = "# Cole\n\n- Attack +3 (ghost)\n- Class bonus +3\n- House rules: flat\n"
    with pytest.raises(Refusal, match="use Import"):
        read_hero(text.replace("\n", "\r\n"))


@pytest.mark.parametrize(
    "above", ["Here is my hero, at last!\n\n", "---\ntags: [rpg]\nlevel: 1\n---\n# "]
)
def test_the_name_is_found_below_a_greeting_or_front_matter(above):
    reading = read_hero(f"{above}Vesna the Red\nsly 2")
    assert (reading.hero.name, len(reading.hero.traits)) == ("Vesna the Red", 1)
    assert "“Vesna the Red” is read as the name." in reading.remarks


@pytest.mark.parametrize("first", ["Kira — Rogue 3", "# Kira, Rogue 3", "**Kira (Rogue 3)**"])
def test_a_first_line_may_hold_the_name_and_a_calling(first):
    text = f"{first}\nwiry 2"
    assert as_read(text) == "Name: Kira | Archetype: Rogue +3 | wiry +2"
    assert "add “Level: 3”" in read_hero(text).lines[1].remark


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Kira: rogue +3", "Kira: rogue +3"),
        ("Lore: Undead 2\nLore: Fey 1", "Lore: Undead +2 | Lore: Fey +1"),
        ("Name: Unit (Mark 3)", 'Name: "Unit (Mark 3)"'),
    ],
)
def test_a_first_line_that_may_be_one_thing_is_left_whole_with_a_remark(text, meant):
    assert as_read(text) == meant
    assert read_hero(text).lines[0].remark


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Kira Voss 3\nArchetype: scout 3\nwiry 2", True),
        ("Kira of Voss (3)\nWiry 2\nKeen eyes 1", True),
        ("Kira, 3\nwiry 2", True),
        ("Keen Eyes 3\nStrong Arm 2", False),
        ("Keen eyes 3\nwiry 2", False),
        ("Wiry 3\nSly 2", False),
        ("Keen Eyes +3\nwiry 2", False),
        ("Keen Eyes 3\nName: Kira", False),
    ],
)
def test_a_first_trait_that_looks_like_a_name_gets_a_remark(text, told):
    assert ("put “Name:” in front" in read_hero(text).lines[0].remark) == told


@pytest.mark.parametrize(
    "page",
    [
        "<b>Name:</b> Cole<br><b>Archetype:</b> ghost 3<br/>athletic&nbsp;+2<br>lame &minus;1",
        '<h1 class="pc">Cole</h1>\n<p>Archetype: <em>ghost</em> 3</p>\n<ul>\n  <li>athletic\n'
        "  2</li>\n</ul>\n<h2>Flaws</h2><ol><li><p>lame 1</p></li></ol>",
        "<style>td {color: red}</style><table>\n<tr>\n<td>Name</td>\n<td>Cole</td>\n</tr>\n"
        "<tr><td>Archetype<td>ghost<td>3<tr><td>Traits<td>athletic 2<br>lame -1</table>",
        "| Name | Cole |\n| Archetype | ghost 3 |\n| Traits | athletic 2<br>lame -1 |",
    ],
)
def test_a_page_is_read_without_its_tags(page):
    assert as_read(page) == COLE


def test_a_pages_links_and_struck_lines_go_to_the_notes():
    reading = read_hero('<p><a href="https://example.org/c">Cole</a></p><p><del>lame -1</del></p>')
    assert (reading.hero.name, reading.notes) == ("Cole", "https://example.org/c\nlame -1")


@pytest.mark.parametrize("name", ["<b>bold</b>", "a<br>b", "salt &amp; iron", "<charm>"])
def test_a_name_with_tags_in_it_survives_being_copied_as_text(name):
    hero = read_hero(f'Name: "{name}"').hero
    assert hero.name == read_hero(write_hero(hero)).hero.name == name


@pytest.mark.parametrize("between", ["\n", "\t", " | ", "<br>"])
def test_thousands_of_lines_or_cells_are_turned_away(between):
    with pytest.raises(Refusal, match="at most 5,000 lines or cells"):
        read_hero(f"1{between}" * 5001)


@pytest.mark.parametrize(
    "rows",
    [
        "Trait,Value,Type,Notes\nghost,3,Archetype,\n,,,\nlame,1,Flaw,old wound",
        "Notes,Type,Value,Trait\n,Archetype,3,ghost\nold wound,Flaw,1,lame",
        "sep=;\nTrait;Value;Type;Notes\nghost;3,0;Archetype;\nlame;1.00;Flaw;old wound",
        "```csv\nTrait,Value,Type,Notes\nghost,3,Archetype,\nlame,1,Flaw,old wound\n```",
        'Trait\tNotes\tValue\tType\nlame\t"old\nwound"\t1\tFlaw\nghost\t\t3\tArchetype',
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(rows):
    assert set(as_read(rows).split(" | ")) == {"Archetype: ghost +3", "lame -1 - old wound"}

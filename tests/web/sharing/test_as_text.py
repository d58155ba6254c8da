"""A hero and a play report in each form of text."""

import html
import random
import re

import pytest

from rules.notation.heroes.reader import read_hero
from traitsheet.files.as_text import hero_as_text
from traitsheet.sharing.discord_text import escaped, length, parts
from traitsheet.sharing.marks import DISCORD, FORUM, PLAIN
from traitsheet.sharing.prose import prose

FORMS = ("plain", "markdown", "forum", "discord")
UNSEEN = "\u200b"
AWKWARD = "@everyone </style> [b]שלום[/b] ||x||"


def texts(page, field):
    found = re.findall(rf'<textarea[^>]*id="{field}[^>]*>(.*?)</textarea>', page, re.S)
    return [html.unescape(text) for text in found]


def copied(sheet, form):
    return texts(sheet.visitor.partial(f"{sheet.url}?dialog=as_text&form={form}"), "hero-as-text")


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("# a\n-# b\n - c\n1. d\n> e", "\\# a\n\\-# b\n \\- c\n1\\. d\n\\> e"),
        ("[a](b)", r"\[a\](b)"),
        ("@here <@1> <#2>", f"@{UNSEEN}here \\<@{UNSEEN}1\\> \\<{UNSEEN}#2\\>"),
        ("see https://a.test/b_c", "see https://a.test/b_c"),
    ],
)
def test_discord_formats_nothing_of_a_users(typed, sent):
    assert escaped(typed) == sent


def test_parts_are_cut_between_lines_and_count_an_emoji_twice():
    assert parts("aa\nbb\ncc dd", 5) == ["aa\nbb", "cc dd"]
    assert parts("🎲🎲\na", 5) == ["🎲🎲", "a"]
    assert parts(r"ab \*\*\*", 5) == [r"ab \*", r"\*\*"]


def test_parts_fit_and_lose_nothing():
    dice = random.Random(1)
    for _ in range(200):
        text = escaped("".join(dice.choices("aaa*\\🎲 \n", k=80)))
        cut = parts(text, 12)
        assert all(0 < length(part) <= 12 for part in cut)
        assert "".join("".join(cut).split()) == "".join(text.split())
        assert not any("\\" in re.sub(r"\\.", "", part) for part in cut)


@pytest.mark.parametrize(
    ("typed", "plain", "forum", "discord"),
    [
        ("**a\nb** *c*", "a\nb c", "[b]a\nb[/b] [i]c[/i]", "**a**\n**b** *c*"),
        ("# a\n> b", "a\n\n  b", "[b]a[/b]\n\n[quote]b[/quote]", "### a\n\n> b"),
        ("1. a\n2. b", "1. a\n2. b", "[list=1]\n[*]a\n[*]b\n[/list]", "1. a\n2. b"),
        ("a|b\n-|-\nc|d", *["a · b\nc · d"] * 3),
        (
            "[a](http://b.test)",
            "a (http://b.test)",
            "[url=http://b.test]a[/url]",
            "a (http://b.test)",
        ),
        ("[a](/b)", "a", "a", "a"),
        ("@&#104;ere [b]", "@here [b]", f"@here [{UNSEEN}b]", f"@{UNSEEN}here \\[b\\]"),
        ("```\n[/code]\n```", "[/code]", f"[code][{UNSEEN}/code][/code]", "`[/code]`"),
    ],
)
def test_prose_in_each_form(typed, plain, forum, discord):
    assert [prose(typed, marks) for marks in (PLAIN, FORUM, DISCORD)] == [plain, forum, discord]


def test_a_long_and_awkward_hero_comes_out_as_text(owner):
    names = [f"trait {'long ' * 20}{chr(0x5D0 + at % 20)}{'x' * (at // 20)}" for at in range(40)]
    lines = [f'Name: "{AWKWARD}"', "Archetype: drover", *(f"{name} +1" for name in names)]
    sheet = owner.paste("\n".join(lines))
    found = {form: copied(sheet, form) for form in FORMS}
    assert all(name in "".join(text) for name in names for text in found.values())
    assert read_hero(found["plain"][0]).hero.name == AWKWARD
    assert "[b]שלום" not in found["forum"][0] and AWKWARD in found["forum"][0].replace(UNSEEN, "")
    assert len(found["discord"]) == 3 and max(map(length, found["discord"])) <= 2000
    assert not re.search(r"@everyone|\|\|", found["discord"][0])
    assert all(part.startswith("- ") for part in found["discord"][1:])


def test_plain_text_is_of_the_public_hero(sheet):
    hero = sheet.hero.replace(adventure=7, deaths_defied=2)
    (text,) = hero_as_text(sheet.character, hero, "no such form").parts
    assert "Name: Mara Voss" in text and "Adventure" not in text and "defied" not in text


@pytest.mark.parametrize(
    ("form", "told"),
    [
        ("plain", "A cold night"),
        ("markdown", "A **cold** night"),
        ("forum", "A [b]cold[/b] night"),
        ("discord", "A **cold** night"),
    ],
)
def test_a_report_is_copied_by_its_owner_and_on_a_link(sheet, newcomer, form, told):
    sheet.do("write_entry", text="A **cold** night")
    sheet.do("gain_coin", amount=5, reason="a bribe")
    sheet.do("show_on_link", extra="journal")
    page = sheet.visitor.read(f"{sheet.url}report/", form=form)
    (own,) = texts(page, f"report-{form}")
    (shared,) = texts(newcomer.read(sheet.share(), tab="journal", form=form), f"report-{form}")
    assert told in own and "bribe" in own
    assert told in shared and "coin" not in shared
    assert f"mechanics=0&amp;form={form}" in page

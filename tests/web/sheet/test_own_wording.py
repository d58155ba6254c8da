"""A trait's note and short name, and a Fray die apart from the class, wherever they show."""

import json

import pytest


@pytest.fixture
def worded(sheet):
    wiry = sheet.trait("wiry").id
    sheet.do("edit_text", part=wiry, field="note", text="Climbs <anything>")
    sheet.do("edit_text", part=wiry, field="own_short_name", text="lithe")
    sheet.do("set_fray_die", sides=10)
    sheet.do("set_fray_die", reach="any")
    return sheet


def test_they_are_printed_and_exported(owner, worded):
    address = f"/heroes/{worded.character.id}/"
    printed = owner.read(f"{address}print/")
    for words in ("Climbs &lt;anything&gt;", "lithe", "d10", "thief · any foe"):
        assert words in printed
    markdown = owner.read(f"{address}export.md")
    assert r"short name: lithe) – Climbs \<anything\>" in markdown
    assert "Fray die d10 (thief; any foe)" in markdown
    hero = json.loads(owner.read(f"{address}export.json"))["hero"]
    assert (hero["own_fray_die"], hero["own_fray_reach"]) == (10, "any")
    assert "Climbs <anything>" in [trait.get("note") for trait in hero["traits"]]


def test_a_share_link_prints_them(stranger, worded):
    worded.do("share")
    printed = stranger.read(f"/s/{worded.character.share_token}/print/")
    for words in ("Climbs &lt;anything&gt;", "d10", "any foe"):
        assert words in printed


def test_the_fray_die_rolls_as_set_until_it_is_given_back_to_the_class(worded):
    worded.do("roll_fray", foe_hd=9)
    assert worded.character.entries.latest("number").rolls[0]["sides"] == 10
    worded.do("set_fray_die", reach="")
    assert "at most the hero’s level" in worded.refusal("roll_fray", foe_hd=9)
    assert worded.hero.own_fray_die == 10
    worded.do("set_fray_die", sides="")
    worded.do("roll_fray", foe_hd=1)
    assert worded.character.entries.latest("number").rolls[0]["sides"] == 6


def test_a_magic_users_reach_can_be_narrowed(sheet):
    sheet.do("choose_fray", fray="magic user")
    sheet.do("set_fray_die", reach="level")
    assert "at most the hero’s level" in sheet.refusal("roll_fray", foe_hd=2)

"""Spells and tokens wherever a hero is shown."""

import pytest

from tests.web.filled import exported, imported
from tests.web.visitors import words


@pytest.fixture
def caster(sheet):
    trait = sheet.hero.archetype.id
    sheet.do("add_growing_pool", name="tokens", follows="level", **{"traits[]": trait})
    pool = sheet.hero.pools[0]
    sheet.do("describe_pool", pool=pool.id, follows="level", may_owe="true", **{"traits[]": trait})
    sheet.do("add_power", name="<b>surge</b>", pool=pool.id, cost=pool.maximum + 2, trait=trait)
    sheet.do("use_power", power=sheet.hero.powers[0].id)
    sheet.do("add_specialty", line="healing 1")
    sheet.do("cast", trait=trait, cost=50)
    return sheet


def test_a_hero_without_magic_sees_only_the_way_to_begin(sheet):
    page = sheet.visitor.read(sheet.url)
    assert "Cast a spell" in page
    assert 'id="cast"' not in page
    assert "Add a power" not in page


@pytest.mark.parametrize("where", ["print/", "export.md", "shared"])
def test_powers_debts_and_specialties_are_shown(caster, where):
    caster.do("share")
    address = f"/s/{caster.character.share_token}/" if where == "shared" else caster.url + where
    page = caster.visitor.read(address)
    assert "<b>surge" not in page
    for shown in ("surge", "−2 of", "level 1 ×", "for the scene", "healing 1"):
        assert shown in words(page).lower()


def test_the_saves_travel_in_a_file(caster, newcomer):
    caster.do("roll_last_saves", faces="8 8 1 1")
    copy = imported(newcomer, exported(caster))
    assert copy.hero == caster.hero
    assert "One save succeeded" in copy.visitor.read(copy.url)


def test_the_recap_names_what_ended_with_the_session(caster):
    caster.do("start_session")
    caster.do("end_session")
    assert "Ended with the scene: <b>surge</b>" in caster.character.entries.latest("number").detail

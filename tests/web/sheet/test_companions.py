"""Companions wherever a hero is shown."""

import pytest

from rules.notation import read_hero
from tests.web.filled import exported, imported
from tests.web.visitors import words
from traitsheet.files.as_text import hero_as_text


@pytest.fixture
def escorted(sheet):
    sheet.do("add_companion", name="<b>Tib</b>", line="HD 3, AC 6, +2, 2 x d4")
    sheet.do("wound_companion", companion=sheet.hero.companions[0].id)
    sheet.do("keep_companion_out", companion=sheet.hero.companions[0].id, on="true")
    return sheet


def test_a_hero_with_none_sees_one_link(sheet):
    assert words(sheet.visitor.read(sheet.url)).lower().count("companion") == 1


@pytest.mark.parametrize("where", ["", "print/", "export.md", "export.html", "shared"])
def test_they_are_shown_with_their_wounds(escorted, where):
    page = escorted.visitor.read(escorted.share() if where == "shared" else escorted.url + where)
    assert "<b>Tib" not in page
    said = words(page).replace(" ", "")
    assert all(shown in said for shown in ("Tib", "keptout", "AC6,+2,2×d4"))
    assert any(wounds in said for wounds in ("2/3HD", "2of3HD", "HD2/3"))


@pytest.mark.parametrize("form", ["plain", "markdown", "forum", "discord"])
def test_each_form_of_text_has_them(escorted, form):
    assert "HD 2/3, AC 6" in escorted.visitor.partial(f"{escorted.url}?dialog=as_text&form={form}")


@pytest.mark.parametrize("form", ["plain", "forum", "discord"])
def test_copied_text_pastes_them_back(escorted, form):
    escorted.do("add_companion", line="2 mules HD 1, AC -1, ML 6")
    escorted.do("wound_companion", companion=escorted.hero.companions[1].id)
    escorted.do("describe_companion", companion=escorted.hero.companions[0].id, name="Tib")
    (text,) = hero_as_text(escorted.character, escorted.hero, form).parts
    pasted = read_hero(text).hero.companions
    assert [one.replace(id=0) for one in pasted] == [
        one.replace(id=0) for one in escorted.hero.companions
    ]


def test_in_a_fight_the_hurt_are_named_first(sheet):
    sheet.do("add_companion", line="3 mules HD 2 AC 8")
    sheet.do("wound_companion", companion=sheet.hero.companions[2].id)
    sheet.do("add_foes", line="ogre HD 4, AC 5")
    assert "With you Mule 3 1/2, Mule 1 2/2, Mule 2" in words(sheet.visitor.read(sheet.url))


def test_many_are_printed_overleaf(escorted):
    escorted.do("add_companion", line="11 mules HD 2 AC 8")
    front, back = escorted.visitor.read(f"{escorted.url}print/").split("paper-overleaf")
    assert "companions overleaf" in front and "Mule" not in front and "Mule 11" in back


def test_they_travel_in_a_file_with_their_undo(escorted, newcomer):
    before = escorted.hero
    escorted.do("remove_companion", companion=before.companions[0].id)
    copy = imported(newcomer, exported(escorted))
    copy.do("undo")
    assert copy.hero.companions == before.companions


def test_the_form_for_a_person_asks_for_no_name(sheet):
    form = sheet.visitor.read(f"{sheet.url}read-foes/", place="person-1", line="HD 2, AC 7")
    assert "kinds.0.hd" in form and "kinds.0.name" not in form

"""A name cannot turn round the line that it stands in."""

import pytest

from rules.base.direction import without_loose_direction
from rules.hero import Ability
from tests.web.visitors import pages_of
from traitsheet.sharing.public import EXTRAS

OVERRIDE = "\u202e"


@pytest.mark.parametrize("control", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
def test_a_loose_control_is_dropped_from_a_name(control):
    assert Ability(id=1, name=f"gh{control}oul {control}").name == "ghoul"


@pytest.mark.parametrize(
    "name", ["שד\u200f", "می\u200cخواهم", "🧙\u200d♀️", "\u2067שד C++\u2069", "\u202bغول\u202c"]
)
def test_right_to_left_names_and_emoji_stay_whole(name):
    assert Ability(id=1, name=name).name == name


def test_a_closer_of_another_kind_or_line_closes_nothing():
    assert without_loose_direction("\u202ea\u2069 \u202eb\nc\u202c") == "a b\nc"


def test_a_stored_name_of_nothing_else_still_loads():
    assert Ability(id=1, name=OVERRIDE).name == OVERRIDE


def test_names_that_are_stored_already_turn_no_line(sheet, viewer):
    for extra in EXTRAS:
        sheet.do("show_on_link", extra=extra)
    sheet.do("enter_foes", name=f"gh{OVERRIDE}oul", hd=1, ac=9)
    assert sheet.hero.fight.foes[0].name == "ghoul"
    character = sheet.character
    character.entries.filter(verb="enter_foes").update(
        summary=f"Faced gh{OVERRIDE}oul", detail=f"gh{OVERRIDE}oul stands"
    )
    type(character).objects.filter(pk=character.pk).update(
        name=f"Ma{OVERRIDE}ra", version=character.version + 1
    )
    log, markdown = viewer.read(viewer.link, tab="log"), sheet.visitor.read(f"{sheet.url}export.md")
    assert "Faced ghoul" in log and "Faced ghoul" in markdown
    report = sheet.visitor.get(f"{sheet.url}report.md").getvalue().decode()
    pages = (log, markdown, report, sheet.visitor.read("/"), *pages_of(sheet).values())
    assert [line for page in pages for line in page.splitlines() if OVERRIDE in line] == []


def test_prose_is_offered_for_editing_as_it_was_typed(sheet):
    text = "\u202bשלום"
    sheet.do("edit_notes", text=text)
    sheet.do("edit_text", field="description", text=text)
    for panel in ("notes:", "dialogs/hero:"):
        assert f"{text}</textarea>" in sheet.visitor.read(f"{sheet.url}panels/", panels=panel)

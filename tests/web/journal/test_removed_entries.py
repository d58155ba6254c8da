"""A removed journal entry can be brought back, and until then shows in one place only."""

import pytest

from traitsheet.characters.models import Character, Entry


@pytest.fixture
def removed(sheet):
    sheet.do("write_entry", text="The *wyvern* sleeps.")
    number = sheet.character.version
    sheet.do("link_deed", entry=number, trait=sheet.trait("wiry").id, on="true")
    sheet.do("remove_entry", entry=number)
    return number


def journal(sheet, query=""):
    return sheet.visitor.read(f"{sheet.url}journal/?{query}")


def test_it_comes_back_later_in_its_place_and_as_a_deed(sheet, removed):
    sheet.do("write_entry", text="Later.")
    sheet.do("remove_entry", entry=removed)
    listed = journal(sheet, "kind=removed")
    assert "<em>wyvern</em>" in listed and f"restore_entry?entry={removed}" in listed
    for _ in range(2):
        sheet.do("restore_entry", entry=removed)
    page = journal(sheet)
    assert page.index("Later.") < page.index("<em>wyvern</em>")
    assert "A deed for wiry" in journal(sheet, "q=wyvern&kind=deeds")
    assert "wyvern" not in journal(sheet, "kind=removed")


def test_nothing_else_shows_it(owner, sheet, viewer, removed):
    Character.objects.update(share_extras=["log", "journal", "growth"])
    copy = owner.start(f"{sheet.url}duplicate/")
    assert not Entry.objects.filter(character=copy.character, action__has_key="text")
    for path in ("", "journal/", "journal/?q=wyvern", "report/", "story/"):
        assert "sleeps" not in owner.read(sheet.url + path)
    for path in ("report.md", "export.md", "export.json"):
        assert b"sleeps" not in owner.get(sheet.url + path).getvalue()
    for tab in ("log", "journal", "growth"):
        assert "sleeps" not in viewer.read(f"{viewer.link}?tab={tab}&kind=removed")
    sheet.do("restore_entry", entry=removed)
    assert "sleeps" in viewer.read(f"{viewer.link}?tab=journal")


def test_erasing_leaves_no_text(sheet, removed):
    for _ in range(2):
        sheet.do("erase_entry", entry=removed)
    assert "wyvern" not in str(list(Entry.objects.values()))
    assert "Bring back" not in journal(sheet, "kind=removed")
    assert "erased" in sheet.refusal("restore_entry", entry=removed)


def test_only_what_was_removed_is_restored_or_erased(sheet):
    sheet.do("write_entry", text="Stays.")
    assert "Remove it first" in sheet.refusal("erase_entry", entry=sheet.character.version)
    assert "no such removed" in sheet.refusal("restore_entry", entry=1)

"""The journal's search finds words however they were typed."""

import pytest
from django.core.management import call_command
from django.http import QueryDict

from tests.web.filled import imported
from tests.web.visitors import everything_stored
from traitsheet.journal.search import Page
from traitsheet.lib.folding import folded


def found(character, words):
    view = QueryDict(mutable=True)
    view["q"] = words
    return [entry.text or entry.summary for entry in Page(character, view).entries]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("miller's", "miller’s"),
        ("miller's", "miller´s"),
        ('"run"', "“Run”"),
        ("-1 -2 -3 -4", "−1 –2 —3 ‑4"),
        ("x20", "×20"),
        ("zoe", "Zoë"),
        ("zoë", "ZOE\u0308"),
        ("lukasz dvorak nguyen", "Łukasz Dvořák Nguyễn"),
        ("isik strasse soren aelfric", "IŞIK Straße Søren Ælfric"),
        ("istanbul isik", "İstanbul ışık"),
        ("οδος ежик", "Οδός Ёжик"),
        ("fire... 2d6", "ﬁ\xadre…\xa0２ｄ６"),
    ],
)
def test_spellings_that_search_takes_for_the_same(one, other):
    assert folded(one) == folded(other)


@pytest.mark.parametrize(("word", "other"), [("か", "が"), ("하", "한"), ("-1", "+1")])
def test_different_letters_stay_different(word, other):
    assert folded(word) not in folded(other)


def play(sheet):
    sheet.do("write_entry", text="Zoë, the miller’s girl, and Rene's dog")
    sheet.do("add_condition", line="chilled -1")
    sheet.do("add_item", line="arrows x20")
    sheet.do("roll_check", **{"picks.0.part": sheet.trait("wiry").id})


def assert_all_is_found(character):
    for words in ("zoe miller's", "ZOË", "René’s"):
        assert found(character, words) == ["Zoë, the miller’s girl, and Rene's dog"]
    assert found(character, "gained chilled -1") == ["Gained chilled −1"]
    assert found(character, "arrows x20") == ["Gained arrows ×20"]
    assert found(character, "check wiry") == ["Average check"]
    assert found(character, "chilled -2") == found(character, "z_e") == []


def test_entries_are_found_as_written_and_as_imported(owner, sheet):
    play(sheet)
    assert_all_is_found(sheet.character)
    file = owner.read(f"{sheet.url}export.json")
    assert "search_words" not in file
    assert_all_is_found(imported(owner, file.encode()).character)


@pytest.mark.django_db(transaction=True)
def test_entries_of_release_1_0_are_found(sheet):
    play(sheet)
    try:
        call_command("migrate", "characters", "0005", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)
    assert_all_is_found(sheet.character)


def test_an_entrys_words_follow_its_edits_and_go_with_it(sheet):
    sheet.do("write_entry", text="héron")
    entry = sheet.character.version
    sheet.do("edit_entry", entry=entry, was="héron", text="égret")
    assert (found(sheet.character, "heron"), found(sheet.character, "egret")) == ([], ["égret"])
    assert "egret" in str(everything_stored())
    sheet.do("remove_entry", entry=entry)
    assert "egret" not in str(everything_stored())

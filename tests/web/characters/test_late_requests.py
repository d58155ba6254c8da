"""A request may arrive twice, or after others that were made later."""

import pytest

from tests.web.visitors import everything_stored


def test_a_late_repeat_of_a_note_does_not_bring_back_what_was_removed(sheet):
    first = {"key": "first", "was": "", "text": "Owes the ferryman"}
    sheet.do("edit_notes", **first)
    sheet.do("edit_notes", was="Owes the ferryman", text="")
    before = everything_stored()
    sheet.do("edit_notes", **first)
    assert everything_stored() == before and sheet.character.notes == ""


def test_a_late_repeat_of_share_does_not_undo_a_revoke(sheet):
    sheet.do("share", key="first")
    sheet.do("revoke_share")
    sheet.do("share", key="first")
    assert not sheet.character.share_token


def test_a_late_repeat_of_an_action_that_changed_nothing_still_changes_nothing(sheet):
    sheet.do("choose_fray", key="first", fray="thief")
    sheet.do("choose_fray", fray="fighter")
    sheet.do("choose_fray", key="first", fray="thief")
    assert sheet.hero.fray_class == "fighter"


def test_a_key_that_left_no_entry_can_serve_another_change(sheet):
    sheet.do("edit_notes", key="first", text="Owes")
    sheet.do("edit_notes", key="first", was="Owes", text="Paid")
    assert sheet.character.notes == "Paid"


def test_receipts_do_not_pile_up(sheet):
    for _ in range(105):
        sheet.do("choose_fray", fray="thief")
    assert len(sheet.character.receipts) == 100


def test_undo_and_redo_find_a_change_by_its_key(sheet):
    sheet.do("lose_hp", key="wound", amount=3)
    sheet.do("undo", target_key="wound")
    assert sheet.hero.hp == 8
    sheet.do("redo", target_key="wound")
    assert sheet.hero.hp == 5


def test_undo_and_redo_by_key_refuse_any_other_change(sheet):
    sheet.do("lose_hp", key="wound", amount=3)
    sheet.do("gain_coin", key="loot", amount=9)
    assert "Gained 9 coin" in sheet.refusal("undo", target_key="wound")
    sheet.do("undo")
    sheet.do("undo")
    assert "Lost 3 HP" in sheet.refusal("redo", target_key="loot")


@pytest.mark.parametrize("verb", ["undo", "redo"])
def test_the_key_of_a_change_that_was_never_made_reaches_no_other(sheet, verb):
    sheet.do("lose_hp", amount=3)
    sheet.do("lose_hp", amount=1)
    sheet.do("undo")
    assert "That changed nothing" in sheet.refusal(verb, target_key="refused")

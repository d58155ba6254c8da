"""A roll begun with the player's own dice, and finished by the server."""


def last_entry(sheet):
    return sheet.character.entries.latest("number")


def test_the_faces_given_are_kept_and_the_others_thrown(sheet):
    sheet.do("roll", mode="dice", dice="3d6+d4", faces="6 1", roll_the_rest="true")
    entry = last_entry(sheet)
    first, second, d6, d4 = entry.rolls[0]["faces"]
    assert (first, second) == (6, 1) and 1 <= d6 <= 6 and 1 <= d4 <= 4
    assert entry.own_dice


def test_a_roll_with_no_face_given_is_not_marked_as_own_dice(sheet):
    sheet.do("roll_check", faces="", roll_the_rest="true")
    assert len(last_entry(sheet).rolls[0]["faces"]) == 2
    assert not last_entry(sheet).own_dice


def test_an_impossible_face_is_still_refused(sheet):
    assert "cannot show 9" in sheet.refusal("roll_check", faces="9", roll_the_rest="true")

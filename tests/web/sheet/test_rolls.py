from urllib.parse import urlencode

from tests.web.visitors import everything_stored, words


def picked(sheet, name, place=0):
    return {f"picks.{place}.*": f"part={sheet.trait(name).id}&side=positive"}


def tray(sheet, **fields):
    view = urlencode({"roll": urlencode(fields)})
    return words(
        sheet.visitor.read(f"{sheet.url}panels/", panels="tray_line:,tray_odds:", view=view)
    )


def test_the_tray_shows_the_net_and_the_odds_and_stores_nothing(sheet):
    before = everything_stored()
    shown = tray(sheet, mode="check", dc=11, **picked(sheet, "wiry"))
    assert "Net +2 wiry +2 56%" in shown and "36 of 64" in shown
    assert everything_stored() == before


def test_the_options_of_a_row_that_is_not_picked_are_ignored(sheet):
    assert "Net 0" in tray(sheet, mode="check", foe_hd="x", **{"picks.4.*": "flip=true"})


def test_a_repeated_request_does_not_roll_again(sheet):
    answers = {sheet.do("roll", mode="dice", dice="20d1000", key="once").text for _ in range(3)}
    assert len(answers) == 1
    assert sheet.character.entries.filter(topic="roll").count() == 1


def test_real_dice_are_asked_for_in_turn_and_nothing_is_saved_until_the_last(sheet):
    attack = {"mode": "attack", "main.*": "dice=d8", "foe_hd": 5, "key": "blow"}
    before = everything_stored()
    asked = [sheet.attempt("roll", faces=faces, **attack) for faces in ("", "20")]
    assert [(answer.status_code, words(answer.text)) for answer in asked] == [
        (428, "Attack (d8): roll 1d20."),
        (428, "Damage (d8): roll 1d8."),
    ]
    assert everything_stored() == before
    assert "2 damage, 3 HD left" in sheet.do("roll", faces="20 4", **attack).text
    assert "own dice" in sheet.visitor.read(f"{sheet.url}journal/")


def test_impossible_dice_are_refused(sheet):
    assert "cannot show 9" in sheet.refusal("roll", faces="9 1")
    assert "1 die too many" in sheet.refusal("roll", faces="1 2 3")
    assert "number that each die shows" in sheet.refusal("roll", faces="six 2")
    assert "1 to 100 dice" in sheet.refusal("roll", mode="dice", dice="999999d6")


def test_real_dice_do_not_hold_up_an_action_that_is_no_roll(owner):
    draft = owner.start()
    draft.do("fill_in", faces="")
    assert draft.hero.archetype


def test_undo_takes_back_the_effects_and_leaves_the_roll_in_sight(sheet):
    sheet.do("roll", mode="attack", foe_hd=5, faces="20 2")
    assert sheet.hero.foe.left == 4
    sheet.do("undo")
    assert sheet.hero.foe is None
    assert "undone 20 + 3 + AC 9 = 32" in words(sheet.story)

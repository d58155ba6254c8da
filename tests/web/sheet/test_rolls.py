from urllib.parse import urlencode

from tests.web.visitors import everything_stored, words


def picked(sheet, name, place=0):
    return {f"picks.{place}.*": f"part={sheet.trait(name).id}&side=positive"}


def tray(sheet, **fields):
    view = urlencode({"roll": urlencode(fields)})
    return words(
        sheet.visitor.read(f"{sheet.url}panels/", panels="tray_line:,tray_odds:", view=view)
    )


def test_the_tray_shows_an_attacks_net_and_odds_and_stores_nothing(sheet):
    before = everything_stored()
    assert "Net +3 · 65% to hit" in tray(sheet, mode="attack", **picked(sheet, "knife work"))
    assert everything_stored() == before


def test_the_options_of_a_row_that_is_not_picked_are_ignored(sheet):
    answer = sheet.do("roll", mode="check", foe_hd="x", faces="3 4", **{"picks.4.*": "flip=true"})
    assert "= 7 against 11" in answer.text


def test_faces_thrown_offline_are_marked_so_in_the_log_and_the_file(sheet):
    sheet.do("roll", faces="3 4", offline="true")
    sheet.do("ask_oracle", faces="6", offline="true")
    sheet.do("roll", offline="true")
    assert words(sheet.story).count("rolled offline") == 2
    journal = sheet.visitor.read(f"{sheet.url}journal/")
    assert journal.count("rolled offline") == 2 and "own dice</span>" not in journal
    assert sheet.visitor.get(f"{sheet.url}export.json").getvalue().count(b'"offline":true') == 2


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

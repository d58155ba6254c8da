import html
import re
from urllib.parse import parse_qsl

from django.urls import reverse

from tests.web.api.programs import Program, make_token
from tests.web.filled import exported, imported
from tests.web.visitors import words

GHOULS = "4 bog ghouls HD 3, AC 7, +3, 2 x d4, ML 8"
MISSES = "1 " * 9


def test_the_tray_fights_a_round_as_one_step_for_undo(sheet):
    sheet.do("add_foes", line=GHOULS)
    before = sheet.hero
    sheet.do("roll", mode="attack", against="foes", target=2, faces="20 2 20 4" + " 1" * 7)
    assert [foe.left < 3 for foe in sheet.hero.fight.foes] == [False, True, False, False]
    assert sheet.hero.hp == before.hp - 1
    sheet.do("undo")
    assert sheet.hero == before


def test_no_control_of_one_fight_works_on_the_next(owner, sheet):
    sheet.do("add_foes", line=GHOULS)
    sheet.do("wound_foe", foe=1, amount=3)
    page = owner.read(sheet.url) + owner.partial(f"{sheet.url}?dialog=foe&foe=2")
    found = re.findall(r'data-do="(\w+_foe|foes_attack|check_morale|end_fight)\??([^"]*)"', page)
    assert len({verb for verb, _ in found}) == 8
    sheet.do("undo")
    sheet.do("undo")
    sheet.do("add_foes", line=GHOULS)
    for verb, query in found:
        values = dict(parse_qsl(html.unescape(query)))
        values |= {"name": "Gnash"} if verb == "rename_foe" else {}
        assert "meant for a fight that" in sheet.refusal(verb, **values)


def test_foes_stay_off_a_share_link(sheet, viewer):
    sheet.do("add_foes", line=GHOULS)
    assert "Bog ghoul 3" in sheet.visitor.read(sheet.url)
    for page in ("shared", "shared_print"):
        assert "ghoul" not in viewer.read(reverse(page, args=[sheet.character.share_token]))


def test_a_fight_travels_in_the_files(sheet):
    sheet.do("add_foes", line=GHOULS)
    sheet.do("fight_round", faces=MISSES)
    sheet.do("wound_foe", foe=2)
    assert "Bog ghoul 2: 2 HD left" in sheet.visitor.read(f"{sheet.url}export.md")
    copy = imported(sheet.visitor, exported(sheet))
    assert copy.hero.fight == sheet.hero.fight


def test_foes_used_before_are_offered_to_their_player_alone(owner, sheet, stranger):
    sheet.do("enter_foes", name="<i>newts</i>", count=2, hd=1, ac=9)
    offers = owner.read(f"{owner.paste().url}forecast/")
    assert "2 <i>newts</i>" in words(offers)
    assert "<i>" not in offers
    assert "newts" not in stranger.read(f"{stranger.paste().url}forecast/")


def test_the_story_names_new_foes_once_and_they_can_be_met_again(owner, sheet):
    sheet.do("add_foes", line=GHOULS)
    sheet.do("enter_foes", name="Imp", hd=2, ac=3)
    sheet.do("add_foes", line="ogre HD 4, AC 5\n2 rats HD 1, AC 9")
    page = words(owner.read(sheet.url))
    assert "Faced 4 Bog ghouls HD 3, AC 7" in page and "Faced Imp HD 2, AC 3" in page
    offers = owner.read(f"{owner.paste().url}forecast/").partition("<details")[0]
    assert re.findall(r'value="([^"]+)"', offers) == [
        "Ogre: HD 4, AC 5, +4, d6",
        "2 Rats: HD 1, AC 9, +1, d6",
        "Imp: HD 2, AC 3, +2, d6",
        "4 Bog ghouls: HD 3, AC 7, +3, 2 × d4, ML 8",
    ]


def test_the_api_lists_the_foes_and_forecasts_as_the_page_does(owner, sheet):
    bot, hero = Program(make_token(owner)), f"/heroes/{sheet.id}"
    assert bot.get(f"{hero}/fight")["foes"] == []
    bot.error(422, "POST", f"{hero}/odds/fight")
    bot.post(f"{hero}/do/add_foes", {"line": "ogre HD 4, AC 5, +3, 2 x d4, ML 8"})
    ogre = {"id": 1, "name": "Ogre", "state": "unhurt", "fled": False, "set_on": None}
    figures = {"hd": 4, "left": 4, "ac": 5, "bonus": 3, "attacks": ["d4", "d4"], "morale": 8}
    assert bot.get(f"{hero}/fight")["foes"] == [ogre | figures]
    win = bot.post(f"{hero}/odds/fight", {"modifier": -6, "target": 1})["win"]
    assert f"you win {win:.0%}" in words(owner.read(f"{sheet.url}forecast/", modifier=-6))
    bot.post(f"{hero}/do/fight_round?faces=1,1,1")
    assert bot.get(f"{hero}/fight")["round"] == 2


def test_a_round_with_companions_is_one_step_for_undo(owner, sheet):
    sheet.do("add_foes", line="ogre HD 4, AC 5, d6")
    assert "ompanion" not in words(owner.partial(f"{sheet.url}?dialog=foe&foe=1"))
    assert 'id="allies"' not in owner.read(sheet.url)
    sheet.do("add_companion", line="Brann HD 2, AC 7, d8")
    sheet.do("set_foe_on", foe=1, companion=sheet.hero.companions[0].id)
    assert "while Ogre is set on Brann" in owner.read(f"{sheet.url}forecast/")
    assert imported(owner, exported(sheet)).hero.fight == sheet.hero.fight
    before = sheet.hero
    sheet.do("roll", mode="attack", against="foes", faces="1 20 6 20 6")
    after = sheet.hero
    assert (after.fight.foe(1).left, after.companions[0].left, after.hp) == (2, 0, before.hp)
    assert "With you Brann down" in words(owner.read(sheet.url))
    sheet.do("undo")
    assert sheet.hero == before


def test_companions_fight_through_the_api(owner, sheet):
    bot, hero = Program(make_token(owner)), f"/heroes/{sheet.id}"
    bot.post(f"{hero}/do/add_foes", {"line": "ogre HD 9, AC 5"})
    alone = bot.post(f"{hero}/odds/fight")["win"]
    bot.post(f"{hero}/do/add_companion", {"line": "Brann HD 2, AC 7, d8"})
    assert bot.post(f"{hero}/odds/fight")["win"] > alone
    brann = sheet.hero.companions[0].id
    bot.post(f"{hero}/do/companions_attack?faces=20,6")
    bot.post(f"{hero}/do/set_foe_on", {"foe": 1, "companion": brann})
    (ogre,) = bot.get(f"{hero}/fight")["foes"]
    assert (ogre["left"], ogre["set_on"]) == (7, brann)
    bot.error(422, "POST", f"{hero}/odds/fight")
    bot.post(f"{hero}/do/end_fight")
    bot.post(f"{hero}/do/add_foes", {"line": "ogre HD 9, AC 5"})
    assert bot.get(f"{hero}/fight")["foes"][0]["set_on"] is None
    assert sheet.hero.fight.companions == ()

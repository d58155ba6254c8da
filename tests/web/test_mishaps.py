"""Old tabs, double clicks, reloads, odd names and second thoughts."""

import html

import pytest

from tests.web.visitors import MARA, Visitor, pages_of
from traitsheet.accounts.models import Player
from traitsheet.accounts.visitors import COOKIE
from traitsheet.characters.models import Character

JINX = 'Jinx "Chef" O\'Hare & <b>影</b>'


def test_a_level_in_one_tab_and_a_wound_in_an_older_one_both_stand(sheet):
    sheet.level_up()
    sheet.do("lose_hp", amount=3, phase="play")
    assert (sheet.hero.level, sheet.hero.hp, sheet.hero.max_hp) == (2, 10, 13)


@pytest.mark.parametrize("path", ["/heroes/new/", "/heroes/random/", "/heroes/paste/"])
def test_a_double_click_makes_one_hero_even_before_the_cookie_arrives(newcomer, path):
    first = newcomer.start(path, key="click", text=MARA)
    key = newcomer.cookies.pop(COOKIE).value
    assert newcomer.start(path, key="click", text=MARA).url == first.url
    assert newcomer.start(path, key="click", text=MARA).url == first.url
    assert (Character.objects.count(), Player.objects.count(), newcomer.key) == (1, 1, key)


def test_another_browser_with_the_same_form_gets_a_hero_of_its_own(owner):
    assert owner.start(key="click").url != Visitor().start(key="click").url
    assert Player.objects.count() == 2


def test_a_level_happens_once_however_it_is_sent_again(sheet):
    sheet.do("level_up", level=2, key="click")
    sheet.do("level_up", level=2, key="click")
    assert "is at level 2" in sheet.refusal("level_up", level=2, key="another-tab")
    assert sheet.history.count("Reached level 2") == 1


def test_a_reload_halfway_through_building_shows_the_whole_draft(owner):
    draft = owner.start()
    draft.do("edit_text", text="Ysolde Crake")
    draft.do("edit_text", field="description", text="Smells of tallow")
    draft.do("add_trait", line="candle seller", kind="archetype")
    draft.do("add_trait", line="far too strong +9")
    draft.do("add_ability", name="wax double")
    page = owner.read(draft.url)
    for typed in ("Ysolde Crake", "of tallow", "candle seller", "far too strong", "wax double"):
        assert typed in page
    assert "over the cap" in page


def test_an_odd_name_is_shown_as_typed_everywhere(owner, stranger):
    sheet = owner.paste()
    answers = [sheet.do("edit_text", was="Mara Voss", text=JINX).text]
    sheet.do("edit_text", part=sheet.trait("wiry").id, was="wiry", text=JINX)
    sheet.do("edit_text", field="description", text=JINX)
    sheet.do("edit_notes", text=JINX)
    sheet.do("add_ability", name=JINX, source=JINX, restriction=JINX)
    link = sheet.share()
    answers += [owner.read(sheet.url), stranger.read(link), owner.read("/")]
    others = [*pages_of(sheet).values()]
    sheet.do("begin_play")
    sheet.do("add_condition", line=f"{JINX} -5")
    sheet.do("spend_point", trait=sheet.trait(JINX).id, reason=JINX)
    answers += [
        owner.read(sheet.url),
        owner.read(f"{sheet.url}journal/"),
        stranger.read(link),
        sheet.attempt("level_up", level=9).text,
        stranger.send("/key/open/", link=owner.key).text,
        owner.read(owner.paste(f"Name: {JINX}").url),
    ]
    others += pages_of(sheet).values()
    answers.append(owner.get(sheet.move("delete").url).text)
    for page in answers:
        assert JINX in html.unescape(page)
    for page in answers + others:
        assert "<b>影" not in page and '"Chef"' not in page and "&amp;lt;" not in page


def test_going_back_a_level_takes_only_what_that_level_gave(sheet):
    sheet.level_up("wiry")
    second = sheet.hero
    sheet.level_up("reads people, never learned letters")
    sheet.do("story_change", change="gain", line="lame -1", reason="a fall")
    sheet.do("go_back_level", level=3)
    hero = sheet.hero
    assert (hero.level, hero.max_hp, hero.trait(1).positive) == (2, second.max_hp, 4)
    assert sheet.trait("lame").negative == -1
    # Kept points are given up before anything that was bought.
    assert hero.bank + len(hero.purchases) == second.bank + len(second.purchases)
    assert sheet.trait("wiry").positive == 3


def test_correcting_one_purchase_changes_nothing_else(sheet):
    sheet.level_up("wiry", "dreads closed spaces")
    sheet.do("lose_hp", amount=4)
    sheet.level_up("dreads closed spaces")
    before = sheet.hero
    mistake = before.purchases[0]
    sheet.do("correct_purchase", purchase=mistake.id)
    mended = before.drop(mistake).put(before.trait(mistake.trait).replace(positive=2))
    assert sheet.hero == mended.replace(bank=before.bank + 1)

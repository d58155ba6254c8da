"""Old tabs, double clicks, reloads, odd names and second thoughts."""

import html
import re

import pytest
from django.conf import settings

from tests.web.visitors import MARA, Visitor, dialogs_of, pages_of
from traitsheet.accounts.models import Player
from traitsheet.accounts.visitors import cookie_name
from traitsheet.characters.models import Character

JINX = 'Jinx "Chef" O\'Hare & <b>影</b>'


def test_a_level_in_one_tab_and_a_wound_in_an_older_one_both_stand(sheet):
    sheet.level_up()
    sheet.do("lose_hp", amount=3, phase="play")
    assert (sheet.hero.level, sheet.hero.hp, sheet.hero.max_hp) == (2, 10, 13)


@pytest.mark.parametrize("path", ["/heroes/new/", "/heroes/random/", "/heroes/paste/"])
def test_a_double_click_makes_one_hero_even_before_the_cookie_arrives(newcomer, path):
    first = newcomer.start(path, key="click", text=MARA)
    key = newcomer.cookies.pop(cookie_name()).value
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
    others = [*pages_of(sheet).values(), *dialogs_of(sheet)]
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
    sheet.level_up()
    others += [*pages_of(sheet).values(), *dialogs_of(sheet)]
    answers.append(owner.get(sheet.move("delete").url).text)
    for page in answers:
        assert JINX in html.unescape(page)
    unescaped_or_escaped_twice = re.compile(r'.{0,80}(?:<b>影|"Chef"|&amp;lt;)')
    assert unescaped_or_escaped_twice.findall("\n".join(answers + others)) == []


def test_going_back_a_level_takes_only_what_that_level_gave(owner):
    sheet = owner.paste(MARA + "swims +3\nrows +3\nsings +1")
    sheet.do("begin_play")
    sheet.level_up("wiry", "sings")
    second = sheet.hero
    sheet.level_up("sings", "dreads closed spaces")
    sheet.do("story_change", change="gain", line="lame -1", reason="a fall")
    sheet.do("go_back_level", level=3)
    lame, hero = sheet.trait("lame"), sheet.hero
    assert lame.negative == -1
    assert hero.drop(lame) == second.replace(next_id=hero.next_id)


def test_correcting_one_purchase_changes_nothing_else(sheet):
    sheet.level_up("wiry", "dreads closed spaces")
    sheet.do("lose_hp", amount=4)
    sheet.level_up("dreads closed spaces")
    before = sheet.hero
    mistake = before.purchases[0]
    sheet.do("correct_purchase", purchase=mistake.id)
    mended = before.drop(mistake).put(before.trait(mistake.trait).replace(positive=2))
    assert sheet.hero == mended.replace(bank=before.bank + 1)


def test_a_dialog_that_an_older_tab_offers_still_opens(owner, sheet):
    (folder,) = settings.TEMPLATES[0]["DIRS"]
    names = [path.stem for path in folder.glob("sheet/panels/dialogs/*.html")]
    assert names
    for phase in ("play", "draft"):
        for name in names:
            query = {"panels": f"dialogs/{name}:", "view": "part=999", "phase": phase}
            owner.read(f"{sheet.url}panels/", **query)
        sheet.attempt("undo")

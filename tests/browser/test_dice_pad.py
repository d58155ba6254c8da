"""The pad for a player's own dice, through a round against four ghouls."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    SlowLine,
    act,
    axe_findings,
    button,
    enter_dice,
    open_sheet,
    pause,
    stored,
    tap_in_place,
    wait_until_saved,
)


def begin_round(page):
    address = open_sheet(page)
    act(page, address, "add_foes", line="4 ghouls HD 2, AC 7, +3, d6, ML 12")
    page.evaluate("sessionStorage.setItem('own dice', 'true')")
    page.goto("about:blank")
    page.goto(f"{address}#fight")
    page.select_option("#main-hand", "dice=d12")
    button(page, "Fight a round").click()
    asked(page, "1d20")
    return page


@pytest.fixture
def page(open_page):
    return begin_round(open_page(**PHONE))


def key(page, face):
    return page.locator(f'#dice-pad [value="{face}"]')


def asked(page, dice):
    expect(page.locator("#dice-title")).to_contain_text(dice)
    pause(page)


def tap(page, *faces):
    for face in faces:
        key(page, face).click()


def entered(page):
    return [field.input_value() for field in page.locator("#dice-faces input").all()]


def faces_stored(page):
    wait_until_saved(page)
    entry = stored(page.url).character.entries.latest("number")
    return [roll["faces"] for roll in entry.rolls]


@pytest.mark.parametrize("screen", [PHONE, {"height": 800}], ids=["phone", "desktop"])
def test_a_round_is_one_tap_a_die_on_keys_that_stay_put(open_page, screen):
    page = begin_round(open_page(**screen))
    page.locator("#dice-dialog").evaluate("(pad) => { pad.onclose = () => window.closes = true }")
    place = key(page, 1).bounding_box()
    expect(page.locator("#status")).to_have_text("Rolling…")
    expect(page.locator("#status.warn")).to_have_count(0)
    tap(page, 1)
    asked(page, "4d20")
    tap_in_place(key(page, 20), gap_ms=80)
    tap(page, 2)
    assert entered(page) == ["20", "20", "2", ""]
    assert not axe_findings(page)
    tap(page, 3)
    asked(page, "2d6")
    expect(page.locator("#dice-so-far .die")).to_have_text(["1", "20", "20", "2", "3"])
    expect(key(page, 7)).to_be_disabled()
    assert key(page, 1).bounding_box() == place
    assert not page.evaluate("window.closes")
    tap(page, 4, 5)
    assert faces_stored(page) == [[1], [20, 20, 2, 3], [4, 5]]
    expect(page.locator("#dice-dialog")).to_be_hidden()


def test_slips_are_taken_back_across_throws_and_a_reload(page):
    tap(page, 20)
    asked(page, "1d12")
    button(page, "Take back").click()
    asked(page, "1d20")
    enter_dice(page, 21)
    expect(page.locator("#dice-problem")).to_contain_text("cannot show 21")
    tap(page, 1)
    asked(page, "4d20")
    tap(page, 2, 19)
    page.reload()
    asked(page, "4d20")
    button(page, "Take back").click()
    assert entered(page) == ["2", "", "", ""]
    tap(page, 3)
    button(page, "Roll the rest for me").click()
    attack, ghouls, *_ = faces_stored(page)
    assert (attack, ghouls[:2]) == ([1], [2, 3])


def test_a_tap_before_the_answer_is_offered_and_not_assumed(page):
    line = SlowLine(page)
    tap(page, 1, 2, 3)
    line.let_one_through()
    asked(page, "4d20")
    assert entered(page) == [""] * 4
    assert not axe_findings(page)
    button(page, "Use 2, 3").click()
    tap(page, 4, 20)
    line.wait_for_change()
    button(page, "Roll the rest for me").click()
    line.clear()
    attack, ghouls, wounds = faces_stored(page)
    assert (attack, ghouls, len(wounds)) == ([1], [2, 3, 4, 20], 1)


def test_cancel_before_the_answer_asks_for_no_more(page):
    before = stored(page.url).character.version
    line = SlowLine(page)
    tap(page, 1)
    line.wait_for_change()
    button(page, "Cancel").click()
    line.clear()
    wait_until_saved(page)
    expect(page.locator("#dice-dialog")).to_be_hidden()
    assert stored(page.url).character.version == before

"""The whole hero on one page, the dock, and the way to Play."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    act,
    axe_findings,
    button,
    open_draft,
    open_sheet,
    pause,
    reach,
    tab,
    wait_until_saved,
)
from tests.browser.test_play_screen import NINE, is_in_sight


def test_a_hero_of_nine_traits_fits_a_desktop_whole(open_page):
    page = open_page(1280, 800)
    address = open_sheet(page, NINE, "sheet")
    act(page, address, "add_condition", line="chilled -1")
    act(page, address, "add_pool", line="luck 2/3")
    act(page, address, "add_item", line="knife, leather, 14 sling stones, rope, chalk")
    for verb in ("start_session", "end_session"):
        act(page, address, verb)
    page.reload()
    assert page.evaluate("document.documentElement.scrollHeight") == 800
    parts = page.locator(
        "#sheet-pane :is(.rows > li, .pick.chip, #coin, #xp, .last-session, #notes)"
    )
    assert parts.count() == 9 + 2 + 5 + 5
    assert all(map(is_in_sight, parts.all()))
    assert axe_findings(page) == []


def test_a_new_hero_opens_on_sheet_with_no_unused_pane_and_a_session_leads_to_play(open_page):
    page = open_page()
    open_draft(page)
    button(page, "Begin play").click()
    expect(page.locator(".hero-tabs [aria-current]")).to_have_text("Sheet")
    expect(page.locator("#write-text")).to_be_hidden()
    expect(page.locator("#panel-fight")).to_have_count(0)
    pause(page)
    button(page, "Start session").click()
    expect(page.locator("#panel-session")).to_contain_text("Session 1")
    page.reload()
    expect(page.locator(".hero-tabs [aria-current]")).to_have_text("Play")


def test_a_pane_asked_for_on_a_cut_line_comes_when_it_is_back(open_page):
    page = open_page(**PHONE)
    open_sheet(page)
    page.context.set_offline(True)
    tab(page, "Story").tap()
    expect(page.locator("#notices")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#write-text")).to_be_visible()


@pytest.mark.parametrize("device", [PHONE, {}], ids=["phone", "desktop"])
def test_the_dock_rises_at_a_pick_drops_a_stale_result_and_can_be_put_away(open_page, device):
    page = open_page(**device)
    open_sheet(page, pane="sheet")
    expect(page.locator("#tray")).to_be_hidden()
    page.get_by_label("Roll with wiry").check()
    button(page, "Roll").click()
    expect(page.locator("#result")).to_contain_text("against 11")
    assert axe_findings(page) == []
    button(page, "Lose 1 HP").click()
    expect(page.locator("#result")).to_be_hidden()
    button(page, "Put the dock away").click()
    expect(page.locator("#tray")).to_be_hidden()


def test_a_phones_fight_keeps_its_target_and_last_round_in_sight_with_the_options_open(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page)
    act(page, address, "correct_max_hp", max_hp=99)
    page.click("#add-foes")
    page.fill("#dialog-foe-line", "6 ghouls HD 8, AC 7, d4")
    page.keyboard.press("Enter")
    page.get_by_role("radio", name="Ghoul 6").check()
    pause(page)
    button(page, "Fight a round").tap()
    wait_until_saved(page)
    reach(page, "#one-off")
    pause(page)
    assert all(is_in_sight(page.locator(one)) for one in ("#foe-6", "#last-round", "#roll"))
    assert page.locator("#tray").bounding_box()["y"] >= PHONE["height"] * 3 / 5 - 1
    page.tap("#tray-toggle")
    pause(page)
    button(page, "End fight").tap()
    expect(page.locator("#aftermath")).to_be_visible()
    assert is_in_sight(page.locator("#aftermath"))

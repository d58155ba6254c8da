"""No box, notice or fallen foe stands between a player and the next control."""

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, act, button, open_sheet, pause, reach

SIX = "6 drowned sailors HD 1, AC 9, d4, ML 8"


def test_a_desktop_keeps_the_steps_of_a_fight_clear_of_the_tray(open_page):
    page = open_page(viewport={"width": 1280, "height": 800})
    act(page, open_sheet(page), "add_foes", line=SIX)
    page.reload()
    page.get_by_role("link", name="Play", exact=True).click()
    page.click("#tray-toggle")
    expect(page.locator("#win")).to_be_visible()
    expect(page.locator("#end-fight")).to_be_in_viewport(ratio=1)
    expect(page.locator("#roll")).to_be_in_viewport(ratio=1)
    step = page.locator("#end-fight").bounding_box()
    assert step["y"] + step["height"] <= page.locator(".tray-card").bounding_box()["y"]


def test_a_phone_shows_the_living_and_the_traits_and_lowers_the_dock_after(open_page):
    page = open_page(**PHONE)
    act(page, open_sheet(page), "add_foes", line=SIX)
    page.reload()
    page.locator("#level-up").scroll_into_view_if_needed()
    page.get_by_role("link", name="Fight", exact=True).tap()
    page.tap("#tray-toggle")
    page.check("#own-dice")
    page.tap("#tray-toggle")
    pause(page)
    page.tap("#fray-alone")
    page.locator("#dice-faces input").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator("#last-round")).to_be_visible()
    slain, last = page.locator(".foe.slain").first, page.locator(".foe").last
    assert slain.bounding_box()["y"] > last.bounding_box()["y"]

    page.tap(".roll-tab")
    expect(page.locator("#panel-traits .line").first).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Fight", exact=True).tap()
    pause(page)
    page.tap("#end-fight")
    expect(page.locator("#aftermath")).to_be_visible()
    page.get_by_role("link", name="Sheet", exact=True).tap()
    expect(page.locator("#roll")).to_be_hidden()


def test_an_empty_purse_offers_gain_and_its_news_makes_way_for_a_menu(open_page):
    page = open_page(**PHONE)
    open_sheet(page)
    reach(page, "#coin-amount").fill("30")
    expect(page.locator("#coin-form .primary")).to_have_text("Gain")
    button(page, "Gain").tap()
    expect(page.locator("#notice-news")).to_contain_text("Gained 30 coin")
    pause(page)
    page.locator("#experience > summary").press("Enter")
    assert not page.locator("#notice-news").count()

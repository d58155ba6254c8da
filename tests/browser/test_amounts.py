"""Gear and dice, typed on a phone."""

from playwright.sync_api import expect

from tests.browser.helpers import act, axe_findings, button, open_sheet, pause, reach


def test_a_list_of_gear_a_potion_and_rolled_coin_on_a_phone(open_page):
    page = open_page(390, 844, has_touch=True, is_mobile=True)
    address = open_sheet(page)
    act(page, address, "lose_hp", amount=7)
    page.reload()
    line = "longsword, chain shirt, healing potion (2d4+2) x3, 20 arrows"
    reach(page, "#add-item-text").fill(line)
    page.keyboard.press("Enter")
    expect(page.locator(".gear-read")).to_contain_text("Took longsword for a weapon")
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("button", name="Edit healing potion").tap()
    pause(page)
    button(page, "Use to heal").tap()
    expect(page.locator("#gear li", has_text="healing potion")).to_contain_text("− 2 +")

    # The number pad stays open, and the keys beside it type the rest.
    amount = reach(page, "#coin-amount")
    expect(amount).to_have_attribute("inputmode", "numeric")
    amount.tap()
    for digits, key in (("3", "d, for dice"), ("6", "Times")):
        page.keyboard.type(digits)
        page.locator("#coin-form").get_by_role("button", name=key).tap()
        expect(amount).to_be_focused()
    page.keyboard.type("10")
    expect(amount).to_have_value("3d6×10")
    button(page, "Gain").tap()
    expect(page.locator("#coin")).not_to_have_text("0 coin")
    assert int(page.inner_text("#coin").split()[0]) in range(30, 181, 10)

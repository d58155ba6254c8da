from playwright.sync_api import expect

from tests.browser.helpers import PHONE, open_draft, stored

NOTES = f"""Cole Marsh
• Ghost of a ferryman (+5) – drowned in the spring flood.
• sly 4, wiry 3
lame 1
Carrying:
2 daggers
15 gp

https://example.org/{"a" * 150}
"""


def test_a_paste_is_mended_by_taps_on_a_phone_that_it_does_not_widen(open_page):
    page = open_page(**PHONE)
    address = open_draft(page, NOTES)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("group", name="lame 1").get_by_role("button", name="Flaw").tap()
    expect(page.locator(".reading")).to_contain_text("trait lame −1")
    page.get_by_role("button", name="Make “Ghost of a ferryman” the archetype").first.tap()
    expect(page.locator(".reading")).to_contain_text("archetype Ghost of a ferryman +5")
    page.get_by_role("button", name="Legal under Flat").first.tap()
    expect(page.locator(".problem:visible")).to_have_count(0)
    assert stored(address).hero.rules.preset == "flat"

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
    page.locator("#reading-others summary").tap()
    page.get_by_label("Read “lame 1” as").select_option("Flaw")
    expect(page.locator(".reading")).to_contain_text("Flaw lame −1")
    page.get_by_role("button", name="Make “Ghost of a ferryman” the archetype").first.tap()
    expect(page.locator(".reading")).to_contain_text("Archetype Ghost of a ferryman +5")
    page.get_by_role("button", name="Legal under Flat").first.tap()
    expect(page.locator(".problem:visible")).to_have_count(0)
    assert stored(address).hero.rules.preset == "flat"


def test_a_line_is_edited_in_place_and_a_stated_figure_is_one_tap(open_page):
    page = open_page()
    address = open_draft(page, "Name: Cole\ntough +3\nlame -1\nHP: 30")
    review, line = page.locator(".reading"), page.get_by_label("Line 4")
    expect(review).to_contain_text("No choice of traits gives 30 HP.")
    line.fill("HP: 8")
    line.press("Enter")
    page.get_by_role("button", name="Count tough +3 and lame −1 for HP").click()
    expect(review).to_contain_text("Nothing is left to check.")
    expect(line).to_have_value("HP: 8")
    page.locator("#reading-others summary").click()
    page.get_by_label("Line 2").fill("tough +4")
    page.get_by_label("Line 3").focus()
    expect(review).to_contain_text("The text says 8 HP; the traits give 9.")
    assert [trait.hp for trait in stored(address).hero.traits] == ["positive", "negative"]

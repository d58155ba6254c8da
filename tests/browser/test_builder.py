"""The builder's page: calm at first, and all of it within reach."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    SlowLine,
    axe_findings,
    button,
    fits_the_width,
    open_dialog,
    open_draft,
    pause,
    reload_when_saved,
    stored,
    tap_in_place,
    wait_until_answered,
    wait_until_saved,
)

SURGEON = "ship's surgeon who drinks too much and never forgets a face"
CONTROLS_IN_VIEW = """() => [...document.querySelectorAll(
  "a:not(.skip), button, input, select, textarea, summary"
)].filter((one) => one.checkVisibility() && one.getBoundingClientRect().top < innerHeight).length"""


def start(page):
    page.goto("/")
    page.locator("form[action='/heroes/new/'] button").first.click()
    expect(page.locator("#hero-name")).to_be_visible()


def enter(page, selector, text):
    page.fill(selector, text)
    page.keyboard.press("Enter")
    wait_until_saved(page)


def test_it_opens_calm_and_advises_once_there_is_a_hero(open_page):
    page = open_page(width=390, height=844)
    start(page)
    assert page.evaluate(CONTROLS_IN_VIEW) <= 18
    expect(page.locator("#add-archetype-text")).to_be_in_viewport()
    expect(page.locator("#key-advice")).to_be_hidden()
    assert axe_findings(page) == []
    enter(page, "#add-trait-text", "wiry +2")
    expect(page.locator("#key-advice")).to_be_visible()


@pytest.mark.parametrize("width", [320, 1280])
def test_a_sentence_becomes_a_hero_by_keyboard(open_page, width):
    page = open_page(width=width, height=800)
    start(page)
    enter(page, "#add-archetype-text", SURGEON)
    reload_when_saved(page)
    assert fits_the_width(page)
    assert axe_findings(page) == []
    button(page, "Flaw: drinks too much").press("Enter")
    archetype = page.locator("#panel-draft_archetypes textarea")
    expect(archetype).to_have_value("ship's surgeon who never forgets a face")
    pause(page)
    page.locator("#keep-sentence").press("Enter")
    expect(page.locator("#clauses")).to_have_count(0)
    assert page.evaluate("document.activeElement !== document.body")

    pause(page)
    page.locator("#fill-in").press("Enter")
    expect(page.locator("#filled")).to_be_in_viewport(ratio=0.9)
    assert stored(page.url).hero.description == ""
    assert fits_the_width(page)
    page.get_by_label("More for drinks too much").press("Space")
    assert axe_findings(page) == []
    pause(page)
    page.locator("#write-backstory").press("Enter")
    expect(page.locator("#filled")).to_contain_text("backstory")
    expect(page.locator("#hero-description")).not_to_have_value("")
    pause(page)
    open_dialog(page, "house_rules")
    assert axe_findings(page) == []


@pytest.mark.parametrize(("line", "place", "score"), [("+2/-1", 2, "+2"), ("-1", 1, "+1")])
def test_two_quick_taps_stop_a_side_at_zero_but_not_a_plain_trait(open_page, line, place, score):
    page = open_page(**PHONE)
    address = open_draft(page, f"Archetype: drover +2\nproud {line}")
    proud = stored(address).trait("proud")
    slow = SlowLine(page)
    tap_in_place(page.locator(f"#raise-{proud.id}-{place}"), gap_ms=150)
    slow.wait_for_change()
    slow.clear()
    wait_until_answered(page)
    assert slow.count == 2
    assert stored(address).trait("proud").score == score

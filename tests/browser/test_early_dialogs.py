"""A dialog asks as the finger comes down. The page must end as it does by keyboard."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import SlowLine, act, middle, open_sheet, pause

READS = re.compile(r"\?dialog=")
MORE = "#gear .row-name"


class Reads(SlowLine):
    def __init__(self, page):
        super().__init__(page, READS)

    def answer(self):
        self._page.wait_for_timeout(50)
        while self._page.locator(".htmx-request").count():
            while self._held:
                self.let_one_through()
            self._page.wait_for_timeout(20)


@pytest.fixture
def page(open_page):
    page = open_page()
    act(page, open_sheet(page, pane="sheet"), "add_item", line="rope, chalk, lamp oil")
    page.reload()
    return page


def press(page, row):
    page.mouse.move(*middle(page.locator(MORE).nth(row)))
    page.mouse.down()


def slide_from(page, row):
    press(page, row)
    page.mouse.move(0, 0)
    page.mouse.up()


def dialog_by_keyboard(page, row):
    page.locator(MORE).nth(row).press("Enter")
    expect(page.locator("#dialog-body .stack").first).to_be_visible()
    words = page.inner_text("#dialog")
    page.keyboard.press("Escape")
    pause(page)
    return words


@pytest.mark.parametrize(("is_long", "requests"), [(False, 1), (True, 2)])
def test_a_dialog_opens_only_when_the_tap_ends(page, is_long, requests):
    expected = dialog_by_keyboard(page, 1)
    reads = Reads(page)
    press(page, 1)
    expect(page.locator(".htmx-request")).to_have_count(1)
    if is_long:
        reads.answer()
    expect(page.locator("#dialog")).to_be_hidden()
    page.mouse.up()
    reads.answer()
    assert (page.inner_text("#dialog"), reads.count) == (expected, requests)


def test_a_finger_that_slides_to_another_dialog_opens_that_one(page):
    expected = dialog_by_keyboard(page, 2)
    reads = Reads(page)
    slide_from(page, 1)
    page.locator(MORE).nth(2).press("Enter")
    reads.answer()
    assert page.inner_text("#dialog") == expected


def test_a_tap_does_not_wait_for_the_lost_request_of_an_earlier_touch(page):
    expected = dialog_by_keyboard(page, 1)
    reads = Reads(page)
    for row in (1, 2, 1):
        slide_from(page, row)
        reads.next()
    page.locator(MORE).nth(1).click()
    reads.let_one_through()
    expect(page.locator("#dialog")).to_have_text(expected, use_inner_text=True)


def test_a_dialog_whose_early_request_fails_is_filled_in_later(page):
    expected = dialog_by_keyboard(page, 1)
    reads = Reads(page)
    press(page, 1)
    page.mouse.up()
    reads.next().abort()
    expect(page.locator("#dialog")).to_have_text(expected, use_inner_text=True)


def test_the_page_dims_until_the_dialog_comes_and_escape_ends_the_wait(page):
    reads = Reads(page)
    page.locator(MORE).nth(1).click()
    expect(page.get_by_role("dialog")).to_have_count(1)
    page.keyboard.press("Escape")
    reads.answer()
    pause(page)
    expect(page.locator("#dialog")).to_be_hidden()


def test_a_refused_dialog_does_not_leave_the_page_dimmed(page):
    # With the page's clock stopped, no stand-in comes to the rescue.
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    reads = Reads(page)
    page.locator(MORE).nth(1).click()
    expect(page.locator("#dialog")).to_have_css("opacity", "0")
    version = page.get_attribute("body", "data-version")
    reads.next().fulfill(status=400, headers={"Hero-Version": version})
    expect(page.locator("#dialog")).to_be_hidden()


def focus_after(page, open_it):
    open_it()
    expect(page.locator("#dialog-title")).to_be_visible()
    expect(page.locator("#dialog-title")).not_to_have_text("Opening…")
    focused = page.evaluate("document.activeElement.cloneNode().outerHTML")
    page.keyboard.press("Escape")
    return focused


def test_a_tap_leaves_the_focus_where_a_key_does(page):
    plain_openers = "[hx-target='#dialog-body']:not([data-do], .opener)"
    openers = page.locator(plain_openers).filter(visible=True)
    by_dialog = {one.get_attribute("hx-get").split("&")[0]: one for one in openers.all()}
    assert len(by_dialog) >= 5
    for opener in by_dialog.values():
        pause(page)
        by_key = focus_after(page, partial(opener.press, "Enter"))
        assert focus_after(page, opener.click) == by_key
        expect(opener).to_be_focused()


def test_a_slow_dialog_has_the_focus_where_a_quick_one_has(page):
    opener = page.locator(MORE).nth(1)
    quick = focus_after(page, opener.click)
    reads = Reads(page)

    def open_slowly():
        opener.press("Enter")
        expect(page.locator("#dialog-title")).to_have_text("Opening…")
        reads.answer()

    pause(page)
    assert focus_after(page, open_slowly) == quick


@pytest.mark.parametrize("opens", ["click", "key"])
def test_damage_can_be_typed_before_the_dialog_has_come(page, opens):
    reads = Reads(page)
    if opens == "click":
        page.click("#hp-more")
    else:
        page.keyboard.press("h")
    page.keyboard.type("1")
    reads.answer()
    expect(page.locator("#correct-hp")).to_be_visible()
    page.keyboard.type("2")
    expect(page.locator("#hp-amount")).to_have_value("12")


def test_keys_typed_for_a_dialog_that_is_on_its_way_are_no_shortcuts(page):
    reads, changes = Reads(page), SlowLine(page)
    page.locator(MORE).nth(1).press("Enter")
    page.keyboard.type("r")
    reads.answer()
    pause(page)
    assert changes.count == 0
    page.keyboard.press("Escape")
    page.keyboard.type("r")
    changes.wait_for_change()
